"""A hand from which groups are laid down and lifted again, and the best grouping seen so far.

From ``4S 5S 6S 9D JD KC JK``, laying ``4S 5S 6S`` and then ``9D JD`` with one gap leaves a
*weight* of 10 loose, which is the king's points. In the search for a show, each card weighs 1.
"""

from collections.abc import Sequence

from rummy13._core import shim as cython
from rummy13._search.bits import (
    RANK_COUNTS,
    Mask,
    runs_from,
    sum_by_suit,
    three_in_a_row,
    two_of_three_in_a_row,
    with_high_aces,
    with_low_aces,
    with_one_mate,
    with_two_mates,
    within_two,
)
from rummy13._search.blanks import BlankSearch
from rummy13._search.candidate_outs import CandidateOuts
from rummy13._search.decomposition import Decomposition
from rummy13._search.distance_bound import DistanceBound
from rummy13._search.hand import BitHand
from rummy13._search.lookups import Lookups
from rummy13._search.savings import SuitSavings
from rummy13._sizes import LARGEST_HAND, RANKS, SHORTEST_MELD

MOST_GROUPS = LARGEST_HAND // SHORTEST_MELD
QUEEN, KING = RANKS - 2, RANKS - 1
JOKERS_FOR_ANY_CARD = SHORTEST_MELD - 1  # with these, any one card makes a sequence


class SearchState(BitHand):
    """What every search keeps. The cards of the groups that are down are out of its masks."""

    owed: int
    lacks_long: bool
    room: int
    most_left_out: int

    def start(self, lookups: Lookups, savings: SuitSavings | None) -> None:
        """``savings`` is for the short cut to points, at a table that has it."""
        self.lookups, self.effort = lookups, 0
        self.savings: SuitSavings = savings  # type: ignore[assignment]
        if not cython.compiled:  # compiled, it starts as None
            self.bound: DistanceBound = None  # type: ignore[assignment]

    def start_distances(self, short_cuts: bool) -> None:
        """Get ready to find distances and outs."""
        if short_cuts:
            self._start_bound()
        self.blank_search = BlankSearch.__new__(BlankSearch)
        self.blank_search.start(self.lookups, self.bound)

    def _start_bound(self) -> None:
        decomposition = Decomposition.__new__(Decomposition)
        decomposition.start(self.lookups)
        self.bound, self.candidates = (
            DistanceBound.__new__(DistanceBound),
            CandidateOuts.__new__(CandidateOuts),
        )
        self.bound.start(self.lookups, decomposition)
        self.candidates.start(self.lookups, decomposition)

    def found_cards(self, group: int) -> Mask:
        """The different cards of a group of the best grouping. Printed jokers are left out."""
        return self._best_cards[group]

    def found_gaps(self, group: int) -> int:
        """How many jokers stand in within that group."""
        return self._best_gaps[group]

    def begin(self, must_show: bool, enough: int, below: int) -> None:
        """Start a search for a grouping that leaves less than ``below`` loose."""
        self.must_show, self._enough, self.best = must_show, enough, below
        if must_show:
            self.weights: Sequence[int] = RANK_COUNTS
            self.loose = self.count - self.jokers
        else:
            self.weights, self.loose = self.lookups.rank_points(), self.face_value
        self.slots = self.lookups.hand_size
        self.depth = self.found = 0
        self.has_found = False
        if not cython.compiled:  # compiled, these are arrays
            self._cards, self._gaps = [0] * MOST_GROUPS, [0] * MOST_GROUPS
            self._best_cards, self._best_gaps = [0] * MOST_GROUPS, [0] * MOST_GROUPS

    def run_leaders(self, cards: Mask, jokers: int) -> Mask:
        """The cards that may be the lowest of a sequence, with one joker or none."""
        wide = with_high_aces(cards, self.lookups.above_king)
        starts = two_of_three_in_a_row(wide) if jokers else three_in_a_row(wide)
        # A run that starts on a queen or a king may have an ace, or a two, as its lowest card.
        return cards & (starts | (starts >> QUEEN | starts >> KING) & self.lookups.above_king)

    def playable(self, cards: Mask, jokers: int) -> Mask:
        """The cards that might yet join a group, with one joker or none."""
        wide = with_high_aces(cards, self.lookups.above_king)
        if jokers == 1:
            in_runs, in_sets = wide & within_two(wide), with_one_mate(cards)
        else:
            in_runs, in_sets = runs_from(three_in_a_row(wide)), with_two_mates(cards)
        return cards & (with_low_aces(in_runs, self.lookups.above_king) | in_sets)

    def weigh(self, cards: Mask) -> int:
        """The weight of some held cards, with their copies."""
        weights, thrice = self.weights, cards & self.held_thrice
        weight = sum_by_suit(weights, cards) + sum_by_suit(weights, cards & self.held_twice)
        return weight + sum_by_suit(weights, thrice) if thrice else weight

    def lay(self, cards: Mask, gaps: int, size: int, weight: int) -> None:
        """Put a group down. Each fills three slots or more, so the arrays have room for all."""
        self._cards[self.depth], self._gaps[self.depth] = cards, gaps
        self.depth += 1
        self.effort += 1
        self.take(cards)
        self.slots -= size
        self.loose -= weight

    def lift(self, cards: Mask, size: int, weight: int) -> None:
        """Take the last group back into the hand."""
        self.depth -= 1
        self.put(cards)
        self.slots += size
        self.loose += weight

    def keep_as_best(self) -> None:
        self.best = 0 if self.loose <= self._enough else self.loose  # nothing beats 0
        self.has_found, self.found = True, self.depth
        for group in range(self.depth):
            self._best_cards[group], self._best_gaps[group] = self._cards[group], self._gaps[group]
