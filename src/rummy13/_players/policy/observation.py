"""What a seat sees and may do, as the numbers of ``rummy13.pettingzoo``. A policy reads only this.

Seats are counted from the observer, who is seat 0.
"""

from collections.abc import Iterable

from rummy13._cards.card import Card
from rummy13._cards.hand import Hand, sorted_codes
from rummy13._core import shim as cython
from rummy13._core.shim import Bytes, bytes_at, clear_bytes, copy_bytes
from rummy13._players.layouts import ACTION_COUNT, DISCARD, NOBODY, UNSETTLED
from rummy13._search.bits import CARD_WITH, PRINTED_JOKER, Mask, choice_of
from rummy13._search.hand import BitHand, CardCounts
from rummy13._sizes import CARD_CODES, JOKER_CODE, MOST_SEATS, RANKS

# The places of its numbers, on which trained models depend. A part that lists cards has a count for
# each card code.
HAND_AT = 0
OPEN_CARD_AT = HAND_AT + CARD_CODES
OPEN_PILE_AT = OPEN_CARD_AT + CARD_CODES
CUT_CARD_AT = OPEN_PILE_AT + CARD_CODES
WILD_RANK_AT = CUT_CARD_AT + CARD_CODES  # a flag for no rank, and then one for each
MUST_ACT_AT = WILD_RANK_AT + 1 + RANKS
MUST_DISCARD_AT = MUST_ACT_AT + 1
CLOSED_SIZE_AT = MUST_DISCARD_AT + 1
SEATS_AT = CLOSED_SIZE_AT + 1  # a record for each seat, in the order of play from the observer

# The public record of one seat.
KNOWN_AT = 0  # the cards that it is known to hold
THREW_AT = KNOWN_AT + CARD_CODES
IS_PLAYING_AT = THREW_AT + CARD_CODES
HAS_DRAWN_AT = IS_PLAYING_AT + 1
SEAT_SIZE = HAS_DRAWN_AT + 1
WIDEST_OBSERVATION = SEATS_AT + MOST_SEATS * SEAT_SIZE


def seat_at(seat: int) -> int:
    """Where a seat's record starts."""
    return SEATS_AT + SEAT_SIZE * seat


