from itertools import pairwise
from pathlib import Path

import pytest

import rummy13 as rm
from rummy13 import bots, simulation
from rummy13._players.sampling import possible_game
from tests.formats import FirstTo
from tests.game.tables import COSTS_25, Table, rules_with

SENSIBLE = [bots.PointsBot(), bots.DistanceBot(), bots.ExpertBot(), bots.CasualBot(mistakes=0)]
HOPELESS = "AS AS 5S 9S 2H 2H 6H 10H 3D 7D JD 4C KC"  # five cards or more from a show


@pytest.mark.once
@pytest.mark.parametrize("name", [*rm.presets.ALL, "own"])
def test_the_bots_play_every_table_to_its_end(name):
    own = rules_with(FirstTo(wins=2), grouping="submitted", open_joker="first_card_only")
    rules = rm.presets.ALL.get(name, own)
    is_endless = name in ("practice", "points_table")
    limit = 3 if is_endless else 100
    report = simulation.run(
        rules, [*SENSIBLE, bots.RandomBot()], matches=1, seed=1, max_deals=limit
    )
    assert report.cut_short == is_endless


@pytest.mark.parametrize("bot", SENSIBLE)
def test_a_sensible_bot_declares_groups_well_and_re_enters(bot):
    table = Table(format=rm.Pool(limit=51, reentry=rm.Reentry()), grouping="submitted")
    table.play("0 draw closed")
    for seat in (0, 1, 2):
        table.play((seat, bot(table.view(seat), 0)))
    assert table.game.last_result.points == (0, 25, 80)
    assert bot(table.view(2), 0) == rm.Reenter(accept=True)
    with pytest.raises(rm.IllegalActionError, match="not seat 0's move"):
        bot(table.view(0), 0)


@pytest.mark.parametrize("bot", SENSIBLE)
@pytest.mark.parametrize(("card", "action"), [("3S", rm.DrawOpen()), ("KS", rm.DrawClosed())])
def test_a_sensible_bot_takes_the_open_card_only_if_it_helps(bot, card, action):
    hand = "AS 2S 5H 6H 7H 9D 10D JD 4C 4D 4H 9C 2D"
    game = rm.new_game(
        rules_with(wild_joker=False), players=2, seed=1, stacked=f"{hand} {HOPELESS[3:]} QH {card}"
    )
    assert bot(rm.view(game, 0), 0) == action


def test_the_distance_bot_keeps_the_pair_with_more_live_outs():
    melds, other = "AS 2S 3S 4S 5H 6H 7H 9D 10D JD", "2H 2H 3H 3H 4H 4H 2D 2D 3D 3D 4D 4D 9H"

    def discard(open_card):
        stacked = f"{melds} 5C 6C 10C {other} {open_card} JC"
        game = rm.new_game(rules_with(wild_joker=False), players=2, seed=1, stacked=stacked)
        return str(bots.DistanceBot()(rm.view(rm.apply(game, 0, rm.DrawClosed()).game, 0)).card)

    assert discard("7C") in ("5C", "6C")
    assert discard("QC") in ("10C", "JC")


@pytest.mark.parametrize(
    ("format", "bot", "drops"),
    [
        (rm.Pool(), bots.DistanceBot(), True),
        (rm.Pool(), bots.DistanceBot(drop_distance=None), False),
        (rm.Pool(limit=20), bots.DistanceBot(), False),
        (rm.Points(drops=rm.DropTable(first=None)), bots.DistanceBot(), False),
        (rm.Points(drops=rm.DropTable(first=80)), bots.DistanceBot(), False),
    ],
)
def test_the_distance_bot_drops_a_hopeless_hand_when_it_can_afford_to(format, bot, drops):
    stacked = f"{HOPELESS} 3S 3S 4S 4S 6S 6S 7S 7S 8S 8S 10S 10S JS KC"
    game = rm.new_game(rules_with(format, wild_joker=False), players=2, seed=1, stacked=stacked)
    assert (bot(rm.view(game, 0)) == rm.Drop()) == drops


def test_the_random_bot_depends_on_its_view_and_seed_alone():
    seen, bot = Table().view(0), bots.RandomBot()
    moves = [bot(seen, seed) for seed in range(30)]
    assert moves == [bot(seen, seed) for seed in range(30)]
    assert set(moves) == set(rm.legal_actions(seen))


