"""Vector tables, the expert, and play-outs."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

import rummy13 as rm
from benchmarks import peers
from benchmarks.play import random_play
from benchmarks.timing import ROUNDS, duration, report, side_by_side
from rummy13 import batch, bots, simulation, vector

EXPERT, DISTANCE = bots.ExpertBot(), bots.DistanceBot()


def run(rng):
    _vector(rng)
    _moves(rng)
    _play_outs(rng)
    _strength()


def _vector(rng, count=4_096, steps=120):
    """Random play with no drops, in deals of 60 turns. The actions are chosen beforehand."""
    rules, seed = rm.Rules(play=rm.PlayRules(turn_limit=60)), rng.getrandbits(64)
    chooser, tables = (vector.Tables(rules, count=count, seed=seed) for _ in range(2))
    choices, actions = np.random.default_rng(seed), []
    for _ in range(ROUNDS * steps):
        weights = chooser.masks * (choices.random(chooser.masks.shape, np.float32) + 1)
        weights[:, 2] = 0
        actions.append(weights.argmax(1))
        chooser.step(actions[-1])

    def step(some):
        for each in some:
            tables.step(each)

    peer = partial(peers.open_spiel_play, rng, observe=True)
    ours, other = side_by_side(step, actions, peer, range(ROUNDS * 6_000))
    ratio = other * count / ours
    figure = f"{ratio:.0f}x OpenSpiel's rate: {duration(ours / count)} to {duration(other)}"
    report("vector.Tables.step, one thread", figure, "at least 50x", ratio >= 50)


def _moves(rng):
    views = []
    while len(views) < ROUNDS * 2_000:
        game = rm.new_game(players=rng.choice([2, 6]), seed=rng.getrandbits(64))
        while game.to_act:
            views.append(seen := rm.view(game, game.to_act[0]))
            game = rm.apply(game, seen.seat, bots.ExpertBot(drops=False)(seen)).game
    steps = partial(random_play, rng, False), range(ROUNDS * 3_000)
    for bot in (EXPERT, DISTANCE):
        ours, a_step = side_by_side(lambda some, bot=bot: list(map(bot, some)), views, *steps)
        figure = f"{ours / a_step:.1f} steps of play: {duration(ours)}"
        report(f"a move of {type(bot).__name__}", figure, "at most 100", ours <= 100 * a_step)


def _play_outs(rng, deals=40):
    codes, wilds = batch.deal(ROUNDS * 20, seed=rng.getrandbits(64))

    def play_out(hands):
        for hand, wild in hands:
            simulation.play_out(hand, wild=wild, players=6, deals=deals, seed=rng.getrandbits(64))

    def simulate(matches):
        simulation.run(rm.Rules(), [EXPERT] * 6, matches=len(matches), seed=rng.getrandbits(64))

    hands = list(zip(batch.to_hands(codes), wilds, strict=True))
    ours, other = side_by_side(play_out, hands, simulate, range(ROUNDS * 200))
    figure = f"{other * deals / ours:.1f}x simulation.run's rate: {duration(ours / deals)} a deal"
    report("play_out, six seats", figure)


def _strength():
    """Duplicate matches, on a seed that fitting did not use."""
    steady = bots.DistanceBot(drop_distance=None)
    with ProcessPoolExecutor(2) as pool:

        def play(rules, table, matches):
            options = {"seed": "benchmarks", "duplicate": True, "executor": pool}
            return simulation.run(rules, table, matches=matches, **options).bots

        def chips(what, rules, table, matches, least=None):
            gain = play(rules, table, matches)[0].mean_chips
            figure = f"{gain.value:+.1f} chips a deal ({gain.low:+.1f} to {gain.high:+.1f})"
            report(what, figure, *(() if least is None else (f"above {least:+}", gain.low > least)))

        playing_on = bots.ExpertBot(drops=False)
        chips(
            "ExpertBot against DistanceBot, no drops", rm.Rules(), [playing_on, steady], 20_000, 3
        )
        chips("  at ten cards", rm.presets.TEN_CARD, [playing_on, steady], 4_000)
        chips("  at 21 cards", rm.presets.TWENTY_ONE_CARD, [playing_on, steady], 2_000)
        chips("ExpertBot against five, at Points", rm.Rules(), [EXPERT, *[DISTANCE] * 5], 7_200, 0)
        rate = play(rm.presets.POOL_101, [EXPERT, *[DISTANCE] * 5], 1_440)[0].win_rate
        figure = f"wins {rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%})"
        report("ExpertBot against five, at Pool 101", figure, "above 1 in 6", rate.low > 1 / 6)
        chips("DistanceBot against PointsBot", rm.Rules(), [steady, bots.PointsBot()], 4_000, 0)
        chips("DistanceBot against CasualBot", rm.Rules(), [steady, bots.CasualBot()], 4_000, 0)
