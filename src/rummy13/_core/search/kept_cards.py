"""The most natural cards that the melds of a show can keep, if any card may fill any gap.

Any meld keeps one *lone* card, so the search only chooses *parts*: two or more held cards that fit
in one meld. Take ``4S 5S 6S 9D JD 7S 7H 7D KC QH 2C 3D JK``. A best choice is the parts
``4S 5S 6S``, ``7S 7H 7D`` and ``9D JD``, which leave four slots, and so room for one lone card.
That keeps nine, and the joker is a tenth, so three cards are lacking. As one meld is a pure
sequence, three are also enough.

Only a card that fills a gap in some best choice can be an out. docs/algorithm.md has the argument.
"""

from rummy13._core.bits import (
    EVERY_CARD,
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
    ranks_between,
    ranks_in,
    with_high_aces,
    with_one_mate,
    without_lowest,
)
from rummy13._core.lookups import UNLIMITED, Lookups
from rummy13._core.search.choice import (
    RUNS,
    Needs,
    count_of,
    tally_of_run,
    tally_of_set,
    tally_of_tunnela,
)
from rummy13._core.search.fillers import Fillers
from rummy13._core.search.hand import BitHand, CardCounts
from rummy13._core.shim import bit_length, lowest_place
from rummy13._sizes import RANKS, SHORTEST_MELD, TUNNELA_SIZE

PAIR = 2
MOST_DOUBTS = 8  # after so many best choices that may need too many blanks, the walk decides
NO_SHOW, MAYBE_A_SHOW, A_SHOW = range(3)


