"""The search, over every row of an array."""

from collections.abc import Callable
from typing import Any, NoReturn

import attrs
import numpy as np
from numpy.typing import NDArray

from rummy13._cards.hand import Hand
from rummy13._codes import Code
from rummy13._core import BACKEND
from rummy13._errors import HandError, RulesError, RummyError
from rummy13._rules.rules import STANDARD, Rules
from rummy13._rules.scoring import NoPureSequence
from rummy13._search import layouts, solver_for
from rummy13._sizes import CARD_CODES, DUBLEE_SIZE, SHORTEST_MELD
from rummy13.batch._arrays import hand_rows, in_row, output, wild_rows
from rummy13.batch._chunks import Pause, in_chunks

# Rows that take some milliseconds at the standard table, which is long beside Python's share.
_CHUNK_ROWS = {
    layouts.SCORE: 65_536,
    layouts.CAN_DECLARE: 65_536,
    layouts.DISTANCE: 1_024,
    layouts.OUTS: 256,
    layouts.BEST_DISCARD: 4_096,
    layouts.ARRANGE: 8_192,
}
_TYPES = {layouts.CAN_DECLARE: np.bool_, layouts.OUTS: np.bool_, layouts.BEST_DISCARD: np.uint8}
_INTERPRETED_SLOWDOWN = 128


def score(
    hands: Any,
    *,
    wild: Any,
    rules: Rules = STANDARD,
    threads: int = 1,
    out: NDArray[Any] | None = None,
) -> NDArray[np.int16]:
    """:func:`rummy13.score` for each row.

    >>> from rummy13 import batch
    >>> batch.score(["4s 5s 6s 9d JK Jd 7s 7h 7d Kc Qh 2c 3d"], wild="8")
    array([25], dtype=int16)

    :param hands: any integer array of shape (N, hand size), or a list or a column of text.
    :param wild: one wild for all, or one for each row.
    :param threads: how many to share the rows among.
    :param out: an array in which to write the answers.
    :raises ~rummy13.HandError: with the ``row`` of the first that is no hand. ``out`` may then be
        partly written.
    """
    return _answer(layouts.SCORE, hands, wild, rules, threads, out)


def can_declare(
    hands: Any,
    *,
    wild: Any,
    rules: Rules = STANDARD,
    threads: int = 1,
    out: NDArray[Any] | None = None,
) -> NDArray[np.bool_]:
    """:func:`rummy13.can_declare` for each row, with the arguments of :func:`score`.

    >>> from rummy13 import batch
    >>> batch.can_declare([range(13)], wild=None)
    array([ True])
    """
    return _answer(layouts.CAN_DECLARE, hands, wild, rules, threads, out)


def distance(
    hands: Any,
    *,
    wild: Any,
    rules: Rules = STANDARD,
    threads: int = 1,
    out: NDArray[Any] | None = None,
) -> NDArray[np.int16]:
    """:func:`rummy13.distance` for each row, with the arguments of :func:`score`.

    >>> from rummy13 import batch
    >>> batch.distance([[*range(12), 20]], wild=None)
    array([1], dtype=int16)
    """
    return _answer(layouts.DISTANCE, hands, wild, rules, threads, out)


def outs(
    hands: Any,
    *,
    wild: Any,
    rules: Rules = STANDARD,
    threads: int = 1,
    out: NDArray[Any] | None = None,
) -> NDArray[np.bool_]:
    """:func:`rummy13.outs` for each row, as 53 flags by card code. See :func:`score`.

    >>> from rummy13 import batch
    >>> batch.outs([[*range(12), 20]], wild=None)[0, [12, 13, 52]]
    array([ True, False,  True])
    """
    return _answer(layouts.OUTS, hands, wild, rules, threads, out)


def best_discard(
    hands: Any,
    *,
    wild: Any,
    rules: Rules = STANDARD,
    threads: int = 1,
    out: NDArray[Any] | None = None,
) -> NDArray[np.uint8]:
    """The code of :func:`rummy13.best_discard` for each row, as for :func:`score`.

    Each row has a card over the hand size.

    >>> from rummy13 import batch
    >>> batch.best_discard([[20, *range(13)]], wild=None)
    array([20], dtype=uint8)
    """
    return _answer(layouts.BEST_DISCARD, hands, wild, rules, threads, out)


@attrs.frozen(eq=False)
class Arrangements:
    """What :func:`arrange` returns. Each array has an entry or a row for each hand."""

    points: NDArray[np.int16]
    raw_points: NDArray[np.int16]
    can_declare: NDArray[np.bool_]
    pure_sequences: NDArray[np.int8]
    """How many of its melds are pure sequences."""
    sequences: NDArray[np.int8]
    """How many are sequences, pure ones included."""
    jokers: NDArray[np.int8]
    """How many jokers the hand holds, printed or wild, in a meld or not."""
    groups: NDArray[np.int8]
    """For each card, in the order given, the number of its meld. A loose card has -1."""
    kinds: NDArray[np.int8]
    """For each meld, the place of its kind in ``list(MeldKind)``. The row is filled up with -1."""


