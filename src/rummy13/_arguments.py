"""Checks on the plain arguments that callers give: numbers, words, seats and lists."""

import operator
from collections.abc import Iterable, Mapping, Set
from enum import StrEnum
from itertools import islice
from typing import Any, TypeVar

from rummy13._codes import Code
from rummy13._errors import IllegalActionError, ParseError, RulesError, quote, suggest

LARGEST = 2**128 - 1  # where the rules set no bound, this one keeps every sum printable
MOST_ITEMS = 10_000

_Item = TypeVar("_Item")
_Word = TypeVar("_Word", bound=StrEnum)


def whole_number(value: Any) -> int | None:
    """The value as an ``int`` if it is an integer of any type, NumPy's too. A bool is none."""
    if type(value) is int:
        return value
    try:
        return None if isinstance(value, bool) else int(operator.index(value))
    except TypeError:
        return None


def check_number(
    name: str, value: object, low: int, high: int | None = None, note: str = ""
) -> int:
    """The value as an ``int``, if it is a whole number in range."""
    whole = whole_number(value)
    if whole is None or not low <= whole <= (LARGEST if high is None else high):
        wanted = f"of {low} or more" if high is None else f"from {low} to {high}"
        raise RulesError(
            f"{name} must be a whole number {wanted}{note}, "
            f"not {quote(value if whole is None else whole)}",
            Code.BAD_TYPE if whole is None else Code.OUT_OF_RANGE,
        )
    return whole


def check_seat(seat: object, players: int) -> int:
    """The seat as an ``int``, if the table has it."""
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
    """List an iterable from outside, which may be none at all, or may never end."""
    refusal = f"expected {noun} as text or in a list, not "
    if isinstance(values, bytes | bytearray | Mapping):
        raise ParseError(refusal + quote(values), Code.BAD_TYPE)
    try:
        iterator = iter(values)
    except TypeError:
        raise ParseError(refusal + quote(values), Code.BAD_TYPE) from None
    items = list(islice(iterator, MOST_ITEMS + 1))
    if len(items) > MOST_ITEMS:
        raise ParseError(f"there are more than {MOST_ITEMS:,} {noun}", Code.TOO_LONG)
    return sorted(items, key=str) if isinstance(values, Set) else items  # never in hash order


def first_in_order(values: Iterable[_Item], count: int) -> list[_Item]:
    """The first few of a list from outside. Empty if it is text, has no order, or is no list."""
    if not isinstance(values, Iterable) or isinstance(values, str | bytes | Mapping | Set):
        return []
    return list(islice(values, count))


def wrong_class(value: object, wanted: str) -> IllegalActionError:
    """The error for one of the library's values passed in the place of another."""
    return IllegalActionError(f"expected {wanted}, not {quote(value)}", Code.BAD_TYPE)
