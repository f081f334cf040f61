"""Python's stand-ins for what the compiled search takes from Cython and from C."""

from contextlib import nullcontext

from rummy13._rules.melds import LARGEST_HAND, SHORTEST_MELD

MOST_GROUPS = LARGEST_HAND // SHORTEST_MELD

compiled = False
nogil = nullcontext()


def lowest_place(cards: int) -> int:
    """The place of the lowest card in a mask."""
    return (cards & -cards).bit_length() - 1
