"""Python's stand-ins for what the compiled core takes from Cython and from C. See shim.pxd."""

from collections.abc import Sequence
from contextlib import nullcontext
from math import exp as exp, log as log, sqrt as sqrt
from typing import Any, TypeAlias, TypeVar

_Item = TypeVar("_Item")
Bytes: TypeAlias = bytes | bytearray | memoryview

# A module imports this one under the name ``cython``, for these three.
compiled = False
nogil = nullcontext()


def cast(_kind: type[_Item], item: _Item) -> _Item:
    return item


count_cards = int.bit_count
bit_length = int.bit_length
set_field = object.__setattr__  # of a frozen value that is being made


def lowest_place(cards: int) -> int:
    """The place of the lowest card in a mask, which must not be empty."""
    return (cards & -cards).bit_length() - 1


def item_at(items: Sequence[_Item], index: int) -> _Item:
    """An item of a tuple. C borrows it, which needs no GIL since a tuple never changes."""
    return items[index]


def items_at(items: Sequence[_Item], indexes: bytearray, count: int) -> tuple[_Item, ...]:
    """The items of a tuple at the first ``count`` indexes."""
    return tuple([items[index] for index in indexes[:count]])


def start_of(array: Any) -> Any:
    """An array of bytes that is not empty, in the form that ``copy_bytes`` takes: C's pointer."""
    return array


def copy_bytes(target: bytearray, at: int, source: Bytes, start: int, count: int) -> None:
    """Copy ``count`` bytes from a place in one array to a place in another."""
    target[at : at + count] = source[start : start + count]


def bytes_at(array: bytearray, start: int, count: int) -> bytes:
    """A copy of part of an array."""
    return bytes(array[start : start + count])


def clear_bytes(target: bytearray, count: int) -> None:
    """Set the start of an array to zeros."""
    target[:count] = bytes(count)


def check_signals() -> None:
    """Raise Ctrl-C's error, if it was pressed. The interpreter does so unasked."""