class KeptCards(CardCounts):
    """A branch and bound over choices of parts. Its cards are those in no part so far."""

    def start(self, lookups: Lookups) -> None:
        self._lookups = lookups
        self.needs, self.fillers = Needs.__new__(Needs), Fillers.__new__(Fillers)
        self.needs.start(lookups)
        self.fillers.start(lookups)

    def least_blanks(self, hand: BitHand) -> int:
        """The slots that neither the most cards kept nor the jokers fill. See ``is_enough``."""
        self._take_up_hand(hand)
        self._search(self._lookups.hand_size, self._lookups.hand_size - hand.jokers, 0, 0)
        self._most_kept = self._kept
        return max(0, self._enough - self._kept)

    def _take_up_hand(self, hand: BitHand) -> None:
        self.take_up(hand, ~hand.wilds, self._lookups.tunnela)
        is_long = self._lookups.long_sequence > SHORTEST_MELD
        self.needs.set_needs(self._lookups.pure_sequences, self._lookups.sequences, is_long)

    def take_up(self, hand: BitHand, cards: Mask, makes_tunnelas: bool) -> None:
        """Get ready to search some of a hand's natural cards."""
        self.hold(hand.held_once & cards, hand.held_twice & cards, hand.held_thrice & cards)
        self._count, self._twins = self.copies_of(EVERY_CARD), EVERY_CARD if makes_tunnelas else 0
        self.needs.set_never_pure(hand.never_pure)

    def verdict(self, slots: int, jokers: int, blanks: int) -> int:
        """After ``take_up`` and ``set_needs``: whether the cards can finish a show."""
        self._search(slots, slots - jokers, blanks, slots - jokers - blanks)
        return A_SHOW if self.is_enough else MAYBE_A_SHOW if self._kept >= 0 else NO_SHOW

    def find_fillers(self, hand: BitHand, blanks: int) -> None:
        """After ``least_blanks``, fill in ``fillers``. A sure one leaves so many blanks enough."""
        self._take_up_hand(hand)
        self.fillers.clear()
        self._is_collecting, self._blanks, self._wanted = True, blanks, self._most_kept
        self._try_large(EVERY_CARD, self._lookups.hand_size, 0, 0)
        self.fillers.add_lone_cards(self._twins)

    def _search(self, slots: int, enough: int, blanks: int, wanted: int) -> None:
        self._is_collecting, self.is_enough, self._kept, self._doubts = False, False, -1, 0
        self._enough, self._blanks, self._wanted = enough, blanks, wanted
        self._go_on(EVERY_CARD, True, slots, 0, 0)  # there may be too few slots for any part

    # These three try the parts so far with more whose first cards are among the ``leaders``. When
    # collecting, they return how the parts so far may grow in the best choices that they found.

    def _try_large(self, leaders: Mask, slots: int, kept: int, tally: int) -> int:
        """Go on with each part of three cards or more, and then with pairs alone."""
        growth, longest = 0, min(slots, self._lookups.longest_window)
        leaders &= self._large_leaders()
        while leaders and kept + self._most_with_large(leaders, slots) >= self._wanted:
            growth |= self._try_led(leaders, longest, True, slots, kept, tally)
            leaders = without_lowest(leaders)
        return growth | self._try_pairs(EVERY_CARD, slots, kept, tally)

    def _try_pairs(self, leaders: Mask, slots: int, kept: int, tally: int) -> int:
        """Go on with each pair, and then with lone cards alone."""
        growth, melds = 0, slots // SHORTEST_MELD
        if kept + PAIR * melds < self._wanted or melds < self.needs.sequences_lacking(tally):
            return 0
        # A wider pair would leave too few slots for the other melds to keep enough.
        other_melds = max(0, self._wanted - kept - 1) // PAIR
        widest = min(slots - SHORTEST_MELD * other_melds, self._lookups.longest_window)
        leaders &= self._pair_leaders(widest)
        most_pairs = self.copies_of(leaders)
        while leaders and kept + melds + min(melds, most_pairs) >= self._wanted:
            growth |= self._try_led(leaders, widest, False, slots, kept, tally)
            most_pairs -= 2 if lowest_card(leaders) & self.held_twice else 1
            leaders = without_lowest(leaders)
        return (
            growth | self._try_choice(slots, kept, tally)
            if kept + melds >= self._wanted
            else growth
        )

    def _try_led(
        self, leaders: Mask, widest: int, is_large: bool, slots: int, kept: int, tally: int
    ) -> int:
        """Go on with each large part, or each pair, that the lowest of the leaders is first in."""
        place, card, found = lowest_place(leaders), lowest_card(leaders), 0
        rank, lane = rank_at(place), lane_at(place)

        # A run's cards are counted in steps from its first, which may pass the ace.
        suit = ranks_in(self.held_once, lane)
        ahead = (suit | (suit & self._lookups.after_king) << RANKS) >> rank & ranks_between(
            1, widest
        )
        steps = ahead if is_large else lowest_card(ahead)
        while steps:
            count, span = 1 + RANK_COUNTS[steps], bit_length(steps)
            # One best choice has every held card that lies within each of its runs.
            is_of_use = self._is_collecting or steps == ahead & ranks_between(1, span)
            if is_large == (count > PAIR) and is_of_use:
                size, ranks = max(SHORTEST_MELD, span), (steps | 1) << rank
                cards = ranks_in(ranks | ranks >> RANKS, 0) << lane
                may_be_pure = self.needs.may_be_pure(place, span, cards)
                part = tally_of_run(self._lookups, size, size - count, may_be_pure)
                self.take(cards)
                growth = self._go_on(leaders, is_large, slots - size, kept + count, tally + part)
                self.put(cards)
                if growth:
                    found |= self.fillers.add_run(place, span, cards, growth)
            steps = next_subset(steps, ahead) if is_large else lowest_card(ahead & -steps & ~steps)

        mates = of_rank(from_card_up(self.held_once, card), rank) ^ card
        may_be_set = slots // SHORTEST_MELD > self.needs.sequences_lacking(tally)
        others = mates if may_be_set else 0
        while others:
            count = 1 + count_suits(others, rank)
            if is_large == (count > PAIR) and count <= slots:
                size, part = max(SHORTEST_MELD, count), tally_of_set(count)
                self.take(card | others)
                growth = self._go_on(leaders, is_large, slots - size, kept + count, tally + part)
                self.put(card | others)
                if growth:
                    found |= self.fillers.add_set(rank, card | others, count, growth)
            others = next_subset(others, mates)

        if card & self._twins & (self.held_thrice if is_large else self.held_twice):
            once, twice, thrice = self.held_once, self.held_twice, self.held_thrice
            count = TUNNELA_SIZE if is_large else PAIR
            for _ in range(count):
                self.take(card)
            part = tally_of_tunnela(count)
            growth = self._go_on(
                leaders, is_large, slots - TUNNELA_SIZE, kept + count, tally + part
            )
            self.hold(once, twice, thrice)
            if growth:
                found |= self.fillers.add_tunnela(card, growth)
        return found

    def _go_on(self, leaders: Mask, is_large: bool, slots: int, kept: int, tally: int) -> int:
        if slots < SHORTEST_MELD:
            return self._try_choice(slots, kept, tally)
        if is_large:
            return self._try_large(leaders, slots, kept, tally)
        return self._try_pairs(leaders, slots, kept, tally)

    def _try_choice(self, slots: int, kept: int, tally: int) -> int:
        """Fill the slots that are left with lone cards, and see whether that is a best choice."""
        to_be_long = self.needs.slots_to_be_long(tally)
        lone = max(0, slots - to_be_long) // SHORTEST_MELD
        kept, spare_slots = kept + lone, slots - SHORTEST_MELD * lone
        if to_be_long and (slots < to_be_long or not (lone or count_of(tally, RUNS))):
            return 0
        if kept < self._wanted or lone < self.needs.sequences_lacking(tally):
            return 0
        self.needs.set_lone_cards(self)
        if self._is_collecting:
            return self.fillers.add_choice(
                self.needs, self.held_once, tally, lone, spare_slots, self._blanks
            )

        blanks = max(self._blanks, self._enough - kept)
        forced = self.needs.blanks_forced(tally, lone, spare_slots, self.needs.pure)
        self._kept, self.is_enough = kept, forced <= blanks and kept <= self._count
        self._doubts += not self.is_enough
        if not self.is_enough and self._doubts < MOST_DOUBTS:
            self._wanted = kept  # another that keeps as many may need fewer blanks
        else:
            self._wanted = UNLIMITED if blanks == self._blanks else kept + 1
        return 0

    def _pair_leaders(self, widest: int) -> Mask:
        """At least the cards that are first in a pair of up to so many slots."""
        cards, extra = self.held_once, max(0, widest - SHORTEST_MELD)
        wide = with_high_aces(cards, self._lookups.above_king)
        near = wide >> 1 | wide >> 2
        in_runs = near | near >> extra // 2 | near >> extra
        in_runs |= self._lookups.wrapping_leaders if extra else 0
        found = cards & (in_runs | below_one_mate(cards) | self.held_twice & self._twins)
        return found if widest >= SHORTEST_MELD else 0

    def _large_leaders(self) -> Mask:
        """At least the cards that are first in a large part."""
        cards, wide = self.held_once, with_high_aces(self.held_once, self._lookups.above_king)
        one_ahead = two_ahead = 0
        for step in range(1, self._lookups.longest_window):
            one_ahead, two_ahead = one_ahead | wide >> step, two_ahead | one_ahead & wide >> step
        others = below_two_mates(cards) | self.held_thrice & self._twins
        return cards & (two_ahead | self._lookups.wrapping_leaders | others)

    def _most_with_large(self, leaders: Mask, slots: int) -> int:
        """A bound on the cards that so many slots keep, if only these leaders have large parts."""
        reached = leaders | with_one_mate(leaders & below_two_mates(self.held_once))
        for step in range(1, self._lookups.longest_window):
            reached |= leaders << step
        reached |= self._lookups.wrapped_cards
        in_large = min(slots, self.copies_of(reached))
        return in_large + (slots - in_large) * PAIR // SHORTEST_MELD
