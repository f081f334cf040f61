"""A best arrangement: the meld search's groups, with a place for each joker, and the kind of each.

With eights wild, the meld search groups ``4S 5S 6S 9D JD 8D 8C`` as ``4S 5S 6S``, and ``9D JD``
with one gap. ``8D`` fills the gap, since it is of that suit. The spare ``8C`` then joins the same
meld, since it would spoil the pure one.
"""

from typing import Any

from rummy13._cards.card import CARDS
from rummy13._cards.meld import Meld
from rummy13._cards.wild import Wilds
from rummy13._core import shim as cython
from rummy13._core.shim import count_cards, items_at, lowest_place
from rummy13._search.bits import (
    PLACES,
    PRINTED_JOKER,
    Mask,
    lane_at,
    lowest_card,
    lowest_code,
    of_suit,
    without_lowest,
)
from rummy13._search.hand import BitHand
from rummy13._search.kinds import MELD_KINDS, is_sequence, kind_of, meld_of
from rummy13._search.layouts import DUBLEE, JOKERS, NO_MELD, PURE
from rummy13._search.lookups import UNLIMITED
from rummy13._search.meld_search import MeldSearch
from rummy13._search.placed_melds import must_place_jokers
from rummy13._search.points import capped, least_points
from rummy13._search.special_shows import dublees_in, special_distance, tunnelas_in
from rummy13._sizes import DUBLEE_SIZE, LARGEST_HAND, LONGEST_SEQUENCE, SHORTEST_MELD, TUNNELA_SIZE

MOST_LAID = LARGEST_HAND // DUBLEE_SIZE


