"""This tree's expert against an earlier commit's: `make versus COMMIT=...`.

Ours has one seat, and the earlier expert all the others. Each set of cards is played once with ours
in each seat. The earlier library runs in a process of its own, which keeps the same game. Words
after the commit choose the rows that have them all, such as "pool_201, 3".
"""

import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from statistics import fmean, stdev

import rummy13 as rm
from rummy13 import bots

SEED, SECONDS = os.environ.get("SEED", "measure"), float(os.environ.get("SECONDS", "120"))
EXPERT, WORKERS, MOST_MOVES = bots.ExpertBot(), 2, 5_000
SEATS = {"points": [2, 6], "pool_101": [2, 6], "pool_201": [2, 3, 6], "deals_3": [2, 4]}


def moves(name, players, seed, is_ours, ask, tell):
    """Play a match, or the first deal of a table for chips, and return the scoreboard."""
    game = rm.new_game(rules := rm.presets.named(name), players=players, seed=seed)
    while game.seq < MOST_MOVES:
        if game.to_act and is_ours(seat := game.to_act[0]):
            tell(action := EXPERT(rm.view(game, seat)))
        elif game.to_act:
            action = rm.parse_action(ask())
        elif game.needs_deal and not isinstance(rules.format, rm.Points):
            seat, action = None, rm.NextDeal()
        else:
            break
        game = rm.apply(game, seat, action).game
    return game.scoreboard


def serve():
    for line in iter(sys.stdin.readline, ""):
        name, players, seed, seat = line.split()
        tell = partial(print, flush=True)
        moves(name, int(players), seed, int(seat).__ne__, sys.stdin.readline, tell)


def samples(folder, name, players, worker):
    """For each set of cards, our mean gain in chips, or our share of the wins."""
    command = [sys.executable, "-c", "from benchmarks.versus import serve; serve()"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    found, end = [], time.monotonic() + SECONDS
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": folder}, **pipes) as old:
        tell = partial(print, file=old.stdin)
        while time.monotonic() < end:
            seed, results = f"{SEED}/{worker}/{len(found)}", []
            for seat in range(players):
                tell(name, players, seed, seat)
                board = moves(name, players, seed, seat.__eq__, old.stdout.readline, tell)
                if isinstance(board.rules.format, rm.Points):
                    results.append(sum(row.chips[seat] for row in board.history))
                else:
                    results.append(100 * (seat in board.winners) / max(1, len(board.winners)))
            found.append(fmean(results))
    return found


def main(commit, *words):
    from benchmarks.against import installed, report  # which an earlier library may not run

    folder = str(installed(commit))
    for name, rules in rm.presets.ALL.items():
        for players in SEATS.get(name, [2]):
            if all(word in f"{name}, {players}" for word in words):
                with ProcessPoolExecutor(WORKERS) as pool:
                    parts = pool.map(partial(samples, folder, name, players), range(WORKERS))
                found = [sample for part in parts for sample in part]
                figure = f"{fmean(found):.2f} ± {1.96 * stdev(found) / sqrt(len(found)):.2f}"
                unit = "chips" if isinstance(rules.format, rm.Points) else "in 100 matches"
                report(f"{name}, {players}", f"{figure} {unit}, over {players * len(found):,}")


if __name__ == "__main__":
    main(*sys.argv[1:])
