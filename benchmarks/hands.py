"""One hand at a time."""

import rummy13 as rm
from benchmarks import peers
from benchmarks.timing import duration, least_time, report, side_by_side, tail
from tests.samples import random_hand

COMPILED = rm.BACKEND == "compiled"
PEERS = {
    "OpenSpiel": (peers.open_spiel, peers.gin_hands, 180_000),
    "RLCard": (peers.rlcard, peers.rlcard_hands, 18_000),
    "mahjong": (peers.mahjong, peers.mahjong_hands, 9_000),
}
# The call, its peer, and the most that the ratio may be on dealt hands.
CALLS = (
    [(rm.score, "OpenSpiel", 1.0), (rm.arrange, "RLCard", 1.0), (rm.distance, "mahjong", 0.5)]
    if COMPILED
    else [(rm.score, "RLCard", 2.0)]
)


def looped(function):
    def call(hands):
        for hand, wild in hands:
            function(hand, wild=wild)

    return call


def run(rng):
    for function, peer, most in CALLS:
        peer_call, peer_hands, count = PEERS[peer]
        theirs = peer_hands(rng, count)
        for family in ("dealt", "near_win", "joker_heavy"):
            hands = [random_hand(rng, rm.Rules(), family) for _ in range(count)]
            ours, other = side_by_side(looped(function), hands, peer_call, theirs)
            p99, worst = tail(looped(function), hands[:5_000])
            figure = (
                f"{ours / other:.2f}x {peer}: mean {duration(ours)}, p99 {duration(p99)}, "
                f"worst {duration(worst)}"
            )
            target = (f"at most {most}x", ours / other <= most) if family == "dealt" else ()
            report(f"{function.__name__}, {family}", figure, *target)
        p99, worst = tail(peer_call, theirs[:5_000])
        report(peer, f"mean {duration(other)}, p99 {duration(p99)}, worst {duration(worst)}")

    limit = 1e-3 if COMPILED else 50e-3
    for function in (rm.score, rm.arrange):
        seconds, hand, wild = slowest_hand(rng, looped(function))
        what, figure = f"{function.__name__}, slowest by hill-climb", duration(seconds)
        report(what, f"{figure}: {hand} /{wild}", f"at most {duration(limit)}", seconds <= limit)


def slowest_hand(rng, call):
    """Swap one card at a time, and keep each swap that makes the call slower."""
    pack, found = rm.Hand(rm.Pack().cards), []
    for _ in range(40 if COMPILED else 8):
        hand, wild = random_hand(rng, rm.Rules())
        slowest = 0.0
        for _ in range(1_500):
            trial = hand - rng.choice(hand) + rng.choice(pack - hand)
            if (seconds := least_time(call, [(trial, wild)], 2)) > slowest:
                slowest, hand = seconds, trial
            elif rng.random() < 0.02:  # so that one slow timing cannot block the climb
                slowest = least_time(call, [(hand, wild)], 2)
        found.append((least_time(call, [(hand, wild)], 9), str(hand), wild))
    return max(found)
