"""One deal, played with no Python objects.

This states the rules of a turn a second time, for speed. ``_game/turns.py`` is the first statement,
and the tests hold this one to it move for move. Nobody here times out or makes a wrong show.
"""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from rummy13._cards.card import CARDS
from rummy13._hands.search.dice import Dice
from rummy13._hands.search.discards import leaving_show
from rummy13._hands.search.masks import code_at, lowest_place
from rummy13._hands.search.points import least_points
from rummy13._hands.search.sight import (
    ACTION_COUNT,
    CUT_AT,
    DECLARE,
    DISCARD,
    DRAW_CLOSED,
    DRAW_OPEN,
    DROP,
    FLAGS_AT,
    HAS_DRAWN_AT,
    PILE_AT,
    PLAYING_AT,
    RANK_AT,
    SEAT_SIZE,
    SEATS_AT,
    THREW_AT,
    TOP_AT,
    Sight,
    clear_bytes,
    copy_bytes,
)
from rummy13._hands.search.solver import solver_for
from rummy13._hands.search.walk import Search
from rummy13._rules.play import OpenJoker
from rummy13._rules.rules import Rules

if TYPE_CHECKING:  # Cython reads this branch too
    import cython
else:
    from rummy13._hands.search import interpreted as cython

MOST_COUNTED = 2**31 - 1


class Terms:
    """The rules as numbers. Seat 0 may be given its ``hand``, with the ``cuts`` that may follow."""

    def __init__(
        self, rules: Rules, players: int, max_turns: int, hand: Sequence[int], cuts: Collection[int]
    ) -> None:
        pack = [card.code for card in rules.pack.cards]
        for code in hand:
            pack.remove(code)
        self.players, self.size, self.fixed = players, rules.melds.hand_size, len(hand)
        self.pack_size, self.has_cut = len(rules.pack.cards), rules.pack.wild_joker
        if players * self.size + 12 > self.pack_size + 1 or (
            hand and self.has_cut and not {*cuts} & {*pack}
        ):
            raise ValueError("the pack has too few cards for this deal")
        self.pack = [*hand, *pack, *[0] * (162 - self.pack_size)]
        wilds = [solver_for(rules).wilds(card if self.has_cut else None) for card in CARDS]
        self.wild_of = [each.code for each in wilds]
        self.rank_of = [each.rank or 0 for each in wilds]
        self.may_cut = [code in cuts for code in range(53)]

        drops, play = rules.format.drops, rules.play
        self.first = -1 if drops.first is None else drops.first
        self.middle = -1 if drops.middle is None else drops.middle
        self.minimum, self.deal_show = rules.scoring.loser_minimum, rules.scoring.deal_show
        self.takes_jokers, self.throw_back = play.open_joker is OpenJoker.ALLOWED, play.throw_back
        self.turn_limit = min(play.turn_limit or MOST_COUNTED, MOST_COUNTED)
        self.max_turns = min(max_turns, MOST_COUNTED)


