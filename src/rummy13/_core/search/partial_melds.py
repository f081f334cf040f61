"""The *partial melds* of a hand: each choice of two or more natural cards that fit in one meld.

``5H 7H 9H 9C`` has five: ``5H 7H``, ``7H 9H``, ``5H 9H``, ``5H 7H 9H`` and ``9H 9C``. A meld has
three slots, and the two that span five ranks need two *extra slots*. Each partial meld has a number
below 64, so a set of them is a mask too. The code calls one a *part*.
"""

from rummy13._core import shim as cython
from rummy13._core.bits import (
    EVERY_CARD,
    EVERY_RANK,
    PLACES,
    RANK_COUNTS,
    Mask,
    bit_at,
    count_suits,
    lane_at,
    lowest_card,
    next_subset,
    of_rank,
    rank_at,
    ranks_between,
    span_of,
    with_high_aces,
    with_low_aces,
    without_lowest,
)
from rummy13._core.lookups import LONGEST_WINDOW, WINDOW_SIZES
from rummy13._core.search.hand import BitHand, CardCounts
from rummy13._core.shim import lowest_place
from rummy13._sizes import SHORTEST_MELD, SUITS

MOST_PARTS = PLACES
MOST_EXTRA_SLOTS = WINDOW_SIZES - 1
MOST_GAPS = LONGEST_WINDOW - 2
GAP_COUNTS = MOST_GAPS + 1
# A card is the lowest of a part with any of the next four ranks, or with any of three other suits.
MOST_PARTS_OF_A_CARD = (2 ** (LONGEST_WINDOW - 1) - 1) + (2 ** (SUITS - 1) - 1)


class PartialMelds(CardCounts):
    """The natural cards of a hand, and their parts."""

    def list_parts(self, hand: BitHand) -> bool:
        """List the parts of a hand. False if there might be too many."""
        naturals = ~hand.wilds
        self.hold(
            hand.held_once & naturals, hand.held_twice & naturals, hand.held_thrice & naturals
        )
        self._clear(hand.lookups.above_king)
        wide, rest = with_high_aces(self.held_once, self.above_king), self.held_once
        while rest:
            if self._next_pair - self._next_large < MOST_PARTS_OF_A_CARD:
                return False
            place, card = lowest_place(rest), lowest_card(rest)
            rank, rest = rank_at(place), rest ^ card
            window = ranks_between(rank + 1, rank + LONGEST_WINDOW) & self._ranks_in_runs
            others = neighbours = wide & window << lane_at(place)
            while others:
                size = max(SHORTEST_MELD, span_of(card | others))
                count = RANK_COUNTS[(card | others) >> place]
                self._by_gaps[size - count] |= self._add(card | others, count, size)
                others = next_subset(others, neighbours)
            others = mates = of_rank(rest, rank)
            while others:
                count = 1 + count_suits(others, rank)
                self.sets |= self._add(card | others, count, max(SHORTEST_MELD, count))
                others = next_subset(others, mates)
        for extra_slots in range(MOST_EXTRA_SLOTS):
            self._by_extra_slots[extra_slots + 1] |= self._by_extra_slots[extra_slots]
        for gaps in range(MOST_GAPS):
            self._by_gaps[gaps + 1] |= self._by_gaps[gaps]
        return True

    def _clear(self, above_king: Mask) -> None:
        if not cython.compiled:  # compiled, these are arrays
            self._laid, self._holders = [0] * MOST_PARTS, [0] * PLACES
            self._counts, self._extra_slots = [0] * MOST_PARTS, [0] * MOST_PARTS
            self._by_extra_slots, self._by_gaps = [0] * WINDOW_SIZES, [0] * GAP_COUNTS
        self.above_king, self._ranks_in_runs = above_king, with_high_aces(EVERY_RANK, above_king)
        self.large = self.sets = 0
        self.largest = 2
        self._next_large, self._next_pair = 0, MOST_PARTS - 1
        for place in range(PLACES):
            self._holders[place] = 0
        for extra_slots in range(WINDOW_SIZES):
            self._by_extra_slots[extra_slots] = 0
        for gaps in range(GAP_COUNTS):
            self._by_gaps[gaps] = 0

    def _add(self, laid: Mask, count: int, size: int) -> Mask:
        """Number a part, and return its bit. Large ones get low numbers, and are tried first."""
        is_large = count > 2
        number = self._next_large if is_large else self._next_pair
        self._next_large += is_large
        self._next_pair -= not is_large
        part, extra_slots = bit_at(number), size - SHORTEST_MELD
        self._laid[number], self._counts[number] = laid, count
        self._extra_slots[number] = extra_slots
        self._by_extra_slots[extra_slots] |= part
        self.large |= part if is_large else 0
        self.largest = max(self.largest, count)
        cards = with_low_aces(laid)
        while cards:
            self._holders[lowest_place(cards)] |= part
            cards = without_lowest(cards)
        return part

    def cards_of(self, number: int) -> Mask:
        return with_low_aces(self._laid[number])

    def count_of(self, number: int) -> int:
        return self._counts[number]

    def extra_slots_of(self, number: int) -> int:
        return self._extra_slots[number]

    def parts_holding(self, cards: Mask) -> Mask:
        """The parts that have any of these cards."""
        parts = 0
        while cards:
            parts |= self._holders[lowest_place(cards)]
            cards = without_lowest(cards)
        return parts

    def parts_fitting(self, extra_slots: int) -> Mask:
        """The parts that need at most so many extra slots."""
        return self._by_extra_slots[min(extra_slots, MOST_EXTRA_SLOTS)]

    def runs_lacking(self, gaps: int) -> Mask:
        """The parts of sequences that have at most so many gaps."""
        return self._by_gaps[min(gaps, MOST_GAPS)] if gaps >= 0 else 0

    def cards_joining(self, parts: Mask, growth: int) -> Mask:
        """The cards that could join some parts, if each meld may grow by so many slots.

        ``5H 7H`` takes ``6H``. With one more slot it also takes ``4H`` or ``8H``.
        """
        found = 0
        while parts:
            number = lowest_place(parts)
            laid, size = self._laid[number], SHORTEST_MELD + self._extra_slots[number] + growth
            rank, lane = rank_at(lowest_place(laid)), lane_at(lowest_place(laid))
            if not self.sets & lowest_card(parts):
                # Its window can start on its lowest card, or slide down to end on its highest.
                size = min(size, LONGEST_WINDOW)
                reach = ranks_between(max(0, rank + span_of(laid) - size), rank + size)
                found |= (reach & self._ranks_in_runs) << lane & ~laid
            elif self._counts[number] < size:
                found |= of_rank(EVERY_CARD, rank) ^ laid
            parts = without_lowest(parts)
        return with_low_aces(found)