def arrange(hands: Any, *, wild: Any, rules: Rules = STANDARD, threads: int = 1) -> Arrangements:
    """:func:`rummy13.arrange` for each row, with the arguments of :func:`score` but ``out``.

    >>> from rummy13 import batch
    >>> best = batch.arrange(batch.to_codes(["4s 5s 6s 9d JK Jd 7s 7h 7d Kc Qh 2c 3d"]), wild="8")
    >>> print(best.points, best.groups, best.kinds)
    [25] [[ 0  0  0  2  2 -1 -1  2  1  1 -1 -1  1]] [[ 0  1  2 -1]]
    """
    rows = hand_rows(hands, rules)
    count, size = rows.shape
    melds = size // (DUBLEE_SIZE if rules.melds.dublee_show else SHORTEST_MELD)
    counts: list[NDArray[Any]] = [
        np.empty(count, kind) for kind in (np.int16, np.int16, np.bool_, *[np.int8] * 3)
    ]
    groups, kinds = np.empty((count, size), np.int8), np.empty((count, melds), np.int8)

    def keep(chunk: slice, found: NDArray[np.int16]) -> None:
        for column, array in enumerate(counts):
            array[chunk] = found[:, column]
        laid = found[:, layouts.MELDS_AT :]
        groups[chunk], kinds[chunk] = laid[:, :size], laid[:, size : size + melds]

    _ask(layouts.ARRANGE, rows, wild_rows(wild, count, rules), rules, threads, keep)
    return Arrangements(*counts, groups, kinds)  # type: ignore[call-arg]


def _answer(
    question: int, hands: Any, wild: Any, rules: Rules, threads: int, out: NDArray[Any] | None
) -> NDArray[Any]:
    rows = hand_rows(hands, rules, question == layouts.BEST_DISCARD)
    wilds = wild_rows(wild, len(rows), rules)
    shape = (len(rows), CARD_CODES) if question == layouts.OUTS else (len(rows),)
    answers = output(out, shape, _TYPES.get(question, np.int16))

    def keep(chunk: slice, found: NDArray[np.int16]) -> None:
        answers[chunk] = found.reshape(-1, *shape[1:])

    _ask(question, rows, wilds, rules, threads, keep)
    return answers


def _ask(
    question: int,
    rows: NDArray[Any],
    wilds: NDArray[Any],
    rules: Rules,
    threads: int,
    keep: Callable[[slice, NDArray[np.int16]], None],
) -> None:
    solver = solver_for(rules)
    large_cap = _large_cap(rules) if question in (layouts.SCORE, layouts.ARRANGE) else None

    def work(chunk: slice, pause: Pause) -> None:
        codes, wild_codes = _as_bytes(rows[chunk]), _as_bytes(wilds[chunk])
        found, bad = solver.answer_rows(question, codes, wild_codes, pause)
        if bad >= 0:
            _refuse(chunk.start + bad, rows, wilds, rules)
        answers = np.frombuffer(found, np.int16).reshape(chunk.stop - chunk.start, -1)
        if large_cap:
            answers[answers == layouts.LARGEST_CAP] = large_cap
        keep(chunk, answers)

    size = _CHUNK_ROWS[question] // (1 if BACKEND == "compiled" else _INTERPRETED_SLOWDOWN)
    in_chunks(work, len(rows), size, threads)


def _large_cap(rules: Rules) -> int | None:
    """The cap, if a hand can be charged it and the search cannot count so high."""
    cap, most = rules.scoring.cap or 0, np.iinfo(np.int16).max
    if rules.scoring.no_pure_sequence is not NoPureSequence.CAP or cap <= layouts.LARGEST_CAP:
        return None
    if cap > most:
        raise RulesError(
            f"an array holds points up to {most:,}, and this table charges a cap of {cap:,}; "
            "use rummy13.score",
            Code.UNSUPPORTED,
        )
    return cap


def _as_bytes(numbers: NDArray[Any]) -> bytes:
    """A private copy, a byte a number. One that does not fit becomes 255, which is no code."""
    if numbers.itemsize > 1 and (numbers.min() < 0 or numbers.max() > 255):
        numbers = np.where((numbers < 0) | (numbers > 255), 255, numbers)
    return numbers.astype(np.uint8, copy=False).tobytes()


def _refuse(row: int, rows: NDArray[Any], wilds: NDArray[Any], rules: Rules) -> NoReturn:
    try:
        solver_for(rules).checked(Hand.from_codes(rows[row].tolist()), int(wilds[row]), None)
    except RummyError as error:
        raise in_row(row, error) from None
    raise in_row(row, HandError("it changed while it was being read", Code.BAD_ARRAY))