class Table:
    """A deal in progress. Its seed gives the same deals in turn, however they are played."""

    def __init__(self, terms: Terms, seed: int) -> None:
        self.terms, self.deals, self.dice = terms, Dice(seed), Dice(0)
        self.left: Table | None = None  # for the room that it is in
        self.right: Table | None = None
        self.learner = -1  # the one seat that is not a built-in player's, if there are any
        if not cython.compiled:  # compiled, these are arrays
            self.closed, self.pile, self.in_pile = bytearray(162), bytearray(162), bytearray(53)
            self.hands = bytearray(10 * 22)
            self.shown = bytearray(10 * 108)  # each seat's part of an observation
            self.threw, self.throws = bytearray(10 * 52), [0] * 10  # each seat's last 52, in a ring
            self.gains = [0.0] * 10

    def cards(self) -> tuple[list[int], list[int]]:
        """The hands in seat order, and the closed deck from the top, for the tests."""
        seats, size = range(self.terms.players), range(self.terms.size)
        hands = [self.hands[22 * seat + place] for seat in seats for place in size]
        return hands, [self.closed[place] for place in range(self.closed_size)][::-1]

    def _deal(self) -> None:
        self.dice.state, size = self.deals._next(), self.terms.size
        self.closed_size = free = self.terms.pack_size
        for place in range(free):  # the top of the closed deck is its last card
            self.closed[place] = self.terms.pack[free - 1 - place]
        free -= self.terms.fixed
        cut_at = self.closed_size - 1 - self.terms.players * size
        if self.terms.fixed and self.terms.has_cut:
            place = self.dice._below(free)
            while not self.terms.may_cut[self.closed[place]]:
                place = self.dice._below(free)
            self._swap(place, free - 1)
            self._shuffle(free - 1)
            self._swap(cut_at, free - 1)
        else:
            self._shuffle(free)
        clear_bytes(self.shown, SEAT_SIZE * self.terms.players)
        for seat in range(self.terms.players):
            self.shown[SEAT_SIZE * seat + PLAYING_AT], self.throws[seat], self.gains[seat] = 1, 0, 0
            for place in range(size):
                self.hands[22 * seat + place] = self._top_card()
        self.cut = self._top_card() if self.terms.has_cut else 0
        self._start_pile(self._top_card())
        self.turn = self.turns = 0
        self.playing, self.barred = self.terms.players, -1
        self.has_drawn = self.is_over = self.is_cut_short = self.pile_is_used = False

    def _play(self, search: Search, action: int) -> None:
        """Take an action that ``_show`` allowed."""
        seat, at = self.turn, SEAT_SIZE * self.turn
        if action <= DRAW_OPEN:
            code = self._top_card() if action == DRAW_CLOSED else self._take_open()
            self.hands[22 * seat + self.terms.size] = code
            self.shown[at + HAS_DRAWN_AT] = self.has_drawn = True
            return
        if action == DROP:
            self.gains[seat] = -self._drop_price()
            self.shown[at + PLAYING_AT] = 0
            self.playing -= 1
        elif action < DECLARE:
            self._discard(action - DISCARD)
        self.turns += 1
        if action >= DECLARE:
            self._settle(search, seat)
            return
        self.turn = (seat + 1) % self.terms.players
        while not self.shown[SEAT_SIZE * self.turn + PLAYING_AT]:
            self.turn = (self.turn + 1) % self.terms.players
        if self.playing == 1 or self.turns == self.terms.turn_limit:
            self._settle(search, self.turn if self.playing == 1 else -1)
            return
        if not self.closed_size:
            self.closed_size = self.pile_size - 1
            copy_bytes(self.closed, 0, self.pile, 0, self.closed_size)
            self._shuffle(self.closed_size)
            self._start_pile(self.pile[self.closed_size])
        if self.turns >= self.terms.max_turns:
            self.is_over = self.is_cut_short = True

    def _take_open(self) -> int:
        self.pile_size -= 1
        code = self.pile[self.pile_size]
        self.in_pile[code] -= 1
        self.shown[SEAT_SIZE * self.turn + code] += 1
        self.barred = -1 if self.terms.throw_back else code
        return code

    def _discard(self, code: int) -> None:
        seat, at, place = self.turn, SEAT_SIZE * self.turn, 22 * self.turn
        while self.hands[place] != code:
            place += 1
        self.hands[place] = self.hands[22 * seat + self.terms.size]
        self.shown[at + code] -= self.shown[at + code] > 0
        ring = 52 * seat + self.throws[seat] % 52
        self.shown[at + THREW_AT + self.threw[ring]] -= self.throws[seat] >= 52
        self.shown[at + THREW_AT + code] += 1
        self.threw[ring] = self.pile[self.pile_size] = code
        self.throws[seat] += 1
        self.pile_size += 1
        self.in_pile[code] += 1
        self.barred, self.has_drawn, self.pile_is_used = -1, False, True

    def _settle(self, search: Search, winner: int) -> None:
        for seat in range(self.terms.players):
            if self.shown[SEAT_SIZE * seat + PLAYING_AT] and seat != winner:
                search._load(self.hands, 22 * seat, self.terms.size, self.terms.wild_of[self.cut])  # type: ignore[arg-type]
                points = least_points(search, search.lookups.cap)
                if self.terms.deal_show and not self.shown[SEAT_SIZE * seat + HAS_DRAWN_AT]:
                    points //= 2
                self.gains[seat] = -max(points, self.terms.minimum)
        for seat in range(self.terms.players):
            if winner >= 0 and seat != winner:
                self.gains[winner] -= self.gains[seat]
        self.is_over, self.winner = True, winner

    def _show(self, search: Search, sight: Sight, seat: int) -> None:
        """Write what a seat sees and may do."""
        acts = seat == self.turn and not self.is_over
        count = self.terms.size + (seat == self.turn and self.has_drawn)
        clear_bytes(sight.seen, SEATS_AT)
        for place in range(count):
            sight.seen[self.hands[22 * seat + place]] += 1
        copy_bytes(sight.seen, PILE_AT, self.in_pile, 0, 53)
        top = self.pile[self.pile_size - 1] if self.pile_size else 0
        sight.seen[TOP_AT + top], sight.seen[CUT_AT + self.cut] = (
            self.pile_size > 0,
            self.terms.has_cut,
        )
        sight.seen[RANK_AT + self.terms.rank_of[self.cut]] = 1
        sight.seen[FLAGS_AT], sight.seen[FLAGS_AT + 1] = acts, self.has_drawn
        sight.seen[FLAGS_AT + 2], sight.wild = self.closed_size, self.terms.wild_of[self.cut]
        before, onward = SEAT_SIZE * seat, SEAT_SIZE * (self.terms.players - seat)
        copy_bytes(sight.seen, SEATS_AT, self.shown, before, onward)
        copy_bytes(sight.seen, SEATS_AT + onward, self.shown, 0, before)

        clear_bytes(sight.legal, ACTION_COUNT)
        if acts and self.has_drawn:
            for place in range(count):
                code = self.hands[22 * seat + place]
                sight.legal[DISCARD + code] = code != self.barred
            search._load(self.hands, 22 * seat, count, sight.wild)  # type: ignore[arg-type]
            finishes = leaving_show(search)
            while finishes:
                sight.legal[DECLARE + code_at(lowest_place(finishes))] = 1
                finishes &= finishes - 1
        elif acts:
            is_joker = search.lookups.tallies[256 * sight.wild + top] >> 16 != 0
            sight.legal[DRAW_OPEN] = self.terms.takes_jokers or not (is_joker and self.pile_is_used)
            sight.legal[DRAW_CLOSED], sight.legal[DROP] = 1, self._drop_price() >= 0

    def _drop_price(self) -> float:
        has_drawn = self.shown[SEAT_SIZE * self.turn + HAS_DRAWN_AT]
        return self.terms.middle if has_drawn else self.terms.first

    def _top_card(self) -> int:
        self.closed_size -= 1
        return self.closed[self.closed_size]

    def _start_pile(self, code: int) -> None:
        clear_bytes(self.in_pile, 53)
        self.pile[0], self.pile_size, self.in_pile[code] = code, 1, 1

    def _shuffle(self, count: int) -> None:
        for place in range(count - 1, 0, -1):
            self._swap(place, self.dice._below(place + 1))

    def _swap(self, place: int, other: int) -> None:
        self.closed[place], self.closed[other] = self.closed[other], self.closed[place]
