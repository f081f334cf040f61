"""Fit the numbers of rummy13.analysis, and write its fitted.json: `make fit`.

They come from seeded deals between ExpertBots at two to six seats, and some against DistanceBot.
"""

import json
import random
from collections import namedtuple
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

import rummy13 as rm
from benchmarks.deals import deals, distance, turns
from rummy13 import analysis, bots
from rummy13._players import full_count, hand_summary
from rummy13._search import solver_for
from rummy13.analysis import _determinizing, _fitted, _holdings

EXPERT, NO_DROPS, DISTANCE = bots.ExpertBot(), bots.ExpertBot(drops=False), bots.DistanceBot()
FARTHEST = 5  # the last entry of the tables
NEWTON_STEPS = 10
STANDARD = rm.Rules()
DROPLESS = STANDARD.replace(format={"drops": {"first": None, "middle": None}})
Summary = namedtuple("Summary", "distance points outs")
SURE_WIN = 30.0  # the strength of a valid show


def summary_of(game, hand):
    wild = solver_for(game.rules).wilds(rm.view(game, None).cut_card)
    return Summary(*hand_summary(game.rules, bytes(hand.codes), wild.code))


def luck(played):
    """Heads-up: who wins from each pair of distances, and how much of their points losers pay."""
    rows, wins, paid, held = [], [], np.zeros(FARTHEST + 1), np.zeros(FARTHEST + 1)
    places = np.eye(FARTHEST + 1)
    for games in played:
        result = games[-1].last_result
        for game, seat, rival in turns(games):
            hands = [summary_of(game, hand) for hand in game._hidden.hands]
            far = [min(hand.distance, FARTHEST) for hand in hands]
            own, other = (
                np.outer([1, np.log(1 + hands[n].outs)], places[far[n]][1:]) for n in (seat, rival)
            )
            rows.append((own - other).ravel())
            wins.append(result.winner == seat)
            paid[far[result.winner]] += result.points[1 - result.winner]
            held[far[result.winner]] += hands[1 - result.winner].points
    model = LogisticRegression(max_iter=1_000).fit(rows, wins)
    strength, per_outs = model.coef_.reshape(2, FARTHEST)
    return {
        "strength": [SURE_WIN, *strength],
        "per_outs": [0.0, *per_outs],
        "tempo": model.intercept_[0],
        "still_paying": [1.0, *(paid[1:] / held[1:])],
    }


def thrown_at_once(played):
    """How often a card from the closed deck is thrown, if it brings a show no nearer."""
    thrown = []
    for games in played:
        for before, drawn, after in zip(games, games[1:], games[2:], strict=False):
            seat = before.to_act[0]
            is_closed = before.phase == "draw" and not drawn._deal.drew_open
            if is_closed and distance(drawn, seat) == distance(before, seat):
                thrown.append(after._deal.open_pile[-1] == drawn._hidden.drawn)
    return np.mean(thrown)


def energy(played, rng, count):
    """The weights under which sampled rivals have the distances and the points of real ones.

    Newton's method matches the means of both, each times each sign of the rival's progress.
    """
    moments = [m for games in played for m in turns(games) if m[0]._deal.seats[m[2]].draws]
    moments = [(g, rm.view(g, seat), rival) for g, seat, rival in rng.sample(moments, count)]
    progress = np.array([_determinizing.progress_of(game, rival) for game, _, rival in moments])

    def measured(games):
        hands = [
            (summary_of(game, game._hidden.hands[rival]), full_count(game.rules))
            for game, (_, _, rival) in zip(games, moments, strict=True)
        ]
        found = np.array([(hand.distance, hand.points / full) for hand, full in hands])
        return (found[:, :, None] * progress[:, None, :]).reshape(count, -1)

    real, weights = measured(game for game, _, _ in moments), np.zeros((2, progress.shape[1]))
    weights[:, 0] = 1.0
    for step in range(NEWTON_STEPS):
        _fitted.fitted()["energy"] = weights.tolist()
        one, two = (
            measured(analysis.sample_game(m[1], seed=rng.getrandbits(64)) for m in moments)
            for _ in range(2)
        )
        covariance = (one - two).T @ (one - two) / 2
        change = np.linalg.solve(covariance, ((one + two) / 2 - real).sum(0))
        weights += change.reshape(weights.shape) * (1 if step < NEWTON_STEPS - 3 else 0.5)
    return weights.tolist()


def holdings(played, rng):
    rows, is_held = [], []
    for games in played:
        moments = list(turns(games))
        for game, seat, rival in rng.sample(moments, min(len(moments), 1 + len(moments) // 5)):
            seen = rm.view(game, seat)
            for card, inputs in _holdings.clues(seen, rival, _holdings.evenly_spread(seen, rival)):
                rows.append(inputs)
                is_held.append(card in game._hidden.hands[rival])
    model = MLPClassifier((16,), batch_size=1024, learning_rate_init=1e-2, random_state=1)
    rows, is_held = np.array(rows, np.float32), np.array(is_held)
    for rate in [1e-2] * 10 + [2e-3] * 5 + [3e-4] * 3:
        model.partial_fit(rows, is_held, classes=[False, True])
        model._optimizer.learning_rate_init = rate
    layers = zip(model.intercepts_, model.coefs_, strict=True)
    return [
        [bias, *unit]
        for biases, units in layers
        for bias, unit in zip(biases, units.T, strict=True)
    ]


def main():
    def played(table, count, rules=STANDARD):
        return [games for games, _ in deals(table, count, f"fit/{table}", rules)]

    rng = random.Random(1)
    to_the_end = played([NO_DROPS] * 2, 1_500)
    by_size = [played([EXPERT] * seats, 3_600 // seats) for seats in range(2, 7)]
    experts = [games for each in by_size for games in each]
    found = _fitted.fitted()  # which the later fits read
    with threadpool_limits(1):
        found |= luck(to_the_end)
        found["thrown_at_once"] = thrown_at_once(to_the_end)
        dropless = played([EXPERT] * 2, 600, DROPLESS) + played([EXPERT] * 4, 200, DROPLESS)
        found["energy"] = energy(experts + dropless, rng, 12_000)
        found["holdings"] = holdings(experts + played([NO_DROPS, DISTANCE], 1_000), rng)
    text = json.dumps(found, default=float)
    rounded = json.loads(text, parse_float=lambda number: round(float(number), 4))
    path = Path(analysis.__file__).with_name("fitted.json")
    path.write_text(json.dumps(rounded, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
