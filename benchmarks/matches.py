"""Whether the expert's figures come true, and whether a simple rule beats it.

All of it is on seeds that nothing was fitted to or chosen by.
"""

import os
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product

import numpy as np

import rummy13 as rm
from benchmarks.deals import mid_match
from benchmarks.timing import report
from rummy13 import analysis, bots, presets, simulation
from rummy13._rules.standings import payments

SEED, SCALE = os.environ.get("SEED", "measure"), float(os.environ.get("SCALE", "1"))
EXPERT = bots.ExpertBot()
FIFTHS, MOVES, LAST_TURNS, MOST_TURNS = 5, 80_000, 6, 200
CHANCE_LIMIT, VALUE_LIMITS = 0.03, {2: 1.2, 3: 3.0, 4: 3.0, 6: 4.3}  # the second is by seats
TABLES = {
    **presets.ALL,
    **{f"turn_limit {n}": rm.Rules(play=rm.PlayRules(turn_limit=n)) for n in (7, 12)},
}
GROUP, VALUE, WIN_CHANCE, MATCH_CHANCE, CAME, MATCH = 0, 1, 2, 3, 3, 7  # the columns of a forecast
LATER = -1


def forecasts(game):
    """A row for each draw or drop of a match: its group, the best choice's three figures, and then
    what came of each. A format with no end plays one deal."""
    of_match, of_deal, limit = [], [], game.rules.play.turn_limit
    while game.to_act or (game.needs_deal and not isinstance(game.rules.format, rm.Points)):
        game = rm.apply(game, None, rm.NextDeal()).game if game.needs_deal else game
        seen = rm.view(game, seat := game.to_act[0])
        if seen.turns > MOST_TURNS:
            return [], game.seq
        if seen.phase == "draw":
            best, group = analysis.evaluate(seen)[0], LATER
            if limit and limit - seen.turns <= LAST_TURNS:
                group = len(seen.seats) + limit - seen.turns
            elif not seen.seats[seat].turns:
                group = seen.turns
            of_deal.append((seat, [group, best.value, best.win_chance, best.match_chance or 0]))
        game = rm.apply(game, seat, best.action if seen.phase == "draw" else EXPERT(seen)).game
        if not game.to_act:
            deal = game.scoreboard.history[-1]
            gains = deal.chips or payments(deal)
            of_match += [(n, [*row, gains[n], deal.winner == n]) for n, row in of_deal]
            of_deal = []
    winners = game.scoreboard.winners
    return [[*row, (n in winners) / max(1, len(winners))] for n, row in of_match], game.seq


def error(rows, column):
    """The mean of a forecast less what came, and its 95% interval with a match as one sample."""
    errors = rows[:, column] - rows[:, column + CAME]
    by_match = np.bincount(rows[:, MATCH].astype(int), errors - errors.mean())
    return errors.mean(), 1.96 * np.sqrt((by_match**2).sum()) / len(rows)


def cell(name, players, is_mid_match):
    """For each figure, the error and the noise of each group of its forecasts.

    The groups are each place in the first round, each of the last turns before a limit, and the
    fifths of the figure's range.
    """
    rng, rows, moves = random.Random(f"{SEED}/{name}/{players}/{is_mid_match}"), [], 0
    while moves < MOVES * SCALE / (5 if TABLES[name].melds.hand_size > 13 else 1):
        score = mid_match(TABLES[name], players, rng) if is_mid_match else {"rules": TABLES[name]}
        found, made = forecasts(rm.new_game(players=players, seed=rng.getrandbits(64), **score))
        rows += [[*row, moves] for row in found]
        moves += made
    rows, errors = np.array(rows, float), {}
    marked = [rows[rows[:, GROUP] == group] for group in np.unique(rows[:, GROUP]) if group >= 0]
    for column in (VALUE, WIN_CHANCE, MATCH_CHANCE)[: 2 + rows[:, MATCH_CHANCE].any()]:
        fifths = np.array_split(rows[rows[:, column].argsort(kind="stable")], FIFTHS)
        errors[column] = [error(group, column) for group in marked + fifths]
    return errors


def calibration(pool):
    """For each table and figure, the cell and group that is furthest out, beyond its noise."""
    jobs = {}
    for number, (name, rules) in enumerate(TABLES.items()):
        has_score = len(mid_match(rules, 2, random.Random())) > 1
        for players, is_mid_match in product((2, 3 + number % 2, 6), range(1 + has_score)):
            key = name, players, is_mid_match
            jobs.setdefault(name, {})[players, is_mid_match] = pool.submit(cell, *key)
    for name, cells in jobs.items():
        for column, figure in enumerate(("value", "win_chance", "match_chance"), VALUE):
            found = [
                (abs(mean) - noise - limit, mean, noise, players, is_mid_match, limit)
                for (players, is_mid_match), job in cells.items()
                for limit in [VALUE_LIMITS[players] if column == VALUE else CHANCE_LIMIT]
                for mean, noise in job.result().get(column, ())
            ]
            for excess, mean, noise, players, is_mid_match, limit in sorted(found)[-1:]:
                digits, start = 1 if column == VALUE else 3, ("start", "mid-match")[is_mid_match]
                text = f"{mean:+.{digits}f} ± {noise:.{digits}f}, at {players} seats from {start}"
                report(f"{name}, {figure}", text, f"within {limit}", excess <= 0)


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
        calibration(pool)
        print(" a simple rule against experts", flush=True)
        for each in RULES:
            challenge(pool, *each)
