"""One deal, played with no Python objects.

This states the rules of a turn a second time, for speed. ``_game/turns.py`` is the first statement,
and the tests hold this one to it move for move. Nobody here times out, and a hand that is shown is
arranged at its best.
"""

from typing import Any

from rummy13._core import shim as cython
from rummy13._core.shim import bytes_at, clear_bytes, copy_bytes
from rummy13._players.layouts import DECLARE, DISCARD, DRAW_CLOSED, DRAW_OPEN, DROP, NOBODY
from rummy13._players.play.config import DealConfig, shuffle
from rummy13._players.policy.observation import (
    HAS_DRAWN_AT,
    IS_PLAYING_AT,
    KNOWN_AT,
    SEAT_SIZE,
    THREW_AT,
    Observation,
)
from rummy13._players.policy.prices import FORBIDDEN
from rummy13._players.policy.rng import SplitMix64
from rummy13._search.bits import EVERY_CARD, choice_of, lowest_code, without_lowest
from rummy13._search.discards import finish_cards
from rummy13._search.meld_search import MeldSearch
from rummy13._search.points import score_of
from rummy13._search.pure_sequences import holds_pure_sequences
from rummy13._search.solver import MOST_HELD
from rummy13._sizes import CARD_CODES, LARGEST_PACK, MOST_SEATS, REMEMBERED_CARDS

NO_CARD = -1


