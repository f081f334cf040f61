"""The arrays that users have, as NumPy arrays of integers, with no copy where possible."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from rummy13._arguments import check_flag, is_missing, items_of, not_a_list
from rummy13._cards.card import Card
from rummy13._cards.hand import Cards, Hand, sorted_hand
from rummy13._codes import Code
from rummy13._errors import HandError, RummyError, plural
from rummy13._rules.rules import STANDARD, Rules, check_is_rules
from rummy13._search import solver_for
from rummy13._sizes import JOKER_CODE
from rummy13.batch._columns import as_array, first_missing

_Item = TypeVar("_Item")


def to_codes(
    hands: Iterable[Cards], *, rules: Rules = STANDARD, drawn: bool = False
) -> NDArray[np.uint8]:
    """An array with a row of sorted card codes for each hand, text, or row of a frame of cards.

    >>> from rummy13 import batch
    >>> batch.to_codes(["AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS JK"])
    array([[ 0,  1,  2,  3,  4,  5,  6,  7,  8,  9, 10, 11, 52]], dtype=uint8)

    :param hands: a list, a column or a frame.
    :param drawn: whether each hand has one card more, as :func:`best_discard` needs.
    :raises ~rummy13.HandError: with the ``row`` of the first that is no hand.
    """
    check_is_rules(rules)
    check_flag("drawn", drawn)
    many = items_of(as_array(hands).tolist() if hasattr(hands, "__array__") else hands)
    if many is None or isinstance(hands, Hand):
        raise HandError(
            f"to_codes takes a list or a column of hands, not {not_a_list(hands)}; "
            "put a single hand in a list",
            Code.BAD_ARRAY,
        )
    rows, size = bytearray(), rules.melds.hand_size + drawn
    try:
        solver_for(rules).read_rows(many, drawn, rows)
    except RummyError as error:
        row = len(rows) // size
        missing = HandError("its hand is missing", Code.BAD_TYPE)
        raise in_row(row, missing if is_missing(many[row]) else error) from None
    return np.frombuffer(rows, np.uint8).reshape(-1, size)


def to_hands(codes: Any, *, rules: Rules = STANDARD, drawn: bool = False) -> list[Hand]:
    """A :class:`~rummy13.Hand` for each row of card codes.

    >>> from rummy13 import batch
    >>> print(*batch.to_hands([range(13)]))
    AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS

    :param codes: an integer array of shape (N, hand size).
    :param drawn: as for :func:`to_codes`.
    :raises ~rummy13.HandError: with the ``row`` of the first that is no hand.
    """
    check_flag("drawn", drawn)
    rows = hand_rows(codes, rules, drawn)
    has_no_card = ((rows < 0) | (rows > JOKER_CODE)).any(axis=1)
    count = int(has_no_card.argmax()) if has_no_card.any() else len(rows)
    flat, size = np.sort(rows[:count].astype(np.uint8)).tobytes(), rows.shape[1]
    hands = [sorted_hand(flat[start : start + size]) for start in range(0, len(flat), size)]
    to_codes(hands, rules=rules, drawn=drawn)  # which refuses more copies than the pack has
    try:
        return hands + [Hand.from_codes(row) for row in rows[count : count + 1].tolist()]
    except RummyError as error:
        raise in_row(count, error) from None


def hand_rows(hands: Any, rules: Rules, extra_cards: int = 0) -> NDArray[np.integer[Any]]:
    """The hands as an integer array of the right shape. The codes in it are not checked here."""
    check_is_rules(rules)
    size = rules.melds.hand_size + extra_cards
    rows = as_array(hands)
    if rows.ndim == 1 and len(rows) and isinstance(rows[0], str | Hand):
        return to_codes(rows, rules=rules, drawn=bool(extra_cards))
    if rows.ndim:
        _check_complete(rows, "hands")
    if rows.ndim == 1 and (rows.dtype == object or not len(rows)):
        rows = np.array(_each_row(rows, lambda row: _one_row(row, size)), np.uint8).reshape(
            -1, size
        )
    if rows.ndim != 2 or rows.shape[1] != size:
        raise HandError(
            f"hands must have the shape (N, {size}), a row of card codes for each, or be a "
            f"column of text; their shape is {rows.shape}",
            Code.BAD_ARRAY,
        )
    if rows.dtype == object:
        return hand_rows(np.fromiter(rows, object), rules, extra_cards)
    return _integers(rows, "hands")


def wild_rows(wild: Any, count: int, rules: Rules) -> NDArray[np.integer[Any]]:
    """A wild code for each row, from one wild or from many."""
    solver = solver_for(rules)
    wilds = np.fromiter(wild, object) if isinstance(wild, list | tuple) else as_array(wild)
    if wilds.ndim == 0:
        return np.broadcast_to(np.uint8(solver.wilds(wild).code), count)
    if wilds.shape not in ((count,), (count, 1)):
        raise HandError(
            f"wild must be one rank, or one for each of the {plural(count, 'hand')}, "
            f"but its shape is {wilds.shape}",
            Code.BAD_ARRAY,
        )

    def read(one: Any) -> int:
        if not is_missing(one):
            return solver.wilds(one).code
        if rules.pack.wild_joker:
            raise HandError("its wild is missing; write 0 for no wild rank", Code.BAD_WILD)
        return 0

    wilds = wilds.reshape(count)
    if wilds.dtype.kind in "OUT" or not count:
        given = wilds.tolist()
        if set(map(type, given)) <= {str, int}:  # so that equal values mean the same
            with suppress(RummyError):  # the loop below finds its row
                codes = {one: read(one) for one in set(given)}
                return np.frombuffer(bytes(map(codes.__getitem__, given)), np.uint8)
        return np.array(_each_row(given, read), np.uint8)
    _check_complete(wilds, "wild")
    return _integers(wilds, "wild")


def output(out: Any, shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """A new array, or the caller's if the answers fit in it."""
    if out is None:
        return np.empty(shape, dtype)
    if not (
        isinstance(out, np.ndarray)
        and out.shape == shape
        and out.flags.writeable
        and np.can_cast(dtype, out.dtype)
    ):
        raise HandError(
            f"out must be a writable NumPy array of shape {shape} that can hold {np.dtype(dtype)}",
            Code.BAD_ARRAY,
        )
    return out


