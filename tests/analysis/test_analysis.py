import random
import re
from itertools import pairwise, permutations
from statistics import fmean

import polars as pl
import pytest
from hypothesis import given, settings, strategies as st

import rummy13 as rm
from rummy13 import analysis, bots, simulation, testing
from rummy13._players.sampling import possible_game
from rummy13.testing._moves import some_move
from tests.game.tables import COSTS_25, COSTS_80, GROUPS, READY, Table
from tests.processes import output
from tests.values import check_round_trip

pytestmark = pytest.mark.once


def moments(rules, seed, count=40):
    """The steps of some rough play."""
    rng, game = random.Random(seed), rm.new_game(rules, players=2 + seed % 2, seed=seed)
    for _ in range(count):
        if not game.is_over:
            move = some_move(game, rng.randrange, mishaps=6)
            game = (step := rm.apply(game, move.seat, move.action)).game
            yield step


def any_rules():
    def seats_three(rules):
        return rules.play.max_players > 2 and len(rules.pack.cards) > 3 * rules.melds.hand_size + 12

    return testing.rules().filter(seats_three)


@settings(max_examples=20)
@given(any_rules(), st.integers(0, 99))
def test_at_any_table_every_action_has_a_value_and_a_sampled_world_fits(rules, seed):
    steps = list(moments(rules, seed))
    for step in steps:
        for seat in step.game.to_act:
            seen = rm.view(step.game, seat)
            choices = analysis.evaluate(seen)
            assert choices[0].action == bots.ExpertBot()(seen)
            aims = [c.value if c.match_chance is None else c.match_chance for c in choices]
            for (first, second), (aim, next_aim) in zip(
                pairwise(choices), pairwise(aims), strict=True
            ):  # between close chances, points decide
                is_richer = first.match_chance is not None and first.value >= second.value
                assert aim >= next_aim - 1e-8 or is_richer
            assert all(0 <= choice.win_chance <= 1 for choice in choices)
            if seen.phase != "submit":
                assert {choice.action for choice in choices} == set(rm.legal_actions(seen))
        seen = rm.view(step.game, [None, 0, 1][step.game.seq % 3])
        world = analysis.sample_game(seen, seed=seed)
        assert rm.view(world, seen.seat) == seen
        assert rm.from_dict(rm.Game, rm.to_dict(world)) == world
        assert all(0 <= chance <= 1 for chance in analysis.holdings(seen, 1).values())
    found = analysis.review(rm.Record(setup=step.game.setup, moves=[s.move for s in steps]))
    assert sum(seat.luck for seat in found.players) == pytest.approx(0, abs=1e-6)
    assert all(row["loss"] >= 0 for row in found.rows)
    assert "</html>" in found.to_html()


def test_a_discard_tells_of_the_hand_that_it_leaves():
    table = Table(players=2)
    table.play("0 draw_closed", "0 discard QS", "1 draw_closed")
    seen = table.view(1)
    for choice in analysis.evaluate(seen):
        left = seen.hand - choice.action.card
        outs = rm.outs(left, wild="8")
        assert choice.distance == rm.distance(left, wild="8")
        assert choice.points == rm.score(left, wild="8")
        assert choice.outs == rm.Hand(card for card in seen.unseen if card in outs)


def test_a_drop_costs_its_price_and_a_show_beats_waiting():
    table = Table(players=2)
    values = {str(choice.action): choice.value for choice in analysis.evaluate(table.view(0))}
    assert values["drop"] == -20
    assert analysis.evaluate(table.view(1)) == ()
    table.play("0 draw_closed")
    chances = {str(choice.action): choice.win_chance for choice in analysis.evaluate(table.view(0))}
    assert chances["declare QS"] == 1 > chances["discard QS"] > 0.9


def review_of(stacked, *moves, rules=rm.Rules(), **keywords):  # noqa: B008
    game = rm.new_game(rules, players=2, seed=1, stacked=stacked)
    moves = [rm.Move(*Table.read(move), **keywords) for move in moves]
    return analysis.review(rm.Record(setup=game.setup, moves=moves, **keywords))


def test_the_luck_of_a_draw_averages_0_over_the_closed_deck():
    start = f"{COSTS_25} {COSTS_80} 8S QC"
    deck = rm.Hand(rm.Pack().cards) - start
    lucks = {card: review_of(f"{start} {card}", "0 draw_closed").rows[0]["luck"] for card in deck}
    assert fmean(lucks[card] for card in deck) == pytest.approx(0, abs=1e-9)
    assert lucks[rm.JOKER] > 1


