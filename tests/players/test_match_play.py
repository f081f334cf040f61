"""The expert's figures where the rules alone decide them, and the review that is built on them."""

import attrs
import pytest

import rummy13 as rm
from rummy13 import analysis, bots, simulation
from tests.formats import FirstTo
from tests.game.tables import COSTS_25, COSTS_80, LOW, READY, Table, rules_with
from tests.values import check_round_trip

pytestmark = pytest.mark.once
EXPERT = bots.ExpertBot()
HOPELESS = "AS AS 5S 9S 2H 2H 6H 10H 3D 7D JD 4C KC"


def choices(seen):
    return {str(choice.action): choice for choice in analysis.evaluate(seen)}


def last_deal(entries, hand, format=rm.Deals()):  # noqa: B008
    """Seat 0 starts the second of two deals, after a first with these entries."""
    game = rm.new_game(rm.Rules(format=format), players=2, seed=1, starter=1)
    game = rm.apply(rm.apply(game, 1, rm.Drop()).game, None, rm.Amend(0, entries)).game
    return rm.apply(game, None, rm.NextDeal([*hand.split(), *[None] * 13, "8C", "QS"])).game


def reviewed(start, *moves):
    return analysis.review(rm.Record(start=start, moves=[rm.Move(*Table.read(m)) for m in moves]))


def test_a_drop_that_wins_the_match_is_best_and_loses_nothing():
    game = last_deal(["won", 80], COSTS_25)
    best, *others = analysis.evaluate(rm.view(game, 0))
    assert (best.action, best.value, best.match_chance) == (rm.Drop(), -20, 1)
    assert all(other.match_chance < 1 for other in others)
    assert bots.hint(rm.view(game, 0)).action == rm.Drop()
    row = reviewed(game, "0 drop").rows[0]
    assert (row["loss"], row["match_loss"], row["value"], row["best_value"]) == (0, 0, -20, -20)


def test_a_drop_that_loses_the_match_is_a_mistake_even_with_a_hopeless_hand():
    game = last_deal([20, "won"], HOPELESS)
    assert choices(rm.view(game, 0))["drop"].match_chance == 0
    assert EXPERT(rm.view(game, 0)) != rm.Drop()
    row = reviewed(game, "0 drop").rows[0]
    assert row["match_loss"] > 0.02
    assert "winning the match" in row["advice"]


def test_a_drop_that_ties_the_match_is_half_a_win():
    assert choices(rm.view(last_deal(["won", 20], HOPELESS), 0))["drop"].match_chance == 0.5


def test_in_a_pool_no_value_is_overwritten_and_a_fatal_drop_has_no_chance():
    stacked = [*COSTS_25.split(), *[None] * 65, "8C", "QS"]
    game = rm.new_game(
        rm.presets.POOL_101, players=6, seed=1, stacked=stacked, totals=[81] + [0] * 5
    )
    found = choices(rm.view(game, 0))
    assert (found["drop"].value, found["drop"].match_chance) == (-20, 0)
    assert found["draw_closed"].value > 0


def test_a_re_entry_is_the_only_chance():
    table = Table(format=rm.Pool(limit=51, reentry=rm.Reentry()))
    table.play("0 draw_closed", "0 declare QS")
    accept, decline = analysis.evaluate(table.view(2))
    assert (accept.action.accept, decline.match_chance) == (True, 0)
    assert 0.1 < accept.match_chance < 1 / 3  # it returns level with the worse of two others


@attrs.frozen(kw_only=True)
class Pool240(rm.Pool):
    limit: int = 240


@attrs.frozen(kw_only=True)
class OwnPool(rm.Pool):
    def settle(self, standings, deal):
        return super().settle(standings, deal)


@pytest.mark.parametrize(
    ("format", "has_model"),
    [(Pool240(), True), (OwnPool(), False), (FirstTo(), False), (rm.Points(), False)],
)
def test_only_a_format_that_settles_as_pool_or_deals_does_has_a_model(format, has_model):
    game = rm.new_game(rm.Rules(format=format), players=2, seed=1)
    assert (analysis.evaluate(rm.view(game, 0))[0].match_chance is not None) == has_model
    assert ("single deals" not in str(reviewed(game, "0 drop"))) == has_model


