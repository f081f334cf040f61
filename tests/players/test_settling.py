"""The expert states payment and knock-outs a second time. This holds it to ``settle``."""

import random

import pytest
from hypothesis import given, settings, strategies as st

import rummy13 as rm
from rummy13._players import Expert
from rummy13._players.adviser import model


def some_format(rng):
    value = rng.choice([1, 3, 10])
    if (kind := rng.randrange(3)) == 0:
        all_in = rng.random() < 0.7
        return rm.Points(
            point_value=value,
            rake=rng.choice([0, 10, 25]),
            all_in=all_in,
            table_stakes=all_in and rng.random() < 0.5,
        )
    if kind == 1:
        return rm.Deals(deals=rng.randint(1, 4), point_value=value, all_in=rng.random() < 0.5)
    reentry = rm.Reentry(
        times=rng.randint(1, 2),
        offset=rng.choice([0, 1, 20]),
        min_players=rng.choice([2, 3]),
        max_total=rng.choice([None, 60, 79]),
    )
    return rm.Pool(limit=101, reentry=rng.choice([None, reentry, reentry]))


@settings(max_examples=300)
@given(st.integers(0, 10**9))
def test_what_the_expert_imagines_of_a_deal_is_what_the_scoreboard_does(seed):
    rng = random.Random(seed)
    rules, players = rm.Rules(format=some_format(rng)), rng.randint(2, 6)
    is_pool = isinstance(rules.format, rm.Pool)
    chips = {} if is_pool else {"chips": [rng.choice([30, 90, 400]) for _ in range(players)]}
    board = rm.new_scoreboard(rules, players=players, **chips)
    while not board.is_over and len(board.history) < 8:
        winner, seat = rng.choice(board.active), rng.randrange(players)
        points = [rng.randint(2, 80) * (n != winner and n in board.active) for n in range(players)]
        expert = Expert(rules, players, model())
        expert.read_score(board.standings, seat, board.active, [0] * players)
        found = expert.match.after(points[seat:] + points[:seat], (winner - seat) % players)
        gains, scores, are_in, lives = zip(*found[-seat:], *found[:-seat], strict=True)

        entries = [points[n] if n in board.active else None for n in range(players)]
        before, board = board, rm.settle(board, [*entries[:winner], "won", *entries[winner + 1 :]])
        while board.standings.offers:
            board = rm.reenter(board, board.standings.offers[0].seat)
        if is_pool:
            times = rules.format.reentry.times if rules.format.reentry else 0
            left = [n for n in range(players) if are_in[n]]
            assert left == list(board.winners or board.active)
            assert [scores[n] for n in left] == [101 - board.totals[n] for n in left]
            assert [lives[n] for n in left] == [times - board.standings.reentries[n] for n in left]
        else:  # a rake is rounded to a whole chip
            moved = [after - then for after, then in zip(board.chips, before.chips, strict=True)]
            assert gains == pytest.approx(moved, abs=0.999)
            if isinstance(rules.format, rm.Deals) and not board.is_over:
                assert [n for n in range(players) if are_in[n]] == list(board.active)
