"""Whether a hand and some *blanks*, which are cards yet to be drawn, make a show.

A show's slots are filled by natural cards that are kept, and by *gaps*. Any gap takes a joker or a
blank, but one in a pure sequence, or beyond a sequence's limit on jokers, takes only a blank. So
the search spends two budgets: the gaps, which are the jokers and blanks together, and the blanks.

Say that a show needs a sequence of five with at most one joker. With ``5S 8S 5H 5D JK JK`` and one
blank, ``5S __ __ 8S __`` needs two blanks, and every other such sequence more. The sequences that
a show needs are laid first, so that is the whole search. docs/algorithm.md has the argument.
"""

from rummy13._core.shim import bit_length, count_cards, lowest_place
from rummy13._search.bits import (
    EVERY_CARD,
    RANK_COUNTS,
    Mask,
    count_suits,
    from_card_up,
    lane_at,
    lowest_card,
    next_subset,
    of_rank,
    of_suit,
    rank_at,
    ranks_between,
    runs_from,
    stepped_from,
    three_in_a_row,
    two_of_three_in_a_row,
    with_high_aces,
    with_low_aces,
    without_lowest,
)
from rummy13._search.decomposition import LONE_CARD_GAPS, PAIR
from rummy13._search.distance_bound import A_SHOW, MAYBE_A_SHOW, DistanceBound
from rummy13._search.hand import BitHand, CardCounts
from rummy13._search.lookups import LONGEST_WINDOW, UNLIMITED, Lookups
from rummy13._sizes import RANKS, SHORTEST_MELD, TUNNELA_SIZE

MOST_SPARE_SLOTS = SHORTEST_MELD - 1  # any more would be a set of jokers
# The melds are laid in these stages.
LONG_ONE, PURE_ONES, OWED_ONES, OTHER_MELDS = range(4)


