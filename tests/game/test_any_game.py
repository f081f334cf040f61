"""Random matches under random rules, with illegal actions mixed in."""

from itertools import chain

from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import rummy13 as rm
from rummy13 import testing
from rummy13.testing._moves import some_move
from tests.values import check_round_trip

CARDS = testing.cards()
ANY_ACTION = st.one_of(
    *map(st.builds, [rm.DrawClosed, rm.DrawOpen, rm.Drop, rm.Reenter, rm.Timeout, rm.NextDeal]),
    st.builds(rm.Discard, CARDS),
    st.builds(rm.SubmitGroups, st.lists(st.lists(CARDS, max_size=2), max_size=2)),
)


class Match(RuleBasedStateMachine):
    @initialize(game=testing.games(max_moves=0))
    def start(self, game):
        self.first = game
        self.restart()

    @precondition(lambda self: self.game.is_over)
    @rule()
    def restart(self):
        self.check_storage()
        self.game, self.moves, self.events = self.first, [], 0

    def keep(self, step):
        before, events = self.game, step.events_for(None)
        self.game = step.game
        self.moves.append(step.move)
        assert step.game.seq == before.seq + bool(events)
        assert [(e.number, e.seq) for e in events] == [
            (self.events + n, step.game.seq) for n in range(1, len(events) + 1)
        ]
        self.events += len(events)
        for event in events:
            if event.result and not before.scoreboard.standings.left:
                assert rm.settle(before.scoreboard, event.result) == step.game.scoreboard

    @rule(rng=st.randoms(use_true_random=True), count=st.integers(1, 8))
    def play(self, rng, count):
        for _ in range(count):
            if not self.game.is_over:
                move = some_move(self.game, rng.randrange, mishaps=25)
                self.keep(rm.apply(self.game, move.seat, move.action, expect_seq=self.game.seq))
                self.the_pack_is_whole()

    @rule(seat=st.integers(-1, 3), action=ANY_ACTION)
    def try_anything(self, seat, action):
        known = 0 <= seat < self.game.scoreboard.players
        listed = rm.legal_actions(rm.view(self.game, seat)) if known else ()
        allowed = action in listed or (action == rm.Timeout() and seat in self.game.to_act)
        try:
            step = rm.apply(self.game, seat, action)
        except rm.IllegalActionError:
            assert not allowed
        else:
            assert allowed
            self.keep(step)

    @rule()
    def check_storage(self):
        if hasattr(self, "game"):
            record = rm.Record(setup=self.game.setup, moves=self.moves)
            assert rm.replay(record) == self.game
            for value in (self.game, record, rm.view(self.game, 0)):
                check_round_trip(value)

    @invariant()
    def the_pack_is_whole(self):
        table = rm.view(self.game, None)
        face_down = self.game._hidden.closed_cut, self.game._hidden.closed_finish
        aside = filter(None, [table.cut_card, table.finish_card, *face_down])
        cards = chain(*self.game._hidden.hands, table.open_pile, aside, self.game._hidden.closed)
        assert tuple(sorted(cards)) == self.game.rules.pack.cards

    @invariant()
    def somebody_can_move_and_every_listed_action_applies(self):
        game = self.game
        assert bool(game.to_act) + game.needs_deal + game.is_over + (game.phase == "waiting") == 1
        for seat in range(game.scoreboard.players):
            actions = rm.legal_actions(rm.view(game, seat))
            assert bool(actions) == (seat in game.to_act)
            for action in actions:
                after = rm.view(rm.apply(game, seat, action).game, None)
                if isinstance(action, rm.Declare):
                    assert after.seats[seat].status == "won" or after.is_declaring


TestAnyGame = Match.TestCase
TestAnyGame.settings = settings(max_examples=50, stateful_step_count=20)
