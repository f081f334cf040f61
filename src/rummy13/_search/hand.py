"""A hand as three masks and a few counts.

With eights wild, ``4S 4S 5S 8H JK`` has ``4S 5S 8H`` held once or more, ``4S`` held twice or more,
and nothing held thrice. It has two jokers, one of them printed, and a face value of 13.
"""

from rummy13._core.shim import Bytes, count_cards
from rummy13._search.bits import (
    BYTE_VALUES,
    CARD_WITH,
    PRINTED_JOKER,
    Mask,
    ranks_of,
    three_in_a_row,
    with_high_aces,
)
from rummy13._search.lookups import TALLY_FIELD, TALLY_JOKERS, TALLY_POINTS, TALLY_PRINTED, Lookups


class CardCounts:
    """Up to three copies of each ordinary card."""

    def hold(self, once: Mask, twice: Mask, thrice: Mask) -> None:
        self.held_once, self.held_twice, self.held_thrice = once, twice, thrice

    def put(self, cards: Mask) -> None:
        """Add one copy of each card."""
        self.held_thrice |= self.held_twice & cards
        self.held_twice |= self.held_once & cards
        self.held_once |= cards

    def take(self, cards: Mask) -> None:
        """Take out one copy of each card."""
        self.held_once = self.held_once & ~cards | self.held_twice
        self.held_twice = self.held_twice & ~cards | self.held_thrice
        self.held_thrice &= ~cards

    def copies_of(self, cards: Mask) -> int:
        """How many of these cards are held, copies included."""
        count = count_cards(self.held_once & cards) + count_cards(self.held_twice & cards)
        return count + count_cards(self.held_thrice & cards) if self.held_thrice else count

    def held_at_least(self, copies: int) -> Mask:
        return (
            self.held_once if copies <= 1 else self.held_twice if copies == 2 else self.held_thrice
        )


class BitHand(CardCounts):
    """A hand at a table, in a deal with certain wild cards."""

    lookups: Lookups

    def load(self, codes: Bytes, first: int, count: int, wild_code: int) -> bool:
        """Take up ``count`` cards of an array. False if the table lacks them, or the wild code."""
        if not 0 <= wild_code < self.lookups.wild_codes or count >= BYTE_VALUES:
            return False  # with more cards, a tally could overflow
        once = twice = thrice = four_times = tally = 0
        tallies, decks = self.lookups.card_tallies(wild_code), self.lookups.decks
        for index in range(first, first + count):
            card = CARD_WITH[codes[index]]
            four_times |= thrice & card
            thrice |= twice & card
            twice |= once & card
            once |= card
            tally += tallies[codes[index]]
        self.hold(once, twice, thrice)
        self.face_value = tally >> TALLY_POINTS & TALLY_FIELD
        self.jokers = tally >> TALLY_JOKERS & TALLY_FIELD
        self.printed = tally >> TALLY_PRINTED
        self.count = count
        self.set_wilds(wild_code)
        excess = twice if decks == 1 else thrice if decks == 2 else four_times
        return not excess and self.printed <= self.lookups.printed_jokers

    def set_wilds(self, wild_code: int) -> None:
        self.wild_code, self.wilds = wild_code, self.lookups.wild_cards(wild_code)
        self.never_pure = 0 if self.lookups.wild_in_pure else self.wilds

    def add(self, card: Mask) -> None:
        """Add a card, which may be the printed joker. The pack must have one more of it."""
        self.put(card & ~PRINTED_JOKER)
        self._recount(card, 1)

    def remove(self, card: Mask) -> None:
        """Take out a card that is held, which may be the printed joker."""
        self.take(card)
        self._recount(card, -1)

    def _recount(self, card: Mask, change: int) -> None:
        if card & self.any_joker():
            self.jokers += change
        else:
            self.face_value += change * self.lookups.points_of_ranks(ranks_of(card))
        self.printed += change * (card == PRINTED_JOKER)
        self.count += change

    def count_of(self, cards: Mask) -> int:
        """As ``copies_of``, for cards among which the printed joker may be."""
        return self.copies_of(cards) + (self.printed if cards & PRINTED_JOKER else 0)

    def any_joker(self) -> Mask:
        """The wild cards and the printed joker, held or not."""
        return self.wilds | PRINTED_JOKER

    def cards(self) -> Mask:
        """The different cards that are held, with the printed joker if it is one."""
        return self.held_once | (PRINTED_JOKER if self.printed else 0)

    def pure_run_starts(self) -> Mask:
        """The places that start a pure run of three."""
        cards = with_high_aces(self.held_once & ~self.never_pure, self.lookups.above_king)
        return three_in_a_row(cards) & self.lookups.run_starts
