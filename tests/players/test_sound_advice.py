"""Advice is sound by construction, at random tables, seats and scores."""

import random

import attrs
import pytest
from hypothesis import given, settings, strategies as st

import rummy13 as rm
from rummy13 import analysis, bots, simulation
from rummy13._players.adviser import Adviser
from tests.samples import random_rules

pytestmark = pytest.mark.once
EXPERT, CLOSE = bots.ExpertBot(), 0.002
seeds = st.integers(0, 10**9)


def some_game(rng):
    """At a random table, from a random score."""
    rules = rng.choice([rm.Rules(), rm.Rules(), random_rules(rng, hand_sizes=(7, 9, 10))])
    rules = rules.replace(play={"turn_limit": rng.choice([None, None, None, 5, 12])})
    players = rng.randint(2, 4 if rules.pack.decks > 1 else 2)
    if (kind := rng.randrange(4)) == 0:
        format = rm.Deals(deals=rng.randint(1, 3), all_in=rng.random() < 0.3)
        score = {"chips": [rng.randint(1, 400) for _ in range(players)]}
    elif kind == 1:
        format, score = rm.Points(), {}
    else:
        reentry = rm.Reentry(times=rng.randint(1, 2), max_total=rng.choice([None, 174]))
        format = rm.Pool(limit=201, reentry=rng.choice([reentry, reentry, None]))
        score = {"totals": [rng.randrange(201) for _ in range(players)]}
    return rm.new_game(
        rules.replace(format=format), players=players, seed=rng.random().hex(), **score
    )


def positions(seed):
    """The games of a deal, and the move made in each. Most moves are the expert's."""
    game = some_game(rng := random.Random(seed))
    while game.phase in ("draw", "discard") and game.seq < 60:
        seen = rm.view(game, game.to_act[0])
        bot = bots.RandomBot() if rng.random() < 0.1 else bots.ExpertBot(drops=False)
        yield game, seen, (action := bot(seen, seed))
        game = rm.apply(game, seen.seat, action).game


def table_of(seen):
    return {"wild": seen.cut_card, "rules": seen.rules}


@settings(max_examples=60)
@given(seeds)
def test_paying_more_is_never_better_and_nor_is_losing(seed):
    for _, seen, _ in list(positions(seed))[::5]:
        adviser = Adviser(seen, rm.legal_actions(seen))
        for has_winner in (True, False):
            paying = [adviser.paying(points, has_winner) for points in range(0, 100, 3)]
            for figures in ([p.value for p in paying], [p.match_chance or 0 for p in paying]):
                assert figures == sorted(figures, reverse=True)


@settings(max_examples=120)
@given(seeds)
def test_a_show_or_a_draw_that_makes_one_comes_before_all_else(seed):
    for _, seen, _ in positions(seed):
        hand = seen.hand + seen.open_card if seen.phase == "draw" else seen.hand
        if rm.distance(hand, **table_of(seen)) == 0:
            best, *others = analysis.evaluate(seen)
            assert best.win_chance == 1
            assert best.action == EXPERT(seen) == bots.hint(seen).action
            if seen.phase == "discard":
                assert isinstance(best.action, rm.Declare)
            elif not rm.can_declare(seen.hand, **table_of(seen)):
                assert best.action == rm.DrawOpen()
            for other in others:
                assert other.value <= best.value + 1e-6
                assert (other.match_chance or 0) <= (best.match_chance or 0)


@settings(max_examples=80)
@given(seeds)
def test_no_discard_is_advised_that_another_beats(seed):
    for _, seen, _ in positions(seed):
        if isinstance(action := EXPERT(seen), rm.Discard):
            jokers, left = (rm.JOKER, *seen.wild_cards), {c: seen.hand - c for c in seen.hand}
            far = {card: rm.distance(hand, **table_of(seen)) for card, hand in left.items()}
            cost = {card: rm.score(hand, **table_of(seen)) for card, hand in left.items()}
            for card in (card for card in left if cost[card] <= cost[action.card]):
                assert far[card] >= far[action.card]
                keeps_joker = action.card in jokers and card not in jokers
                assert not (keeps_joker and far[card] == far[action.card])


