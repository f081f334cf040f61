"""Options of play beyond the standard table's, and a format that prices its deals."""

import json

import attrs
import pytest

import rummy13 as rm
from rummy13 import batch, bots, simulation, testing, wire
from rummy13.pettingzoo import env
from tests.formats import FirstTo
from tests.game.tables import COSTS_25, COSTS_80, GROUPS, Table, rules_with

SHOW = ("0 draw closed", f"0 declare QS: {GROUPS}")


def test_a_discarded_wild_card_is_barred_and_another_of_its_rank_is_not():
    for card, legal in [("8H", False), ("8C", True)]:
        table = Table(
            rest=f"8S QC {card}", wild_cards="opposite_colour", open_joker="first_card_only"
        )
        table.pass_turns(1)
        assert table.view().wild_cards == tuple(rm.Hand("8H 8D"))
        assert ("draw_open" in table.legal(1)) == legal


def test_the_card_just_taken_cannot_be_thrown_back_but_may_finish():
    table = Table(2, rest="8S KS", throw_back=False)  # the seat holds its twin
    table.play("0 draw open")
    assert ("discard KS" in table.legal(0), "declare KS" in table.legal(0)) == (False, True)
    table.refuses("0 discard KS", "throw_back_forbidden")
    taken = table.game
    assert "seat 0 discards KS" in table.play("0 timeout")
    assert rm.apply(taken, 0, rm.Declare("KS")).game.last_result.winner == 0


def test_a_card_from_the_closed_deck_or_from_an_earlier_turn_may_be_thrown():
    table = Table(2, throw_back=False)
    table.play("0 draw open", "0 discard KS", "1 draw closed", "1 discard QS", "0 draw closed")
    assert "seat 0 discards QC" in table.play("0 discard QC")


@pytest.mark.parametrize("bot", [bots.PointsBot(), bots.DistanceBot()])
def test_a_bot_does_not_throw_back_a_useless_card_that_it_was_made_to_take(bot):
    table = Table(2, rest="8S QC 10C", throw_back=False)
    table.play("0 draw closed", "0 discard KS", "1 draw open")
    assert str(bot(table.view(1))) in set(table.legal(1)) - {"discard KS"}


@pytest.mark.parametrize(
    ("moves", "points"),
    [
        (["0 forfeit"], 15),
        (["0 leave"], 15),
        (["0 timeout", "1 timeout", "0 timeout"], 15),
        (["0 draw closed", "0 forfeit"], 40),
        (["0 draw closed", "0 discard QS", "0 leave"], 40),
    ],
)
def test_a_forfeit_before_drawing_has_a_price_of_its_own(moves, points):
    table = Table(2, format=rm.Pool(drops=rm.DropTable(first_forfeit=15)), missed_turns=2)
    table.play(*moves)
    assert table.result[0] == ("forfeit", points)


def test_a_scorekeeper_can_enter_a_first_forfeit():
    for price, totals in [(0, (0, 0, 40)), (None, (0, 40, 40))]:
        rules = rules_with(rm.Pool(drops=rm.DropTable(first_forfeit=price)))
        board = rm.settle(rm.new_scoreboard(rules, players=3), ["won", "first_forfeit", "forfeit"])
        assert board.totals == totals


def counts(table):
    return [(seat.turns, seat.draws, seat.round) for seat in table.game.last_result.seats]


@pytest.mark.parametrize(
    ("moves", "options", "expected"),
    [
        (SHOW, {}, [(1, 1, 1), (0, 0, 1), (0, 0, 1)]),
        (["0 drop", "1 timeout", "2 drop"], {}, [(1, 0, 1), (1, 0, 1), (1, 0, 1)]),
        (["0 timeout", "1 drop", "2 timeout", *SHOW], {}, [(2, 1, 2), (1, 0, 1), (1, 0, 2)]),
        (["0 drop", "1 timeout", "2 timeout", "2 forfeit"], {}, [(1, 0, 1), (1, 0, 2), (1, 0, 2)]),
        (["0 timeout", "1 timeout", "2 timeout"], {"turn_limit": 3}, [(1, 0, 1)] * 3),
        (
            [*SHOW, "1 timeout", "2 leave"],
            {"grouping": "submitted"},
            [(1, 1, 1), (0, 0, 1), (0, 0, 1)],
        ),
        (
            ["0 drop", "1 drop", "next", "1 timeout", "2 drop", "0 timeout", "1 drop"],
            {},
            [(1, 0, 2), (2, 0, 2), (1, 0, 1)],
        ),
    ],
)
def test_a_result_counts_each_seats_turns_draws_and_round(moves, options, expected):
    table = Table(**options)
    table.play(*moves)
    assert counts(table) == expected


