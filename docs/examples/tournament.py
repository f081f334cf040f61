"""A points tournament over several tables, with rising stakes and knock-outs.

Usage: python tournament.py [PLAYERS]
"""

import math
import sys

import rummy13 as rm
from rummy13 import bots

SEATS = 6
FIRST_STACK = 500
DEALS_A_ROUND = 3
BOT = bots.DistanceBot()  # it stands in for every player


def play_table(stacks: list[int], point_value: int) -> rm.Scoreboard:
    """One round at one table. With all_in, a player who runs out of chips is knocked out."""
    stakes = rm.Deals(deals=DEALS_A_ROUND, point_value=point_value, all_in=True)
    game = rm.new_game(rm.Rules(format=stakes), players=len(stacks), chips=stacks)
    while not game.is_over:
        if game.needs_deal:
            game = rm.apply(game, None, rm.NextDeal()).game
        else:
            seat = game.to_act[0]
            game = rm.apply(game, seat, BOT(rm.view(game, seat))).game
    return game.scoreboard


def main(players: int) -> None:
    stacks = {f"player {number}": FIRST_STACK for number in range(1, players + 1)}
    point_value = 1
    while len(stacks) > 1:
        names, tables = sorted(stacks, key=stacks.__getitem__), math.ceil(len(stacks) / SEATS)
        for table in range(tables):
            seated = names[table::tables]
            board = play_table([stacks[name] for name in seated], point_value)
            for name, chips, place in zip(seated, board.chips or (), board.places, strict=True):
                stacks[name] = chips
                if not chips:
                    print(f"{name} is out, in place {place} at table {table + 1}")
                    del stacks[name]
        print(f"after {point_value} a point: {len(stacks)} left, with {sum(stacks.values())} chips")
        point_value *= 2
    print(*stacks, "wins")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20)
