"""A *choice* of melds for a show, as a tally, and how many of its gaps no joker may fill.

Take ``4S 5S __``, ``9D __ JD``, ``7H 7D __`` and ``KC __ __``, with one slot to spare. One sequence
must be pure, so one gap needs a blank. Jokers may fill the rest, and the spare slot goes on the end
of another sequence. If two had to be pure, two gaps would need blanks.

The count errs only by being too high. So when it fits the blanks at hand, a show is certain.
"""

from rummy13._core.bits import (
    EVERY_CARD,
    Mask,
    lane_at,
    rank_at,
    runs_from,
    three_in_a_row,
    with_high_aces,
)
from rummy13._core.lookups import LONGEST_ANY_WINDOW, UNLIMITED, Lookups
from rummy13._core.search.hand import CardCounts
from rummy13._sizes import LONGEST_SEQUENCE, RANKS, SHORTEST_MELD, SUITS

# A tally has a field of four bits for each count. The first few count the runs that could be pure,
# by how many gaps they have. Lone cards are not in it.
FIELD_WIDTH = 4
FIELD = (1 << FIELD_WIDTH) - 1
GAP_FIELDS = LONGEST_ANY_WINDOW - 1
PURE_FIELDS_END = GAP_FIELDS * FIELD_WIDTH
RUNS, LONG_RUNS, NEARLY_LONG_RUNS, TUNNELAS, TUNNELA_GAPS, SETS, SETS_OF_FOUR = range(
    PURE_FIELDS_END, PURE_FIELDS_END + 7 * FIELD_WIDTH, FIELD_WIDTH
)
PURE_FIELDS: Mask = (1 << PURE_FIELDS_END) - 1
ONE: Mask = 1
LONE_CARD_GAPS = SHORTEST_MELD - 1
MOST_GROWTH = LONGEST_SEQUENCE - LONGEST_ANY_WINDOW  # that any run has room for


def count_of(tally: int, field: int) -> int:
    return tally >> field & FIELD


def tally_of_run(lookups: Lookups, size: int, gaps: int, may_be_pure: bool) -> int:
    tally = ONE << RUNS | (ONE << gaps * FIELD_WIDTH if may_be_pure else 0)
    if size >= lookups.long_sequence:
        return tally | ONE << LONG_RUNS
    return tally | ONE << NEARLY_LONG_RUNS if size == lookups.long_sequence - 1 else tally


def tally_of_set(count: int) -> int:
    return ONE << SETS | (ONE << SETS_OF_FOUR if count == SUITS else 0)


def tally_of_tunnela(count: int) -> int:
    return ONE << TUNNELAS | ONE * (SHORTEST_MELD - count) << TUNNELA_GAPS


class Needs:
    """What a show still needs of a choice."""

    def start(self, lookups: Lookups) -> None:
        self.lookups = lookups

    def set_never_pure(self, cards: Mask) -> None:
        allowed = with_high_aces(EVERY_CARD & ~cards, self.lookups.above_king)
        runs = runs_from(three_in_a_row(allowed) & self.lookups.run_starts)
        self.never_pure, self._in_pure_runs = cards, runs | runs >> RANKS & self.lookups.above_king

    def set_lone_cards(self, cards: CardCounts) -> None:
        """Say which cards the lone ones are taken from."""
        self._pure_lone = cards.copies_of(self._in_pure_runs) if self.never_pure else UNLIMITED

    def set_lone_card_aside(self) -> None:
        """Count on one lone card fewer. It may be the very one that could start a pure run."""
        self._pure_lone = max(0, self._pure_lone - 1)

    def may_be_pure(self, place: int, span: int, cards: Mask) -> bool:
        """Whether blanks could make a pure run of a part, whose first card has this place."""
        if not self.never_pure:
            return True
        size = max(SHORTEST_MELD, span)
        gaps = self.lookups.reach(rank_at(place), span, size) << lane_at(place) & ~cards
        return not gaps & self.never_pure if span == size else (gaps & ~self.never_pure) != 0

    def set_needs(self, pure: int, sequences: int, lacks_long: bool) -> None:
        self.pure, self.sequences, self.lacks_long = pure, sequences, lacks_long

    def sequences_lacking(self, tally: int) -> int:
        """How many more it needs than these parts are. Lone cards must make them."""
        return self.sequences - count_of(tally, RUNS) - count_of(tally, TUNNELAS)

    def slots_to_be_long(self, tally: int) -> int:
        """The spare slots that some sequence must take, to be the long one."""
        if not self.lacks_long or count_of(tally, LONG_RUNS):
            return 0
        return (
            1 if count_of(tally, NEARLY_LONG_RUNS) else self.lookups.long_sequence - SHORTEST_MELD
        )

    def slots_to_grow(self, tally: int, spare_slots: int) -> int:
        """The spare slots that any meld may take, whichever sequence is to be the long one."""
        if not self.slots_to_be_long(tally):
            return spare_slots
        return max(0, spare_slots - (self.lookups.long_sequence - SHORTEST_MELD))

    def blanks_forced(self, tally: int, lone: int, spare_slots: int, pure: int) -> int:
        """Enough blanks for these parts and so many lone cards, if ``pure`` sequences must be pure.

        It is ``UNLIMITED`` if it cannot tell.
        """
        limit, to_be_long = self.lookups.sequence_jokers, self.slots_to_be_long(tally)
        if self.never_pure and limit < UNLIMITED:  # any gap could be the place of a wild card
            return UNLIMITED
        forced, pure = count_of(tally, TUNNELA_GAPS), pure - count_of(tally, TUNNELAS)
        runs, sets = count_of(tally, RUNS), count_of(tally, SETS)
        # A lone card is a sequence if that is needed, or if it can then hold any jokers.
        lone_runs = lone
        if limit < UNLIMITED:
            lone_runs = max(
                0, self.sequences_lacking(tally), pure - runs, 1 - runs if to_be_long else 0
            )
            lone_runs = min(lone, lone_runs)
        runs, sets = runs + lone_runs, sets + lone - lone_runs
        room = sets * (self.lookups.max_set_size - SHORTEST_MELD) - count_of(tally, SETS_OF_FOUR)

        # Those with fewest gaps are the pure ones, and the others take what jokers they may.
        by_gaps = tally & PURE_FIELDS
        by_gaps += ONE * min(lone_runs, self._pure_lone) << LONE_CARD_GAPS * FIELD_WIDTH
        impure, gaps = runs - max(0, pure), 0
        while by_gaps and (pure > 0 or limit < UNLIMITED):
            count = by_gaps & FIELD
            made_pure = min(count, max(0, pure))
            forced += made_pure * gaps + (count - made_pure) * max(0, gaps - limit)
            room += (count - made_pure) * max(0, min(limit, MOST_GROWTH) - gaps)
            pure, by_gaps, gaps = pure - made_pure, by_gaps >> FIELD_WIDTH, gaps + 1
        if pure > 0 or (to_be_long and not runs):
            return UNLIMITED
        can_be_long = not to_be_long or spare_slots >= self.lookups.long_sequence - SHORTEST_MELD
        if impure and limit == UNLIMITED and can_be_long:  # that sequence takes every spare slot
            return forced

        # Otherwise, the spare slots that nothing has room for are blanks on the end of a run.
        unplaced = 0 if self.lookups.loose_jokers else max(0, spare_slots - to_be_long - room)
        if unplaced + to_be_long and (self.never_pure or not runs):
            return UNLIMITED
        return forced + unplaced + to_be_long
