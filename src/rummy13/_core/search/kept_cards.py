"""The bound on distance: the most natural cards that the melds of a show can keep.

``4S 5S 6S 9D JD 7S 7H 7D KC QH 2C 3D JK`` can keep nine, and the joker is a tenth, so three cards
are lacking. As one meld of that choice is a pure sequence, three are also enough.
"""

from rummy13._core.bits import EVERY_CARD
from rummy13._core.lookups import UNLIMITED
from rummy13._core.search.hand import BitHand
from rummy13._core.search.parts import PartSearch

MOST_DOUBTS = 8  # after so many best choices that may need too many blanks, it leaves the doubt
NO_SHOW, MAYBE_A_SHOW, A_SHOW = range(3)


class KeptCards(PartSearch):
    """Looks for a choice that keeps the most cards, and if it can, one that is surely a show."""

    def least_blanks(self, hand: BitHand) -> int:
        """The slots that neither the most cards kept nor the jokers fill. See ``is_enough``."""
        self.take_up_all(hand)
        self._find_best(self.lookups.hand_size, hand.jokers, 0, 0)
        return max(0, self._enough - self._kept)

    def verdict(self, slots: int, jokers: int, blanks: int) -> int:
        """After ``take_up`` and ``set_needs``: whether the cards can finish a show."""
        self._find_best(slots, jokers, blanks, slots - jokers - blanks)
        return A_SHOW if self.is_enough else MAYBE_A_SHOW if self._kept >= 0 else NO_SHOW

    def _find_best(self, slots: int, jokers: int, blanks: int, wanted: int) -> None:
        self._count, self._enough, self._blanks = self.copies_of(EVERY_CARD), slots - jokers, blanks
        self.is_enough, self._kept, self._doubts = False, -1, 0
        self.search(slots, wanted, True)  # some best choice has no held card in a gap

    def on_choice(self, slots: int, kept: int) -> bool:
        blanks = max(self._blanks, self._enough - kept)
        forced = self.choice.blanks_forced(self.choice.lone, self.pure_lone(), self.choice.pure)
        self._kept, self.is_enough = kept, forced <= blanks and kept <= self._count
        self._doubts += not self.is_enough
        if not self.is_enough and self._doubts < MOST_DOUBTS:
            self.wanted = kept  # another that keeps as many may need fewer blanks
        else:
            self.wanted = UNLIMITED if blanks == self._blanks else kept + 1
        return False
