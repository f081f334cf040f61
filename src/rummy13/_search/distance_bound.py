"""The bound on distance: the most natural cards that the melds of a show can keep.

``4S 5S 6S 9D JD 7S 7H 7D KC QH 2C 3D JK`` can keep nine, and the joker is a tenth, so three cards
are lacking. As one meld of that decomposition is a pure sequence, three are also enough.
"""

from rummy13._search.bits import EVERY_CARD
from rummy13._search.hand import BitHand
from rummy13._search.lookups import UNLIMITED
from rummy13._search.partial_melds import PartialMeldSearch

MOST_DOUBTS = 8  # best decompositions that may need too many blanks, before it leaves the doubt
NO_SHOW, MAYBE_A_SHOW, A_SHOW = range(3)


class DistanceBound(PartialMeldSearch):
    """Looks for a decomposition that keeps most cards and, if it can, is surely a show."""

    def least_blanks(self, hand: BitHand) -> int:
        """A lower bound on the distance, which is exact if ``is_show``."""
        self.take_up_all(hand)
        self._find_best(self.lookups.hand_size, hand.jokers, 0, 0)
        return self.lacking()

    def verdict(self, slots: int, jokers: int, blanks: int) -> int:
        """After ``take_up`` and ``set_needs``: whether the cards can finish a show."""
        self._find_best(slots, jokers, blanks, slots - jokers - blanks)
        return A_SHOW if self.is_show else MAYBE_A_SHOW if self.kept >= 0 else NO_SHOW

    def _find_best(self, slots: int, jokers: int, blanks: int, wanted: int) -> None:
        self._count, self._blanks, self._doubts = self.copies_of(EVERY_CARD), blanks, 0
        self.search(slots, jokers, wanted, True)  # some best one has no held card in a gap

    def on_decomposition(self, slots: int, kept: int) -> bool:
        self.kept = kept
        blanks = max(self._blanks, self.lacking())
        self.is_show = self.slack(blanks) >= 0 and kept <= self._count
        self._doubts += not self.is_show
        if not self.is_show and self._doubts < MOST_DOUBTS:
            self.wanted = kept  # another that keeps as many may need fewer blanks
        else:
            self.wanted = UNLIMITED if blanks == self._blanks else kept + 1
        return False
