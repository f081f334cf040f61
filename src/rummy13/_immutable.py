"""The base of the library's values."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self, TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Immutable:
    """A value that never changes is its own deep copy. Tree searches ask for one at every node."""

    __slots__ = ()

    def __init_subclass__(cls, **keywords: object) -> None:
        super().__init_subclass__(**keywords)
        if not cls.__module__.startswith("rummy13.") and "__deepcopy__" not in vars(cls):
            cls.__deepcopy__ = None  # type: ignore[assignment]  # a user's subclass may change

    def __deepcopy__(self, _memo: object) -> Self:
        return self


class ShortRepr(Immutable):
    """A value that is too large or too secret to print whole. It names a few facts instead."""

    __slots__ = ()

    def _facts(self) -> dict[str, object]:
        return {}

    def __repr__(self) -> str:
        facts = [f"{name}={fact}" for name, fact in self._facts().items()]
        return f"<{' '.join([type(self).__name__, *facts])}>"

    def __rich_repr__(self) -> Iterable[tuple[str, object]]:  # or rich prints every field
        return self._facts().items()

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:  # or hypothesis does
        printer.text(repr(self))


class FrozenMapping(Immutable, Mapping[_Key, _Value]):
    """A mapping that never changes, and so can be hashed."""

    __slots__ = ("_items",)

    def __init__(self, items: dict[_Key, _Value]) -> None:
        self._items = items

    def __getitem__(self, key: _Key) -> _Value:
        return self._items[key]

    def __iter__(self) -> Iterator[_Key]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)
