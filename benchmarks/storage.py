"""Saving and loading a game, as a stateless worker does for every move."""

import json
import pickle
from functools import partial

import rummy13 as rm
from benchmarks.timing import ROUNDS, duration, report, side_by_side
from rummy13 import bots

REPEATS = range(ROUNDS * 300)
EARLY, LATE = 5, 1_000


def through_json(games, repeats):
    for number in repeats:
        rm.from_dict(rm.Game, json.loads(json.dumps(rm.to_dict(games[number % len(games)]))))


def through_pickle(games, repeats):
    for number in repeats:
        pickle.loads(pickle.dumps(games[number % len(games)]))


def moments(seed):
    """The game after each move of an early deal and of a late one, at six seats."""
    game = rm.new_game(rm.presets.POINTS_TABLE, players=6, seed=seed, chips=[10**6] * 6)
    bot, found = bots.DistanceBot(), {EARLY: [], LATE: []}
    for deal in range(1, LATE + 1):
        is_played = deal in found or deal + 1 in found  # so that each has a real last result
        while game.to_act:
            seen = rm.view(game, game.to_act[0])
            game = rm.apply(game, seen.seat, bot(seen) if is_played else rm.Drop()).game
            found.get(deal, []).append(game)
        game = rm.apply(game, None, rm.NextDeal()).game
    return found[EARLY], found[LATE]


def size(games):
    return sum(len(json.dumps(rm.to_dict(game))) for game in games) / len(games)


def run(rng):
    sessions = [moments(rng.getrandbits(64)) for _ in range(6)]
    early = [game for games, _ in sessions for game in games]
    late = [rm.trim_history(game) for _, games in sessions for game in games]
    rng.shuffle(early)
    rng.shuffle(late)
    saving = partial(through_json, early)
    ours, other = side_by_side(saving, REPEATS, partial(through_pickle, early), REPEATS)
    figure = f"{ours / other:.2f}x pickle: {duration(ours)} to {duration(other)}"
    report("saving and loading, deal 5", figure, "at most 2.5x", ours <= 2.5 * other)
    after, before = side_by_side(partial(through_json, late), REPEATS, saving, REPEATS)
    report(
        "deal 1,000, trimmed",
        f"{after / before:.2f}x deal 5",
        "at most 1.3x",
        after <= 1.3 * before,
    )
    figure = f"{size(late) / size(early):.2f}x deal 5: {size(late) / 1000:.1f} KB"
    report("its size", figure, "at most 1.3x", size(late) <= 1.3 * size(early))