class BlankSearch(CardCounts):
    """Its cards are those in no meld so far. Each method returns whether it found a show.

    A meld is laid at its least size. The last slots go to *lone* cards, each in a set with two
    gaps, and up to two *spare* slots go on the ends of melds.
    """

    def start(self, lookups: Lookups, bound: DistanceBound | None) -> None:
        self._lookups, self.effort = lookups, 0
        self._bound: DistanceBound = bound  # type: ignore[assignment]

    def finds_show(self, hand: BitHand, blanks: int, new_card: Mask) -> bool:
        """Whether some of a hand's cards and at most ``blanks`` new ones all lie in a valid show.

        If there is a ``new_card``, the hand is known to have no such show without it.
        """
        self._wilds, self._never_pure = hand.wilds, hand.never_pure
        cards = ~hand.never_pure  # the other wild cards may lie in their own places
        self.hold(hand.held_once & cards, hand.held_twice & cards, hand.held_thrice & cards)
        self._printed = hand.printed if self._lookups.joker_tunnela else 0
        self._slots, self._gaps, self._blanks = (
            self._lookups.hand_size,
            hand.jokers + blanks,
            blanks,
        )
        self._pure, self._owed = self._lookups.pure_sequences, self._lookups.sequences
        self._lacks_long = self._lookups.long_sequence > SHORTEST_MELD
        self._joker_room, self._blank_room = UNLIMITED if self._lookups.loose_jokers else 0, 0
        self._needed = new_card & ~hand.any_joker()
        found = self._go_on(EVERY_CARD)
        if found or not self._needed:
            return found
        # It would be a lone card. Any other would do as well, so it helps only if all are kept.
        self._gaps = min(self._gaps, self._slots - self._lone_cards())
        self._needed = 0
        return self._gaps >= 0 and self._go_on(EVERY_CARD)

    def _stage(self) -> int:
        if self._lacks_long:
            return LONG_ONE
        return PURE_ONES if self._pure else OWED_ONES if self._owed > 0 else OTHER_MELDS

    def _go_on(self, leaders: Mask) -> bool:
        """Try each next meld. Within a stage, its first card must be among the ``leaders``."""
        stage = self._stage()
        self.effort += 1
        if self._slots == LONGEST_WINDOW:  # the last meld may be the run of any lone card
            leaders = EVERY_CARD
        if stage == OTHER_MELDS and self._lone_cards_finish():
            return True
        may_lack_blanks = LONE_CARD_GAPS * self._pure > self._blanks
        if may_lack_blanks and self._least_in_pure_ones(leaders, self._pure) > self._blanks:
            return False
        # Few pure runs need fewer blanks than two. The bound has been asked of the whole hand, but
        # not with a budget for its tunnelas, which pays if a long sequence comes before them.
        is_quick = stage == PURE_ONES and self._blanks < LONE_CARD_GAPS
        has_begun = self._slots < self._lookups.hand_size
        is_new = has_begun or (self._lookups.tunnela and self._lacks_long)
        asks = self._bound is not None and is_new and not is_quick
        verdict = self._verdict(leaders, stage) if asks else MAYBE_A_SHOW
        if verdict != MAYBE_A_SHOW:
            return verdict == A_SHOW
        return self._try_needed() if self._needed else self._try_melds(leaders, stage)

    def _try_needed(self) -> bool:
        """Lay the new card first, with others, in a meld of each stage that is still to come."""
        place = lowest_place(self._needed)
        leaders = of_suit(EVERY_CARD, lane_at(place)) | of_rank(EVERY_CARD, rank_at(place))
        return (
            (self._lacks_long and self._try_melds(leaders, LONG_ONE))
            or (self._pure > 0 and self._try_melds(leaders, PURE_ONES))
            or (self._owed > self._pure and self._try_melds(leaders, OWED_ONES))
            or self._try_melds(leaders, OTHER_MELDS)
        )

    def _try_melds(self, leaders: Mask, stage: int) -> bool:
        leaders, blanks = leaders & self.held_once, self._blanks
        if stage == PURE_ONES and self._pure > 1:  # the others that are owed need some blanks too
            later = EVERY_CARD if self._needed else leaders
            blanks -= self._least_in_pure_ones(later, self._pure - 1)
        run_leaders = self._pure_leaders(blanks) if stage == PURE_ONES else leaders
        # A lone card is as good in a pure run as in a tunnela, if no wild card can be in the way.
        copies = max(TUNNELA_SIZE - blanks, 1 if self._never_pure else PAIR)
        triples = self.held_at_least(copies) if self._lookups.tunnela and stage != LONG_ONE else 0
        leaders &= run_leaders | triples
        while leaders:
            if lowest_card(leaders) & run_leaders and self._try_runs(leaders, stage):
                return True
            if lowest_card(leaders) & triples and self._try_tunnela(leaders, stage):
                return True
            if stage == OTHER_MELDS and self._try_sets(leaders):
                return True
            leaders = without_lowest(leaders)
        return self._try_run(0, 0, 1, stage) or self._try_joker_tunnela(stage)

    def _pure_leaders(self, blanks: int) -> Mask:
        """The cards that could be first in a pure run with ``blanks`` gaps."""
        wide = with_high_aces(self.held_once, self._lookups.above_king)
        if blanks >= LONE_CARD_GAPS:
            return wide
        return two_of_three_in_a_row(wide) if blanks else three_in_a_row(wide)

    def _least_in_pure_ones(self, leaders: Mask, count: int) -> int:
        """Each of ``count`` pure sequences needs two blanks, less one for each better start."""
        starts = leaders & self._pure_leaders(0)
        wholes = pairs = self._printed
        if starts:
            in_runs = with_low_aces(runs_from(starts), self._lookups.above_king)
            wholes += min(self.copies_of(starts), self.copies_of(in_runs) // SHORTEST_MELD)
        if self._lookups.tunnela and leaders & self.held_thrice:
            wholes += count_cards(leaders & self.held_thrice)
        pairs += count_cards(leaders & self._pure_leaders(1) & self.held_once)
        if pairs < count:  # it seldom is, and the copies are slow to count
            pairs = self._printed + self.copies_of(leaders & self._pure_leaders(1))
            pairs += count_cards(leaders & self.held_twice) if self._lookups.tunnela else 0
        return max(0, count - wholes) + max(0, count - pairs)

    def _verdict(self, leaders: Mask, stage: int) -> int:
        blanks, cards = min(self._blanks, self._gaps), EVERY_CARD
        if stage == OTHER_MELDS:  # a card that was passed can only be lone, or follow a king
            cards = from_card_up(cards, lowest_card(leaders)) | self._lookups.wrapped_cards
        self._bound.take_up(self, cards & ~self._wilds, self._lookups.tunnela)
        self._bound.decomposition.set_needs(
            self._pure, self._owed, self._lacks_long, self._never_pure
        )
        is_limited = self._gaps > self._lookups.sequence_jokers + blanks
        # Under a limit, the wide runs of a long sequence have too many cards to leave out.
        if stage != LONG_ONE if is_limited else self._lookups.tunnela:
            self._bound.blanks_left, self._bound.wilds_held = blanks, self.held_once & self._wilds
            self._bound.wanted_elsewhere = EVERY_CARD if is_limited else self.held_twice
        return self._bound.verdict(self._slots, self._gaps - blanks, blanks)

    def _lone_cards(self) -> int:
        """How many of the cards that are left could each start a set."""
        return self.copies_of(self._lookups.set_cards & ~self._wilds)

    def _lone_cards_finish(self) -> bool:
        sets = self._slots // SHORTEST_MELD
        room = self._joker_room + sets * (self._lookups.max_set_size - SHORTEST_MELD)
        unplaced = self._slots - SHORTEST_MELD * sets - room
        kept = min(sets, self._lone_cards())
        return self._slots - kept <= self._gaps and unplaced <= min(self._blanks, self._blank_room)

    def _try_runs(self, leaders: Mask, stage: int) -> bool:
        """Each choice of held cards that the lowest leader is first in. They may pass the ace."""
        place, limit = lowest_place(leaders), self._lookups.sequence_jokers
        widest = self._lookups.longest_window if stage == LONG_ONE else LONGEST_WINDOW
        least = 0 if self._never_pure else SHORTEST_MELD  # or a wild card may bar the way ahead
        steps = ahead = self._lookups.ahead_of(self.held_once, place) & ranks_between(1, widest)
        while True:
            span, cards = bit_length(steps | 1), stepped_from(place, steps | 1)
            # A run that spends blanks may as well take every held card within it.
            is_full = steps == ahead & ranks_between(0, max(span, least))
            is_free = stage != PURE_ONES and span - 1 - RANK_COUNTS[steps] <= limit
            if (is_full or is_free) and self._try_run(leaders, cards, span, stage):
                return True
            if not steps:
                return False
            steps = next_subset(steps, ahead)

    def _try_run(self, leaders: Mask, cards: Mask, span: int, stage: int) -> bool:
        """A run of these cards, or with none, of gaps alone: as a pure one, and as any other."""
        fits_no_set = span > 1 or (cards & ~self._lookups.set_cards) != 0
        if self._needed:  # where a wild card may not be pure, it matters which card is lone
            is_of_use = (cards & self._needed) != 0 and (fits_no_set or self._never_pure != 0)
        else:  # a lone card is better in a set, unless two spare slots need its run
            is_of_use = fits_no_set or stage != OTHER_MELDS or self._slots == LONGEST_WINDOW
        if not is_of_use:
            return False
        size = max(span, self._lookups.long_sequence if stage == LONG_ONE else SHORTEST_MELD)
        firsts = lowest_card(leaders) or EVERY_CARD
        needs_natural = self._lookups.jokers_are_sets and not cards & ~self._wilds
        if (self._pure or needs_natural) and self._lay_run(
            leaders, cards, span, size, 0, False, stage
        ):
            return True
        if stage == PURE_ONES:
            return False
        while (
            needs_natural
            and size <= self._slots
            and not self._has_window(firsts, span, size, UNLIMITED, True)
        ):
            size += 1
        return self._lay_run(
            leaders, cards, span, size, self._lookups.sequence_jokers, needs_natural, stage
        )

    def _lay_run(
        self,
        leaders: Mask,
        cards: Mask,
        span: int,
        size: int,
        jokers: int,
        needs_natural: bool,
        stage: int,
    ) -> bool:
        """Go on from a run in which up to ``jokers`` may stand in. With none, it is pure."""
        gaps, firsts = size - count_cards(cards), lowest_card(leaders) or EVERY_CARD
        blanks = max(gaps - jokers, 1 if needs_natural else 0)
        if blanks > self._blanks or size > self._slots:
            return False
        growth = MOST_SPARE_SLOTS
        while self._never_pure and not self._has_window(
            firsts, span, size + growth, jokers, needs_natural
        ):
            if not growth:
                return False
            growth -= 1
        joker_room = min(growth, jokers + blanks - gaps)
        self._blank_room += growth - joker_room
        found = self._lay(leaders, cards, size, blanks, joker_room, not jokers, stage)
        self._blank_room -= growth - joker_room
        return found

    def _has_window(
        self, firsts: Mask, span: int, size: int, jokers: int, needs_natural: bool
    ) -> bool:
        """Whether a run of this size covers the span that starts on one of some cards.

        Where a wild card may not be pure, each such place in it needs one of its ``jokers``.
        """
        while firsts:
            rank, lane = rank_at(lowest_place(firsts)), lane_at(lowest_place(firsts))
            for below in range(size - span + 1):
                window = self._lookups.run_from((rank - below + RANKS) % RANKS, size) << lane
                has_card = window & ~self._wilds if needs_natural else window
                if has_card and count_cards(window & self._never_pure) <= jokers:
                    return True
            firsts = without_lowest(firsts)
        return False

    def _try_sets(self, leaders: Mask) -> bool:
        card, rank = lowest_card(leaders), rank_at(lowest_place(leaders))
        naturals = self._lookups.set_mates(from_card_up(self.held_once & ~self._wilds, card), rank)
        mates = others = naturals ^ card if card & naturals else 0
        while others:
            size = max(SHORTEST_MELD, 1 + count_suits(others, rank))
            room = self._lookups.max_set_size - size
            if self._lay(leaders, card | others, size, 0, room, False, OTHER_MELDS):
                return True
            others = next_subset(others, mates)
        return False

    def _try_tunnela(self, leaders: Mask, stage: int) -> bool:
        """Every copy of the lowest leader. ``_lay`` takes one of them, and this the others."""
        card = lowest_card(leaders)
        more = self.copies_of(card) - 1
        if not more and (stage == OTHER_MELDS or self._needed):
            return False
        once, twice, thrice, gaps = self.held_once, self.held_twice, self.held_thrice, self._gaps
        self.hold(once, twice & ~card, thrice & ~card)
        self._gaps += 0 if card & self._wilds else more
        found = self._lay(leaders, card, TUNNELA_SIZE, TUNNELA_SIZE - 1 - more, 0, True, stage)
        self.hold(once, twice, thrice)
        self._gaps = gaps
        return found

    def _try_joker_tunnela(self, stage: int) -> bool:
        used = min(self._printed, TUNNELA_SIZE)
        if not used or stage in (LONG_ONE, OTHER_MELDS):
            return False
        self._printed -= used
        found = self._lay(0, 0, TUNNELA_SIZE, TUNNELA_SIZE - used, 0, True, stage)
        self._printed += used
        return found

    def _lay(
        self,
        leaders: Mask,
        cards: Mask,
        size: int,
        blanks: int,
        joker_room: int,
        is_pure: bool,
        stage: int,
    ) -> bool:
        """Go on from a meld, if the budgets allow it."""
        gaps = size - count_cards(cards & ~self._wilds)
        if (
            size > self._slots
            or gaps > self._gaps
            or blanks > self._blanks
            or self._needed & ~cards
        ):
            return False
        needed, pure, owed, lacks_long = self._needed, self._pure, self._owed, self._lacks_long
        if stage != OTHER_MELDS:
            self._pure, self._lacks_long = max(0, pure - is_pure), lacks_long and stage != LONG_ONE
            self._owed = max(owed - 1, self._pure)
        self._needed = 0
        self._spend(size, gaps, blanks, joker_room)
        self.take(cards)
        found = self._go_on(leaders if self._stage() == stage and not needed else EVERY_CARD)
        self.put(cards)
        self._spend(-size, -gaps, -blanks, -joker_room)
        self._needed, self._pure, self._owed, self._lacks_long = needed, pure, owed, lacks_long
        return found

    def _spend(self, slots: int, gaps: int, blanks: int, joker_room: int) -> None:
        self._slots, self._gaps = self._slots - slots, self._gaps - gaps
        self._blanks, self._joker_room = self._blanks - blanks, self._joker_room + joker_room
