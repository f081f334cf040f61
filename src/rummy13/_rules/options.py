"""How a rule object checks its options when it is made."""

from collections.abc import Callable
from typing import Any, Self, TypeAlias, TypeVar

import attrs

from rummy13._arguments import check_number
from rummy13._codes import Code
from rummy13._errors import RulesError, quote, suggest
from rummy13._immutable import Immutable

_Value = TypeVar("_Value")
Check: TypeAlias = Callable[[Any, "attrs.Attribute[Any]", Any], None]


class Replaceable(Immutable):
    """Gives a frozen attrs class its ``replace``."""

    __slots__ = ()

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed, made just as a new one would be."""
        return replaced(self, changes)


def replaced(value: _Value, changes: dict[str, Any]) -> _Value:
    """As ``attrs.evolve``, with an error of our own for a field that is not there."""
    try:
        return attrs.evolve(value, **changes)  # type: ignore[misc]
    except TypeError:
        known = [field.alias for field in attrs.fields(type(value)) if field.init]  # type: ignore[arg-type]
        for key in sorted(changes.keys() - known):
            raise RulesError(
                f"{type(value).__name__} has no option {quote(key)}: {suggest(key, known)}",
                Code.UNKNOWN_KEY,
            ) from None
        raise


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
                Code.BAD_TYPE,
            )

    return check
