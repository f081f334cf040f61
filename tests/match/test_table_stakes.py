"""A seat wins from each rival no more than it could have lost."""

import pytest

import rummy13 as rm
from rummy13 import analysis, bots, simulation
from tests.game.tables import COSTS_25, COSTS_80, READY
from tests.values import check_round_trip

pytestmark = pytest.mark.once
TABLE = rm.presets.POINTS_TABLE.replace_format(point_value=10)


@pytest.mark.parametrize(
    ("changes", "row", "gains"),
    [
        ({}, ["won", 80, 5], (130, -80, -50)),
        ({}, [80, "won", 80], (-80, 380, -300)),
        ({"rake": 10}, ["won", 80, 5], (117, -80, -50)),
        ({"table_stakes": False}, ["won", 80, 5], (850, -800, -50)),
        ({}, [80, 80, 5], (-80, -800, -50)),
    ],
)
def test_a_winner_collects_from_each_loser_at_most_what_it_held(changes, row, gains):
    board = rm.new_scoreboard(TABLE.replace_format(**changes), players=3, chips=[80, 900, 300])
    assert rm.settle(board, row, no_winner="won" not in row).gains == gains


def test_it_is_on_wherever_min_chips_and_all_in_are_unless_it_is_set():
    table = TABLE.format
    assert table.table_stakes
    assert not rm.Points(all_in=True).table_stakes
    assert not table.replace(all_in=False).table_stakes
    assert not table.replace(min_chips=None).table_stakes
    assert table.replace(all_in=False).replace(all_in=True).table_stakes
    assert not table.replace(table_stakes=False).replace(min_chips=5).table_stakes
    for options, is_on in [({"rake": 1}, True), ({"all_in": False}, False)]:
        rules = rm.from_dict(rm.Rules, {"base": "points_table", "format": options})
        assert rules.format.table_stakes is is_on
    with pytest.raises(rm.RulesError, match="table_stakes needs all_in"):
        rm.Points(table_stakes=True)


def about_to_win(*before):
    stacked = f"{READY} {COSTS_25} {COSTS_80} 8S QC"
    game = rm.new_game(TABLE, players=3, seed=1, chips=[80, 900, 900], stacked=stacked)
    for action in [*before, rm.DrawOpen()]:
        check_round_trip(game := rm.apply(game, 0, action).game)
    return game


def test_chips_that_are_added_on_seeing_a_good_hand_win_nothing_even_after_a_correction():
    game = rm.apply(about_to_win(rm.AddChips(700)), 0, rm.Declare("QC")).game
    check_round_trip(game)
    assert game.scoreboard.chips == (940, 820, 820)
    assert rm.amend(rm.trim_history(game).scoreboard, 0, ["won", 3, 80]).chips == (890, 870, 820)
    assert rm.settle(game.scoreboard, ["won", 80, 80]).chips == (2540, 20, 20)


@pytest.mark.parametrize("before", [[], [rm.AddChips(700)]])
def test_advice_knows_what_a_short_stack_can_win(before):
    seen = rm.view(about_to_win(*before), 0)
    assert 150 <= bots.hint(seen).estimated_win <= 160  # a hand seldom costs under 8 points
    assert max(choice.value for choice in analysis.evaluate(seen)) <= 16


def test_a_play_out_pays_no_more_than_the_stack():
    rules = TABLE.replace_format(chips=80)
    found = simulation.play_out(READY, wild="8S", players=3, deals=20, seed=1, rules=rules)
    assert 150 <= found.mean_chips.value <= 160