@settings(max_examples=80)
@given(seeds)
def test_what_is_certain_comes_first_and_then_points_decide_between_close_chances(seed):
    for _, seen, _ in positions(seed):
        best, *others = analysis.evaluate(seen)
        if best.match_chance is None or seen.seats[seen.seat].turns >= 25:
            continue
        for other in others:
            assert best.match_chance == 1 or other.match_chance < 1
            assert best.match_chance > 0 or other.match_chance == 0
            both_unsure = 0 < other.match_chance < 1 and 0 < best.match_chance < 1
            if both_unsure and abs(other.match_chance - best.match_chance) < CLOSE - 1e-6:
                assert best.value >= other.value
            assert best.match_chance > other.match_chance - 10 * CLOSE


@settings(max_examples=40)
@given(seeds)
def test_a_loss_is_no_more_than_was_at_stake_and_its_words_lead_with_the_match(seed):
    games, _, actions = zip(*positions(seed), strict=True)
    moves = [rm.Move(game.to_act[0], a) for game, a in zip(games, actions, strict=True)]
    rules, board = games[0].rules, games[0].scoreboard
    dearest = rules.scoring.cap or rules.melds.hand_size * max(rules.scoring.values)
    most = dearest if board.chips is None else max(dearest, 40) * board.players
    for row in analysis.review(rm.Record(start=games[0], moves=moves)).rows:
        assert 0 <= row["loss"] <= most
        assert row["action"] != row["best"] or row["loss"] == 0
        if row["advice"] and row["match_chance"] is not None:
            assert row["advice"].index("winning the match") < row["advice"].index("cost about")


@settings(max_examples=15)
@given(seeds)
def test_should_drop_is_what_the_play_out_measured(seed):
    rng = random.Random(seed)
    drops = rm.DropTable(first=rng.choice([None, 5, 20, 30]))
    format = rng.choice([rm.Points(point_value=3, drops=drops), rm.Pool(drops=drops)])
    seen = rm.view(rm.new_game(rm.Rules(format=format), players=2, seed=seed), 0)
    found = simulation.play_out(
        seen.hand, players=rng.choice([2, 4]), deals=4, seed=seed, **table_of(seen)
    )
    price = drops.first and drops.first * getattr(format, "point_value", 1)
    assert found.should_drop == bool(price and found.mean_chips.value < -price)


def test_a_play_out_advises_no_drop_that_surely_loses_the_match():
    poor, rules = "AS AS 5S 9S 2H 2H 6H 10H 3D 7D JD 4C KC", rm.Rules(format=rm.Deals(deals=1))
    found = simulation.play_out(poor, wild="8S", players=6, deals=20, seed=1, rules=rules)
    assert (found.mean_chips.value < -20, found.should_drop) == (True, False)


def test_a_seat_that_could_re_enter_does_not_try_to_go_out():
    hand = rm.Hand("2S 7S 7H KH AD 2D 5D 9D 10D JD QD 4C 8C")
    stacked = [*hand, *[None] * 26, "3C", "QS", "JK"]
    game = rm.new_game(
        rm.presets.POOL_201, players=3, seed=1, totals=[156, 59, 53], stacked=stacked
    )
    moves = [rm.Move(0, rm.DrawClosed()), rm.Move(0, rm.Discard("KH"))]
    assert analysis.review(rm.Record(start=game, moves=moves)).rows[1]["loss"] < 5
    best = analysis.evaluate(rm.view(rm.apply(game, 0, rm.DrawClosed()).game, 0))[0]
    assert best.action != rm.Discard("JK")
    assert best.match_chance == pytest.approx(0.21, abs=0.04)  # as play among experts gave


def test_under_a_formats_own_price_the_points_at_risk_say_so():
    @attrs.frozen(kw_only=True)
    class Doubled(rm.Points):
        def price(self, deal):
            return [2 * points for points in deal.points]

    for format, says_so in [(Doubled(), True), (rm.Points(), False)]:
        game = rm.new_game(rm.Rules(format=format), players=2, seed=1)
        hint = bots.hint(rm.view(rm.apply(game, 0, rm.DrawClosed()).game, 0))
        assert ("at risk before the format's own price" in hint.reason) == says_so
