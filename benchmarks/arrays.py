"""Arrays of hands."""

import re
import time

import numpy as np

from benchmarks import peers
from benchmarks.timing import duration, in_new_process, least_time, report, side_by_side
from rummy13 import batch

MILLION = 1_000_000


def run(rng):
    hands, wilds = batch.deal(9 * MILLION, seed=rng.random().hex())

    def scoring(threads):
        def call(rows):
            chunk = slice(rows.start, rows.stop)
            batch.score(hands[chunk], wild=wilds[chunk], threads=threads)

        return call

    rows = range(len(hands))
    ours, other = side_by_side(scoring(1), rows, peers.open_spiel, peers.gin_hands(rng, 360_000))
    figure = f"{other / ours:.1f}x OpenSpiel's rate: {duration(ours)} a hand"
    report("batch.score, one thread", figure, "at least 25x", other / ours >= 25)
    two, one = side_by_side(scoring(2), rows, scoring(1), rows)
    report("batch.score, two threads", f"{one / two:.2f}x one", "at least 1.6x", one / two >= 1.6)

    def arranging(rows):
        batch.arrange(hands[rows.start : rows.stop], wild=wilds[rows.start : rows.stop])

    ours, other = side_by_side(arranging, rows, scoring(1), rows)
    figure = f"{ours / other:.1f}x batch.score: {duration(ours)} a hand"
    report("batch.arrange", figure, "at most 5x", ours <= 5 * other)
    drawn = batch.deal(200_000, seed=1, drawn=True)[0]
    for name, call in [
        ("outs", lambda n: batch.outs(hands[:n], wild=wilds[:n])),
        ("best_discard", lambda n: batch.best_discard(drawn, wild=wilds[:n])),
        ("can_declare", lambda n: batch.can_declare(hands[:n], wild=wilds[:n])),
        ("distance", lambda n: batch.distance(hands[:n], wild=wilds[:n])),
        ("deal", lambda n: batch.deal(n, seed=1)),
    ]:
        report(f"batch.{name}", f"{duration(least_time(call, 200_000) / 200_000)} a hand")

    code = "from benchmarks.arrays import hundred_million; hundred_million()"
    ratio, megabytes = map(float, in_new_process(code).split())
    figure = f"{ratio:.2f}x the time a hand of one million"
    report("100 million hands in one call", figure, "about 1x", ratio < 1.15)
    report("", f"{megabytes:.0f} MB beyond the arrays", "under 100 MB", megabytes < 100)


def hundred_million():
    before = _peak_megabytes()
    hands, wilds = batch.deal(100 * MILLION, seed=1, threads=2)
    points = np.ones(len(hands), np.int16)

    def timed(start, count):
        chunk, began = slice(start, start + count), time.perf_counter()
        batch.score(hands[chunk], wild=wilds[chunk], out=points[chunk])
        return (time.perf_counter() - began) / count

    small = [timed(n * MILLION, MILLION) for n in range(20)]
    large = timed(0, len(hands))
    small += [timed(n * MILLION, MILLION) for n in range(20)]
    arrays = (hands.nbytes + wilds.nbytes + points.nbytes) / 1e6
    print(large / np.mean(small), _peak_megabytes() - before - arrays)


def _peak_megabytes():
    with open("/proc/self/status") as file:  # getrusage would inherit the parent's peak
        return int(re.search(r"VmHWM:\s*(\d+)", file.read())[1]) * 1024 / 1e6
