"""Cards as bits.

A set of cards is a *mask*: 16 bits a suit, ace lowest, so a card's *place* is 16 * suit + rank - 1.
A hand is three masks, ``one``, ``two`` and ``three``: the cards held at least that many times.
To take one copy of each card in ``held`` out of a hand, ``one`` becomes ``(one & ~held) | two``,
and so on up. ``cards & -cards`` is the lowest card of a mask. Printed jokers are only a count.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Cython reads this branch too
    import cython
else:
    from rummy13._hands.search import interpreted as cython

if not cython.compiled:
    from rummy13._hands.search.interpreted import lowest_place as lowest_place

# Plain names for constants would be Python objects, which compiled code cannot touch without the
# GIL, so masks.pxd declares each of these as a C variable.
SUIT = 0x1FFF  # the ranks of one suit
ACES = 0x0001_0001_0001_0001  # shifted left, the four cards of any rank
UNLIMITED = 10_000  # more than any hand's points, or any number of jokers


def two_of(first: int, second: int, third: int) -> int:
    """The places that are in at least two of three masks."""
    return (first & second) | (first & third) | (second & third)


def weigh(weights: list[int], one: int, two: int, three: int) -> int:
    """The weight of the cards in ``one``, with their copies in ``two`` and ``three``."""
    total = weigh_once(weights, one) + weigh_once(weights, two & one)
    return total + weigh_once(weights, three & one) if three else total


def weigh_once(weights: list[int], cards: int) -> int:
    return (
        weights[cards & SUIT]
        + weights[cards >> 16 & SUIT]
        + weights[cards >> 32 & SUIT]
        + weights[cards >> 48 & SUIT]
    )


def code_at(place: int) -> int:
    """The code of the card that has this place in a mask. Above them all is the printed joker."""
    return min(52, 13 * (place >> 4) + (place & 15))


def widened(cards: int, above_king: int) -> int:
    """The cards, with the ranks that may follow a king copied into the spare bits above it."""
    return cards | (cards & above_king) << 13


def of_same_rank(cards: int) -> int:
    """The cards that have the rank of one of these, and another suit."""
    turned = (cards >> 16 | cards << 48) | (cards >> 32 | cards << 32) | (cards >> 48 | cards << 16)
    return turned & SUIT * ACES


def count_of_rank(cards: int, rank: int) -> int:
    """How many cards a mask has, if they are all of one rank. It is the sum of the four lanes."""
    return (cards >> rank) * ACES >> 48 & 7
