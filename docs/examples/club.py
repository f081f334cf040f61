"""A club's own format, read from club.toml, checked and simulated: python club.py"""

from pathlib import Path

import attrs

import rummy13 as rm
from rummy13 import bots, simulation, testing

NOBODY = -1


@attrs.frozen(kw_only=True)
class Jackpot:
    """Losers pay the winner in chips, and two wins in a row take a jackpot built from antes.

    A seat with no chips is out, but may buy back once. After the last deal the most chips win.
    ``state`` holds the jackpot and the winner of the deal before.
    """

    deals: int = attrs.field(default=8, validator=attrs.validators.ge(1))
    chips: int = attrs.field(default=150, validator=attrs.validators.ge(1))
    ante: int = attrs.field(default=5, validator=attrs.validators.ge(0))
    rebuy: int = attrs.field(default=75, validator=attrs.validators.ge(1))
    drops: rm.DropTable = attrs.field(factory=rm.DropTable)

    def start(self, standings: rm.Standings) -> rm.Standings:
        return standings.replace(chips=(self.chips,) * standings.players, state=(0, NOBODY))

    def settle(self, standings: rm.Standings, deal: rm.DealScore) -> rm.Standings:
        standings = self.move_chips(standings, deal)
        chips = standings.chips
        assert chips is not None
        if standings.deals >= self.deals or all(chips[seat] <= 0 for seat in standings.active):
            return standings.replace(winners=standings.highest(chips))
        alive = tuple(seat for seat in standings.active if chips[seat] > 0)
        offers = tuple(
            rm.Offer(seat=seat, total=standings.totals[seat], chips=self.rebuy)
            for seat in standings.active
            if seat not in alive and not standings.reentries[seat]
        )
        return standings.replace(active=alive, offers=offers)

    def move_chips(self, standings: rm.Standings, deal: rm.DealScore) -> rm.Standings:
        """Take the antes, pay the winner, and award the jackpot if it is due."""
        assert standings.chips is not None
        chips = list(standings.chips)
        jackpot, last_winner = standings.state
        for seat, outcome in enumerate(deal.outcomes):
            if outcome is not None:
                chips[seat] -= self.ante
                jackpot += self.ante
        if deal.winner == last_winner:
            chips[last_winner] += jackpot
            jackpot = 0
        winner = NOBODY if deal.winner is None else deal.winner
        return standings.replace(chips=tuple(chips), state=(jackpot, winner)).pay(deal)


def main() -> None:
    rules = rm.load_rules(Path(__file__).with_name("club.toml"), formats=[Jackpot])
    testing.check_rules(rules, matches=5)
    print("The rules pass their check.\n")

    board = rm.new_scoreboard(rules, players=3)
    board = rm.settle(board, ["won", 60, "first_drop"])
    board = rm.settle(board, [12, 45, "won"])
    board = rm.reenter(board, 1)
    board = rm.settle(board, [30, "first_drop", "won"])
    print(board, "\nSeat 1 bought back, and seat 2 took the jackpot.\n", sep="\n")

    table: list[bots.Bot] = [bots.DistanceBot(), bots.PointsBot(), bots.RandomBot()]
    print(simulation.run(rules, table, matches=30, seed=1))


if __name__ == "__main__":
    main()
