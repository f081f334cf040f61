"""The other ways to the search: text in bulk, the command line, melds, and reviews."""

import csv
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import polars as pl
import pyarrow as pa

import rummy13 as rm
from benchmarks.deals import deals
from benchmarks.hands import STANDARD, looped
from benchmarks.timing import ROUNDS, duration, report, side_by_side
from rummy13 import analysis, batch, bots

SIZES, MOST_ROWS = (1_000, 100_000), 300_000
COLUMNS = {"pandas": pd.Series, "Polars": pl.Series, "Arrow": pa.array}
PLAIN_LOOP = """
import csv, sys, rummy13 as rm
rows, writer = csv.reader(open(sys.argv[1], newline="")), csv.writer(sys.stdout)
writer.writerow([*next(rows), "points"])
for row in rows:
    writer.writerow([*row, rm.score(row[2], wild=row[3])])
"""


def compared(what, peer, most, *sides):
    ours, other = side_by_side(*sides)
    figure = f"{ours / other:.2f}x {peer}: {duration(ours)} to {duration(other)}"
    report(what, figure, f"at most {most}x", ours <= most * other)


def dealt(rng, count):
    """Each hand as text, in no order, and its wild rank."""
    hands, wilds = batch.deal(count, seed=rng.getrandbits(64))
    names = [str(rm.Card.from_code(code)) for code in range(53)]
    texts = [" ".join(names[code] for code in rng.sample(row, 13)) for row in hands.tolist()]
    return texts, [str(rm.Rank(wild)) for wild in wilds.tolist()]


def for_each(call):
    return lambda inputs: [call(*each) for each in inputs]


def in_bulk(rng, size):
    tables = [dealt(rng, size) for _ in range(ROUNDS)]
    scoring = for_each(lambda *table: looped(rm.score, STANDARD)(zip(*table, strict=True)))
    loop, peer = (scoring, tables), "a loop of score"
    coding = for_each(lambda texts, _: batch.to_codes(texts))
    compared(f"to_codes, {size:,} texts", peer, 1.5, coding, tables, *loop)
    call = for_each(lambda hands, wilds: batch.score(hands, wild=wilds))
    for name, column in COLUMNS.items():
        columns = [tuple(map(column, table)) for table in tables]
        compared(f"batch.score, {size:,} texts, {name}", peer, 2, call, columns, *loop)
    plain = [(pd.DataFrame(batch.to_codes(texts), dtype="int64"), "8") for texts, _ in tables]
    own = [(frame.astype("Int64"), wild) for frame, wild in plain]
    compared(f"batch.score, {size:,} rows of Int64", "plain integers", 4, call, own, call, plain)


def process(*arguments):
    """With none of the settings of this one, such as unbuffered output."""
    command = [sys.executable, "-E", *map(str, arguments)]
    return lambda runs: [subprocess.run(command, check=True, capture_output=True) for _ in runs]


def commands(rng):
    runs = range(ROUNDS)
    for size in (SIZES[0], MOST_ROWS):
        with TemporaryDirectory() as folder:
            with (path := Path(folder, "hands.csv")).open("w", newline="") as file:
                rows = enumerate(zip(*dealt(rng, size), strict=True))
                csv.writer(file).writerow(["id", "player", "hand", "wild"])
                csv.writer(file).writerows([n, f"player {n % 97}", *row] for n, row in rows)
            sides = process("-m", "rummy13", "batch", path), runs, process("-c", PLAIN_LOOP, path)
            compared(f"rummy13 batch, {size:,} rows", "a loop of csv", 1.3, *sides, runs)
    (hand,), (wild,) = dealt(rng, 1)
    ours = process("-m", "rummy13", "score", hand, "--wild", wild)
    runs, peer = range(3 * ROUNDS), process("-c", "import argparse, attrs")
    compared("rummy13 score, the whole process", "argparse and attrs", 2.5, ours, runs, peer, runs)


def run(rng):
    for size in SIZES:
        in_bulk(rng, size)
    commands(rng)
    hands = [(rm.Hand(text), wild) for text, wild in zip(*dealt(rng, 18_000), strict=True)]
    arranging = looped(rm.arrange, STANDARD), hands
    for call, most in [(rm.find_melds, 8), (rm.sort_hand, 15)]:
        compared(call.__name__, "arrange", most, looped(call, STANDARD), hands, *arranging)
    for seats in (2, 6):
        played = deals([bots.ExpertBot()] * seats, 30 * ROUNDS, rng.random().hex(), STANDARD)
        records = [[rm.Record(setup=games[0].setup, moves=moves)] for games, moves in played]
        ours, peer = for_each(analysis.review), for_each(rm.replay)
        compared(f"review, {seats} seats", "replay", 12, ours, records, peer, records)
