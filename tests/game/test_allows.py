"""A format's say in a turn."""

import attrs
import pytest

import rummy13 as rm
from rummy13 import analysis, bots, pettingzoo, simulation, testing, vector, wire
from tests.game.tables import Table

BOTS = [bots.PointsBot(), bots.DistanceBot(), bots.CasualBot(), bots.ExpertBot(), bots.RandomBot()]


@attrs.frozen(kw_only=True)
class Bans(rm.Points):
    words: tuple[str, ...] = ()

    def allows(self, seen, action):
        assert isinstance(seen, rm.View)
        return not str(action).startswith(self.words)


def test_a_forbidden_move_is_never_offered_and_is_refused_with_its_own_code():
    table = Table(format=Bans(words=("drop",)))
    assert table.legal(0) == ["draw_closed", "draw_open"]
    assert {"type": "drop"} not in wire.message(table.game, 0)["legal"]
    assert pettingzoo.observe(table.view(0))["action_mask"][:3].tolist() == [1, 1, 0]
    assert rm.Drop() not in [choice.action for choice in analysis.evaluate(table.view(0))]
    table.refuses((0, rm.AutoPlay(rm.Drop())), "format_forbids")
    table.refuses("1 drop", "not_your_turn")
    with pytest.raises(rm.IllegalActionError) as caught:
        table.play("0 drop")
    assert wire.error(caught.value)["params"] == {"action": "drop"}


def test_it_cannot_forbid_the_servers_actions_or_leaving():
    table = Table(players=4, format=Bans(words=("",)))
    for move in ("0 timeout", "1 forfeit", "2 leave", (None, rm.VoidDeal())):
        table.game = rm.apply(table.game, *Table.read(move)).game
    assert table.game.needs_deal
    with pytest.raises(rm.RulesError, match="leaves seat 0 no move"):
        bots.ExpertBot()(Table(format=Bans(words=("",))).view(0))


@pytest.mark.parametrize(
    "words", [("draw_closed",), ("draw",), ("declare", "drop"), ("discard Q",)]
)
@pytest.mark.parametrize("bot", [*BOTS, bots.ExpertBot(drops=False)])
def test_every_bot_obeys(bot, words):
    table = Table(players=2, format=Bans(words=words), turn_limit=3)
    while table.game.to_act:
        seen = table.view(table.game.to_act[0])
        assert bots.hint(seen).action in rm.legal_actions(seen)
        table.game = rm.apply(table.game, seen.seat, bot(seen, 0)).game
    assert table.game.is_over


def test_an_open_card_that_may_not_finish_is_no_certain_win():
    table = Table(players=2, format=Bans(words=("declare",)))
    assert analysis.evaluate(table.view(0))[-1].win_chance < 1
    taking = next(c for c in analysis.evaluate(table.view(0)) if c.action == rm.DrawOpen())
    assert taking.win_chance < 1


def test_a_play_out_obeys_and_vector_refuses_the_table():
    rules, poor = rm.Rules(format=Bans(words=("drop",))), "AS AS 5S 9S 2H 2H 6H 10H 3D 7D JD 4C KC"
    assert not simulation.play_out(poor, wild="8", rules=rules, deals=2, seed=1).should_drop
    with pytest.raises(rm.RulesError, match=r"Bans\.allows"):
        vector.Tables(rules, count=1, seed=1)


def test_check_rules_fails_on_a_rule_that_leaves_no_move():
    testing.check_rules(rm.Rules(format=Bans(words=("declare",))), matches=3, max_moves=40)
    for words in [("",), ("discard", "declare")]:
        with pytest.raises(AssertionError, match="no legal action"):
            testing.check_rules(rm.Rules(format=Bans(words=words)), matches=3, max_moves=40)


def test_a_slip_in_the_method_is_named():
    @attrs.frozen(kw_only=True)
    class Forgetful(rm.Points):
        def allows(self, seen, action):
            pass

    @attrs.frozen(kw_only=True)
    class Misspelt(rm.Points):
        def allow(self, seen, action):
            return True

    with pytest.raises(rm.RulesError, match="True or False"):
        Table(format=Forgetful()).legal(0)
    with pytest.raises(rm.RulesError, match="did you mean allows"):
        rm.Rules(format=Misspelt())
