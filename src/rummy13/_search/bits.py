"""Cards as bits, and a name for each operation on them.

A *mask* is a set of different cards. Each suit has a *lane* of 16 bits, with its ace lowest, and a
card's *place* is the number of its bit. So ``4S 5S 6S`` has the places 3, 4 and 5, and ``2H`` has
17. A rank here counts from 0 for the ace, and a mask of *ranks* is one lane moved down to place 0.
"""

from collections.abc import Sequence
from typing import TypeAlias

from rummy13._core.shim import count_cards, lowest_place
from rummy13._sizes import JOKER_CODE, RANKS, SUITS

Mask: TypeAlias = int

LANE = 16
SPADES, HEARTS, DIAMONDS, CLUBS = range(0, SUITS * LANE, LANE)  # the place where each lane starts
PLACES = SUITS * LANE
BYTE_VALUES = 256

FIRST_BIT: Mask = 1
EVERY_RANK: Mask = (1 << RANKS) - 1
ACES: Mask = 1 << SPADES | 1 << HEARTS | 1 << DIAMONDS | 1 << CLUBS
EVERY_CARD: Mask = EVERY_RANK * ACES
PRINTED_JOKER: Mask = 1 << PLACES - 1  # in a mask of choices; a hand only counts its printed jokers

# The card that each byte is the code of. The printed joker has none, and nor has any later byte.
CARD_WITH = [
    FIRST_BIT << LANE * (code // RANKS) + code % RANKS if code < JOKER_CODE else 0
    for code in range(BYTE_VALUES)
]
RANK_MASKS = 1 << RANKS
RANK_COUNTS = [count_cards(ranks) for ranks in range(RANK_MASKS)]  # quicker than counting


def bit_at(place: int) -> Mask:
    return FIRST_BIT << place


def lowest_card(cards: Mask) -> Mask:
    """The lowest card alone, or 0 if there is none."""
    return cards & -cards


def without_lowest(cards: Mask) -> Mask:
    """All but the lowest card. There must be one."""
    return cards & (cards - 1)


def from_card_up(cards: Mask, card: Mask) -> Mask:
    """Those of the cards that are not below this one."""
    return cards & -card


def next_subset(subset: Mask, cards: Mask) -> Mask:
    """Starting from all the cards, this goes through every choice of them, and ends with none."""
    return (subset - 1) & cards


def rank_at(place: int) -> int:
    return place & (LANE - 1)


def lane_at(place: int) -> int:
    """The place of the ace in the same suit."""
    return place & -LANE


def lowest_code(cards: Mask) -> int:
    """The code of the lowest card. The printed joker comes after all others."""
    place = lowest_place(cards)
    return min(JOKER_CODE, RANKS * (place // LANE) + rank_at(place))


def choice_of(code: int) -> Mask:
    """The card with this code, in a mask that can hold the printed joker too."""
    return PRINTED_JOKER if code == JOKER_CODE else CARD_WITH[code]


def ranks_in(cards: Mask, lane: int) -> Mask:
    """The ranks of those cards that are in one suit."""
    return cards >> lane & EVERY_RANK


def of_rank(cards: Mask, rank: int) -> Mask:
    return cards & ACES << rank


def count_suits(cards: Mask, rank: int) -> int:
    """How many cards a mask has, all of one rank. The product adds its lanes up in the top one."""
    return ranks_in((cards >> rank) * ACES, CLUBS)


def of_suit(cards: Mask, lane: int) -> Mask:
    return cards & EVERY_RANK << lane


def ranks_between(low: int, end: int) -> Mask:
    """The ranks from ``low`` up to just below ``end``."""
    return bit_at(end) - bit_at(low)


def stepped_from(place: int, steps: Mask) -> Mask:
    """The cards that lie each of ``steps`` ranks on from a place, going round after the king."""
    ranks = steps << rank_at(place)
    return ranks_in(ranks | ranks >> RANKS, 0) << lane_at(place)


def in_two_of(first: Mask, second: Mask, third: Mask) -> Mask:
    """The places that are in at least two of three masks."""
    return (first & second) | (first & third) | (second & third)


def with_high_aces(cards: Mask, above_king: Mask) -> Mask:
    """The cards, with those that may follow a king also copied to the spare bits above it."""
    return cards | (cards & above_king) << RANKS


def with_low_aces(cards: Mask, above_king: Mask) -> Mask:
    """The cards, with those of ``above_king`` that lie above a king put back in their places."""
    return (cards | cards >> RANKS & above_king) & EVERY_CARD


def three_in_a_row(cards: Mask) -> Mask:
    """The cards that are followed by the next two of their suit: ``4S 5S`` for ``4S 5S 6S 7S``."""
    return cards & cards >> 1 & cards >> 2


def two_of_three_in_a_row(cards: Mask) -> Mask:
    """The cards that are followed by either of the next two: ``4S`` for ``4S 6S``."""
    return cards & (cards >> 1 | cards >> 2)


def runs_from(starts: Mask) -> Mask:
    """The runs of three that start on these places."""
    return starts | starts << 1 | starts << 2


def within_two(cards: Mask) -> Mask:
    """The places one or two away from these. Some may be no cards."""
    return cards >> 2 | cards >> 1 | cards << 1 | cards << 2


def within_reach(cards: Mask, steps: int, above_king: Mask) -> Mask:
    """The cards that are up to ``steps`` ranks from one of these, in the same suit."""
    places = with_high_aces(EVERY_CARD, above_king)
    up = down = with_high_aces(cards, above_king)
    found = 0
    for _ in range(steps):
        up, down = up << 1 & places, down >> 1 & places
        found |= up | down
    return with_low_aces(found, ACES)


def completing_runs(cards: Mask, above_king: Mask) -> Mask:
    """Every card that would make three in a row with two of these."""
    wide = with_high_aces(cards, above_king)
    above, between, below = wide << 1 & wide << 2, wide << 1 & wide >> 1, wide >> 1 & wide >> 2
    return with_low_aces((above | between | below) & with_high_aces(EVERY_CARD, above_king), ACES)


def turned(cards: Mask, lanes: int) -> Mask:
    """The cards, each moved down by ``lanes`` suits, with the lowest coming round to the top."""
    return (cards >> lanes * LANE | cards << PLACES - lanes * LANE) & EVERY_CARD


def with_one_mate(cards: Mask) -> Mask:
    """Every card that shares its rank with one of these, and not its suit."""
    return turned(cards, 1) | turned(cards, 2) | turned(cards, 3)


def with_two_mates(cards: Mask) -> Mask:
    """Every card that would make a set with two of these."""
    return in_two_of(turned(cards, 1), turned(cards, 2), turned(cards, 3))


def below_one_mate(cards: Mask) -> Mask:
    """Those of the cards whose rank is also held in a later suit."""
    return cards & (cards >> HEARTS | cards >> DIAMONDS | cards >> CLUBS)


def below_two_mates(cards: Mask) -> Mask:
    """Those of the cards whose rank is also held in two later suits."""
    return cards & in_two_of(cards >> HEARTS, cards >> DIAMONDS, cards >> CLUBS)


def ranks_of(cards: Mask) -> Mask:
    """The ranks that the cards have, in any suit."""
    return (cards | cards >> HEARTS | cards >> DIAMONDS | cards >> CLUBS) & EVERY_RANK


def sum_by_suit(by_ranks: Sequence[int], cards: Mask) -> int:
    """Look the ranks of each suit up in a table, and add the four numbers."""
    return (
        by_ranks[cards & EVERY_RANK]
        + by_ranks[cards >> HEARTS & EVERY_RANK]
        + by_ranks[cards >> DIAMONDS & EVERY_RANK]
        + by_ranks[cards >> CLUBS & EVERY_RANK]
    )
