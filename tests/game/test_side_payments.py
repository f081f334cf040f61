"""Value cards and marriages."""

import random

import pytest
from hypothesis import given, settings, strategies as st

import rummy13 as rm
from rummy13 import bots, simulation
from rummy13.pettingzoo import env
from rummy13.testing._moves import some_move
from tests.formats import FirstTo
from tests.game.tables import READY, Table, rules_with
from tests.values import check_round_trip

RULES = rm.presets.TWENTY_ONE_CARD
# With 8S cut, these are worth 0, 110, 10 and 0. The first is a valid show.
HANDS = [
    READY,
    "7S 8S 9S 9S 2H 2H 4H 4H 2D 2D 4D 4D 6D",
    "7S 3H 3H 5D 5D 3C 3C 5C 5C 7C 7C 9C 9C",
    "JS JS QS QS JH JH QH QH QD QD JC JC KC",
]


def marriage():
    table = Table()
    rules = rules_with(
        rm.Points(point_value=2), wild_cards="rank_and_neighbours", value_cards=rm.ValueCards()
    )
    table.game = rm.new_game(rules, players=4, seed=1, stacked=" ".join([*HANDS, "8S QC 10C"]))
    return table


@pytest.mark.parametrize(
    ("cards", "cut", "value"),
    [
        ("8H 8D JK 7H", "8S", 0),
        ("9S 9S 7S", "8S", 40),
        ("9S 9S 9S 8S 8S", "8S", 80),
        ("7S 8S 9S 9S", "8S", 110),
        ("7S 7S 8S 8S 9S 9S 9S", "8S", 310),
        ("QH KH AH", "KH", 100),
        ("KS AS 2S " * 3, "JK", 500),
        ("7S 8S 9S", None, 0),
    ],
)
def test_a_hand_is_worth_its_marriages_and_the_copies_left_over(cards, cut, value):
    assert rm.value_of(cards, wild=cut, rules=RULES) == value
    assert rm.value_of(cards, wild=cut, rules=RULES.replace(scoring=rm.ScoringRules())) == 0


@pytest.mark.parametrize(
    ("moves", "side"),
    [
        (["0 draw open", "0 declare QC"], (-120, 320, -80, -120)),
        (
            ["0 timeout", "1 drop", "2 timeout", "3 forfeit", "0 draw open", "0 declare QC"],
            (-10, 0, 10, 0),
        ),
        (
            [
                "0 timeout",
                "1 draw closed",
                "1 declare 10C",
                "2 timeout",
                "3 drop",
                "0 draw open",
                "0 declare 10C",
            ],
            (-10, -10, 20, 0),
        ),
        (["0 drop", "1 timeout", "2 drop", "3 drop"], (0, 0, 0, 0)),
    ],
)
def test_each_hand_shown_collects_from_those_who_did_not_drop_or_forfeit(moves, side):
    table = marriage()
    before = table.game.scoreboard
    table.play(*moves)
    result, board = table.game.last_result, table.game.scoreboard
    assert tuple(seat.side for seat in result.seats) == board.history[0].side == side
    won = [sum(result.points) * (n == result.winner) for n in range(4)]
    assert board.chips == tuple(2 * (won[n] - result.points[n] + side[n]) for n in range(4))
    assert (board.totals, rm.settle(before, result)) == (result.points, board)
    assert ("side" in str(board)) == any(side)


def test_the_finish_card_does_not_count_and_a_bot_keeps_the_one_that_does():
    table = marriage()
    table.game = rm.new_game(
        table.game.rules, players=2, seed=1, stacked=f"{READY[:-2]} 8H {HANDS[3]} 8S 7S"
    )
    table.play("0 draw open")
    assert rm.apply(table.game, 0, rm.Declare("7S")).game.last_result.seats[0].side == 0
    for bot in (bots.PointsBot(), bots.DistanceBot()):
        assert rm.apply(table.game, 0, bot(table.view(0))).game.last_result.seats[0].side == 10


@pytest.mark.parametrize("bot", [bots.PointsBot(), bots.DistanceBot()])
def test_a_bot_takes_a_value_card_that_it_has_no_use_for_and_keeps_it(bot):
    table = marriage()
    table.game = rm.new_game(
        table.game.rules, players=2, seed=1, stacked=f"{HANDS[3]} {READY} 8S 9S"
    )
    assert bot(table.view(0)) == rm.DrawOpen()
    table.play("0 draw open")
    assert bot(table.view(0)).card != rm.Card.parse("9S")


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(2, 6), st.sampled_from(["play_on", "ends_deal"]))
def test_side_payments_sum_to_zero_and_follow_the_rule_pair_by_pair(seed, players, wrong_show):
    rules = RULES.replace(play=rm.PlayRules(turn_limit=6, wrong_show=wrong_show))
    game, rng = rm.new_game(rules, players=players, seed=seed), random.Random(seed)
    while not game.is_over:
        move = some_move(game, rng.randrange, mishaps=30)
        game = rm.apply(game, move.seat, move.action).game
    seats, expected = game.last_result.seats, [0] * players
    for n, collector in enumerate(seats):
        value = rm.value_of(collector.hand or "", wild=rm.view(game, None).cut_card, rules=rules)
        for m, payer in enumerate(seats):
            if payer.outcome not in ("first_drop", "middle_drop", "forfeit"):
                expected[n] += value
                expected[m] -= value
    assert [seat.side for seat in seats] == expected
    assert sum(game.scoreboard.history[0].side) == 0
    check_round_trip(game)


def test_a_scorekeeper_enters_net_side_payments():
    board = rm.settle(
        rm.new_scoreboard(RULES, players=3), ["won", 20, 120], side=["-30", 160.0, -130]
    )
    blank = rm.settle(rm.new_scoreboard(RULES, players=3), ["won", 0, 0], side=["", "+3", "-3"])
    assert blank.chips == (0, 3, -3)
    assert (board.chips, board.totals) == ((110, 140, -250), (0, 20, 120))
    check_round_trip(board)


@pytest.mark.parametrize(
    ("rules", "side", "message"),
    [
        (RULES, [60, 0, 0], "sum to zero, not 60"),
        (RULES, [5, -5], "for each seat"),
        (RULES, [0.5, -0.5, 0], "whole numbers"),
        (rm.presets.POOL_101, [5, -5, 0], "keeps none"),
    ],
)
def test_impossible_side_payments_are_refused(rules, side, message):
    with pytest.raises(rm.IllegalActionError, match=message):
        rm.settle(rm.new_scoreboard(rules, players=3), ["won", 20, 30], side=side)


def test_value_cards_need_a_format_that_hands_out_chips():
    with pytest.raises(rm.RulesError, match=r"FirstTo\.start must set them"):
        rm.new_game(RULES.replace(format=FirstTo()), players=2, seed=1)


@pytest.mark.once
def test_bots_finish_21_card_deals_and_rewards_include_side_payments():
    pair = [bots.DistanceBot(), bots.PointsBot()]
    assert simulation.run(RULES, pair, matches=4, seed=1).cut_short == 0
    table = env(marriage().game.rules, players=4)
    table.reset(seed=1, options={"stacked": " ".join([*HANDS, "8S QC"])})
    table.step(1)
    table.step(56 + rm.Card.parse("QC").code)
    assert [2 * reward for reward in table.rewards.values()] == list(table.game.scoreboard.chips)
    assert table.rewards["player_1"] > 0
