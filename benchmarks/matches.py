"""Whether the expert's figures come true, and whether a simple rule beats it.

All of it is on seeds that nothing was fitted to or chosen by.
"""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

import rummy13 as rm
from benchmarks.timing import report
from rummy13 import analysis, bots, presets, simulation
from rummy13._rules.standings import payments

SEED, SCALE = os.environ.get("SEED", "measure"), float(os.environ.get("SCALE", "1"))
EXPERT = bots.ExpertBot()
FIFTHS, TASKS, MOST_CHANCE_ERROR = 5, 10, 0.03
# The rules, the seats, the matches, and the most points by which a value may be out.
TABLES = {
    "POINTS, two seats": (presets.POINTS, 2, 20_000, 2),
    "POINTS, six seats": (presets.POINTS, 6, 10_000, 5),
    "CLOSED_JOKER, two seats": (presets.CLOSED_JOKER, 2, 10_000, 3),
    "DEALS_2, two seats": (presets.DEALS_2, 2, 6_000, 2),
    "DEALS_3, four seats": (presets.DEALS_3, 4, 2_000, 5),
    "POOL_101, two seats": (presets.POOL_101, 2, 2_500, 2),
    "POOL_101, six seats": (presets.POOL_101, 6, 1_000, 5),
}


def forecasts(rules, players, numbers):
    """A row for each draw or drop: its place in a first round or else -1, then the best choice's
    value, win chance and match chance, and then what came of each."""
    rows = []
    for number in numbers:
        game, of_match, of_deal = (
            rm.new_game(rules, players=players, seed=f"{SEED}/{number}"),
            [],
            [],
        )
        while not game.is_over:
            game = rm.apply(game, None, rm.NextDeal()).game if game.needs_deal else game
            seen = rm.view(game, seat := game.to_act[0])
            if seen.phase == "draw":
                best = analysis.evaluate(seen)[0]
                place = -1 if seen.seats[seat].turns else seen.turns
                of_deal.append((seat, [place, best.value, best.win_chance, best.match_chance or 0]))
            game = rm.apply(game, seat, best.action if seen.phase == "draw" else EXPERT(seen)).game
            if not game.to_act:
                deal = game.scoreboard.history[-1]
                of_match += [(n, [*row, payments(deal)[n], deal.winner == n]) for n, row in of_deal]
                of_deal = []
        winners = game.scoreboard.winners
        rows += [[*row, (n in winners) / len(winners), number] for n, row in of_match]
    return np.array(rows, float)


def error(rows, column):
    """The mean of a forecast less what came, and its 95% interval with a match as one sample."""
    errors = rows[:, column] - rows[:, column + 3]
    by_match = np.bincount(rows[:, -1].astype(int), errors - errors.mean())
    return errors.mean(), 1.96 * np.sqrt((by_match**2).sum()) / len(rows)


def calibration(pool, name):
    rules, players, matches, most = TABLES[name]
    numbers = np.array_split(np.arange(int(matches * SCALE)), TASKS)
    rows = np.concatenate(list(pool.map(partial(forecasts, rules, players), numbers)))
    print(f" {name}", flush=True)
    figures = {"value": (most, ".1f"), "win_chance": (MOST_CHANCE_ERROR, ".3f")}
    figures |= {"match_chance": (MOST_CHANCE_ERROR, ".3f")} if rows[:, 3].any() else {}
    for column, (figure, (limit, style)) in enumerate(figures.items(), 1):
        later = rows[rows[:, 0] < 0]
        parts = {
            "each seat's first turn": [rows[rows[:, 0] == place] for place in range(players)],
            "each fifth later": np.array_split(
                later[later[:, column].argsort(stable=True)], FIFTHS
            ),
        }
        for what, groups in parts.items():
            errors = [error(group, column) for group in groups]
            text = " ".join(f"{mean:+{style}}" for mean, _ in errors)
            text += f", each within ±{max(noise for _, noise in errors):{style}}"
            is_met = all(abs(mean) <= limit for mean, _ in errors)
            report(f"{figure}, {what}", text, f"within {limit}", is_met)


def overruled(should_drop, seen, _seed):
    """The expert, but where ``should_drop`` gives True or False, it drops or plays on."""
    wish = should_drop(seen) if rm.Drop() in rm.legal_actions(seen) else None
    if wish is None:
        return EXPERT(seen)
    return rm.Drop() if wish else playing_on(seen).action


def playing_on(seen):
    return next(choice for choice in analysis.evaluate(seen) if choice.action != rm.Drop())


def only_to_win(seen):
    if seen.deal < seen.rules.format.deals:
        return None
    chips, price = (
        seen.scoreboard.chips,
        seen.rules.format.drops.penalty(seen.seats[seen.seat].drop),
    )
    return chips[seen.seat] - price > chips[1 - seen.seat] + price


def not_with_a_chance(chance, seen):
    return False if playing_on(seen).win_chance >= chance else None


def without_a_chance(chance, seen):
    return (
        True if not seen.seats[seen.seat].draws and playing_on(seen).win_chance < chance else None
    )


def never(_seen):
    return False


def never_in_the_middle(seen):
    return False if seen.seats[seen.seat].draws else None


# The rule, its table, the seats, and the matches.
RULES = [
    ("in the last deal, drop only to win", only_to_win, presets.DEALS_2, 2, 4_000),
    ("never drop", never, presets.DEALS_2, 2, 4_000),
    ("play on with 1 in 4", partial(not_with_a_chance, 0.25), presets.POOL_101, 6, 1_800),
    ("drop with under 2 in 5", partial(without_a_chance, 0.4), presets.POOL_101, 2, 2_000),
    ("never drop", never, presets.CLOSED_JOKER, 2, 6_000),
    ("never drop", never, presets.POINTS, 2, 6_000),
    ("no middle drop", never_in_the_middle, presets.POINTS, 6, 3_600),
    ("drop with under 1 in 3", partial(without_a_chance, 1 / 3), presets.POINTS, 2, 6_000),
]


def challenge(pool, what, rule, rules, players, matches):
    table = [partial(overruled, rule), *[EXPERT] * (players - 1)]
    options = {"matches": int(matches * SCALE), "seed": SEED, "duplicate": True, "executor": pool}
    found = simulation.run(rules, table, **options).bots[0]
    is_for_chips = isinstance(rules.format, rm.Points)
    gain, even, style = (
        (found.mean_chips, 0, "+.2f") if is_for_chips else (found.win_rate, 1 / players, ".1%")
    )
    name = next(name for name, preset in presets.ALL.items() if preset is rules)
    figure = f"{gain.value:{style}} ({gain.low:{style}} to {gain.high:{style}})"
    report(f"{what}, {name}, {players}", figure, f"at most {even:{style}}", gain.low <= even)


def run(_rng):
    with ProcessPoolExecutor(2) as pool:
        for name in TABLES:
            calibration(pool, name)
        print(" a simple rule against experts", flush=True)
        for each in RULES:
            challenge(pool, *each)
