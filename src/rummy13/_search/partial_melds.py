"""The decompositions that keep many of a hand's natural cards, if any card may fill any gap.

Any meld keeps one *lone* card, so the search only chooses *partial melds*: two or more held cards
that fit in one meld. Take ``4S 5S 6S 9D JD 7S 7H 7D KC QH 2C 3D JK``. One decomposition is the
partial melds ``4S 5S 6S``, ``7S 7H 7D`` and ``9D JD``, which leave four slots, and so room for one
lone card. That keeps nine.

``DistanceBound`` uses this search to find the most that can be kept, and ``CandidateOuts`` to find
the cards that would let one more be.
"""

from rummy13._core.shim import bit_length, lowest_place
from rummy13._search.bits import (
    EVERY_CARD,
    RANK_COUNTS,
    Mask,
    below_one_mate,
    below_two_mates,
    count_suits,
    from_card_up,
    lowest_card,
    next_subset,
    rank_at,
    ranks_between,
    stepped_from,
    with_high_aces,
    with_one_mate,
    without_lowest,
)
from rummy13._search.decomposition import PAIR, Decomposition
from rummy13._search.hand import BitHand, CardCounts
from rummy13._search.lookups import LONGEST_WINDOW, UNLIMITED, Lookups
from rummy13._sizes import SHORTEST_MELD, TUNNELA_SIZE


