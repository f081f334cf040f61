"""Short cuts against the walk, the search against the brute force, and backend against backend."""

import multiprocessing
import os
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import rummy13 as rm
from rummy13 import batch
from tests.core.test_backends import checksum
from tests.samples import random_hand, random_rules, strained_rules
from tests.search import test_search
from tests.search.test_short_cuts import check_short_cuts, hands_of_every_family, short_cut_rules

LARGE = (*range(14, 21), *[21] * 7)
# The check, the hands in a task, how many tasks, and the options for the rules.
BRUTE_FORCE = [
    (test_search.check_points, 500, 40, {}),
    (test_search.check_points, 25, 40, {"hand_sizes": LARGE}),
    (test_search.check_distance, 25, 160, {}),
    (test_search.check_distance, 10, 40, {"hand_sizes": LARGE}),
    (test_search.check_outs, 10, 20, {"hand_sizes": (7, 8, 9, 10)}),
]
TABLES_IN_A_TASK, HANDS_AT_A_TABLE, BACKEND_TASKS = 50, 100, 40
WALK_TASKS, LARGE_TABLE_EVERY = 10_000, 50


def against_brute_force(check, count, options, seed):
    rng = random.Random(f"{check.__name__}/{seed}")
    for number in range(count):
        if number % 5 == 0:
            rules = random_rules(rng, **options)
        hand, wild = random_hand(rng, rules)
        try:
            check(hand, {"wild": wild, "rules": rules})
        except AssertionError:
            sys.exit(f"{check.__name__} fails on {hand}, wild {wild}, {rules}")
    return count


def against_the_walk(seed):
    """A table's worth of hands, of which a fifth are dealt. The walk is slow for large ones."""
    rng = random.Random(f"walk/{seed}")
    if seed % LARGE_TABLE_EVERY == 0:
        rules, count = random_rules(rng, hand_sizes=LARGE), 1
    else:
        rules, count = rng.choice([short_cut_rules, strained_rules])(rng), 25
    dealt, wilds = batch.deal(count, seed=seed, rules=rules)
    samples = (dealt, wilds.tolist()), hands_of_every_family(rng, rules, 4 * count)
    return sum(check_short_cuts(rules, hands, wilds, len(hands)) for hands, wilds in samples)


def answers(seed):
    return rm.BACKEND, checksum(seed, TABLES_IN_A_TASK, HANDS_AT_A_TABLE)


def pool(*, pure):
    os.environ["RUMMY13_PURE"] = str(int(pure))
    return ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn"))


def main():
    with pool(pure=False) as workers:
        done = sum(workers.map(against_the_walk, range(WALK_TASKS), chunksize=20))
        print(f"the short cuts agree with the walk on {done:,} hands", flush=True)
        for check, count, tasks, options in BRUTE_FORCE:
            done = workers.map(partial(against_brute_force, check, count, options), range(tasks))
            print(
                f"{check.__name__}: {options}: {sum(done):,} hands agree with the brute force",
                flush=True,
            )
        compiled = list(workers.map(answers, range(BACKEND_TASKS)))
    with pool(pure=True) as workers:
        interpreted = list(workers.map(answers, range(BACKEND_TASKS)))
    for seed, (fast, slow) in enumerate(zip(compiled, interpreted, strict=True)):
        if (fast[0], slow[0], fast[1]) != ("compiled", "python", slow[1]):
            sys.exit(f"task {seed} gave {fast} and {slow}")
    tables = TABLES_IN_A_TASK * BACKEND_TASKS
    print(f"the backends agree on {tables * HANDS_AT_A_TABLE:,} hands at {tables:,} tables")


if __name__ == "__main__":
    main()
