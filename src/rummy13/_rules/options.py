"""How a rule object checks its options when it is made."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, Self, TypeAlias, TypeVar

import attrs

from rummy13._errors import RulesError, quote, suggest

Check: TypeAlias = Callable[[Any, "attrs.Attribute[Any]", Any], None]
LARGEST = 2**128 - 1  # where the rules set no bound, this one keeps every sum printable
_Word = TypeVar("_Word", bound=StrEnum)


class Replaceable:
    """Gives a frozen attrs class its ``replace``."""

    __slots__ = ()

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed, checked like a new one."""
        return attrs.evolve(self, **changes)  # type: ignore[misc]


def check_number(
    name: str, value: object, low: int, high: int | None = None, *, or_none: bool = False
) -> None:
    """Refuse anything but a whole number in range."""
    if value is None and or_none:
        return
    if type(value) is not int or not low <= value <= (LARGEST if high is None else high):
        wanted = f"of {low} or more" if high is None else f"from {low} to {high}"
        raise RulesError(
            f"{name} must be a whole number {wanted}{', or none' if or_none else ''}, "
            f"not {quote(value)}",
            "out_of_range" if type(value) is int else "bad_type",
        )


def number(low: int, high: int | None = None, *, or_none: bool = False) -> Check:
    """The check of an option that is a whole number."""

    def check(owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
        check_number(f"{type(owner).__name__}.{field.name}", value, low, high, or_none=or_none)

    return check


def instance(kind: type, *, or_none: bool = False) -> Check:
    """The check of an option that is a flag or another rule object."""

    def check(owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
        if not isinstance(value, kind) and not (value is None and or_none):
            wanted = "true or false" if kind is bool else f"a {kind.__name__}"
            raise RulesError(
                f"{type(owner).__name__}.{field.name} must be {wanted}, not {quote(value)}",
                "bad_type",
            )

    return check


def word(name: str, value: object, choices: type[_Word]) -> _Word:
    """The value of an option that is one of a few words, in any letter case."""
    for choice in choices:
        if isinstance(value, str) and value.lower() == choice:
            return choice
    advice = suggest(value, map(str, choices))
    raise RulesError(f"{name} cannot be {quote(value)}: {advice}", "unknown_word")
