"""Random scoreboards against a plain model of the score."""

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import rummy13 as rm
from rummy13 import testing
from tests.values import check_round_trip

pytestmark = pytest.mark.once
CLOSED_TABLES = testing.rules().filter(lambda rules: not getattr(rules.format, "open_seats", False))


class Scorekeeper(RuleBasedStateMachine):
    @initialize(rules=CLOSED_TABLES, data=st.data())
    def start(self, rules, data):
        self.rules, self.format = rules, rules.format
        self.seats = range(data.draw(st.integers(2, rules.play.max_players)))
        self.restart()

    @precondition(lambda self: self.board.is_over)
    @rule()
    def restart(self):
        self.board = rm.new_scoreboard(self.rules, players=len(self.seats))
        self.totals, self.returns, self.gone = (
            [0 for _ in self.seats],
            [0 for _ in self.seats],
            set(),
        )

    @precondition(lambda self: not self.board.is_over and len(self.board.active) > 1)
    @rule(data=st.data())
    def settle(self, data):
        before, drops = self.board, self.format.drops
        forfeit = next(p for p in (drops.forfeit, drops.middle, drops.wrong_show) if p is not None)
        prices = {"first_drop": drops.first, "middle_drop": drops.middle, "forfeit": forfeit}
        prices = {word: price for word, price in prices.items() if price is not None}
        loss = st.integers(0, self.rules.scoring.cap or 130) | st.sampled_from(sorted(prices))
        entries = [data.draw(loss) if seat in before.active else None for seat in self.seats]
        winner = data.draw(st.sampled_from([*before.active, None]))
        if winner is not None:
            entries[winner] = "won"
        paid = [{"won": 0, None: 0, **prices}.get(entry, entry) for entry in entries]

        self.board = rm.settle(before, entries, no_winner=winner is None)
        self.totals = [total + points for total, points in zip(self.totals, paid, strict=True)]
        assert self.board.history[-1].points == tuple(paid)
        if before.chips is not None:
            owed = [points * getattr(self.format, "point_value", 1) for points in paid]
            if getattr(self.format, "all_in", False):
                owed = list(map(min, owed, before.chips))
                assert min(self.board.chips) >= 0
            burnt = sum(owed) * (100 if winner is None else getattr(self.format, "rake", 0)) // 100
            assert sum(self.board.chips) == sum(before.chips) - burnt

    @precondition(lambda self: self.board.reentry_offers)
    @rule(data=st.data(), accept=st.sampled_from([True, True, False]))
    def answer(self, data, accept):
        offer = data.draw(st.sampled_from(self.board.standings.offers))
        self.board = rm.reenter(self.board, offer.seat, accept=accept)
        if accept:
            self.totals[offer.seat] = offer.total
            self.returns[offer.seat] += 1
            assert self.returns[offer.seat] <= self.format.reentry.times

    @precondition(lambda self: not self.board.is_over and len(self.board.history) % 3 == 2)
    @rule(data=st.data())
    def leave(self, data):
        seat = data.draw(st.sampled_from([n for n in self.seats if n not in self.gone]))
        self.board = rm.leave(self.board, seat)
        self.gone.add(seat)

    @invariant()
    def the_board_agrees_with_the_model(self):
        board = self.board
        assert board.totals == tuple(self.totals)
        assert not self.gone & {*board.active, *board.winners, *board.reentry_offers}
        assert board.is_over or len(board.active) + len(board.reentry_offers) > 1
        if isinstance(self.format, rm.Pool):
            alive = {seat for seat in self.seats if self.totals[seat] < self.format.limit}
            assert set(board.active) == alive - self.gone

    @invariant()
    def the_board_round_trips(self):
        check_round_trip(self.board)


TestAnyMatch = Scorekeeper.TestCase
TestAnyMatch.settings = settings(max_examples=80, stateful_step_count=15)
