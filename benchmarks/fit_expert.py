"""Fit the network of ExpertBot, and write src/rummy13/bots/expert.json: `make fit`.

Each round plays seeded deals with the network so far, a little blurred, and then moves it toward
what followed each position that it chose. The targets are TD(lambda) returns of a win,
the points paid, and the points collected. The learner never drops, so they are those of playing on.
"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from sklearn.neural_network import MLPRegressor
from threadpoolctl import threadpool_limits

import rummy13 as rm
from rummy13 import bots, vector
from rummy13._core import Network, Policy, full_count, layouts
from rummy13._rules.rules import STANDARD
from rummy13._rules.wilds import wilds_by_cut

LAMBDA = 0.5
TABLES_AT_ONCE = 32
BATCH_SIZE = 1024
LARGE = rm.presets.TWENTY_ONE_CARD.replace(scoring=rm.ScoringRules(cap=120))  # no value cards
# The rules, the seats, the rivals' drop distance or None for other learners, and a share of deals.
TABLES = [
    (STANDARD, 2, 0, 12),
    (LARGE, 2, 0, 1),
    (rm.presets.TEN_CARD, 2, 0, 1),
    (STANDARD, 2, 5, 3),
    (STANDARD, 2, None, 3),
    (STANDARD, 3, 5, 3),
    (STANDARD, 4, 5, 2),
    (STANDARD, 4, None, 1),
    (STANDARD, 6, 5, 5),
    (STANDARD, 6, 0, 1),
]
# For each round: its size, the blur in points, and the learning rate.
ROUNDS = (
    [(150, 4, 3e-3)] * 3
    + [(500, 3, 2e-3)] * 4
    + [(1_500, 2, 1e-3)] * 4
    + [(3_000, 1.5, 3e-4)] * 2
    + [(3_000, 1.5, 1e-4)]
)


def play(weights, rules, players, drop_from, deals, noise, seed):
    """Each position that a learner chose, whether it was its last, and how that deal ended."""
    tables = vector.Tables(
        rules, count=TABLES_AT_ONCE, players=players, seed=f"fit/{seed}", max_turns=30 * players
    )
    learner = Policy(rules, players, network=Network(weights), noise=noise, seed=seed)
    rival = Policy(rules, players, drop_from=drop_from or 0)
    wild_of = np.array([wilds.code for wilds in wilds_by_cut(rules.pack)])
    paths = [[[] for _ in range(players)] for _ in range(TABLES_AT_ONCE)]
    positions, lasts, ends = [], [], []
    while deals > 0:
        cuts = tables.observations[:, layouts.CUT_CARD_AT : layouts.WILD_RANK_AT].argmax(1)
        actions, wilds = [], wild_of[cuts].tolist()
        for table, seat in enumerate(tables.seats.tolist()):
            player = learner if drop_from is None or seat == table % players else rival
            numbers = tables.observations[table].tobytes(), tables.masks[table].tobytes()
            actions.append(action := player.choose(*numbers, wilds[table]))
            is_discard = layouts.DISCARD <= action < layouts.DECLARE
            if player is learner and (is_discard or action == layouts.DRAW_CLOSED):
                paths[table][seat].append(learner.outlook()[1])
        done = tables.step(actions)
        for table in done.ended.nonzero()[0]:
            deals -= 1
            for path, gain in zip(
                paths[table], done.rewards[table] / full_count(rules), strict=True
            ):
                if path and not done.truncated[table]:
                    positions += path
                    lasts += [False] * (len(path) - 1) + [True]
                    ends += [(gain > 0, max(0, -gain), max(0, gain))] * len(path)
                path.clear()
    return np.array(positions, np.float32), np.array(lasts), np.array(ends, np.float32)


def targets(model, positions, lasts, ends):
    guesses, found = model.predict(positions), ends.copy()
    rows = lasts.nonzero()[0]
    while len(rows):  # back from the end of every path at once
        rows = rows[rows > 0] - 1
        rows = rows[~lasts[rows]]
        found[rows] = LAMBDA * found[rows + 1] + (1 - LAMBDA) * guesses[rows + 1]
    return found


def flattened(model):
    layers = zip(model.intercepts_, model.coefs_, strict=True)
    return [round(float(n), 4) for biases, rows in layers for n in [*biases, *rows.flat]]


def caught_shares(deals=20_000, most_draws=12):
    """What a losing hand costs after each number of draws, as a share of the full count."""
    paid, bot = [[] for _ in range(most_draws + 1)], bots.DistanceBot(drop_distance=None)
    for seed in range(deals):
        game = rm.new_game(STANDARD, players=2 + seed % 5, seed=f"caught/{seed}")
        while game.to_act:
            game = rm.apply(game, game.to_act[0], bot(rm.view(game, game.to_act[0]))).game
        for seat in game.last_result.seats:
            if seat.outcome == "scored":
                paid[min(seat.draws, most_draws)].append(seat.points)
    return [round(float(np.mean(points)) / full_count(STANDARD), 3) for points in paid]


def main(path):
    hidden = layouts.FIRST_WIDTH, layouts.SECOND_WIDTH
    model = MLPRegressor(
        hidden_layer_sizes=hidden, batch_size=BATCH_SIZE, alpha=1e-3, random_state=1
    )
    widths = layouts.INPUT_COUNT, layouts.OUTPUT_COUNT
    model.partial_fit(*(np.zeros((BATCH_SIZE, width), np.float32) for width in widths))
    kept = []
    with ProcessPoolExecutor(2) as pool:
        for number, (size, noise, rate) in enumerate(ROUNDS):
            jobs = [
                (
                    flattened(model),
                    rules,
                    players,
                    drop_from,
                    deals * size // 2,
                    noise,
                    100 * number + place,
                )
                for place, (rules, players, drop_from, deals) in enumerate(TABLES * 2)
            ]
            played = list(pool.map(play, *zip(*jobs, strict=True)))
            kept = (kept[-2 * len(jobs) :] if number > 3 else []) + played  # early play is too poor
            positions, lasts, ends = map(np.concatenate, zip(*kept, strict=True))
            model._optimizer.learning_rate_init = rate
            with threadpool_limits(1):
                for _ in range(6):
                    model.partial_fit(positions, targets(model, positions, lasts, ends))
            _, is_last, end = played[0]
            chips = full_count(STANDARD) * (end[is_last, 2] - end[is_last, 1]).mean()
            print(
                f"round {number}: {chips:+.1f} chips heads-up, {len(positions):,} positions",
                flush=True,
            )
    found = {"weights": flattened(model), "caught": caught_shares()}
    path.write_text(json.dumps(found, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else Path(bots.__file__).with_name("expert.json")))
