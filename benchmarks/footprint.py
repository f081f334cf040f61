"""Start-up and memory, each in a process of its own. Memory is read from Linux's /proc."""

import compileall
import statistics

import rummy13
from benchmarks.timing import duration, in_new_process, report

_PRELUDE = """
import time
def megabytes():
    with open("/proc/self/statm") as file:
        return int(file.read().split()[1]) * 4096 / 1e6
"""
_IMPORT = """
before, start = megabytes(), time.perf_counter()
import rummy13
print(time.perf_counter() - start, megabytes() - before)
"""
_MANY_HANDS = """
import rummy13 as rm
from rummy13 import batch
for chunk in range(1000):
    hands, wilds = batch.deal(10_000, seed=1, start=10_000 * chunk)
    for number, (row, wild) in enumerate(zip(hands.tolist(), wilds.tolist())):
        (rm.score if number % 20 else rm.arrange)(rm.Hand.from_codes(row), wild=wild)
    if chunk == 10:
        before = megabytes()
print(megabytes() - before)
"""
_NEW_TABLES = """
import rummy13 as rm
hand, slowest, before = "4S 5S 6S 9D JK JD 7S 7H 7D KC QH 2C 3D", 0, megabytes()
for cap in range(1, 65):
    rules = rm.Rules(pack=rm.Pack(decks=2 + cap % 2, wild_cards=list(rm.WildCards)[cap % 4]),
                     scoring=rm.ScoringRules(cap=cap))
    start = time.process_time()
    rm.score(hand, wild="8S", rules=rules)
    slowest = max(slowest, time.process_time() - start)
print(slowest, megabytes() - before)
"""
_MANY_GAMES = """
import random
import rummy13 as rm
from benchmarks.play import step
rng, before, games = random.Random(1), megabytes(), []
for seed in range(10_000):
    game = rm.new_game(rm.presets.POOL_201, players=6, seed=rng.randbytes(32))
    for _ in range(60):
        game = game if game.needs_deal else step(game, rng)
    games.append(game)
print(megabytes() - before)
"""


def run(_rng):
    compileall.compile_dir(rummy13.__path__[0], quiet=1)  # as pip does when it installs
    runs = [map(float, in_new_process(_PRELUDE + _IMPORT).split()) for _ in range(11)]
    seconds, size = map(statistics.median, zip(*runs, strict=True))
    report("import rummy13", duration(seconds), "under 100 ms", seconds < 0.1)
    report("", f"adds {size:.1f} MB", "under 15 MB", size < 15)
    growth = float(in_new_process(_PRELUDE + _MANY_HANDS))
    report(
        "ten million hands, one by one", f"memory grows {growth:.1f} MB", "under 20 MB", growth < 20
    )
    seconds, size = map(float, in_new_process(_PRELUDE + _NEW_TABLES).split())
    report(
        "the slowest first call at 64 new tables", duration(seconds), "under 20 ms", seconds < 0.02
    )
    report("", f"they take {size:.0f} MB", "under 80 MB", size < 80)
    size = float(in_new_process(_PRELUDE + _MANY_GAMES))
    report("10,000 six-seat games, 30 turns in", f"{size:.0f} MB", "under 300 MB", size < 300)
