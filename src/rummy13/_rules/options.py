"""How a rule object checks its options when it is made."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, Self, TypeAlias, TypeVar

import attrs

from rummy13._cards.card import whole_number
from rummy13._errors import RulesError, quote, suggest

Check: TypeAlias = Callable[[Any, "attrs.Attribute[Any]", Any], None]
LARGEST = 2**128 - 1  # where the rules set no bound, this one keeps every sum printable
_Word = TypeVar("_Word", bound=StrEnum)


class Replaceable:
    """Gives a frozen attrs class its ``replace``."""

    __slots__ = ()

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed, made just as a new one would be."""
        return attrs.evolve(self, **changes)  # type: ignore[misc]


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
            "bad_type" if whole is None else "out_of_range",
        )
    return whole


def number(low: int, high: int | None = None, *, or_none: bool = False) -> Check:
    """The check of an option that is a whole number."""

    def check(owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
        if value is not None or not or_none:
            name, note = f"{type(owner).__name__}.{field.name}", ", or none" if or_none else ""
            # NumPy's integers become plain ones, which JSON can hold.
            object.__setattr__(owner, field.name, check_number(name, value, low, high, note))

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