def test_with_no_model_the_expert_still_takes_no_drop_that_puts_it_out():
    game = rm.new_game(rm.Rules(format=OwnPool(limit=20)), players=6, seed=1, stacked=HOPELESS)
    assert EXPERT(rm.view(game, 0)) != rm.Drop()


@pytest.mark.parametrize(
    ("options", "best", "ungrouped"),
    [({"loser_minimum": 80}, 80, 80), ({"deal_show": True}, 12, 40)],
)
def test_a_grouping_is_charged_what_it_really_costs(options, best, ungrouped):
    table = Table(players=2, format=rm.Points(), grouping="submitted", **options)
    table.play("0 draw_closed", "0 declare QS")
    row = reviewed(table.game, f"1 submit_groups: {COSTS_25}").rows[0]
    assert (row["best_value"], row["value"], row["loss"]) == (-best, -ungrouped, ungrouped - best)


@pytest.mark.parametrize(("players", "cost", "error"), [(2, 20, 10), (4, 94, 15)])
def test_a_show_that_is_thrown_away_lets_the_rivals_drop(players, cost, error):
    """The cost is the mean of 3,000 play-outs among experts, so a new fit moves it."""
    table = Table(players=players, format=rm.Points())
    table.play("0 draw_closed")
    assert abs(reviewed(table.game, "0 discard QS").rows[0]["loss"] - cost) < error


def test_on_the_last_turn_a_hand_that_cannot_win_pays_just_its_points():
    table = Table(players=2, format=rm.Points(), turn_limit=2)
    table.play("0 draw_closed", "0 discard QS")
    assert {choice.win_chance for choice in analysis.evaluate(table.view(1))} == {0}
    table.play("1 draw_closed")
    for choice in analysis.evaluate(table.view(1)):
        assert (choice.win_chance, choice.value) == (0, pytest.approx(-choice.points))


def test_nobody_is_promised_chips_that_all_in_will_not_pay():
    rules = rm.Rules(format=rm.Points(chips=7, point_value=2, all_in=True))
    game = rm.apply(rm.new_game(rules, players=2, seed=1, stacked=READY), 0, rm.DrawClosed()).game
    assert bots.hint(rm.view(game, 0)).estimated_win == 7
    found = simulation.play_out(READY, wild="8", rules=rules, deals=10, seed=1)
    assert found.mean_chips.value <= 7


def test_the_luck_of_a_hand_stops_near_the_price_of_dropping_it():
    game = rm.new_game(players=2, seed=1, stacked=f"{COSTS_80} {COSTS_25} 8S QC")
    assert reviewed(game, "0 drop").seats[0].luck == pytest.approx(-20, abs=3)


def test_what_an_absent_player_gave_up_is_a_figure_of_its_own():
    table = Table(players=2, format=rm.Points(), grouping="submitted")
    start = table.game
    assert reviewed(start, "0 draw_closed", "0 declare QS", "1 timeout").seats[1].absence == 80 - 25
    value = analysis.evaluate(table.view(0))[0].value
    for move in ("0 forfeit", "0 leave"):
        seat = reviewed(start, move).seats[0]
        assert (seat.loss, seat.absence) == (0, pytest.approx(value + 40))
    assert reviewed(start, (0, rm.AutoPlay(rm.Drop()))).seats[0].absence == pytest.approx(
        value + 20
    )
    assert "absence" in str(reviewed(start, "0 timeout"))


def test_two_people_who_sat_in_one_seat_are_kept_apart():
    game = rm.new_game(rm.presets.POINTS_TABLE, players=2, seed=1)
    found = reviewed(game, "0 drop", "0 leave", (0, rm.Join()), "next", "1 drop")
    players = [(each.seat, each.joined, each.result) for each in found.players]
    assert players == [(0, 0, -20), (1, 0, 0), (0, 3, 20)]
    assert found.seats == (found.players[2], found.players[1])


def test_in_a_pool_the_winner_of_a_deal_collects_nothing():
    found = reviewed(rm.new_game(rm.presets.POOL_101, players=2, seed=1), "0 drop")
    assert [seat.result for seat in found.seats] == [-20, 0]