class Arranger:
    """Moves a hand's cards into melds, so that only the loose ones are left in it."""

    def start(self, hand: MeldSearch) -> None:
        self._hand = hand
        if not cython.compiled:  # compiled, these are arrays
            self._members = [bytearray(LARGEST_HAND) for _ in range(MOST_LAID)]
            self._faces, self._sizes = [0] * MOST_LAID, [0] * MOST_LAID
            self._naturals, self._printed = [0] * MOST_LAID, [0] * MOST_LAID
            self._kinds, self._order = [0] * MOST_LAID, [0] * MOST_LAID
            self._are_long = [False] * MOST_LAID

    def arrange(self) -> None:
        """Lay out the hand at its best."""
        self.raw_points = points = least_points(self._hand, UNLIMITED)
        self.points = capped(self._hand, points)
        self.count = self.pure = self.sequences = self.long_sequences = 0
        self.special_kind = NO_MELD
        # Of the groupings that cost the same, prefer a show, then one with the sequences of a show.
        if points > 0 or not self._hand.find_show():
            if special_distance(self._hand) == 0:
                self._lay_special_show()
                return
            exempt = self._hand.lookups.exempt_sequences
            if not (
                self._hand.find_grouping(points, points + 1, 0)
                or self._hand.find_grouping(points, points + 1, exempt)
                # A pure sequence that is not exempt may still spare the hand the cap.
                or (
                    self._hand.lookups.caps_without_pure
                    and self._hand.find_grouping(points, points + 1, 1)
                )
            ):
                return
        self._lay_found_groups()
        if self._hand.jokers:
            if not must_place_jokers(
                self._hand, self._hand.jokers
            ):  # or the meld search has done it
                self._group_spare_jokers()
            self._place_spare_jokers()
        self._sort()

    def can_declare(self) -> bool:
        loose = self._hand.count - (self._hand.jokers if self._hand.lookups.loose_jokers else 0)
        has_sequences = self._has_sequences(self.pure, self.sequences, self.long_sequences)
        return (has_sequences and not loose) or self.special_kind != NO_MELD

    def kind_at(self, position: int) -> int:
        """The kind of a meld. They are in order of strength, and then of their lowest cards."""
        return self._kinds[self._order[position]]

    def size_at(self, position: int) -> int:
        return self._sizes[self._order[position]]

    def code_at(self, position: int, index: int) -> int:
        return self._members[self._order[position]][index]

    def describe(self, wilds: Wilds) -> None:
        """Give the answer as Python's objects: the melds, and the loose cards."""
        melds: list[Any] = []
        group = BitHand.__new__(BitHand)
        group.lookups = self._hand.lookups
        for position in range(self.count):
            codes, size = self._members[self._order[position]], self.size_at(position)
            if self.special_kind == NO_MELD:
                group.load(codes, 0, size, self._hand.wild_code)
                melds.append(meld_of(group, self.kind_at(position)))
            else:
                cards = items_at(CARDS, codes, size)
                melds.append(Meld(MELD_KINDS[self.special_kind], cards, cards))
        self.wilds, self.melds = wilds, tuple(melds)
        self.melds_count = self.raw_points > self._hand.face_value
        if not cython.compiled:  # compiled, it is an array
            loose = bytearray(LARGEST_HAND)
        for index in range(self._hand.count):
            card = lowest_card(self._hand.held_once | PRINTED_JOKER)
            loose[index] = lowest_code(card)
            self._hand.take(card)
        self.loose = items_at(CARDS, loose, self._hand.count)

    def _has_sequences(self, pure: int, sequences: int, long_sequences: int) -> bool:
        return (
            pure >= self._hand.lookups.pure_sequences
            and sequences >= self._hand.lookups.sequences
            and (long_sequences > 0 or not self._hand.lookups.sequences)
        )

    def _lay_found_groups(self) -> None:
        """Lay the groups that were found, the last first, and choose a joker for each gap."""
        last = self._hand.found - 1
        for meld in range(last + 1):
            cards = self._hand.found_cards(last - meld)
            if count_cards(cards) > 1 or self._hand.found_gaps(last - meld):
                self._lay_copies(cards, 1)
            else:
                self._lay_copies(cards or PRINTED_JOKER, TUNNELA_SIZE)
        # A wild card looks right in a sequence of its own suit, and may be in its own place there.
        for meld in range(last, -1, -1):
            cards = self._hand.found_cards(last - meld)
            lane = lane_at(lowest_place(cards)) if cards else 0
            if cards == of_suit(cards, lane):
                self._fill_gaps(meld, last - meld, of_suit(self._hand.wilds, lane))
        for meld in range(last, -1, -1):
            self._fill_gaps(meld, last - meld, self._hand.any_joker())
            self._read_kind(meld)

    def _fill_gaps(self, meld: int, group: int, jokers: Mask) -> None:
        size = count_cards(self._hand.found_cards(group)) + self._hand.found_gaps(group)
        while self._sizes[meld] < size and self._hand.cards() & jokers:
            self._put(meld, lowest_card(self._hand.cards() & jokers))

    def _lay_special_show(self) -> None:
        """Lay all the tunnelas, the dublees or the jokers: the first of these that is a show."""
        if 0 < self._hand.lookups.tunnela_show <= tunnelas_in(self._hand):
            self.pure = self.sequences = tunnelas_in(self._hand)
            self.special_kind = PURE
            self._lay_each(self._hand.held_thrice & ~self._hand.never_pure, self.pure, TUNNELA_SIZE)
        elif 0 < self._hand.lookups.dublee_show <= dublees_in(self._hand):
            self.special_kind = DUBLEE
            self._lay_each(self._hand.held_twice, dublees_in(self._hand), DUBLEE_SIZE)
        else:
            self.special_kind = JOKERS
            self._deal_jokers(1, self._hand.jokers)
        for meld in range(self.count):
            self._kinds[meld], self._order[meld] = self.special_kind, meld

    def _lay_each(self, cards: Mask, melds: int, copies: int) -> None:
        """Lay ``melds`` groups of ``copies``: one of each card, and the rest of printed jokers."""
        for _ in range(melds):
            self._lay_copies(lowest_card(cards) or PRINTED_JOKER, copies)
            cards ^= lowest_card(cards)

    def _group_spare_jokers(self) -> None:
        """Jokers alone make groups: as many as the show is owed, and as few as will hold them."""
        jokers, are_sets, first = self._hand.jokers, self._hand.lookups.jokers_are_sets, self.count
        most = jokers // SHORTEST_MELD
        more = 0 if are_sets else most
        if not most or not self._has_sequences(
            self.pure, self.sequences + more, self.long_sequences + more
        ):
            return
        longest = self._hand.lookups.max_set_size if are_sets else LONGEST_SEQUENCE
        owed, fewest = self._hand.lookups.sequences - self.sequences, (jokers - 1) // longest + 1
        groups = min(most, max(owed, fewest))
        self._deal_jokers(groups, min(jokers, groups * longest))
        for meld in range(first, self.count):
            self._read_kind(meld)

    def _deal_jokers(self, groups: int, jokers: int) -> None:
        """Share ``jokers`` evenly among new ``groups``."""
        first = self.count
        for _ in range(groups):
            self._new_meld()
        for joker in range(jokers):
            self._put(
                first + joker % groups, lowest_card(self._hand.cards() & self._hand.any_joker())
            )

    def _place_spare_jokers(self) -> None:
        untried = self._hand.any_joker()
        while self._hand.cards() & untried:
            joker = lowest_card(self._hand.cards() & untried)
            meld = self._meld_to_take(joker)
            if meld == NO_MELD:
                untried ^= joker
            else:
                self._put(meld, joker)
                self._read_kind(meld)

    def _meld_to_take(self, joker: Mask) -> int:
        """A meld that stays of its kind with one more joker, or else one that a show can spare."""
        chosen, face = NO_MELD, joker & ~PRINTED_JOKER
        for meld in range(self.count):
            faces, printed = self._faces[meld] | face, self._printed[meld] + (face == 0)
            old, size = self._kinds[meld], self._sizes[meld] + 1
            new = kind_of(self._hand, faces, size, self._naturals[meld], printed)
            if new == old:
                return meld
            if new != NO_MELD and chosen == NO_MELD:
                pure = self.pure + (new == PURE) - (old == PURE)
                sequences = self.sequences + is_sequence(new) - is_sequence(old)
                long_ones = self.long_sequences + self._is_long(new, size) - self._are_long[meld]
                chosen = meld if self._has_sequences(pure, sequences, long_ones) else NO_MELD
        return chosen

    def _new_meld(self) -> int:
        meld = self.count
        self._faces[meld] = self._sizes[meld] = self._naturals[meld] = self._printed[meld] = 0
        self._kinds[meld], self._are_long[meld] = NO_MELD, False
        self.count += 1
        return meld

    def _lay_copies(self, cards: Mask, copies: int) -> None:
        """Start a meld with ``copies`` of each of the ``cards``."""
        meld = self._new_meld()
        while cards:
            for _ in range(copies):
                self._put(meld, lowest_card(cards))
            cards = without_lowest(cards)

    def _put(self, meld: int, card: Mask) -> None:
        """Move a card from the hand to a meld."""
        self._members[meld][self._sizes[meld]] = lowest_code(card)
        self._faces[meld] |= card & ~PRINTED_JOKER
        self._sizes[meld] += 1
        self._naturals[meld] += not card & self._hand.any_joker()
        self._printed[meld] += card == PRINTED_JOKER
        self._hand.remove(card)

    def _read_kind(self, meld: int) -> None:
        """Note the kind of a meld that is new, or has changed."""
        old, faces, size = self._kinds[meld], self._faces[meld], self._sizes[meld]
        new = kind_of(self._hand, faces, size, self._naturals[meld], self._printed[meld])
        self._kinds[meld] = new
        self.pure += (new == PURE) - (old == PURE)
        self.sequences += is_sequence(new) - is_sequence(old)
        self.long_sequences += self._is_long(new, size) - self._are_long[meld]
        self._are_long[meld] = self._is_long(new, size)

    def _is_long(self, kind: int, size: int) -> bool:
        return is_sequence(kind) and size >= self._hand.lookups.long_sequence

    def _sort(self) -> None:
        for meld in range(self.count):
            position = meld
            while position and self._sort_key(self._order[position - 1]) > self._sort_key(meld):
                self._order[position] = self._order[position - 1]
                position -= 1
            self._order[position] = meld

    def _sort_key(self, meld: int) -> int:
        lowest = lowest_place(self._faces[meld] & ~self._hand.wilds | PRINTED_JOKER)
        return PLACES * self._kinds[meld] + lowest
