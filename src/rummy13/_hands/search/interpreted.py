"""Python's stand-ins for what the compiled search takes from Cython and from C."""

from contextlib import nullcontext

from rummy13._rules.melds import LARGEST_HAND, SHORTEST_MELD

MOST_GROUPS = LARGEST_HAND // SHORTEST_MELD

compiled = False
nogil = nullcontext()


def lowest_place(cards: int) -> int:
    """The place of the lowest card in a mask."""
    return (cards & -cards).bit_length() - 1


def copy_bytes(
    target: bytearray, at: int, source: bytes | bytearray, start: int, count: int
) -> None:
    """As C's ``memcpy``, between places in two arrays."""
    target[at : at + count] = source[start : start + count]


def clear_bytes(target: bytearray, count: int) -> None:
    """Set the start of an array to zeros."""
    target[:count] = bytes(count)
