"""How things are timed, and how the results are printed."""

import gc
import statistics
import subprocess
import sys
import time

ROUNDS = 9


def mean_time(call, inputs):
    """Seconds for one call, over inputs that it has not seen. ``call`` loops over them itself."""
    gc.collect()
    start = time.perf_counter()
    call(inputs)
    return (time.perf_counter() - start) / len(inputs)


def side_by_side(ours, our_inputs, peer, peer_inputs):
    """Our time and the peer's, in the round with the median ratio.

    The two take turns, each round on a fresh share of the inputs, so that a machine whose speed
    drifts is slow for both at once.
    """

    def share(inputs, number):
        size = len(inputs) // ROUNDS
        return inputs[number * size : (number + 1) * size]

    rounds = [
        (mean_time(ours, share(our_inputs, n)), mean_time(peer, share(peer_inputs, n)))
        for n in range(ROUNDS)
    ]
    return sorted(rounds, key=lambda pair: pair[0] / pair[1])[ROUNDS // 2]


def least_time(call, inputs, repeats=3):
    """The least of a few timings, which leaves out the scheduler's pauses."""
    best = float("inf")
    for _ in range(repeats):
        start = time.perf_counter()
        call(inputs)
        best = min(best, time.perf_counter() - start)
    return best


def tail(call, inputs):
    """The 99th percentile and the worst of the times of single calls."""
    times = [least_time(call, [one]) for one in inputs]
    return statistics.quantiles(times, n=100)[98], max(times)


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3), ("us", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


def report(what, figure, target="", met=None):
    verdict = {None: "", True: "met", False: "MISSED"}[None if met is None else bool(met)]
    print(f"  {what:<48}{figure:<58}{target:<18}{verdict}".rstrip(), flush=True)


def in_new_process(code):
    """What some Python prints in a process of its own."""
    run = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True)
    return run.stdout
