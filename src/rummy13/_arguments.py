"""Checks on the plain arguments that callers give: numbers, words, seats and lists."""

import operator
from collections.abc import Callable, Iterable, Mapping, Set
from enum import StrEnum
from itertools import islice
from numbers import Real
from typing import Any, TypeVar

from rummy13._codes import Code
from rummy13._errors import IllegalActionError, ParseError, RulesError, RummyError, quote, suggest

LARGEST = 2**128 - 1  # where the rules set no bound, this one keeps every sum printable
MOST_ITEMS = 10_000

_Item = TypeVar("_Item")
_Word = TypeVar("_Word", bound=StrEnum)


def whole_number(value: Any) -> int | None:
    """The value as an ``int`` if it is an integer of any type, NumPy's too. A bool is none."""
    if type(value) is int:
        return value
    try:
        return None if isinstance(value, bool) or is_missing(value) else int(operator.index(value))
    except TypeError:
        return None


def is_missing(value: Any) -> bool:
    """Whether a value is how Python, NumPy, pandas or Arrow writes an empty cell."""
    if value is None or isinstance(value, Real):
        return value is None or bool(value != value)
    if type(value).__module__.startswith("numpy.ma"):
        return bool(value.ndim == 0 and value.mask)
    return type(value).__name__ == "NAType" or getattr(value, "is_valid", None) is False


def is_labelled(values: object) -> bool:
    """Whether looping over a value would give its keys or its columns, and not its contents."""
    return isinstance(values, Mapping) or hasattr(values, "columns")


def items_of(values: Any, most: int | None = None) -> list[Any] | None:
    """The first items of a list from outside, which may never end. ``None`` if it is no list."""
    if type(values) is list or type(values) is tuple:
        return list(values[:most])
    if isinstance(values, str | bytes | bytearray) or is_labelled(values):
        return None
    try:
        iterator = iter(values)
    except TypeError:
        return None
    items = list(islice(iterator, most))
    return [item.as_py() for item in items] if items and hasattr(items[0], "as_py") else items


def not_a_list(values: object) -> str:
    """Describe what ``items_of`` would not take, with the way out where there is one."""
    if isinstance(values, Mapping):
        return "a mapping; list its values in order"
    return "a data frame; pass one row or one column" if is_labelled(values) else quote(values)


def check_number(
    name: str, value: object, low: int | None, high: int | None = None, note: str = ""
) -> int:
    """The value as an ``int``, if it is a whole number in range."""
    whole = whole_number(value)
    least, most = -LARGEST if low is None else low, LARGEST if high is None else high
    if whole is None or not least <= whole <= most:
        wanted = f" of {low} or more" if high is None else f" from {low} to {high}"
        raise RulesError(
            f"{name} must be a whole number{'' if low is None else wanted}{note}, "
            f"not {quote(value if whole is None else whole)}",
            Code.BAD_TYPE if whole is None else Code.OUT_OF_RANGE,
        )
    return whole


def check_flag(
    name: str, value: object, error: type[RummyError] = RulesError, code: str = Code.BAD_TYPE
) -> None:
    """Refuse a flag that is not true or false."""
    if not isinstance(value, bool):
        raise error(f"{name} must be true or false, not {quote(value)}", code)


def check_seat(seat: object, players: int) -> int:
    """The seat as an ``int``, if the table has it."""
    if type(seat) is int and 0 <= seat < players:
        return seat
    number = whole_number(seat)
    if number is None or not 0 <= number < players:
        raise IllegalActionError(
            f"the seats are 0 to {players - 1}, and {quote(seat)} is none of them",
            Code.UNKNOWN_SEAT,
        )
    return number


def word(name: str, value: object, choices: type[_Word]) -> _Word:
    """The value of an option that is one of a few words, in any letter case."""
    for choice in choices:
        if isinstance(value, str) and value.lower() == choice:
            return choice
    advice = suggest(value, map(str, choices))
    raise RulesError(f"{name} cannot be {quote(value)}: {advice}", Code.UNKNOWN_WORD)


def listed(values: Iterable[_Item], noun: str) -> list[_Item]:
    """The cards, codes or groups in a list from outside."""
    if type(values) is list and len(values) <= MOST_ITEMS:
        return values
    items = items_of(values, MOST_ITEMS + 1)
    if items is None:
        raise ParseError(f"expected a list of {noun}, not {not_a_list(values)}", Code.BAD_TYPE)
    if len(items) > MOST_ITEMS:
        raise ParseError(f"there are more than {MOST_ITEMS:,} {noun}", Code.TOO_LONG)
    return sorted(items, key=str) if isinstance(values, Set) else items  # never in hash order


def in_order(values: Any, count: int, error: Callable[[str], RummyError]) -> list[Any]:
    """Exactly ``count`` items of a list that has an order. ``error`` is told what came instead."""
    items = None if isinstance(values, Set) else items_of(values, count + 1)
    if items is None:
        raise error(not_a_list(values))
    if len(items) != count:
        raise error("more" if len(items) > count else str(len(items)))
    return items


def wrong_class(value: object, wanted: str) -> IllegalActionError:
    """The error for one of the library's values passed in the place of another."""
    return IllegalActionError(f"expected {wanted}, not {quote(value)}", Code.BAD_TYPE)


def unique(pairs: Iterable[tuple[Any, Any]], error: Callable[[str], Exception]) -> dict[Any, Any]:
    """The pairs as a dict. A key given twice is an error, where JSON would keep the last."""
    found = {}
    for key, value in pairs:
        if key in found:
            raise error(f"the key {quote(key)} is given twice")
        found[key] = value
    return found
