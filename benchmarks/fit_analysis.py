"""Fit the numbers of rummy13.analysis, and write its fitted.json: `make fit`.

They come from seeded deals between ExpertBots at two to six seats, and some against DistanceBot.
"""

import json
import random
from itertools import product
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

import rummy13 as rm
from benchmarks.deals import deals, distance, turns
from rummy13 import analysis, bots
from rummy13.analysis import _fitted, _holdings, _luck, _worlds

EXPERT, NO_DROPS, DISTANCE = bots.ExpertBot(), bots.ExpertBot(drops=False), bots.DistanceBot()
FARTHEST, MOST_DRAWS = 5, 10  # the last entries of the tables
BISECTIONS = 6
SURE_WIN = 30.0  # the strength of a valid show


def luck(played):
    """Heads-up: who wins from each pair of distances, and how much of their points losers pay."""
    rows, wins, paid, held = [], [], np.zeros(FARTHEST + 1), np.zeros(FARTHEST + 1)
    places = np.eye(FARTHEST + 1)
    for games in played:
        result = games[-1].last_result
        for game, seat, rival in turns(games):
            hands = [_luck.standing(game, hand) for hand in game._hidden.hands]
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


def sampled(played, rng, count):
    """Some moments after a rival's draw: the game, the view of the seat to draw, and that rival."""
    moments = [moment for games in played for moment in turns(games)]
    moments = [m for m in moments if 2 <= m[0]._deal.seats[m[2]].draws <= MOST_DRAWS]
    return [(g, rm.view(g, seat), rival) for g, seat, rival in rng.sample(moments, count)]


def rehearsals(moments):
    """The draws to rehearse for a closed and an open one, so that hands are as near as real."""
    seats = [seen.seats[rival] for _, seen, rival in moments]
    kinds = np.array([(seat.draws - len(seat.took), len(seat.took)) for seat in seats])
    real = np.array([distance(game, rival) <= 1 for game, _, rival in moments], float)

    def error(rates):  # the part of it that goes with the number of draws of either kind
        near = [
            distance(_worlds.rehearsed(seen, number, [0, *rates]), rival) <= 1
            for number, (_, seen, rival) in enumerate(moments)
        ]
        return np.mean((kinds @ np.linalg.lstsq(kinds, near - real)[0]) ** 2)

    return min(product([0.6, 0.7, 0.8, 0.9], [2.0, 2.5, 3.0]), key=error)


def head_start(moments, rates):
    """The further draws that make a sampled world worth what the real one is to its seat.

    The more seats there are, the more of them drop, and the stronger is a hand that stayed in.
    """

    def value(game):
        table = _luck.Table(game)
        return table.values(table.hands, table.place)[table.place]

    real, low, high = np.mean([value(game) for game, _, _ in moments]), 0.0, MOST_DRAWS
    for _ in range(BISECTIONS):
        middle = (low + high) / 2
        worlds = (_worlds.rehearsed(m[1], n, [middle, *rates]) for n, m in enumerate(moments))
        low, high = (middle, high) if np.mean(list(map(value, worlds))) > real else (low, middle)
    return (low + high) / 2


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
    def played(table, count):
        return [games for games, _ in deals(table, count, f"fit/{table}")]

    rng = random.Random(1)
    to_the_end = played([NO_DROPS] * 2, 1_500)
    by_size = [played([EXPERT] * seats, 3_600 // seats) for seats in range(2, 7)]
    experts = [games for each in by_size for games in each]
    found = _fitted.fitted()  # which the later fits read
    with threadpool_limits(1):
        found |= luck(to_the_end)
        found["thrown_at_once"] = thrown_at_once(to_the_end)
        found["rehearsals"] = rates = rehearsals(sampled(to_the_end, rng, 2_500))
        by_size[0] += to_the_end  # heads-up, a rival may well be one who never drops
        found["head_start"] = [head_start(sampled(each, rng, 1_200), rates) for each in by_size]
        found["holdings"] = holdings(experts + played([NO_DROPS, DISTANCE], 1_000), rng)
    text = json.dumps(found, default=float)
    rounded = json.loads(text, parse_float=lambda number: round(float(number), 4))
    path = Path(analysis.__file__).with_name("fitted.json")
    path.write_text(json.dumps(rounded, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
