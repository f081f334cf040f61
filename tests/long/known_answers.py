"""Check that an installed rummy13 gives the answers that it gives everywhere else.

`python known_answers.py compiled` exits with an error if the backend or any digest differs. It
needs no extra, no thread and no other file, so it runs on every wheel and on every platform.
"""

import json
import platform
import struct
import sys
from hashlib import sha256

import rummy13 as rm
from rummy13 import analysis, bots

TABLES = [
    rm.Rules(),
    rm.presets.POOL_101_STRICT,
    rm.presets.TEN_CARD.replace(melds={"ace": "wraps", "long_sequence": 4, "sequence_jokers": 1}),
    rm.presets.TWENTY_ONE_CARD,
]
SEEDS = [*range(20), 2**70, "रमी", bytes(range(32))]
SEATS = 3
BOTS = [bots.ExpertBot(drops=False), bots.DistanceBot(drop_distance=None), bots.CasualBot()]
MOVES = 18


def deals(seeds):
    return [rm.new_game(rules, players=SEATS, seed=seed) for rules in TABLES for seed in seeds]


def hands(seeds):
    for game in deals(seeds):
        for seat in range(SEATS):
            seen = rm.view(game, seat)
            yield seen.hand, {"wild": seen.cut_card, "rules": game.rules}


def shuffles():
    return [rm.to_dict(game)["deal"]["closed"] for game in deals(SEEDS)]


def scores():
    return [(rm.score(hand, **at), str(rm.arrange(hand, **at))) for hand, at in hands(SEEDS)]


def distances():
    return [(rm.distance(hand, **at), rm.outs(hand, **at)) for hand, at in hands(SEEDS[:6])]


def stored_games():
    """Each game as it is stored after a turn and a show, which must also open again."""
    for game in deals(SEEDS[-4:]):
        game = rm.apply(game, 0, rm.DrawClosed()).game
        game = rm.apply(game, 0, rm.Declare(rm.view(game, 0).hand[0])).game
        game = rm.apply(game, 1, rm.Drop()).game if game.to_act else game
        text = json.dumps(rm.to_dict(game))
        yield text, rm.from_dict(rm.Game, json.loads(text)) == game


def bot_moves():
    for game in deals(SEEDS[:1]):
        while game.to_act and game.seq < MOVES:
            seen = rm.view(game, game.to_act[0])
            yield str(action := BOTS[seen.seat](seen, game.seq))
            game = rm.apply(game, seen.seat, action).game


def expert_values():
    """To nine places, since the last bit of ``exp`` depends on the platform."""
    for game in deals(SEEDS[:2]):
        seen = rm.view(rm.apply(game, 0, rm.DrawClosed()).game, 0)
        discards = [each for each in analysis.evaluate(seen) if isinstance(each.action, rm.Discard)]
        yield [(str(each.action), f"{each.value:.9f}") for each in discards]


# From x86-64 Linux, where both backends give them and the tests hold the answers to a brute force.
KNOWN = {
    shuffles: "dae4a9a03fcfc22e",
    scores: "714c117b6302a56d",
    distances: "b1f457841b01de53",
    stored_games: "8883b06597def555",
    bot_moves: "d2646451be660378",
    expert_values: "a0d640c37b1fcbbe",
}


def main(backend):
    bits = struct.calcsize("P") * 8
    print(
        f"Python {platform.python_version()} on {sys.platform} {platform.machine()}, {bits}-bit,",
        f"{sys.byteorder}-endian, backend {rm.BACKEND}",
    )
    faults = [] if backend == rm.BACKEND else [f"the backend is {rm.BACKEND}, not {backend}"]
    for kind, known in KNOWN.items():
        found = sha256(ascii(list(kind())).encode()).hexdigest()[:16]
        if found != known:
            faults.append(f"{kind.__name__} gives {found}, not {known}")
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main(sys.argv[1])
