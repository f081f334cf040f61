"""The *fillers* of a hand: the cards that would let a best choice keep one card more.

``5H 7H`` takes ``6H``. If its choice has a slot to spare, its meld may *grow*, and it also takes
``4H`` or ``8H``. A filler is *sure* to be an out if the choice then needs few enough blanks.

The search reports on each best choice as it finds it, and gets back a *growth*. That has two sets
of flags, for the numbers of slots by which a part may grow: at all, and with a sure filler. On its
way back up, the search reports each part once, with the flags of all the choices below it.
"""

from rummy13._core import shim as cython
from rummy13._core.bits import (
    EVERY_CARD,
    Mask,
    lane_at,
    lowest_card,
    of_rank,
    rank_at,
    with_one_mate,
    without_lowest,
)
from rummy13._core.lookups import LONGEST_ANY_WINDOW, UNLIMITED, Lookups
from rummy13._core.search.choice import Needs
from rummy13._core.shim import bit_length, lowest_place
from rummy13._sizes import SHORTEST_MELD

GROWTHS = LONGEST_ANY_WINDOW - SHORTEST_MELD + 1
ANY_GROWTH = (1 << GROWTHS) - 1  # the lower set of flags; the sure ones lie above it


class Fillers:
    """Gathers the fillers of every best choice."""

    def start(self, lookups: Lookups) -> None:
        self._lookups = lookups
        if not cython.compiled:  # compiled, these are arrays
            self._lone, self._sure_lone = [0] * GROWTHS, [0] * GROWTHS

    def clear(self) -> None:
        self.possible = self.sure = 0
        self._lone_in_set = self._sure_lone_in_set = self._sure_lone_twins = 0
        self.joker_is_sure = False
        for growth in range(GROWTHS):
            self._lone[growth] = self._sure_lone[growth] = 0

    def add_choice(
        self, needs: Needs, cards: Mask, tally: int, lone: int, spare_slots: int, blanks: int
    ) -> int:
        """Note a best choice, whose lone cards may be any of these. Return its growth."""
        most = min(spare_slots, self._lookups.longest_window - SHORTEST_MELD)
        free = min(most, needs.slots_to_grow(tally, spare_slots))
        slack = blanks - needs.blanks_forced(tally, lone, spare_slots, needs.pure)
        self.joker_is_sure |= slack >= 0
        # The filler takes one of the new slots, and each other one may need a blank.
        sure = min(free, 1 + slack) if slack >= 0 else -1
        if needs.never_pure and sure > 0:  # a run that grows may meet a wild card, and not be pure
            sure = (
                free
                if needs.blanks_forced(tally, lone, spare_slots, needs.pure + 1) <= blanks
                else 0
            )
        if lone:
            self._add_lone(needs, cards, tally, lone, spare_slots, blanks, most, free, sure)
        return 1 << most | (1 << GROWTHS + sure if sure >= 0 else 0)

    def _add_lone(
        self,
        needs: Needs,
        cards: Mask,
        tally: int,
        lone: int,
        spare_slots: int,
        blanks: int,
        most: int,
        free: int,
        sure: int,
    ) -> None:
        # The slack that the other melds have, if nothing is asked of the lone card's.
        needs.set_lone_card_aside()
        slack = blanks - needs.blanks_forced(tally, lone - 1, spare_slots, needs.pure)
        limit = self._lookups.sequence_jokers
        if needs.never_pure or limit < UNLIMITED:
            sure = min(free, slack + limit - 1) if slack >= 0 else -1
        self._lone[most] |= cards
        if sure >= 0:
            self._sure_lone[sure] |= cards
        if lone > needs.sequences_lacking(tally):
            self._lone_in_set |= cards
            self._sure_lone_in_set |= cards if slack >= 0 else 0
        self._sure_lone_twins |= cards if slack >= 1 else 0

    def add_run(self, place: int, span: int, cards: Mask, growth: int) -> int:
        """Note a part of a run, whose first card has this place. These three return the growth."""
        size = max(SHORTEST_MELD, span) - 1
        self.possible |= self._reach(place, span, size + bit_length(growth & ANY_GROWTH)) & ~cards
        if growth >> GROWTHS:
            self.sure |= self._reach(place, span, size + bit_length(growth >> GROWTHS)) & ~cards
        return growth

    def add_set(self, rank: int, cards: Mask, count: int, growth: int) -> int:
        others, slots_needed = of_rank(EVERY_CARD, rank) ^ cards, count + 1 - SHORTEST_MELD
        self.possible |= others if (growth & ANY_GROWTH) >> slots_needed else 0
        self.sure |= others if growth >> GROWTHS + slots_needed else 0
        return growth

    def add_tunnela(self, card: Mask, growth: int) -> int:
        self.possible |= card
        self.sure |= card if growth >> GROWTHS else 0
        return growth

    def add_lone_cards(self, twins: Mask) -> None:
        """Last, add the fillers of the cards that could be lone. ``twins`` may start tunnelas."""
        self.possible |= with_one_mate(self._lone_in_set)
        self.sure |= with_one_mate(self._sure_lone_in_set) | self._sure_lone_twins & twins
        done = sure_done = 0
        for growth in range(GROWTHS - 1, -1, -1):  # a meld that may grow by more, may by less
            self.sure |= self._beside(self._sure_lone[growth] & ~sure_done, growth)
            sure_done |= self._sure_lone[growth]
            self.possible |= self._beside(self._lone[growth] & ~done & ~sure_done, growth)
            done |= self._lone[growth]
        self.possible |= self.sure | done & twins

    def _beside(self, cards: Mask, growth: int) -> Mask:
        found = 0
        while cards:
            others = self._reach(lowest_place(cards), 1, SHORTEST_MELD + growth)
            found |= others & ~lowest_card(cards)
            cards = without_lowest(cards)
        return found

    def _reach(self, place: int, span: int, size: int) -> Mask:
        size = min(size, self._lookups.longest_window)
        return self._lookups.reach(rank_at(place), span, size) << lane_at(place)