class FastDeal:
    """A table and its deal. Its seed gives the same deals in turn, however they are played."""

    def __init__(self, config: DealConfig, hand: MeldSearch, seed: int, row: int) -> None:
        self._config, self._hand, self.row, self.is_over = config, hand, row, True
        self.learner = row % self._config.players
        self._seeds, self._rng, self.bots_rng = SplitMix64(seed), SplitMix64(0), SplitMix64(0)
        if not cython.compiled:  # compiled, these are arrays
            self._closed, self._open = bytearray(LARGEST_PACK), bytearray(LARGEST_PACK)
            self._open_counts = bytearray(CARD_CODES)
            self._hands = [bytearray(MOST_HELD) for _ in range(MOST_SEATS)]
            self._records = [bytearray(SEAT_SIZE) for _ in range(MOST_SEATS)]
            self._threw = [bytearray(REMEMBERED_CARDS) for _ in range(MOST_SEATS)]
            self._throws, self._gains = [0] * MOST_SEATS, [0.0] * MOST_SEATS
            self._sees_cut = [True] * MOST_SEATS

    def cards(self) -> tuple[list[int], list[int]]:
        """The hands in seat order, and the closed deck from the top, for the tests."""
        seats, indexes = range(self._config.players), range(self._config.hand_size)
        hands = [self._hands[seat][index] for seat in seats for index in indexes]
        return hands, [self._closed[index] for index in range(self._closed_size)][::-1]

    def restart(self, seed: int | None) -> None:
        """Give up this deal. With a seed, the next is the first deal of a new table."""
        self.is_over = True
        if seed is not None:
            self._seeds.state, self.learner = seed, 0

    def state(self) -> tuple[Any, ...]:
        """All that ``restore`` needs, between steps. No deal is over then, so none has a winner."""
        seats = range(self._config.players)
        return (
            (self._seeds.state, self._rng.state, self.bots_rng.state),
            (self.learner, self.turn, self._turns),
            (self._playing, self._cut, self._barred, self._must_discard, self._has_anyone_thrown),
            (
                bytes_at(self._closed, 0, self._closed_size),
                bytes_at(self._open, 0, self._open_size),
            ),
            [bytes_at(self._hands[seat], 0, MOST_HELD) for seat in seats],
            [bytes_at(self._records[seat], 0, SEAT_SIZE) for seat in seats],
            [bytes_at(self._threw[seat], 0, REMEMBERED_CARDS) for seat in seats],
            [(self._throws[seat], self._gains[seat], self._sees_cut[seat]) for seat in seats],
        )

    def restore(self, state: tuple[Any, ...]) -> None:
        rngs, table, play, (closed, open_pile), hands, records, threw, counts = state
        self._seeds.state, self._rng.state, self.bots_rng.state = rngs
        self.learner, self.turn, self._turns = table
        self._playing, self._cut, self._barred, self._must_discard, self._has_anyone_thrown = play
        self._closed_size, self._open_size = len(closed), len(open_pile)
        self.is_over = self.is_cut_short = False
        copy_bytes(self._closed, 0, closed, 0, self._closed_size)
        copy_bytes(self._open, 0, open_pile, 0, self._open_size)
        for code in range(CARD_CODES):
            self._open_counts[code] = open_pile.count(code)
        for seat in range(self._config.players):
            copy_bytes(self._hands[seat], 0, hands[seat], 0, MOST_HELD)
            copy_bytes(self._records[seat], 0, records[seat], 0, SEAT_SIZE)
            copy_bytes(self._threw[seat], 0, threw[seat], 0, REMEMBERED_CARDS)
            self._throws[seat], self._gains[seat], self._sees_cut[seat] = counts[seat]

    def gain_of(self, seat: int) -> float:
        return self._gains[seat]

    def deal(self) -> None:
        self._rng.state = self._seeds.next_word()
        self.bots_rng.state = self._rng.state ^ EVERY_CARD  # any other start would do
        self._config.shuffle_pack(self._closed, self._rng)
        self._closed_size = self._config.pack_size
        for seat in range(self._config.players):
            clear_bytes(self._records[seat], SEAT_SIZE)
            self._records[seat][IS_PLAYING_AT], self._throws[seat], self._gains[seat] = True, 0, 0
            for index in range(self._config.hand_size):
                self._hands[seat][index] = self._take_closed()
            self._sees_cut[seat] = self._earns_cut(seat, self._config.hand_size)
        self._cut = self._take_closed() if self._config.has_cut else 0
        self._start_open_pile(self._take_closed())
        self.turn = self._turns = 0
        self._playing, self._barred = self._config.players, NO_CARD
        self._must_discard = self.is_over = self.is_cut_short = self._has_anyone_thrown = False

    def play(self, action: int) -> None:
        """Take an action that ``observe`` allowed."""
        if action <= DRAW_OPEN:
            code = self._take_closed() if action == DRAW_CLOSED else self._take_open()
            self._hands[self.turn][self._config.hand_size] = code
            self._records[self.turn][HAS_DRAWN_AT] = self._must_discard = True
            if not self._sees_cut[self.turn]:
                self._sees_cut[self.turn] = self._earns_cut(self.turn, self._config.hand_size + 1)
        elif action == DROP:
            self._leave_deal(self._drop_price())
            self._pass_turn()
        elif action < DECLARE:
            self._discard(action - DISCARD)
            self._pass_turn()
        elif not self._config.two_steps or self._wins_without(action - DECLARE):
            self._settle(self.turn)
        else:
            self._discard(action - DECLARE)
            self._leave_deal(self._config.prices.wrong_show)
            if self._config.prices.wrong_show_stops:
                self._settle(NOBODY)
            else:
                self._pass_turn()

    def observe(self, seat: int, seen: Observation) -> None:
        """Write what a seat sees and may do."""
        count = self._config.hand_size + (seat == self.turn and self._must_discard)
        open_card = self._open[self._open_size - 1] if self._open_size else 0
        wild_rank = wild_code = 0  # those of no cut
        sees_cut = self._sees_cut[seat] or (self.is_over and not self.is_cut_short)
        if sees_cut:
            wild_rank, wild_code = (
                self._config.wild_rank(self._cut),
                self._config.wild_code(self._cut),
            )
        must_act = seat == self.turn and not self.is_over
        seen.show_hand(self._hands[seat], count)
        seen.show_piles(self._open_counts, open_card, self._closed_size)
        seen.show_cut(self._config.has_cut and sees_cut, self._cut, wild_rank, wild_code)
        seen.show_turn(must_act, self._must_discard, self._turns)
        for step in range(self._config.players):
            other = (seat + step) % self._config.players
            seen.show_seat(step, self._records[other], -self._gains[other])

        if must_act and self._must_discard:
            for index in range(count):
                code = self._hands[seat][index]
                seen.allow(DISCARD + code, code != self._barred)
            self._hand.load(self._hands[seat], 0, count, wild_code)
            finishes = self._hand.cards() if self._config.two_steps else finish_cards(self._hand)
            while finishes:
                seen.allow(DECLARE + lowest_code(finishes), True)
                finishes = without_lowest(finishes)
        elif must_act:
            self._hand.set_wilds(wild_code)
            is_thrown_joker = (
                self._has_anyone_thrown and (choice_of(open_card) & self._hand.any_joker()) != 0
            )
            seen.allow(DRAW_CLOSED, True)
            seen.allow(DRAW_OPEN, self._config.takes_jokers or not is_thrown_joker)
            seen.allow(DROP, self._drop_price() != FORBIDDEN)

    def _earns_cut(self, seat: int, count: int) -> bool:
        """Whether a seat that holds ``count`` cards may see the cut card."""
        if not self._config.closed_joker:
            return True
        self._hand.load(self._hands[seat], 0, count, 0)
        return holds_pure_sequences(self._hand, self._config.closed_joker)

    def _wins_without(self, code: int) -> bool:
        count, wild_code = self._config.hand_size + 1, self._config.wild_code(self._cut)
        self._hand.load(self._hands[self.turn], 0, count, wild_code)
        self._hand.remove(choice_of(code))
        return self._hand.can_show()

    def _leave_deal(self, price: float) -> None:
        self._gains[self.turn], self._records[self.turn][IS_PLAYING_AT] = -price, False
        self._playing -= 1

    def _take_closed(self) -> int:
        self._closed_size -= 1
        return self._closed[self._closed_size]

    def _take_open(self) -> int:
        self._open_size -= 1
        code = self._open[self._open_size]
        self._open_counts[code] -= 1
        self._records[self.turn][KNOWN_AT + code] += 1
        self._barred = NO_CARD if self._config.throw_back else code
        return code

    def _discard(self, code: int) -> None:
        hand, record, index = self._hands[self.turn], self._records[self.turn], 0
        while hand[index] != code:
            index += 1
        hand[index] = hand[self._config.hand_size]
        record[KNOWN_AT + code] -= record[KNOWN_AT + code] > 0

        ring, oldest = self._threw[self.turn], self._throws[self.turn] % REMEMBERED_CARDS
        record[THREW_AT + ring[oldest]] -= self._throws[self.turn] >= REMEMBERED_CARDS
        record[THREW_AT + code] += 1
        ring[oldest] = code
        self._throws[self.turn] += 1

        self._open[self._open_size] = code
        self._open_size += 1
        self._open_counts[code] += 1
        self._barred, self._must_discard, self._has_anyone_thrown = NO_CARD, False, True

    def _pass_turn(self) -> None:
        self._turns += 1
        self.turn = (self.turn + 1) % self._config.players
        while not self._records[self.turn][IS_PLAYING_AT]:
            self.turn = (self.turn + 1) % self._config.players
        if self._playing == 1 or self._turns == self._config.turn_limit:
            self._settle(self.turn if self._playing == 1 else NOBODY)
            return
        if not self._closed_size:  # all of the open pile but its top card is the new deck
            self._closed_size = self._open_size - 1
            copy_bytes(self._closed, 0, self._open, 0, self._closed_size)
            shuffle(self._closed, self._closed_size, self._rng)
            self._start_open_pile(self._open[self._closed_size])
        if self._turns >= self._config.max_turns:
            self.is_over = self.is_cut_short = True

    def _settle(self, winner: int) -> None:
        self.is_over, self.winner = True, winner
        wild_code = self._config.wild_code(self._cut)
        for seat in range(self._config.players):
            if seat == winner:
                continue
            if self._records[seat][IS_PLAYING_AT]:
                self._hand.load(self._hands[seat], 0, self._config.hand_size, wild_code)
                has_drawn = self._records[seat][HAS_DRAWN_AT] != 0
                self._gains[seat] = -self._config.prices.when_caught(
                    score_of(self._hand), has_drawn
                )
            if winner != NOBODY:
                self._gains[winner] -= self._gains[seat]

    def _drop_price(self) -> float:
        return self._config.prices.of_drop(self._records[self.turn][HAS_DRAWN_AT] != 0)

    def _start_open_pile(self, code: int) -> None:
        clear_bytes(self._open_counts, CARD_CODES)
        self._open[0], self._open_size, self._open_counts[code] = code, 1, 1
