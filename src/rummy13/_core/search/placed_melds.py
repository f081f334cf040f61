"""The walk's melds at a table where it matters just where each joker lies.

Say that a sequence may have one joker, and fives are wild. ``4H 5H JK 7H`` is a sequence only since
``5H`` lies in its own place, so jokers cannot simply be counted. And if a show needs a sequence of
four, ``9D 10D JD`` must be given a joker that it has no gap for.

So this tries every window round a card, with jokers on its ends too, and every choice of the held
cards in it. That is slower than the walk's usual way, and assumes far less.
"""

from rummy13._core.bits import (
    RANK_COUNTS,
    Mask,
    below_one_mate,
    below_two_mates,
    count_suits,
    from_card_up,
    lane_at,
    lowest_card,
    next_subset,
    of_rank,
    rank_at,
    ranks_in,
    ranks_of,
    with_high_aces,
)
from rummy13._core.lookups import UNLIMITED
from rummy13._core.search.grouping import JOKERS_FOR_ANY_CARD, Grouping
from rummy13._core.shim import lowest_place
from rummy13._sizes import RANKS, SHORTEST_MELD


class PlacedMelds(Grouping):
    """``spare`` is always the jokers and blanks that are left, and ``blanks`` is those alone."""

    def must_place_jokers(self, jokers: int, blanks: int) -> bool:
        """Whether counting so many jokers and blanks might give a wrong answer."""
        # Where a wild card spoils a pure run, a blank that takes its place stands in too.
        stand_ins = jokers + (blanks if self.never_pure else 0)
        is_limited = stand_ins > self.lookups.sequence_jokers
        return is_limited or self.lookups.long_sequence > SHORTEST_MELD

    def place_melds(self, jokers: int, blanks: int, owed: int, has_long: bool) -> None:
        """Go on from the pure sequences. A show needs ``owed`` more, and may have its long one."""
        is_limited = jokers > self.lookups.sequence_jokers
        # A joker need not stand in for a held card, unless that card could save another sequence.
        may_leave_out = is_limited or self.lookups.jokers_are_sets
        self._most_left_out = min(jokers, self.lookups.sequence_jokers) if may_leave_out else 0
        self._owed, self._room = owed, UNLIMITED if self.lookups.loose_jokers else 0
        self._lacks_long = self.lookups.long_sequence > SHORTEST_MELD and not has_long
        self._place(~self.never_pure if is_limited else ~self.wilds, jokers + blanks, blanks)

    def _place(self, undecided: Mask, spare: int, blanks: int) -> None:
        """Try the groups so far with jokers alone, and then with each meld of a held card."""
        self._place_jokers_alone(spare, blanks)
        jokers = max(0, spare - blanks)  # some blanks may have been used as jokers
        if self.is_settled(undecided, 0, self._owed, self._lacks_long, jokers, spare - jokers):
            return
        leaders = undecided = undecided & self.held_once
        if spare < JOKERS_FOR_ANY_CARD:
            leaders = self.run_leaders(undecided, spare)
            if (self._owed > 0 and not leaders) or (
                self._lacks_long and not self._may_be_long(undecided, spare)
            ):
                return
            leaders |= below_one_mate(undecided) if spare else below_two_mates(undecided)
            undecided = self.playable(undecided, spare)
        while leaders and self.best and self.slots >= SHORTEST_MELD:
            card = lowest_card(leaders)
            undecided = from_card_up(undecided, card)
            if self.loose - self.weigh(undecided & ~self.wilds) >= self.best:
                return
            if card & undecided:
                self._place_in_sequences(card, undecided, spare, blanks)
            if card & undecided & ~self.wilds:
                self._place_in_sets(card, undecided, spare, blanks)
            leaders ^= card

    def _place_in_sequences(self, card: Mask, undecided: Mask, spare: int, blanks: int) -> None:
        rank, lane = rank_at(lowest_place(card)), lane_at(lowest_place(card))
        suit, wilds = ranks_in(undecided, lane), ranks_in(self.wilds, lane)
        longest = min(self.lookups.longest_window, self.slots, RANK_COUNTS[suit] + spare)
        for size in range(longest, SHORTEST_MELD - 1, -1):
            # Jokers on its ends are of use only to make it long, or to give each joker a place.
            may_pad = self._lacks_long and size == self.lookups.long_sequence
            may_pad |= self.must_show and self._room < spare
            tried = 0  # the held ranks and the wild places of the last window
            for below in range(size):
                start = (rank - below + RANKS) % RANKS
                window = self.lookups.run_from(start, size)
                if not window or window & (suit | wilds) == tried:
                    continue
                needed = 0 if may_pad else self.lookups.run_ends(start, size)
                if not needed & ~suit:
                    tried = window & (suit | wilds) if may_pad or size == SHORTEST_MELD else 0
                    must_take = card | needed << lane
                    self._fill_window(window << lane, must_take, undecided, spare, blanks)

    def _fill_window(
        self, window: Mask, must_take: Mask, undecided: Mask, spare: int, blanks: int
    ) -> None:
        """Lay a sequence with each choice of the held cards in a window."""
        size, held = RANK_COUNTS[ranks_of(window)], window & undecided
        others = chosen = held & ~must_take
        while self.best:
            cards = must_take | chosen
            gaps, wild = size - self._count(cards), self._count(cards & self.wilds)
            needed = self._blanks_needed(window, cards, gaps)
            is_useful = self._count(held & ~cards & ~self.wilds) <= self._most_left_out
            if is_useful and gaps + wild <= spare and needed <= blanks:
                weight = self.weights[ranks_of(cards & ~self.wilds)]
                self.lay(cards, gaps, size, weight)
                lacked = self._count_sequence(size)
                self._place(undecided, spare - gaps - wild, blanks - needed)
                self._owed, self._lacks_long = self._owed + 1, lacked
                self.lift(cards, size, weight)
            if not chosen or not self._most_left_out:
                return
            chosen = next_subset(chosen, others)

    def _blanks_needed(self, window: Mask, cards: Mask, gaps: int) -> int:
        """How many of a sequence's gaps no joker may fill. ``UNLIMITED`` if no card would do."""
        limit = self.lookups.sequence_jokers
        if self._count(window & self.never_pure) > limit:
            return UNLIMITED
        if self.lookups.jokers_are_sets and not cards & ~self.wilds:  # it needs a natural card
            return max(1, gaps - limit) if window & ~self.wilds else UNLIMITED
        return max(0, gaps - limit)

    def _place_in_sets(self, card: Mask, undecided: Mask, spare: int, blanks: int) -> None:
        rank, room = rank_at(lowest_place(card)), self._room
        mates = chosen = of_rank(undecided & ~self.wilds, rank) ^ card
        while self.best:
            count = 1 + count_suits(chosen, rank)
            size = max(SHORTEST_MELD, count)
            if size - count <= spare and size <= self.slots:
                weight = count * self.weights[ranks_of(card)]
                self.lay(card | chosen, size - count, size, weight)
                self._room = room + self.lookups.max_set_size - size
                self._place(undecided, spare - (size - count), blanks)
                self._room = room
                self.lift(card | chosen, size, weight)
            if not chosen:
                return
            chosen = next_subset(chosen, mates)

    def _place_jokers_alone(self, spare: int, blanks: int) -> None:
        """Finish with groups that have no held card in its own place, if they beat the best."""
        if self.loose >= self.best or (self.must_show and self.slots > spare):
            return
        has_sequences, room = self._owed <= 0 and not self._lacks_long, self._room
        if has_sequences and (not self.must_show or self.slots <= room):
            self.keep_as_best()
            return
        spare, naturals_needed = min(spare, self.slots), 1 if self.lookups.jokers_are_sets else 0
        for size in range(SHORTEST_MELD, min(self.lookups.longest_window, spare) + 1):
            needed = max(size - self.lookups.sequence_jokers, naturals_needed)
            if needed <= blanks:
                self.lay(0, size, size, 0)
                lacked = self._count_sequence(size)
                self._place_jokers_alone(spare - size, blanks - needed)
                self._owed, self._lacks_long = self._owed + 1, lacked
                self.lift(0, size, 0)
        if has_sequences and spare >= SHORTEST_MELD:  # a set
            self.lay(0, SHORTEST_MELD, SHORTEST_MELD, 0)
            self._room = room + self.lookups.max_set_size - SHORTEST_MELD
            self._place_jokers_alone(spare - SHORTEST_MELD, blanks)
            self._room = room
            self.lift(0, SHORTEST_MELD, 0)

    def _may_be_long(self, cards: Mask, spare: int) -> bool:
        """False only if these cards and one joker, or none, cannot make a long sequence."""
        wide = whole = with_high_aces(cards, self.lookups.above_king)
        with_a_gap = wide | wide >> 1  # as with ``whole``, these are the places that start one
        whole &= wide >> 1
        for step in range(2, self.lookups.long_sequence):
            with_a_gap, whole = with_a_gap & wide >> step | whole, whole & wide >> step
        return ((with_a_gap if spare else whole) | cards & self.lookups.wrapping_leaders) != 0

    def _count_sequence(self, size: int) -> bool:
        """Note one more sequence, and return whether a long one was lacking before it."""
        lacked = self._lacks_long
        self._owed, self._lacks_long = self._owed - 1, lacked and size < self.lookups.long_sequence
        return lacked

    def _count(self, cards: Mask) -> int:
        """How many cards a mask has, all of one suit."""
        return RANK_COUNTS[ranks_of(cards)]
