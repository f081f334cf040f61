"""What a server pays for a move: saving and loading the game, and telling every seat."""

import json
import pickle
from functools import partial

import rummy13 as rm
from benchmarks.timing import ROUNDS, duration, report, side_by_side
from rummy13 import bots, wire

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
    report("saving and loading, deal 5", figure, "at most 2x", ours <= 2 * other)
    after, before = side_by_side(partial(through_json, late), REPEATS, saving, REPEATS)
    report(
        "deal 1,000, trimmed",
        f"{after / before:.2f}x deal 5",
        "at most 1.3x",
        after <= 1.3 * before,
    )
    figure = f"{size(late) / size(early):.2f}x deal 5: {size(late) / 1000:.1f} KB"
    report("its size", figure, "at most 1.3x", size(late) <= 1.3 * size(early))
    servers_move(rng)


def servers_move(rng):
    """The moves of six-seat pools, each with all that a server does for it."""
    moves, bot = [], bots.DistanceBot()
    while len(moves) < 2 * ROUNDS * 150:
        game = rm.new_game(rm.presets.POOL_101, players=6, seed=rng.getrandbits(64))
        while not game.is_over:
            seat = game.to_act[0] if game.to_act else None
            action = rm.NextDeal() if seat is None else bot(rm.view(game, seat))
            moves.append(
                (game := rm.trim_history(game), seat, action, json.dumps(rm.to_dict(game)))
            )
            game = rm.apply(game, seat, action).game
    rng.shuffle(moves)
    steps = [rm.apply(game, seat, action) for game, seat, action, _ in moves]

    def sent(build, some):
        return sum(len(json.dumps(each)) for step in some for each in build(step, range(6)))

    def messages(step, seats):
        return [wire.message(step, seat) for seat in seats]

    def in_memory(some):
        for game, seat, action, _ in some:
            step = rm.apply(game, seat, action if seat is None else rm.parse_action(str(action)))
            json.dumps(rm.to_dict(step.move if step.game.to_act else rm.trim_history(step.game)))
            sent(wire.updates, [step])

    def stateless(some):
        for _, seat, action, stored in some:
            game = rm.from_dict(rm.Game, json.loads(stored))
            step = rm.apply(game, seat, action if seat is None else rm.parse_action(str(action)))
            json.dumps(rm.to_dict(rm.trim_history(step.game)))
            sent(wire.updates, [step])

    small, whole = (sent(build, steps) / len(steps) / 6 for build in (wire.updates, messages))
    figure = f"{small / whole:.2f}x a message: {small:.0f} bytes to {whole:.0f}"
    report("an update's size", figure, "at most 0.2x", small <= whole / 5)
    ours, other = side_by_side(partial(sent, wire.updates), steps, partial(sent, messages), steps)
    figure = f"{ours / other:.2f}x six messages: {duration(ours)} to {duration(other)}"
    report("six updates, built and encoded", figure, "at most 0.2x", ours <= other / 5)
    ours, other = side_by_side(in_memory, moves, stateless, moves)
    report(
        "a whole move, in memory",
        f"{ours / other:.2f}x stateless: {duration(ours)} to {duration(other)}",
    )