def test_a_known_hand_with_one_card_face_down_has_each_card_but_one():
    rules = rules_with(rm.Points(), declare="two_steps", hand_size=7, sequences=0, pure_sequences=0)
    game = rm.new_game(rules, players=2, seed=1)
    while len(rm.view(game, 1).seats[0].known) < 7:
        game = rm.apply(game, 0, rm.DrawOpen()).game
        seen = rm.view(game, 0)
        game = rm.apply(game, 0, rm.Discard((seen.hand - seen.seats[0].known)[0])).game
        game = rm.apply(game, 1, rm.DrawClosed()).game
        game = rm.apply(game, 1, rm.Discard(rm.view(game, 1).drawn)).game
    game = rm.apply(game, 0, rm.DrawOpen()).game
    hand = rm.view(game, 0).hand
    seen = rm.view(rm.apply(game, 0, rm.Declare(hand[0])).game, 1)
    expected = {card: 1 if hand.count(card) > 1 else 7 / 8 for card in hand}
    assert {card: n for card, n in analysis.holdings(seen, 0).items() if n} == expected


def test_the_distance_bot_drops_a_far_hand_even_if_the_open_card_would_help():
    game = rm.new_game(
        players=2, seed=1, stacked=f"{HOPELESS} {LOW.replace('2H 2H', 'QH QH')} 8C JK"
    )
    assert rm.distance(HOPELESS, wild="8") >= 5
    assert bots.DistanceBot()(rm.view(game, 0)) == rm.Drop()


def test_after_a_reshuffle_a_sampled_rival_is_still_near_a_show():
    game = rm.new_game(players=6, seed=2)
    while not rm.view(game, 0).reshuffles:
        game = rm.apply(game, seat := game.to_act[0], rm.DrawClosed()).game
        game = rm.apply(game, seat, rm.Discard(rm.view(game, seat).drawn)).game
    seen = rm.view(game, 0)
    world = analysis.sample_game(seen, seed=1)
    far = [rm.distance(rm.view(world, seat).hand, wild=seen.cut_card) for seat in range(1, 6)]
    assert (rm.view(world, 0), min(far) > 0, sum(far) <= 10) == (seen, True, True)
    check_round_trip(world)


def test_a_stack_may_run_past_the_pack_and_must_fit_the_reshuffle():
    def played(stacked):
        game, drawn = rm.new_game(players=6, seed=1, stacked=stacked), []
        for _ in range(28):  # the closed deck has 26 cards
            game = rm.apply(game, seat := game.to_act[0], rm.DrawClosed()).game
            drawn.append(rm.view(game, seat).drawn)
            game = rm.apply(game, seat, rm.Discard(drawn[-1])).game
            game = rm.from_dict(rm.Game, rm.to_dict(game))
        return drawn

    pack = sorted(rm.Pack().cards)
    assert played([*pack, pack[85], pack[90]])[26:] == [pack[85], pack[90]]
    with pytest.raises(
        rm.IllegalActionError, match="number 2 is one more copy than reshuffle 1"
    ) as caught:
        played([*pack, None, pack[0]])
    assert str(pack[0]) not in str(caught.value)


def test_the_page_marks_the_cards_says_why_and_keeps_joiners():
    hand, name = "6H 7H 2S 3S 9D 10D JD KS KH 4C 4D 2C QC", "\u0915\u094d\u200d\u0937"
    game = rm.new_game(
        rm.presets.DEALS_2, players=2, seed=1, stacked=[*hand.split(), *[None] * 13, "5S", "8H"]
    )
    record = rm.Record(start=game, moves=[rm.Move(0, rm.Drop(), tags={"by": name})])
    page = analysis.review(record).to_html()
    for text in (
        name,
        ">better<",
        "Taking 8H makes a pure sequence",
        "5S was cut",
        "win the match",
    ):
        assert text in page
    assert "made a first drop, and paid 20 points" in page
    assert "draw_" not in page


def test_the_expert_and_evaluate_agree_on_a_wrong_show_that_a_table_makes_free():
    drops = rm.DropTable(first=None, middle=None, wrong_show=0)
    rules = rules_with(rm.Points(drops=drops), declare="two_steps")
    game = rm.new_game(rules, players=6, seed=1, stacked=HOPELESS)
    seen = rm.view(rm.apply(game, 0, rm.DrawClosed()).game, 0)
    best, hint = analysis.evaluate(seen)[0], bots.hint(seen)
    assert (best.action, best.value, "wrong show" in hint.reason) == (hint.action, 0, True)
