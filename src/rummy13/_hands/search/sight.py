"""What a seat sees and may do, as the numbers of ``rummy13.pettingzoo``. Players read only this."""

from typing import TYPE_CHECKING

from rummy13._hands.search.masks import weigh
from rummy13._hands.search.outs import PRINTED
from rummy13._hands.search.walk import Search

if TYPE_CHECKING:  # Cython reads this branch too
    import cython
else:
    from rummy13._hands.search import interpreted as cython

if not cython.compiled:
    from rummy13._hands.search.interpreted import (
        clear_bytes as clear_bytes,
        copy_bytes as copy_bytes,
    )

# Where the parts of an observation start. The seat's own hand is at 0.
TOP_AT = 53
PILE_AT = 106
CUT_AT = 159
RANK_AT = 212
FLAGS_AT = 226
SEATS_AT = 229
# Within a seat's part, which starts with the cards that it is known to hold.
THREW_AT = 53
PLAYING_AT = 106
HAS_DRAWN_AT = 107
SEAT_SIZE = 108
# The numbers of the actions. A card's code is added to the last two.
DRAW_CLOSED = 0
DRAW_OPEN = 1
DROP = 2
DISCARD = 3
DECLARE = 56
ACTION_COUNT = 109


class Sight:
    """An observation, its mask of actions, and the cards that its seat could still draw."""

    def __init__(self, players: int) -> None:
        if not 2 <= players <= 10:
            raise ValueError("sight.pxd has room for ten seats")
        self.players, self.width, self.wild = players, SEATS_AT + SEAT_SIZE * players, 0
        if not cython.compiled:  # compiled, these are arrays
            self.seen, self.legal, self.live = bytearray(self.width), bytearray(109), [0] * 53

    def _study(self, search: Search) -> None:
        """Load the hand, and count the live cards: those that the seat has not seen."""
        search._load(search.given, 0, 0, self.wild)  # type: ignore[arg-type]
        self.one = self.two = self.three = self.unseen = 0
        for code in range(53):
            for _ in range(self.seen[code]):
                search._change(code, 1)
            live = search.lookups.decks if code < 52 else search.lookups.printed_jokers
            live -= self.seen[code] + self.seen[PILE_AT + code] + self.seen[CUT_AT + code]
            for seat in range(1, self.players):
                live -= self.seen[SEATS_AT + SEAT_SIZE * seat + code]
            self.live[code] = live
            self.unseen += live
            card = search.lookups.card_masks[code]
            self.one |= card if live > 0 else 0
            self.two |= card if live > 1 else 0
            self.three |= card if live > 2 else 0

    def _live_in(self, search: Search, cards: int) -> int:
        """How many live copies the cards of a mask have."""
        live = weigh(search.lookups.sizes, self.one & cards, self.two, self.three)
        return live + (self.live[52] if cards & PRINTED else 0)

    def _cards_at(self, search: Search, first: int) -> int:
        """The mask of the cards that a part of the observation has, less printed jokers."""
        cards = 0
        for code in range(52):
            cards |= search.lookups.card_masks[code] if self.seen[first + code] else 0
        return cards

    def _discards(self, search: Search) -> int:
        """The mask of the cards that may be discarded."""
        cards = PRINTED if self.legal[DISCARD + 52] else 0
        for code in range(52):
            cards |= search.lookups.card_masks[code] if self.legal[DISCARD + code] else 0
        return cards

    def _count_at(self, first: int) -> int:
        """How many cards a part of the observation has."""
        count = 0
        for code in range(53):
            count += self.seen[first + code]
        return count

    def _open_card(self) -> int:
        code = 0
        while code < 52 and not self.seen[TOP_AT + code]:
            code += 1
        return code