@attrs.frozen(kw_only=True)
class Triple(rm.Points):
    def price(self, deal):
        return [3 * points for points in deal.points]


def test_everything_reports_the_priced_points_even_beyond_the_cap():
    table = Table(format=Triple(point_value=2))
    before = table.game.scoreboard
    step = rm.apply(rm.apply(table.game, 0, rm.DrawClosed()).game, 0, rm.Declare("QS"))
    result, board = step.game.last_result, step.game.scoreboard
    assert result.points == board.history[0].points == board.totals == (0, 75, 240)
    assert (board.chips, result.seats[2].arrangement.points) == ((630, -150, -480), 80)
    assert "seat 2 pays 240 points" in str(step.events_for(1)[1])
    assert rm.settle(before, result) == board
    assert rm.settle(before, ["won", 25, 80]).totals == (0, 25, 80)
    assert rm.from_dict(rm.Game, rm.to_dict(step.game), formats=[Triple]) == step.game


def test_simulations_and_rewards_report_them_too():
    rules = rm.Rules(format=Triple())
    report = simulation.run(rules, [lambda seen, _: rm.Drop()] * 2, matches=4, seed=1)
    assert [bot.mean_points.value for bot in report.bots] == [30, 30]
    table = env(rules)
    table.reset(seed=1)
    table.step(2)
    assert table.rewards == {"player_0": -60, "player_1": 60}
    testing.check_rules(rules, matches=3)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (None, "points for each seat"),
        ({0: 5, 1: 0}, "points for each seat"),
        ([5], "points for each seat"),
        ([1.5, 0], "whole numbers"),
        ([-1, 0], "whole numbers"),
        ([5, 5], "0 for the winner"),
    ],
)
def test_a_slip_in_a_price_is_named(answer, message):
    @attrs.frozen
    class Slip(FirstTo):
        def price(self, deal):
            return answer

    with pytest.raises(rm.RulesError, match=f"Slip.price must .*{message}"):
        Table(2, format=Slip()).play("0 drop")


def test_a_field_or_a_helper_that_is_called_price_is_left_alone():
    @attrs.frozen
    class Field(FirstTo):
        price: int = 50

    @attrs.frozen
    class Helper(FirstTo):
        def price(self, standings, seat):
            return 50

        def start(self, standings):
            return standings.replace(state=(self.price(standings, 0),))

    for format in (Field(), Helper()):
        assert rm.apply(Table(2, format=format).game, 0, rm.Drop()).game.last_result.points == (
            20,
            0,
        )


def test_a_subclass_of_the_drop_table_still_sets_the_penalties():
    @attrs.frozen
    class NoFirstDrop(rm.DropTable):
        def penalty(self, outcome):
            return {"first_drop": None, "forfeit": 5}.get(outcome, super().penalty(outcome))

    game = rm.new_game(rm.Rules(format=rm.Points(drops=NoFirstDrop())), players=2, seed=1)
    assert rm.Drop() not in rm.legal_actions(rm.view(game, 0))
    assert rm.apply(game, 0, rm.Forfeit()).game.scoreboard.totals == (5, 0)


@pytest.mark.parametrize(("option", "price"), [("before_drawing", 20), ("first_turn", 40)])
def test_a_drop_after_a_missed_first_turn_costs_what_the_client_was_shown(option, price):
    table = Table(2, first_drop=option)
    table.play("0 timeout", "1 draw closed", "1 discard QS")
    assert wire.message(table.game, 1)["view"]["seats"][0]["drop_price"] == price
    table.play("0 drop")
    assert table.result[0] == ("first_drop" if price == 20 else "middle_drop", price)


def test_a_missed_first_turn_can_leave_a_seat_with_no_drop():
    table = Table(2, format=rm.Pool(drops=rm.DropTable(middle=None)), first_drop="first_turn")
    table.play("0 timeout", "1 timeout")
    assert wire.message(table.game, 0)["view"]["seats"][0]["drop_price"] is None
    table.refuses("0 drop", "drop_forbidden")


