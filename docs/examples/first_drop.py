"""When does a first drop pay? python first_drop.py [--hands N] [--deals N]

Dealt hands say how common each kind of hand is. Some of each kind are then played out, by
DistanceBots that never drop. A pool counts the points paid, and Points counts chips won too.
"""

import argparse
import random

import numpy as np
from numpy.typing import NDArray

import rummy13 as rm
from rummy13 import batch, bots

Dealt = tuple[rm.Hand, int]  # a hand and its wild code
Kind = tuple[int, int]  # distance, held to 2..6, and jokers, held to 0..2

RULES, DROP, KINDS, CHUNK = rm.Rules(), 20, 15, 500_000
BOT = bots.DistanceBot(drop_distance=None)


def survey(count: int, keep: int) -> tuple[dict[Kind, float], dict[Kind, list[Dealt]]]:
    """The share of hands of each kind, and up to ``keep`` examples of it."""
    shares: dict[Kind, float] = {}
    examples: dict[Kind, list[Dealt]] = {}
    for start in range(0, count, CHUNK):
        hands, wilds = batch.deal(min(CHUNK, count - start), seed=1, start=start)
        distance = batch.distance(hands, wild=wilds, threads=2).clip(2, 6)
        is_joker = (hands == rm.JOKER.code) | (hands % 13 + 1 == wilds[:, None])
        jokers = is_joker.sum(axis=1).clip(0, 2)
        for kind in np.ndindex(7, 3):
            rows = np.flatnonzero((distance == kind[0]) & (jokers == kind[1]))
            if len(rows):
                shares[kind] = shares.get(kind, 0) + len(rows) / count
                kept = examples.setdefault(kind, [])
                rows = rows[: keep - len(kept)]
                kept += zip(batch.to_hands(hands[rows]), wilds[rows].tolist(), strict=True)
    return shares, examples


def play_on(hand: rm.Hand, wild: int, players: int, luck: random.Random) -> tuple[int, int]:
    """The points paid and the chips lost by playing a hand out, from a random seat."""
    rest = rm.Hand(RULES.pack.cards) - hand
    cut = luck.choice([card for card in rest if (card.rank or rm.Rank.ACE) == wild])
    me, anything = luck.randrange(players), [None] * 13
    stacked = [*anything * me, *hand, *anything * (players - 1 - me), cut]
    game = rm.new_game(RULES, players=players, seed=luck.getrandbits(64), stacked=stacked)
    while not game.is_over:
        seat = game.to_act[0]
        game = rm.apply(game, seat, BOT(rm.view(game, seat))).game
    assert game.scoreboard.chips is not None
    return game.scoreboard.totals[me], -game.scoreboard.chips[me]


def estimate(costs: NDArray[np.int64]) -> str:
    """A mean and its 95% margin, starred if a drop is clearly cheaper."""
    if len(costs) < 30:  # too few for a margin
        return f"{costs.mean():7.1f}{'':8}"
    margin = 1.96 * costs.std(ddof=1) / len(costs) ** 0.5
    return f"{costs.mean():7.1f} +-{margin:4.1f}{'*' if costs.mean() - margin > DROP else ' '}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=10_000_000)
    parser.add_argument("--deals", type=int, default=3_000, help="for each table, over all kinds")
    options = parser.parse_args()
    if min(options.hands, options.deals) < 1:
        parser.error("--hands and --deals must be 1 or more")

    shares, examples = survey(options.hands, keep=max(1, options.deals // KINDS))
    kinds, luck = sorted(shares), random.Random(1)
    print(f"{options.hands:,} hands. A first drop costs {DROP}, and * marks where it clearly pays.")
    for players in (2, 6):
        print(
            f"\n{players} seats\ndistance  jokers    share  deals     points paid      chips lost"
        )
        means = {}
        for kind in kinds:
            costs = np.array([play_on(*dealt, players, luck) for dealt in examples[kind]])
            means[kind] = costs.mean(axis=0)
            distance = {2: "0-2", 6: "6+"}.get(kind[0], kind[0])
            label = f"{distance:>8}{('0', '1', '2+')[kind[1]]:>8}{shares[kind]:9.3%}{len(costs):7}"
            print(label, *map(estimate, costs.T), sep="  ")
        for limit in (3, 4, 5, 6, None):
            cost = [(DROP, DROP) if limit and kind[0] >= limit else means[kind] for kind in kinds]
            points, chips = np.array([shares[kind] for kind in kinds]) @ np.array(cost)
            print(f"{f'mean with drop_distance={limit}':32}{points:9.1f}{chips:17.1f}")


if __name__ == "__main__":
    main()