class PartialMeldSearch(CardCounts):
    """A branch and bound over decompositions. Its cards are those in no partial meld so far.

    It calls ``on_decomposition`` for each decomposition that keeps ``wanted`` cards or more. If
    that returns true, it goes on to tell of each partial meld of the decomposition, as it backs out
    of that partial meld.
    """

    def start(self, lookups: Lookups, decomposition: Decomposition) -> None:
        self.lookups, self.decomposition = lookups, decomposition

    def on_decomposition(self, slots: int, kept: int) -> bool:
        """``decomposition`` has been filled up, from partial melds that leave ``slots``."""
        return False

    def on_run(self, place: int, span: int, cards: Mask, slots: int) -> None:
        """A run whose first card has this place. It and those before it leave ``slots``."""

    def on_set(self, rank: int, cards: Mask, count: int, slots: int) -> None:
        """Likewise, for ``count`` cards of one rank."""

    def on_tunnela(self, card: Mask, slots: int) -> None:
        """Likewise, for copies of one card."""

    def take_up(self, hand: CardCounts, cards: Mask, makes_tunnelas: bool) -> None:
        """Get ready to search some of a hand's natural cards."""
        self.hold(hand.held_once & cards, hand.held_twice & cards, hand.held_thrice & cards)
        self.twins = EVERY_CARD if makes_tunnelas else 0
        self.blanks_left, self.wilds_held, self.wanted_elsewhere = UNLIMITED, 0, 0

    def take_up_all(self, hand: BitHand) -> None:
        """Get ready to search a whole hand, for all that a show needs."""
        self.take_up(hand, ~hand.wilds, self.lookups.tunnela)
        pure, sequences = self.lookups.pure_sequences, self.lookups.sequences
        needs_long = self.lookups.long_sequence > SHORTEST_MELD
        self.decomposition.set_needs(pure, sequences, needs_long, hand.never_pure)

    def search(self, slots: int, jokers: int, wanted: int, fills_runs: bool) -> None:
        """With ``fills_runs``, a run has every held card that lies within it.

        If ``blanks_left`` is set, no decomposition has more gaps than that in its tunnelas, or over
        the limit on jokers. A run within that limit may then leave out cards ``wanted_elsewhere``.
        """
        self.wanted, self._fills_runs = wanted, fills_runs
        self.to_keep, self.kept, self.is_show = slots - jokers, -1, False
        self._widest = (
            self.lookups.longest_window if self.decomposition.lacks_long else LONGEST_WINDOW
        )
        self._go_on(EVERY_CARD, True, slots, 0)

    def lacking(self) -> int:
        """The slots that neither the most cards kept nor the jokers fill."""
        return max(0, self.to_keep - self.kept)

    def slack(self, blanks: int) -> int:
        """How many of ``blanks`` this decomposition leaves over. From 0 up, it is a show."""
        lone, pure = self.decomposition.lone, self.decomposition.pure
        return blanks - self.decomposition.blanks_forced(lone, self.pure_lone(), pure)

    def pure_lone(self) -> int:
        """How many of the cards that are in no partial meld could start a pure run."""
        return (
            self.copies_of(self.decomposition.in_pure_runs)
            if self.decomposition.never_pure
            else UNLIMITED
        )

    # These try the partial melds so far with more, whose first cards are among the ``leaders``.
    # They return whether ``on_decomposition`` asked to be told of those partial melds.

    def _go_on(self, leaders: Mask, is_large: bool, slots: int, kept: int) -> bool:
        if slots < SHORTEST_MELD:
            return self._try_lone_cards(slots, kept)
        if is_large:
            return self._try_large(leaders, slots, kept)
        return self._try_pairs(leaders, slots, kept)

    def _try_large(self, leaders: Mask, slots: int, kept: int) -> bool:
        """Go on with each partial meld of three cards or more, and then with pairs alone."""
        tells, longest = False, min(slots, self._widest)
        leaders &= self._large_leaders()
        while leaders and kept + self._most_with_large(leaders, slots) >= self.wanted:
            tells |= self._try_led(leaders, longest, True, slots, kept)
            leaders = without_lowest(leaders)
        return tells | self._try_pairs(EVERY_CARD, slots, kept)

    def _try_pairs(self, leaders: Mask, slots: int, kept: int) -> bool:
        """Go on with each pair, and then with lone cards alone."""
        tells, melds = False, slots // SHORTEST_MELD
        if kept + PAIR * melds < self.wanted or melds < self.decomposition.sequences_lacking():
            return False
        # A wider pair would leave too few slots for the other melds to keep enough.
        other_melds = max(0, self.wanted - kept - 1) // PAIR
        widest = min(slots - SHORTEST_MELD * other_melds, self._widest)
        leaders &= self._pair_leaders(widest)
        most_pairs = self.copies_of(leaders)
        while leaders and kept + melds + min(melds, most_pairs) >= self.wanted:
            tells |= self._try_led(leaders, widest, False, slots, kept)
            most_pairs -= 2 if lowest_card(leaders) & self.held_twice else 1
            leaders = without_lowest(leaders)
        return tells | self._try_lone_cards(slots, kept)

    def _try_lone_cards(self, slots: int, kept: int) -> bool:
        if kept + slots // SHORTEST_MELD < self.wanted or not self.decomposition.fill_up(slots):
            return False
        kept += self.decomposition.lone
        return kept >= self.wanted and self.on_decomposition(slots, kept)

    def _try_led(self, leaders: Mask, widest: int, is_large: bool, slots: int, kept: int) -> bool:
        """Go on with each large partial meld, or each pair, that the lowest leader is first in."""
        tells = self._try_led_runs(leaders, widest, is_large, slots, kept)
        if slots // SHORTEST_MELD > self.decomposition.sequences_lacking():
            tells |= self._try_led_sets(leaders, is_large, slots, kept)
        if lowest_card(leaders) & self.twins & (self.held_thrice if is_large else self.held_twice):
            tells |= self._try_led_tunnela(leaders, is_large, slots, kept)
        return tells

    def _try_led_runs(
        self, leaders: Mask, widest: int, is_large: bool, slots: int, kept: int
    ) -> bool:
        place, tells = lowest_place(leaders), False
        ahead = self.lookups.ahead_of(self.held_once, place) & ranks_between(1, widest)
        steps = ahead if is_large else lowest_card(ahead)
        while steps:
            count, span = 1 + RANK_COUNTS[steps], bit_length(steps)
            is_allowed = not self._fills_runs or steps == ahead & ranks_between(1, span)
            blanks = 0
            if self.blanks_left < UNLIMITED:
                blanks = self._over_limit(place, span, count)
                left_out = stepped_from(place, ahead & ranks_between(1, span) & ~steps)
                is_allowed = not left_out or not (blanks or left_out & ~self.wanted_elsewhere)
                is_allowed = is_allowed and blanks <= self.blanks_left
            if is_large == (count > PAIR) and is_allowed:
                size, cards = max(SHORTEST_MELD, span), stepped_from(place, steps | 1)
                may_be_pure = self.decomposition.may_be_pure(place, span, cards)
                self.take(cards)
                self.blanks_left -= blanks
                self.decomposition.count_run(size, size - count, may_be_pure, 1)
                if self._go_on(leaders, is_large, slots - size, kept + count):
                    self.on_run(place, span, cards, slots - size)
                    tells = True
                self.decomposition.count_run(size, size - count, may_be_pure, -1)
                self.blanks_left += blanks
                self.put(cards)
            steps = next_subset(steps, ahead) if is_large else lowest_card(ahead & -steps & ~steps)
        return tells

    def _over_limit(self, place: int, span: int, count: int) -> int:
        """The gaps among ``count`` cards that neither a joker may fill, nor a wild card at home."""
        within = self.lookups.ahead_of(self.wilds_held, place) & ranks_between(1, span)
        return max(0, span - count - RANK_COUNTS[within] - self.lookups.sequence_jokers)

    def _try_led_sets(self, leaders: Mask, is_large: bool, slots: int, kept: int) -> bool:
        card, rank, tells = lowest_card(leaders), rank_at(lowest_place(leaders)), False
        mates = others = self.lookups.set_mates(from_card_up(self.held_once, card), rank) & ~card
        while others:
            count = 1 + count_suits(others, rank)
            if is_large == (count > PAIR) and count <= slots:
                size = max(SHORTEST_MELD, count)
                self.take(card | others)
                self.decomposition.count_set(count, 1)
                if self._go_on(leaders, is_large, slots - size, kept + count):
                    self.on_set(rank, card | others, count, slots - size)
                    tells = True
                self.decomposition.count_set(count, -1)
                self.put(card | others)
            others = next_subset(others, mates)
        return tells

    def _try_led_tunnela(self, leaders: Mask, is_large: bool, slots: int, kept: int) -> bool:
        once, twice, thrice = self.held_once, self.held_twice, self.held_thrice
        card, count = lowest_card(leaders), TUNNELA_SIZE if is_large else PAIR
        blanks = TUNNELA_SIZE - count if self.blanks_left < UNLIMITED else 0
        if blanks > self.blanks_left:
            return False
        self.blanks_left -= blanks
        for _ in range(count):
            self.take(card)
        self.decomposition.count_tunnela(count, 1)
        tells = self._go_on(leaders, is_large, slots - TUNNELA_SIZE, kept + count)
        if tells:
            self.on_tunnela(card, slots - TUNNELA_SIZE)
        self.decomposition.count_tunnela(count, -1)
        self.hold(once, twice, thrice)
        self.blanks_left += blanks
        return tells

    def _pair_leaders(self, widest: int) -> Mask:
        """At least the cards that are first in a pair of up to ``widest`` slots."""
        cards, extra = self.held_once, max(0, widest - SHORTEST_MELD)
        wide = with_high_aces(cards, self.lookups.above_king)
        near = wide >> 1 | wide >> 2
        in_runs = near | near >> extra // 2 | near >> extra
        in_runs |= self.lookups.wrapping_leaders if extra else 0
        found = cards & (in_runs | below_one_mate(cards) | self.held_twice & self.twins)
        return found if widest >= SHORTEST_MELD else 0

    def _large_leaders(self) -> Mask:
        """At least the cards that are first in a large partial meld."""
        cards, wide = self.held_once, with_high_aces(self.held_once, self.lookups.above_king)
        one_ahead = two_ahead = 0
        for step in range(1, self._widest):
            one_ahead, two_ahead = one_ahead | wide >> step, two_ahead | one_ahead & wide >> step
        others = below_two_mates(cards) | self.held_thrice & self.twins
        return cards & (two_ahead | self.lookups.wrapping_leaders | others)

    def _most_with_large(self, leaders: Mask, slots: int) -> int:
        """A bound on the cards that ``slots`` keep, if only these leaders have large melds."""
        reached = leaders | with_one_mate(leaders & below_two_mates(self.held_once))
        for step in range(1, self._widest):
            reached |= leaders << step
        reached |= self.lookups.wrapped_cards
        in_large = min(slots, self.copies_of(reached))
        return in_large + (slots - in_large) * PAIR // SHORTEST_MELD