def dealt(hand, format=None, players=2, top="KC"):
    others = [None] * 13 * (players - 1)
    stacked = [*hand.split(), *others, "8C", top]
    return rm.new_game(rules_with(format or rm.Points()), players=players, seed=1, stacked=stacked)


@pytest.mark.parametrize(
    ("hand", "format", "bot", "drops"),
    [
        (HOPELESS, rm.Points(), bots.ExpertBot(), True),
        (HOPELESS, rm.Pool(), bots.ExpertBot(), True),
        (HOPELESS, rm.Pool(limit=20), bots.ExpertBot(), False),
        (HOPELESS, rm.Points(drops=rm.DropTable(first=80)), bots.ExpertBot(), False),
        (HOPELESS, rm.Points(), bots.ExpertBot(drops=False), False),
        (COSTS_25, rm.Points(), bots.ExpertBot(), False),
    ],
)
def test_the_expert_drops_a_hopeless_hand_at_a_full_table(hand, format, bot, drops):
    assert (bot(rm.view(dealt(hand, format, players=6, top="QS"), 0)) == rm.Drop()) == drops


def test_of_two_useless_cards_the_expert_throws_the_dearer():
    game = dealt("AS 2S 3S 5H 6H 7H 9D 10D JD 4C 5C KH 2D", top="JK")
    game = rm.apply(game, 0, rm.DrawOpen()).game
    assert bots.ExpertBot()(rm.view(game, 0)) == rm.Discard("KH")


@pytest.mark.once
@pytest.mark.skipif(rm.BACKEND != "compiled", reason="minutes, when interpreted")
def test_the_levels_are_in_order():
    levels = [bots.ExpertBot(drops=False), bots.DistanceBot(drop_distance=None), bots.CasualBot()]
    for pair, matches in zip(pairwise([*levels, bots.RandomBot()]), (1_000, 200, 50), strict=True):
        report = simulation.run(rm.Rules(), pair, matches=matches, seed="tests", duplicate=True)
        assert report.bots[0].mean_chips.low > 0


def test_a_casual_bot_slips_as_often_as_it_is_told_to():
    seen = rm.view(dealt("AS 2S 5H 6H 7H 9D 10D JD 4C 4D 4H 9C 2D", top="3S"), 0)
    for chance in (0, 0.3, 1):
        moves = [bots.CasualBot(mistakes=chance)(seen, seed) for seed in range(200)]
        assert moves.count(rm.DrawClosed()) / 200 == pytest.approx(
            chance, abs=0.1 * (0 < chance < 1)
        )
    for chance in (-0.1, 2, float("nan"), True, "x"):
        with pytest.raises(rm.RulesError, match="from 0 to 1"):
            bots.CasualBot(mistakes=chance)


def test_a_hint_is_the_experts_move_with_one_sentence():
    rules = rules_with(rm.Pool(limit=41, reentry=rm.Reentry()), grouping="submitted", turn_limit=6)
    game, kinds = rm.new_game(rules, players=3, seed=3), set()
    while not game.is_over:
        if game.needs_deal:
            game = rm.apply(game, None, rm.NextDeal()).game
        seen = rm.view(game, game.to_act[0])
        hint = bots.hint(seen)
        assert (hint.action, hint.estimated_win) == (bots.ExpertBot()(seen), None)
        assert hint.reason.index(".") == len(hint.reason) - 1
        kinds.add(type(hint.action))
        game = rm.apply(game, seen.seat, hint.action).game
    assert len(kinds) >= 4


def test_a_hint_to_declare_estimates_the_win_from_the_view_alone():
    table = Table(format=rm.Points(point_value=2))
    table.play("0 draw closed")
    both = bots.hint(table.view(0))
    assert both == bots.hint(rm.view(possible_game(table.view(0), seed=1), 0))
    assert both.estimated_win == pytest.approx(2 * 2 * 66.6, rel=0.05)  # a dealt hand's mean score
    table.play("1 forfeit")
    assert bots.hint(table.view(0)).estimated_win == pytest.approx(
        both.estimated_win / 2 + 80, abs=1
    )


def test_the_experts_weights_are_small():
    assert Path(rm.__path__[0], "_players/expert.json").stat().st_size < 50_000