@pytest.mark.parametrize(
    ("moves", "points"),
    [
        (["0 leave"], 70),
        (["0 draw closed", "0 leave"], 70),
        (["0 forfeit", "0 leave"], 10),
        (["0 drop", "0 leave"], 20),
    ],
)
def test_leaving_has_its_own_price_only_for_a_seat_that_was_still_playing(moves, points):
    table = Table(format=rm.Pool(drops=rm.DropTable(leave=70, first_forfeit=10)))
    before = table.game.scoreboard
    table.play(*moves, "1 drop")
    assert table.game.scoreboard.totals == (points, 20, 0)
    assert rm.settle(before, table.game.last_result) == table.game.scoreboard


def test_a_scorekeeper_can_enter_a_departure_and_read_back_any_printed_forfeit():
    drops = rm.DropTable(leave=70, first_forfeit=10)
    board = rm.new_scoreboard(rm.Rules(format=rm.Pool(drops=drops)), players=3)
    left = rm.settle(board, ["Left", "won", 5])
    assert (left.totals, left.active) == ((70, 0, 5), (1, 2))
    assert rm.settle(board, ["70 forfeit", "won", "10 forfeit"]).totals == (70, 0, 10)


@attrs.frozen
class QueenFine(rm.Points):
    """Whoever finishes on a queen pays each loser 7."""

    def side(self, deal):
        fine = 7 * (deal.finish_card is not None and deal.finish_card.rank == rm.Rank.QUEEN)
        return [fine * (1 - len(deal.seats) * (n == deal.winner)) for n in range(len(deal.seats))]


def test_by_a_formats_side_even_the_winner_may_pay():
    table = Table(format=QueenFine(point_value=2))
    for action in (rm.DrawClosed(), rm.Declare("QS")):
        table.game = rm.apply(table.game, 0, action).game
    assert [seat.side for seat in table.game.last_result.seats] == [-14, 7, 7]
    assert (table.game.scoreboard.chips, table.game.scoreboard.totals) == (
        (182, -36, -146),
        (0, 25, 80),
    )


@pytest.mark.parametrize(
    ("base", "answer", "message"),
    [
        (rm.Points, [1, 0, 0], "sum to 0"),
        (rm.Points, [0.5, -0.5, 0], "whole numbers"),
        (rm.Points, [0, 0], "for each seat"),
        (rm.Pool, [1, -1, 0], "have chips"),
    ],
)
def test_a_slip_in_a_side_is_named(base, answer, message):
    class Slip(base):
        def side(self, deal):
            return answer

    with pytest.raises(rm.RulesError, match=f"Slip.side must .*{message}"):
        Table(format=Slip()).play("0 draw closed", "0 declare QS")


@pytest.mark.parametrize("cap", [10_000, 10_001, 32_767, 10**12 + 1])
def test_a_hand_with_no_pure_sequence_pays_the_cap_however_large(cap):
    table = Table(cap=cap, no_pure_sequence="cap", deal_show=True)
    how = {"wild": "8", "rules": table.game.rules}
    assert rm.score(COSTS_80, **how) == rm.arrange(COSTS_80, **how).points == cap
    table.play("0 draw_open", "0 declare QC")
    assert table.game.last_result.points == (0, 12, cap // 2)

    codes = batch.to_codes([COSTS_80, COSTS_25])
    if cap < 2**15:
        assert list(batch.score(codes, **how)) == [cap, 25]
        assert list(batch.arrange(codes, **how).points) == [cap, 25]
    else:
        with pytest.raises(rm.RulesError, match="up to 32,767"):
            batch.score(codes, **how)


def test_a_game_opens_in_which_an_earlier_release_charged_too_small_a_cap():
    table = Table(cap=10_000, no_pure_sequence="cap", format=rm.Points())
    table.play("0 draw_open", "0 declare QC")
    stored = json.dumps(rm.to_dict(table.game)).replace('"cap": 10000', '"cap": 10001')
    game = rm.from_dict(rm.Game, json.loads(stored))
    assert (game.rules.scoring.cap, game.scoreboard.totals) == (10_001, (0, 25, 10_000))


def test_a_client_is_told_no_price_for_a_drop_that_the_format_may_change():
    @attrs.frozen(kw_only=True)
    class Double(rm.Pool):
        def price(self, deal):
            return [2 * points for points in deal.points]

    for format, told in [(rm.Pool(), (20, 5)), (Double(), (None, None))]:
        seat = wire.message(Table(format=format).game, 0)["view"]["seats"][0]
        assert (seat["drop_price"], seat["drops_left"]) == told
