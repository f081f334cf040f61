"""The *candidate outs* of a hand: the cards that would let a best decomposition keep one card more.

``5H 7H`` takes ``6H``. If its decomposition has a slot to spare, its meld may *grow*, and it also
takes ``4H`` or ``8H``. A candidate is *sure* to be an out if the decomposition then needs few
enough blanks. Only a candidate or a joker can be an out: docs/algorithm.md has the argument.

Many best decompositions share a partial meld. So each decomposition only notes how far its melds
may grow, and a partial meld's candidates are added once, with the most growth of all the
decompositions that have it.
"""

from rummy13._core import shim as cython
from rummy13._core.shim import lowest_place
from rummy13._search.bits import (
    EVERY_CARD,
    Mask,
    lane_at,
    lowest_card,
    of_rank,
    rank_at,
    with_one_mate,
    without_lowest,
)
from rummy13._search.hand import BitHand
from rummy13._search.lookups import LONGEST_ANY_WINDOW, UNLIMITED
from rummy13._search.partial_melds import PartialMeldSearch
from rummy13._sizes import LARGEST_HAND, SHORTEST_MELD, TUNNELA_SIZE

GROWTHS = LONGEST_ANY_WINDOW - SHORTEST_MELD + 1
SLOT_COUNTS = LARGEST_HAND + 1
NO_GROWTH = -1  # not even by no slot, since there is no such decomposition