class Observation:
    """An observation, its mask of actions, and the cards that its seat has not seen.

    It also has three public facts that the numbers lack: how many ``turns`` have ended, what each
    seat ``paid`` for the way in which it left the deal, and any ``winner``.
    """

    def __init__(self, players: int) -> None:
        if not 2 <= players <= MOST_SEATS:
            raise ValueError("an observation has no room for that number of seats")
        self.players, self.width, self.wild_code = players, seat_at(players), 0
        self._unseen, self.winner, self.turns = CardCounts(), NOBODY, 0
        if not cython.compiled:  # compiled, these are arrays
            self._seen, self._legal = bytearray(self.width), bytearray(ACTION_COUNT)
            self.paid = [0.0] * MOST_SEATS

    def read_from(self, seen: bytes, legal: bytes, wild_code: int) -> None:
        if len(seen) != self.width or len(legal) != ACTION_COUNT:
            raise ValueError("the observation does not fit the table")
        copy_bytes(self._seen, 0, seen, 0, self.width)
        copy_bytes(self._legal, 0, legal, 0, ACTION_COUNT)
        self.wild_code = wild_code

    def copy_seen(self, rows: bytearray, row: int) -> None:
        copy_bytes(rows, row * self.width, self._seen, 0, self.width)

    def copy_legal(self, rows: bytearray, row: int) -> None:
        copy_bytes(rows, row * ACTION_COUNT, self._legal, 0, ACTION_COUNT)

    # Quick play writes an observation with these, in this order.

    def show_hand(self, codes: Bytes, count: int) -> None:
        clear_bytes(self._seen, SEATS_AT)
        clear_bytes(self._legal, ACTION_COUNT)
        for index in range(count):
            self._seen[HAND_AT + codes[index]] += 1

    def show_piles(self, open_counts: Bytes, open_card: int, closed_size: int) -> None:
        copy_bytes(self._seen, OPEN_PILE_AT, open_counts, 0, CARD_CODES)
        self._seen[OPEN_CARD_AT + open_card] = open_counts[open_card] > 0
        self._seen[CLOSED_SIZE_AT] = closed_size

    def show_cut(self, has_cut: bool, cut_card: int, wild_rank: int, wild_code: int) -> None:
        self._seen[CUT_CARD_AT + cut_card], self._seen[WILD_RANK_AT + wild_rank] = has_cut, 1
        self.wild_code = wild_code

    def show_turn(self, must_act: bool, must_discard: bool, turns: int) -> None:
        self.turns = turns
        self._seen[MUST_ACT_AT], self._seen[MUST_DISCARD_AT] = must_act, must_discard

    def show_seat(self, seat: int, record: Bytes, paid: float) -> None:
        copy_bytes(self._seen, seat_at(seat), record, 0, SEAT_SIZE)
        self.paid[seat] = UNSETTLED if record[IS_PLAYING_AT] else paid

    def allow(self, action: int, is_legal: bool) -> None:
        self._legal[action] = is_legal

    # A policy reads it with these.

    def load_hand(self, hand: BitHand) -> None:
        """Load the seat's hand, and count the cards that it has not seen."""
        hand.load(self._seen, 0, 0, self.wild_code)
        self._unseen.hold(0, 0, 0)
        self.unseen_count = 0
        for code in range(CARD_CODES):
            for _ in range(self._seen[HAND_AT + code]):
                hand.add(choice_of(code))
            copies = hand.lookups.decks if code < JOKER_CODE else hand.lookups.printed_jokers
            copies -= self._seen[HAND_AT + code] + self._seen[OPEN_PILE_AT + code]
            copies -= self._seen[CUT_CARD_AT + code]
            for seat in range(1, self.players):
                copies -= self._seen[seat_at(seat) + KNOWN_AT + code]
            for _ in range(copies):
                self._unseen.put(CARD_WITH[code])
            self.unseen_count += copies
        self._unseen_printed = copies  # the last code is the printed joker's

    def unseen_among(self, cards: Mask) -> int:
        """How many copies of these cards the seat has not seen."""
        printed = self._unseen_printed if cards & PRINTED_JOKER else 0
        return self._unseen.copies_of(cards) + printed

    def allows(self, action: int) -> bool:
        return self._legal[action] != 0

    def must_discard(self) -> bool:
        return self._seen[MUST_DISCARD_AT] != 0

    def is_playing(self, seat: int) -> bool:
        return self._seen[seat_at(seat) + IS_PLAYING_AT] != 0

    def has_drawn(self, seat: int) -> bool:
        return self._seen[seat_at(seat) + HAS_DRAWN_AT] != 0

    def cards_at(self, first: int) -> Mask:
        """The different cards in a part of the observation, with the printed joker."""
        cards = 0
        for code in range(CARD_CODES):
            cards |= choice_of(code) if self._seen[first + code] else 0
        return cards

    def count_at(self, first: int) -> int:
        """How many cards that part has."""
        count = 0
        for code in range(CARD_CODES):
            count += self._seen[first + code]
        return count

    def discards(self) -> Mask:
        """The cards that may be discarded."""
        cards = 0
        for code in range(CARD_CODES):
            cards |= choice_of(code) if self._legal[DISCARD + code] else 0
        return cards


def card_counts(cards: Iterable[Card]) -> bytes:
    """How many of some cards have each code."""
    if not cython.compiled:  # compiled, it is an array
        counts = bytearray(CARD_CODES)
    clear_bytes(counts, CARD_CODES)
    for code in sorted_codes(cards) if type(cards) is Hand else [card.code for card in cards]:
        counts[code % CARD_CODES] += 1
    return bytes_at(counts, 0, CARD_CODES)
