"""Points rummy."""

import attrs

from rummy13._rules.drops import DropTable
from rummy13._rules.options import Replaceable, instance, number
from rummy13._rules.standings import DealScore, Standings


@attrs.frozen(kw_only=True)
class Points(Replaceable):
    """Each loser pays the deal's winner in chips, and the lowest total wins the match.

    >>> board = rm.new_scoreboard(rm.Rules(format=rm.Points(point_value=2)), players=3)
    >>> rm.settle(board, ["won", 15, "first_drop"]).chips
    (70, -30, -40)
    """

    deals: int | None = attrs.field(default=1, validator=number(1, or_none=True))
    """How many deals the match has. ``None`` is a session with no end."""
    chips: int = attrs.field(default=0, validator=number(0))
    """What each seat starts with."""
    point_value: int = attrs.field(default=1, validator=number(1))
    """How many chips a point costs."""
    drops: DropTable = attrs.field(default=DropTable(), validator=instance(DropTable))
    """The fixed penalties."""

    def start(self, standings: Standings) -> Standings:
        """Hand out the chips."""
        return standings.replace(chips=(self.chips,) * standings.players)

    def settle(self, standings: Standings, deal: DealScore) -> Standings:
        """Pay the winner, and end the match after its last deal."""
        standings = standings.pay(deal, self.point_value)
        if standings.deals != self.deals:
            return standings
        if self.deals == 1 and deal.winner in standings.active:
            return standings.replace(winners=(deal.winner,))
        return standings.replace(winners=standings.lowest(standings.totals))
