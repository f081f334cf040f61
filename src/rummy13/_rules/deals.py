"""Deals rummy."""

from enum import StrEnum

import attrs

from rummy13._rules.drops import DropTable
from rummy13._rules.options import Number, Replaceable, spelt, typed
from rummy13._rules.standings import DealScore, Standings, is_broke, with_chips_left
from rummy13._version import since

_CHIPS_PER_DEAL = 80


class Tie(StrEnum):
    """What happens when several seats end on the most chips."""

    SHARED = "shared"
    """They all win."""
    EXTRA_DEAL = "extra_deal"
    """They play on alone, and any that falls behind the others stops."""


@attrs.frozen(kw_only=True, repr=False)
class Deals(Replaceable):
    """A fixed number of deals, paid for in chips. The most chips win.

    >>> board = rm.new_scoreboard(rm.Rules(format=rm.Deals(deals=3)), players=2)
    >>> rm.settle(board, ["won", 20]).chips
    (260, 220)
    """

    deals: int = attrs.field(default=2, validator=Number(1))
    """How many deals the match has, before any tie-break."""
    chips: int | None = attrs.field(default=None, validator=Number(0))
    """What each seat starts with. ``None`` means 80 for each deal."""
    tie: Tie = attrs.field(default=Tie.SHARED, converter=spelt)
    """What happens when several seats end on the most chips."""
    drops: DropTable = attrs.field(default=DropTable(), validator=typed)
    """The fixed penalties."""
    point_value: int = attrs.field(default=1, validator=Number(1), metadata=since(3))
    """How many chips a point costs."""
    all_in: bool = attrs.field(default=False, validator=typed, metadata=since(3))
    """Whether nobody pays more than they hold. A seat with no chips is then out."""

    @property
    def starting_chips(self) -> int:
        """What each seat starts with, whether ``chips`` is set or not."""
        return _CHIPS_PER_DEAL * self.deals if self.chips is None else self.chips

    def start(self, standings: Standings) -> Standings:
        """Hand out the chips."""
        return standings.replace(
            chips=(self.starting_chips,) * standings.players, all_in=self.all_in
        )

    def settle(self, standings: Standings, deal: DealScore) -> Standings:
        """Pay the winner, and after the last deal end the match or start a tie-break."""
        standings = standings.pay(deal, self.point_value, all_in=self.all_in)
        standings = with_chips_left(standings) if self.all_in else standings
        if self.all_in and is_broke(standings):
            return standings.replace(winners=standings.active)
        if standings.deals < self.deals:
            return standings
        assert standings.chips is not None
        leaders = standings.highest(standings.chips)
        if len(leaders) > 1 and self.tie is Tie.EXTRA_DEAL:
            beaten = tuple(seat for seat in standings.active if seat not in leaders)
            return standings.replace(active=leaders, finished=standings.finished + beaten)
        return standings.replace(winners=leaders)
