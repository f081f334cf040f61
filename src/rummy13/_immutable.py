"""The base of the library's values."""

from typing import Self


class Immutable:
    """A value that never changes is its own deep copy. Tree searches ask for one at every node."""

    __slots__ = ()

    def __init_subclass__(cls, **keywords: object) -> None:
        super().__init_subclass__(**keywords)
        if not cls.__module__.startswith("rummy13.") and "__deepcopy__" not in vars(cls):
            cls.__deepcopy__ = None  # type: ignore[assignment]  # a user's subclass may change

    def __deepcopy__(self, _memo: object) -> Self:
        return self