def test_the_luck_of_a_deal_averages_0_over_the_hands_and_the_open_card():
    deck = rm.Hand(rm.Pack().cards) - f"{COSTS_25} {COSTS_80} 8S"
    lucks = [
        fmean(review_of(f"{own} {other} 8S {card}", "0 drop").seats[0].luck for card in deck)
        for own, other in permutations([COSTS_25, COSTS_80])
    ]
    assert lucks[0] == pytest.approx(-lucks[1])
    assert lucks[0] > 5


def test_a_move_is_judged_only_on_what_its_seat_could_see():
    losses = {
        review_of(f"{COSTS_25} {rival} 8S QC {top}", "0 draw_open").rows[0]["loss"]
        for rival, top in [(READY, "JK"), (COSTS_80, "9C")]
    }
    assert len(losses) == 1


def test_a_wrong_show_and_careless_groups_lose_what_they_cost():
    cards, rules = (
        f"{READY} {COSTS_25} 8S QC QS",
        rm.Rules().replace(scoring={"grouping": "submitted"}),
    )
    assert (
        review_of(cards, "0 draw_closed", "0 declare AS: " + GROUPS.replace("AS", "QS"))
        .seats[0]
        .loss
        > 80
    )
    found = review_of(
        cards, "0 draw_closed", "0 declare QS", f"1 submit_groups: {COSTS_25}", rules=rules
    )
    assert (found.seats[1].loss, found.seats[1].result) == (80 - 25, -80)


def test_a_voided_deal_and_a_timeout_are_not_graded():
    found = review_of(READY, "0 draw_closed", (None, rm.VoidDeal()), "next", "0 timeout", "1 drop")
    assert [(row["move"], row["action"]) for row in found.rows] == [(5, "drop")]


def test_tags_stay_text():
    tags = {"<b>": "<script>x</script>\x1b[2J"}
    found = review_of(f"{READY} {COSTS_25}", "0 drop", tags=tags)
    assert found.to_html().count("&lt;script&gt;") == 2
    assert not re.search("<script|<b>|\x1b", found.to_html())
    assert "\x1b" not in str(found)


def test_a_sampled_rival_has_improved_its_hand():
    game, bot, gains = rm.new_game(players=2, seed=3), bots.RandomBot(), []
    for _ in range(10):
        game = rm.apply(game, seat := game.to_act[0], rm.DrawClosed()).game
        game = rm.apply(game, seat, bot(rm.view(game, seat))).game
    seen = rm.view(game, 0)
    for seed in range(40):
        plain, likely = (
            sample(seen, seed=seed) for sample in (possible_game, analysis.sample_game)
        )
        before, after = (
            rm.distance(rm.view(w, 1).hand, wild=seen.cut_card) for w in (plain, likely)
        )
        gains.append(before - after)
        assert after > 0 or before == 0
    assert fmean(gains) > 0.7
    check_round_trip(likely)


def test_holdings_follow_what_a_rival_took_and_threw():
    table = Table(players=2, rest="8S 6D QS")
    table.play("0 draw_open", "0 discard KH")
    chances = {str(card): chance for card, chance in analysis.holdings(table.view(1), 0).items()}
    assert (chances["6D"], len(chances)) == (1, 53)
    assert chances["5D"] > 2 * chances["KH"] > 0
    own = analysis.holdings(table.view(1), 1)
    assert {card for card, chance in own.items() if chance} == set(rm.Hand(COSTS_25))


def test_the_moves_of_a_simulation_reach_parquet(tmp_path):
    pair = [bots.ExpertBot(), bots.CasualBot()]
    records = simulation.run(rm.Rules(), pair, matches=3, seed=1, keep_records=True).records
    rows = [{**record.tags, **row} for record in records for row in analysis.review(record).rows]
    pl.DataFrame(rows).write_parquet(tmp_path / "moves.parquet")
    frame = pl.read_parquet(tmp_path / "moves.parquet")
    assert len(frame) == sum(len(record.moves) for record in records)
    by_expert = [row["loss"] for row in rows if row[f"seat_{row['seat']}"] == "ExpertBot"]
    assert set(by_expert) == {0}


def test_analysis_needs_no_numpy():
    code = """
import sys; sys.modules["numpy"] = None
import rummy13 as rm; from rummy13 import analysis
print(len(analysis.evaluate(rm.view(rm.new_game(players=2, seed=1), 0))))"""
    assert output(code) == "3"


def test_a_deal_that_has_no_result_yet_adds_no_luck_to_the_totals():
    found = review_of(f"{COSTS_25} {COSTS_80} 8S QC JK", "0 draw_closed")
    assert found.rows[0]["luck"] > 0
    assert [(seat.result, seat.luck) for seat in found.seats] == [(0, 0), (0, 0)]
