"""One hand at a time."""

import rummy13 as rm
from benchmarks import peers
from benchmarks.timing import duration, least_time, report, side_by_side, tail
from tests.samples import random_hand

COMPILED = rm.BACKEND == "compiled"
STANDARD, LARGE = rm.Rules(), rm.presets.TWENTY_ONE_CARD
PEERS = {
    "OpenSpiel": (peers.open_spiel, peers.gin_hands, 90_000),
    "RLCard": (peers.rlcard, peers.rlcard_hands, 18_000),
    "xiangting": (peers.replacement_number, peers.mahjong_hands, 45_000),
    "xiangting's tiles": (peers.necessary_tiles, peers.mahjong_hands, 27_000),
    "mahjong": (peers.mahjong, peers.mahjong_hands, 4_500),
}


def shuffled(rng, hand):
    return rng.sample(list(hand), len(hand))


def in_four_groups(rng, hand):
    """The melds that a hand has, with its other cards shared out to make up four groups."""
    cards = [card for group in rm.arrange(hand, wild=None).groups for card in group]
    return [cards[:3], cards[3:6], cards[6:9], cards[9:]]


# The forms in which users have a hand. Every peer is given a list, which is the form it takes.
FORMS = {
    "a Hand": lambda rng, hand: hand,
    "a list": shuffled,
    "text": lambda rng, hand: " ".join(map(str, shuffled(rng, hand))),
    "four lists": in_four_groups,
    "four groups of text": lambda rng, hand: " | ".join(
        " ".join(map(str, group)) for group in in_four_groups(rng, hand)
    ),
}

# The call, its table, the form of its input, its peer, and the most that the ratio may be.
CALLS = [
    (rm.score, STANDARD, "a Hand", "OpenSpiel", 0.4),
    (rm.score, STANDARD, "a list", "OpenSpiel", 1.0),
    (rm.score, STANDARD, "text", "OpenSpiel", 1.0),
    (rm.arrange, STANDARD, "a Hand", "RLCard", 0.3),
    (rm.arrange, STANDARD, "a list", "RLCard", None),
    (rm.judge, STANDARD, "four lists", "RLCard", 1.0),
    (rm.judge, STANDARD, "four groups of text", "RLCard", 1.0),
    (rm.distance, STANDARD, "a Hand", "xiangting", 1.0),
    (rm.distance, STANDARD, "a list", "xiangting", None),
    (rm.outs, STANDARD, "a Hand", "xiangting's tiles", 1.0),
    (rm.outs, STANDARD, "a list", "xiangting's tiles", None),
    (rm.score, LARGE, "a Hand", "OpenSpiel", 5.0),
    (rm.distance, LARGE, "a Hand", "mahjong", 1.0),
]
# The call, its table, how many swaps a climb tries, and the most seconds that it may find.
CLIMBS = [
    (rm.score, STANDARD, 1_500, 1e-3),
    (rm.arrange, STANDARD, 1_500, 1e-3),
    (rm.outs, STANDARD, 500, 1e-2),
    (rm.score, LARGE, 2_000, 1e-2),
    (rm.distance, LARGE, 300, 2e-3),
    (rm.outs, LARGE, 100, 2e-2),
]
# The slowest 21 cards that any climb has found, in 2,000 swaps, and the cut card.
SLOWEST_KNOWN = rm.Hand("6S AH 3H 5H 6H 9H JH QH 6D 8D 9D 10D JD QD 3C 5C 6C 8C 9C 10C JC"), "10S"
if not COMPILED:
    CALLS, CLIMBS = (
        [(rm.score, STANDARD, "a Hand", "RLCard", 2.0)],
        [(rm.score, STANDARD, 500, 0.05)],
    )


def looped(function, rules):
    def call(hands):
        for hand, wild in hands:
            function(hand, wild=wild, rules=rules)

    def read_melds(hands):
        for hand, wild in hands:
            for meld in function(hand, wild=wild, rules=rules).melds:
                meld.kind, meld.cards  # noqa: B018

    return read_melds if function is rm.arrange else call


def run(rng):
    for function, rules, form, peer, most in CALLS:
        peer_call, peer_hands, count = PEERS[peer]
        theirs, call = peer_hands(rng, count), looped(function, rules)
        is_main = rules is STANDARD and form in ("a Hand", "four lists")
        for family in ("dealt", "near_win", "joker_heavy") if is_main else ("dealt",):
            dealt = [random_hand(rng, rules, family) for _ in range(count)]
            hands = [(FORMS[form](rng, hand), wild) for hand, wild in dealt]
            ours, other = side_by_side(call, hands, peer_call, theirs)
            p99, _ = tail(call, hands[:2_000])
            figure = f"{ours / other:.2f}x {peer}: {duration(ours)} to {duration(other)}"
            figure += f", p99 {duration(p99)}"
            target = (
                (f"at most {most}x", ours / other <= most) if most and family == "dealt" else ()
            )
            report(f"{function.__name__}, {len(dealt[0][0])}, {form}, {family}", figure, *target)

    drawn = [random_hand(rng, STANDARD, "dealt", extra=1) for _ in range(2_000)]
    seconds = least_time(looped(rm.best_discard, STANDARD), drawn, 1) / len(drawn)
    report("best_discard, 14, a Hand, dealt", duration(seconds))

    for function, rules, swaps, limit in CLIMBS:
        seconds, hand, wild = slowest_hand(rng, looped(function, rules), rules, swaps)
        what = f"{function.__name__}, {len(hand)}, slowest by hill-climb"
        report(
            what,
            f"{duration(seconds)}: {hand} /{wild}",
            f"at most {duration(limit)}",
            seconds <= limit,
        )
    for function in (rm.distance, rm.outs) if COMPILED else ():
        seconds = least_time(looped(function, LARGE), [SLOWEST_KNOWN])
        report(f"{function.__name__}, 21, slowest known", duration(seconds))


def slowest_hand(rng, call, rules, swaps):
    """Swap one card at a time, and keep each swap that makes the call slower."""
    pack, found = rm.Hand(rules.pack.cards), []
    for _ in range(20 if COMPILED else 8):
        hand, wild = random_hand(rng, rules)
        slowest = 0.0
        for _ in range(swaps):
            trial = hand - rng.choice(hand) + rng.choice(pack - hand)
            if (seconds := least_time(call, [(trial, wild)], 2)) > slowest:
                slowest, hand = seconds, trial
            elif rng.random() < 0.02:  # so that one slow timing cannot block the climb
                slowest = least_time(call, [(hand, wild)], 2)
        found.append((least_time(call, [(hand, wild)], 9), hand, wild))
    return max(found, key=lambda entry: entry[0])
