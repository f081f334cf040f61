"""This tree against an earlier commit, in one run: `make compare COMMIT=...`.

Each side runs in a process of its own. They take turns on the same fresh inputs, and the round with
the median ratio is reported. Words after the commit choose the rows that have them all.
"""

import os
import random
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np

import rummy13 as rm
from benchmarks.hands import FORMS, LARGE, STANDARD, looped
from benchmarks.play import random_play
from benchmarks.timing import ROUNDS, duration, least_time, mean_time, report
from rummy13 import batch, bots, simulation, vector
from tests.samples import random_hand

SHRINK = 1 if rm.BACKEND == "compiled" else 20


def one_by_one(function, rules, form, family, count, rng):
    extra = function is rm.best_discard
    dealt = [random_hand(rng, rules, family, extra) for _ in range(count // SHRINK)]
    hands = [(FORMS[form](rng, hand), wild) for hand, wild in dealt]
    return mean_time(looped(function, rules), hands)


def in_arrays(function, rules, count, rng):
    drawn = function is batch.best_discard
    hands, wilds = batch.deal(count, seed=rng.getrandbits(64), rules=rules, drawn=drawn)
    return least_time(lambda rows: function(rows, wild=wilds, rules=rules), hands) / count


def vector_steps(rng, count=4_096, steps=20):
    tables, seconds = vector.Tables(count=count, seed=rng.getrandbits(64)), 0
    for _ in range(steps):
        seconds += least_time(tables.step, np.argmax(tables.masks, 1), 1)
    return seconds / count / steps


def bot_moves(bot, rng):
    views = []
    while len(views) < 500:
        game = rm.new_game(players=2, seed=rng.getrandbits(64))
        while game.to_act:
            views.append(seen := rm.view(game, game.to_act[0]))
            game = rm.apply(game, seen.seat, bots.ExpertBot(drops=False)(seen)).game
    return mean_time(lambda some: list(map(bot, some)), views)


def play_outs(rng, deals=200):
    hand, wild = random_hand(rng, STANDARD, "dealt")
    play = partial(simulation.play_out, wild=wild, players=6, deals=deals, seed=1)
    return least_time(play, hand, 1) / deals


ONE_BY_ONE = [
    *((rm.score, STANDARD, form, "dealt", 3_000) for form in ("a list", "text")),
    *(
        (function, STANDARD, "four lists" if function is rm.judge else "a Hand", family, 1_500)
        for function in (rm.score, rm.arrange, rm.judge, rm.distance, rm.outs)
        for family in ("dealt", "near_win", "joker_heavy")
    ),
    (rm.best_discard, STANDARD, "a Hand", "dealt", 1_500),
    (rm.score, LARGE, "a Hand", "dealt", 1_500),
    (rm.distance, LARGE, "a Hand", "dealt", 500),
]
IN_ARRAYS = [
    *((call, STANDARD, 400_000) for call in (batch.score, batch.can_declare)),
    *((call, STANDARD, 40_000) for call in (batch.arrange, batch.best_discard, batch.distance)),
    (batch.outs, STANDARD, 10_000),
    (batch.distance, rm.presets.POOL_101_STRICT, 4_000),
]
ROWS = {
    f"{row[0].__name__}, {row[1].melds.hand_size}, {row[2]}, {row[3]}": partial(one_by_one, *row)
    for row in ONE_BY_ONE
}
ROWS |= {
    f"batch.{row[0].__name__}{'' if row[1] is STANDARD else ', strict'}": partial(in_arrays, *row)
    for row in IN_ARRAYS
}
ROWS |= {
    "a step of play": lambda rng: mean_time(partial(random_play, rng, False), range(3_000)),
    "vector.Tables.step": vector_steps,
    "a move of ExpertBot": partial(bot_moves, bots.ExpertBot()),
    "a move of DistanceBot": partial(bot_moves, bots.DistanceBot()),
    "play_out": play_outs,
}


def installed(commit):
    """A folder that has the library as it was at a commit, compiled."""
    whole = subprocess.check_output(["git", "rev-parse", commit], text=True).strip()
    folder = Path("build", whole).resolve()
    if not folder.exists():
        source = f"git+{Path.cwd().as_uri()}@{whole}"
        pip = [
            sys.executable,
            "-m",
            "pip",
            "install",
            "-q",
            "--no-deps",
            "--target",
            folder,
            source,
        ]
        subprocess.run(pip, env=os.environ | {"RUMMY13_REQUIRE_COMPILED": "1"}, check=True)
    return folder


def serve():
    for line in sys.stdin:
        seed, name = line.strip().split(" ", 1)
        print(ROWS[name](random.Random(seed)), flush=True)


def main(commit, *words):
    command = [sys.executable, "-c", "from benchmarks.against import serve; serve()"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with (
        subprocess.Popen(command, **pipes) as ours,
        subprocess.Popen(
            command, env=os.environ | {"PYTHONPATH": installed(commit)}, **pipes
        ) as old,
    ):

        def seconds(side, request):
            print(request, file=side.stdin)
            return float(side.stdout.readline())

        for name in (name for name in ROWS if all(word in name for word in words)):
            requests = [f"{random.random()} {name}" for _ in range(ROUNDS)]
            rounds = [(seconds(ours, each), seconds(old, each)) for each in requests]
            now, before = sorted(rounds, key=lambda pair: pair[0] / pair[1])[ROUNDS // 2]
            report(name, f"{now / before:.2f}x {commit}: {duration(now)} to {duration(before)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
