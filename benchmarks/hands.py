"""One hand at a time."""

from contextlib import suppress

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
    (rm.score, STANDARD, "a Hand", "OpenSpiel", 0.2),
    (rm.score, STANDARD, "a list", "OpenSpiel", 0.4),
    (rm.score, STANDARD, "text", "OpenSpiel", 0.3),
    (rm.arrange, STANDARD, "a Hand", "RLCard", 0.2),
    (rm.arrange, STANDARD, "a list", "RLCard", None),
    (rm.judge, STANDARD, "four lists", "RLCard", 0.5),
    (rm.judge, STANDARD, "four groups of text", "RLCard", 0.6),
    (rm.distance, STANDARD, "a Hand", "xiangting", 0.65),
    (rm.distance, STANDARD, "a list", "xiangting", None),
    (rm.outs, STANDARD, "a Hand", "xiangting's tiles", 1.3),
    (rm.outs, STANDARD, "a list", "xiangting's tiles", None),
    (rm.score, LARGE, "a Hand", "OpenSpiel", 5.0),
    (rm.distance, LARGE, "a Hand", "mahjong", 1.0),
]
# The call, its table, how many swaps a climb tries, and the most seconds that it may find.
CLIMBS = [
    (rm.score, STANDARD, 1_500, 1e-3),
    (rm.arrange, STANDARD, 1_500, 1e-3),
    (rm.score, LARGE, 2_000, 1e-2),
    (rm.distance, LARGE, 300, 2e-3),
]
# A climb that changes the options too: its hand size, how many there are, and the most that the
# slowest outs may be, as a multiple of the standard table's slowest.
TABLE_CLIMBS, SWAPS = [(13, 10, 500), (21, 3, 1_000)], 2_000
OPTIONS = {
    "pack": {"printed_jokers": [2, 6], "always_wild": [None, 2], "wild_cards": list(rm.WildCards)},
    "melds": {
        "sequences": [0, 1, 2, 3],
        "pure_sequences": [0, 1, 2, 3],
        "long_sequence": [3, 4, 5],
        "sequence_jokers": [None, 1, 2],
        "max_set_size": [4, 5],
        "ace": list(rm.AceRule),
        "jokers_alone": list(rm.JokersAlone),
        **{flag: [False, True] for flag in ("wild_in_pure", "tunnela", "loose_jokers")},
    },
}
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
        seconds, hand, wild, _ = slowest_hand(rng, function, rules, swaps, 20 if COMPILED else 8)
        what = f"{function.__name__}, {len(hand)}, slowest by hill-climb"
        report(
            what,
            f"{duration(seconds)}: {hand} /{wild}",
            f"at most {duration(limit)}",
            seconds <= limit,
        )
    if COMPILED:
        slowest_outs(rng)


def slowest_outs(rng):
    standard, hand, wild, _ = slowest_hand(rng, rm.outs, STANDARD, SWAPS, 20)
    report("outs, 13, slowest by hill-climb", f"{duration(standard)}: {hand} /{wild}")
    for size, climbs, most in TABLE_CLIMBS:
        start = STANDARD.replace(pack={"decks": 3}, melds={"hand_size": size})
        seconds, hand, wild, rules = slowest_hand(rng, rm.outs, start, SWAPS, climbs, True)
        figure, ratio = f"{duration(seconds)}: {hand} /{wild}", seconds / standard
        report(
            f"outs, {size}, slowest at any table",
            f"{ratio:.0f}x, {figure}",
            f"at most {most}x",
            ratio <= most,
        )
        print(f"    {rules.pack}\n    {rules.melds}")


def slowest_hand(rng, function, rules, swaps, climbs, varies_options=False):
    """Swap one card, or one option, at a time, and keep each swap that makes the call slower."""

    def timed(hand, wild, table, repeats=2):
        return least_time(looped(function, table), [(hand, wild)], repeats)

    found = []
    for _ in range(climbs):
        hand, wild = random_hand(rng, rules)
        best, slowest = (hand, hand[0] if varies_options else wild, rules), 0.0
        for _ in range(swaps):
            with suppress(rm.RummyError):  # the options contradict each other, or the hand
                trial = swapped(rng, *best, varies_options)
                # A second timing is needed only to be sure of a slower one.
                if timed(*trial, 1) > slowest and (seconds := timed(*trial)) > slowest:
                    slowest, best = seconds, trial
                elif rng.random() < 0.02:  # so that one slow timing cannot block the climb
                    slowest = timed(*best)
        found.append((timed(*best, 9), *best))
    return max(found, key=lambda entry: entry[0])


def swapped(rng, hand, wild, rules, varies_options):
    if varies_options and rng.random() < 0.25:
        part = rng.choice(["pack", "melds", "melds"])
        name, values = rng.choice(list(OPTIONS[part].items()))
        return hand, wild, rules.replace(**{part: {name: rng.choice(values)}})
    return hand - rng.choice(hand) + rng.choice(rm.Hand(rules.pack.cards) - hand), wild, rules
