"""How a rule object checks its options when it is made."""

from collections.abc import Callable, Mapping
from typing import Any, Self, TypeAlias, TypeVar, get_args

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

    def __init_subclass__(cls, **keywords: object) -> None:
        # attrs makes the class again, and drops what its body gave to inherited fields.
        if "_overrides" not in vars(cls):
            names = {field.name for field in getattr(cls, "__attrs_attrs__", ())} & vars(cls).keys()
            cls._overrides = {name: vars(cls)[name] for name in names}  # type: ignore[attr-defined]
        super().__init_subclass__(**keywords)

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed, made just as a new one would be.

        A field that holds a rule object also takes a mapping, which changes only what it names.
        """
        return replaced(self, changes)


def replaced(value: _Value, changes: Mapping[str, Any]) -> _Value:
    """As ``attrs.evolve``, at any depth, with an error of our own for a field that is not there."""
    fields = {field.alias: field for field in attrs.fields(type(value)) if field.init}  # type: ignore[arg-type]
    given = {}
    for key, change in changes.items():
        if key not in fields:
            raise RulesError(
                f"{type(value).__name__} has no option {quote(key)}: {suggest(key, fields)}",
                Code.UNKNOWN_KEY,
            )
        is_mapping = type(change) is not tuple and isinstance(change, Mapping)
        part = _part_in(value, fields[key]) if is_mapping else None
        given[key] = change if part is None else replaced(part, change)
    return attrs.evolve(value, **given)  # type: ignore[misc]


def _part_in(owner: object, field: "attrs.Attribute[Any]") -> object:
    """The rule object that a field holds. If it holds none yet, one with its defaults."""
    part = getattr(owner, field.name)
    if part is None:  # as Pool.reentry does
        kinds = [kind for kind in get_args(field.type) if attrs.has(kind)]
        return kinds[0]() if kinds and issubclass(kinds[0], Replaceable) else None
    return part if attrs.has(type(part)) else None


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