def in_row(row: int, error: RummyError) -> HandError:
    """An error about one hand, as an error about its row."""
    return HandError(f"row {row}: {error}", error.code, row)


def _each_row(rows: Iterable[Any], read: Callable[[Any], _Item]) -> list[_Item]:
    items = []
    for index, row in enumerate(rows):
        try:
            items.append(read(row))
        except RummyError as error:
            raise in_row(index, error) from None
    return items


def _one_row(row: Any, size: int) -> list[int]:
    if isinstance(row, str | Hand) or (isinstance(row, np.ndarray) and Card in map(type, row)):
        raise HandError(
            "this is not a row of card codes; batch.to_codes makes them", Code.BAD_ARRAY
        )
    codes = list(row) if isinstance(row, bytes) else items_of(row, size + 1)
    if codes is None or len(codes) != size:
        raise HandError(f"expected {size} card codes", Code.WRONG_COUNT)
    return [Card.from_code(code).code for code in codes]


def _check_complete(array: NDArray[Any], name: str) -> None:
    if (row := first_missing(array)) is not None:
        raise in_row(row, HandError(f"a value is missing from {name}", Code.BAD_CODE))


def _integers(array: NDArray[Any], name: str) -> NDArray[np.integer[Any]]:
    if array.dtype.kind not in "iu":
        raise HandError(
            f"{name} must hold integers, not {array.dtype}; convert it first", Code.BAD_ARRAY
        )
    return np.asarray(array)
