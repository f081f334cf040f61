"""A *decomposition* of a hand into partial melds, and how many of its gaps no joker may fill.

Take ``4S 5S __``, ``9D __ JD``, ``7H 7D __`` and ``KC __ __``, with one slot to spare. One sequence
must be pure, so one gap needs a blank. Jokers may fill the rest, and the spare slot goes on the end
of another sequence. If two had to be pure, two gaps would need blanks.

The count errs only by being too high. So when it fits the blanks at hand, a show is certain.
"""

from rummy13._core import shim as cython
from rummy13._search.bits import (
    EVERY_CARD,
    Mask,
    lane_at,
    rank_at,
    runs_from,
    three_in_a_row,
    with_high_aces,
    with_low_aces,
)
from rummy13._search.lookups import LONGEST_ANY_WINDOW, UNLIMITED, Lookups
from rummy13._sizes import LONGEST_SEQUENCE, SHORTEST_MELD, SUITS, TUNNELA_SIZE

PAIR = 2
GAP_COUNTS = (
    LONGEST_ANY_WINDOW - PAIR + 1
)  # a partial meld has from no gap to that of the widest pair
LONE_CARD_GAPS = SHORTEST_MELD - 1
MOST_GROWTH = LONGEST_SEQUENCE - LONGEST_ANY_WINDOW  # that any run has room for


class Decomposition:
    """What a show still needs, and how many partial melds of each kind have been chosen for it."""

    def start(self, lookups: Lookups) -> None:
        self._lookups = lookups
        self._runs = self._long_runs = self._nearly_long_runs = 0
        self._sets = self._sets_of_four = self._tunnelas = self._tunnela_gaps = 0
        if not cython.compiled:  # compiled, it is an array, which starts as zeros
            self._could_be_pure = [0] * GAP_COUNTS

    def set_needs(self, pure: int, sequences: int, lacks_long: bool, never_pure: Mask) -> None:
        self.pure, self._sequences, self.lacks_long = pure, sequences, lacks_long
        allowed = with_high_aces(EVERY_CARD & ~never_pure, self._lookups.above_king)
        runs = runs_from(three_in_a_row(allowed) & self._lookups.run_starts)
        self.never_pure = never_pure
        self.in_pure_runs = with_low_aces(runs, self._lookups.above_king)

    # These three add a partial meld with a ``change`` of 1, and take it out with -1.

    def count_run(self, size: int, gaps: int, may_be_pure: bool, change: int) -> None:
        self._runs += change
        self._could_be_pure[gaps] += change * may_be_pure
        if self.lacks_long:
            self._long_runs += change * (size >= self._lookups.long_sequence)
            self._nearly_long_runs += change * (size == self._lookups.long_sequence - 1)

    def count_set(self, count: int, change: int) -> None:
        self._sets += change
        self._sets_of_four += change * (count == SUITS)

    def count_tunnela(self, count: int, change: int) -> None:
        self._tunnelas += change
        self._tunnela_gaps += change * (TUNNELA_SIZE - count)

    def may_be_pure(self, place: int, span: int, cards: Mask) -> bool:
        """Whether blanks could make a pure run of some cards, the first of which has this place."""
        if not self.never_pure:
            return True
        size = max(SHORTEST_MELD, span)
        gaps = self._lookups.reach(rank_at(place), span, size) << lane_at(place) & ~cards
        return not gaps & self.never_pure if span == size else (gaps & ~self.never_pure) != 0

    def sequences_lacking(self) -> int:
        """How many more a show needs than the partial melds are. Lone cards must make them."""
        return self._sequences - self._runs - self._tunnelas

    def fill_up(self, slots: int) -> bool:
        """Give the slots that are left to lone cards. False if no show has that shape."""
        self._to_be_long = 0
        if self.lacks_long and not self._long_runs:
            whole_way = self._lookups.long_sequence - SHORTEST_MELD
            self._to_be_long = 1 if self._nearly_long_runs else whole_way
        self.lone = max(0, slots - self._to_be_long) // SHORTEST_MELD
        self.spare_slots = slots - SHORTEST_MELD * self.lone
        if self._to_be_long and (slots < self._to_be_long or not (self.lone or self._runs)):
            return False
        return self.lone >= self.sequences_lacking()

    def free_slots(self) -> int:
        """The spare slots that any meld may take, whichever sequence is to be the long one."""
        reserved = self._lookups.long_sequence - SHORTEST_MELD if self._to_be_long else 0
        return self.spare_slots - reserved

    def blanks_forced(self, lone: int, pure_lone: int, pure: int) -> int:
        """Enough blanks for the partial melds and ``lone`` cards, or ``UNLIMITED`` if unsure.

        ``pure`` sequences must be pure, and ``pure_lone`` of the lone cards could start one.
        """
        is_limited = self._lookups.sequence_jokers < UNLIMITED
        if is_limited and (self.never_pure or self._lookups.set_cards != EVERY_CARD):
            return UNLIMITED  # any gap could be a wild card's place, or a lone card fit no set
        pure = max(0, pure - self._tunnelas)
        lone_runs = min(lone, self._lone_runs_needed(pure)) if is_limited else lone
        in_gaps = self._tunnela_gaps + self._blanks_in_runs(min(lone_runs, pure_lone), pure)
        if self._runs + lone_runs > pure and not is_limited and self.free_slots() >= 0:
            return in_gaps  # a sequence that need not be pure takes jokers in every spare slot
        return in_gaps + self._blanks_on_ends(lone_runs, lone - lone_runs, pure)

    def _lone_runs_needed(self, pure: int) -> int:
        """Under a limit on jokers, a lone card is a set unless a show needs it as a sequence."""
        needs_a_run = 1 if self._to_be_long else 0
        return max(0, self.sequences_lacking(), max(pure, needs_a_run) - self._runs)

    def _blanks_in_runs(self, lone_runs: int, pure: int) -> int:
        """The runs with fewest gaps are the pure ones. The others take what jokers they may."""
        blanks, limit = 0, self._lookups.sequence_jokers
        for gaps in range(GAP_COUNTS):
            if not pure and limit == UNLIMITED:
                break
            count = self._runs_with(gaps, lone_runs)
            made_pure = min(count, pure)
            blanks += made_pure * gaps + (count - made_pure) * max(0, gaps - limit)
            pure -= made_pure
        return UNLIMITED if pure else blanks

    def _blanks_on_ends(self, lone_runs: int, lone_sets: int, pure: int) -> int:
        """The spare slots in which no meld has room for a joker. They go on the end of a run."""
        blanks = self._to_be_long
        if not self._lookups.loose_jokers:
            blanks = max(blanks, self.spare_slots - self._room(lone_runs, lone_sets, pure))
        return UNLIMITED if blanks and (self.never_pure or not self._runs + lone_runs) else blanks

    def _room(self, lone_runs: int, lone_sets: int, pure: int) -> int:
        """How many more jokers fit in the sets, and in the runs that need not be pure."""
        room = (self._sets + lone_sets) * (self._lookups.max_set_size - SHORTEST_MELD)
        most = min(self._lookups.sequence_jokers, MOST_GROWTH)
        for gaps in range(GAP_COUNTS):
            count = self._runs_with(gaps, lone_runs)
            room += max(0, count - pure) * max(0, most - gaps)
            pure = max(0, pure - count)
        return room - self._sets_of_four

    def _runs_with(self, gaps: int, lone_runs: int) -> int:
        """How many runs that could be pure have just ``gaps`` gaps."""
        return self._could_be_pure[gaps] + (lone_runs if gaps == LONE_CARD_GAPS else 0)