class CandidateOuts(PartialMeldSearch):
    """Gathers the candidates of every best decomposition."""

    def _start_anew(self) -> None:
        """Forget the decompositions so far, since they were not the best."""
        if not cython.compiled:  # compiled, these are arrays
            self._lone, self._sure_lone = [0] * GROWTHS, [0] * GROWTHS
            self._growth, self._sure_growth = [0] * SLOT_COUNTS, [0] * SLOT_COUNTS
        self.possible = self.sure = 0
        self._lone_in_set = self._sure_lone_in_set = self._sure_lone_twins = 0
        self._joker_is_sure = self.is_show = False
        for growth in range(GROWTHS):
            self._lone[growth] = self._sure_lone[growth] = 0
        for slots in range(SLOT_COUNTS):
            self._growth[slots] = self._sure_growth[slots] = NO_GROWTH

    def find(self, hand: BitHand) -> int:
        """The same bound as ``DistanceBound``. If that is the distance, and is above 0, then
        ``possible`` and ``sure`` hold."""
        self._start_anew()
        self.take_up_all(hand)
        self.search(self.lookups.hand_size, hand.jokers, 0, False)
        self._add_beside_lone_cards()
        jokers = hand.any_joker()
        self.possible |= jokers
        self.sure = self.sure | jokers if self._joker_is_sure else self.sure & ~jokers
        return self.lacking()

    def on_decomposition(self, slots: int, kept: int) -> bool:
        if kept > self.kept:
            self._start_anew()
            self.kept = kept
            self._blanks = self.lacking() - 1
            self.wanted = kept if self.lacking() else UNLIMITED
        if self._blanks < 0:  # no card can lower the bound
            return False
        most = min(self.decomposition.spare_slots, self.lookups.longest_window - SHORTEST_MELD)
        free = min(most, max(0, self.decomposition.free_slots()))
        slack = self.slack(self._blanks)
        self._joker_is_sure |= slack >= 0
        self.is_show |= slack >= -1  # the hand itself has one blank more
        # The candidate takes one of the new slots, and each other one may need a blank.
        sure = min(free, 1 + slack) if slack >= 0 else NO_GROWTH
        if self.decomposition.never_pure and sure > 0:  # a run that grows may meet a wild card
            lone, pure = self.decomposition.lone, self.decomposition.pure
            with_one_more = self.decomposition.blanks_forced(lone, self.pure_lone(), pure + 1)
            sure = free if with_one_more <= self._blanks else 0
        self._note_growth(slots, most, sure)
        if self.decomposition.lone:
            self._note_lone_cards(self.pure_lone(), most, free, sure)
        return True

    def _note_growth(self, slots: int, most: int, sure: int) -> None:
        self._growth[slots] = max(self._growth[slots], most)
        self._sure_growth[slots] = max(self._sure_growth[slots], sure)

    def _note_lone_cards(self, pure_lone: int, most: int, free: int, sure: int) -> None:
        """Any card that is in no partial meld may be a lone card of this decomposition."""
        # The slack that the other melds have, if nothing is asked of this card's. It may be the
        # very card that could have started a pure run.
        cards, lone, limit = self.held_once, self.decomposition.lone, self.lookups.sequence_jokers
        forced = self.decomposition.blanks_forced(
            lone - 1, max(0, pure_lone - 1), self.decomposition.pure
        )
        slack = self._blanks - forced
        if self.decomposition.never_pure or limit < UNLIMITED:
            sure = min(free, slack + limit - 1) if slack >= 0 else NO_GROWTH
        self._lone[most] |= cards
        if sure >= 0:
            self._sure_lone[sure] |= cards
        if lone > self.decomposition.sequences_lacking():
            self._lone_in_set |= cards & self.lookups.set_cards
            self._sure_lone_in_set |= cards & self.lookups.set_cards if slack >= 0 else 0
        self._sure_lone_twins |= cards if slack >= 1 else 0

    def on_run(self, place: int, span: int, cards: Mask, slots: int) -> None:
        size = max(SHORTEST_MELD, span)
        self.possible |= self._reach(place, span, size + self._growth[slots]) & ~cards
        if self._sure_growth[slots] != NO_GROWTH:
            self.sure |= self._reach(place, span, size + self._sure_growth[slots]) & ~cards
        self._back_out(slots, size)

    def on_set(self, rank: int, cards: Mask, count: int, slots: int) -> None:
        others, growth_needed = of_rank(EVERY_CARD, rank) ^ cards, count + 1 - SHORTEST_MELD
        self.possible |= others if self._growth[slots] >= growth_needed else 0
        self.sure |= others if self._sure_growth[slots] >= growth_needed else 0
        self._back_out(slots, max(SHORTEST_MELD, count))

    def on_tunnela(self, card: Mask, slots: int) -> None:
        self.possible |= card
        self.sure |= card if self._sure_growth[slots] != NO_GROWTH else 0
        self._back_out(slots, TUNNELA_SIZE)

    def _back_out(self, slots: int, size: int) -> None:
        """Pass the growth of a partial meld of this size on to the partial meld before it."""
        self._note_growth(slots + size, self._growth[slots], self._sure_growth[slots])
        self._growth[slots] = self._sure_growth[slots] = NO_GROWTH

    def _add_beside_lone_cards(self) -> None:
        self.possible |= with_one_mate(self._lone_in_set)
        self.sure |= with_one_mate(self._sure_lone_in_set) | self._sure_lone_twins & self.twins
        done = sure_done = 0
        for growth in range(GROWTHS - 1, -1, -1):  # a meld that may grow by more, may by less
            self.sure |= self._beside(self._sure_lone[growth] & ~sure_done, growth)
            sure_done |= self._sure_lone[growth]
            self.possible |= self._beside(self._lone[growth] & ~done & ~sure_done, growth)
            done |= self._lone[growth]
        self.possible |= self.sure | done & self.twins

    def _beside(self, cards: Mask, growth: int) -> Mask:
        found = 0
        while cards:
            others = self._reach(lowest_place(cards), 1, SHORTEST_MELD + growth)
            found |= others & ~lowest_card(cards)
            cards = without_lowest(cards)
        return found

    def _reach(self, place: int, span: int, size: int) -> Mask:
        size = min(size, self.lookups.longest_window)
        return self.lookups.reach(rank_at(place), span, size) << lane_at(place)
