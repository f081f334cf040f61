"""An immutable list that is cheap to add to."""

from collections.abc import Iterator
from itertools import chain
from typing import Generic, TypeVar

import attrs

_Item = TypeVar("_Item")
_PAGE = 128


@attrs.frozen
class Log(Generic[_Item]):
    """Items in full pages, which old and new logs share, and a last page that is copied.

    A tuple would be copied whole for each item, and a linked list is too deep to pickle.
    """

    _pages: tuple[tuple[_Item, ...], ...] = ()
    _last: tuple[_Item, ...] = ()

    @staticmethod
    def of(items: tuple[_Item, ...]) -> "Log[_Item]":
        """The log to which these items were added one by one."""
        full = len(items) - len(items) % _PAGE
        return Log(tuple(items[n : n + _PAGE] for n in range(0, full, _PAGE)), items[full:])

    def plus(self, item: _Item) -> "Log[_Item]":
        """This log with one more item."""
        last = (*self._last, item)
        return Log((*self._pages, last)) if len(last) == _PAGE else Log(self._pages, last)

    def __len__(self) -> int:
        return _PAGE * len(self._pages) + len(self._last)

    def __iter__(self) -> Iterator[_Item]:
        return chain(chain.from_iterable(self._pages), self._last)

    def __getitem__(self, index: int) -> _Item:
        page, place = divmod(range(len(self))[index], _PAGE)
        return (self._pages[page] if page < len(self._pages) else self._last)[place]
