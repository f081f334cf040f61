"""How an option is declared: on its field, with its type, its default and its check.

Its type on the wire, the values that tests give it, and the check of its row in the manual all
follow from that field.
"""

from collections.abc import Mapping
from enum import Enum
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypeVar, get_args

import attrs

from rummy13._arguments import check_flag, check_number, word
from rummy13._codes import Code
from rummy13._errors import RulesError, quote, suggest
from rummy13._immutable import Immutable

_Value = TypeVar("_Value")
Field: TypeAlias = "attrs.Attribute[Any]"


class Replaceable(Immutable):
    """Gives a frozen attrs class its ``replace``."""

    __slots__ = ()

    def __init_subclass__(cls, **keywords: object) -> None:
        # attrs makes the class again, and drops what its body gave to inherited fields.
        if "_overrides" not in vars(cls):
            names = {field.name for field in getattr(cls, "__attrs_attrs__", ())} & vars(cls).keys()
            cls._overrides = {name: vars(cls)[name] for name in names}  # type: ignore[attr-defined]
        super().__init_subclass__(**keywords)

    def replace(self, /, **changes: Any) -> Self:
        """A copy with some fields changed, made just as a new one would be.

        A field that holds a rule object also takes a mapping, which changes only what it names.
        """
        return _replaced(self, changes)

    def __repr__(self) -> str:
        """Only what differs from the defaults."""
        fields = [field for field in attrs.fields(type(self)) if field.repr]  # type: ignore[arg-type]
        values = {f.alias: getattr(self, f.name) for f in fields if not has_default(self, f)}
        given = (f"{k}={str(v) if isinstance(v, Enum) else v!r}" for k, v in values.items())
        return f"{type(self).__name__}({', '.join(given)})"


def has_default(owner: object, field: Field) -> bool:
    """Whether a field is what it would be, had it been left out. That may follow other fields."""
    default: Any = field.default
    if hasattr(default, "factory"):
        default = default.factory(owner) if default.takes_self else default.factory()
    return bool(getattr(owner, field.name) == default)


def with_changes(part: Any, changes: Mapping[str, Any]) -> Any:
    """A copy of a rule object, or of a format of a user's own, which may have no ``replace``."""
    is_ours = isinstance(part, Replaceable) and all(isinstance(key, str) for key in changes)
    return part.replace(**changes) if is_ours else _replaced(part, changes)


def _replaced(value: _Value, changes: Mapping[str, Any]) -> _Value:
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
        given[key] = change if part is None else with_changes(part, change)
    return attrs.evolve(value, **given)  # type: ignore[misc]


def _part_in(owner: object, field: Field) -> object:
    """The rule object that a field holds. If it holds none yet, one with its defaults."""
    part = getattr(owner, field.name)
    if part is None:  # as Pool.reentry does
        kind = kinds_of(field)[0]
        return kind() if attrs.has(kind) and issubclass(kind, Replaceable) else None
    return part if attrs.has(type(part)) else None


@attrs.frozen
class Number:
    """The check of an option that is a whole number, or ``None`` if its type allows that."""

    low: int
    high: int | None = None

    def __call__(self, owner: object, field: Field, value: object) -> None:
        or_none = NoneType in kinds_of(field)
        if value is not None or not or_none:
            note = ", or none" if or_none else ""
            whole = check_number(_name(owner, field), value, self.low, self.high, note)
            object.__setattr__(owner, field.name, whole)  # JSON cannot hold NumPy's integers


def typed(owner: object, field: Field, value: object) -> None:
    """The check of an option that is a flag or another rule object."""
    kinds = kinds_of(field)
    if kinds == (bool,):
        check_flag(_name(owner, field), value)
    elif not isinstance(value, kinds):
        raise RulesError(
            f"{_name(owner, field)} must be a {kinds[0].__name__}, not {quote(value)}",
            Code.BAD_TYPE,
        )


def _to_word(text: str, owner: object, field: Field) -> Any:
    return word(_name(owner, field), text, kinds_of(field)[0])


if TYPE_CHECKING:  # mypy takes the type of a class's argument only from a plain function

    def spelt(text: str) -> Any:
        """The converter of an option that is one of the words of its enum."""

else:
    spelt = attrs.Converter(_to_word, takes_self=True, takes_field=True)


def contradiction(message: str) -> RulesError:
    return RulesError(message, Code.CONTRADICTORY)


def kinds_of(field: Field) -> tuple[Any, ...]:
    """The types that a field may have: its own, and then perhaps that of ``None``."""
    return get_args(field.type) if isinstance(field.type, UnionType) else (field.type,)


def _name(owner: object, field: Field) -> str:
    return f"{type(owner).__name__}.{field.name}"
