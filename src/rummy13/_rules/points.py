"""Points rummy."""

from typing import Any, Self

import attrs

from rummy13._rules.drops import DropTable
from rummy13._rules.options import Number, Replaceable, contradiction, has_default, typed
from rummy13._rules.standings import PERCENT, DealScore, Standings, is_broke, with_chips_left
from rummy13._version import since


@attrs.frozen(kw_only=True, repr=False)
class Points(Replaceable):
    """Each loser pays the deal's winner in chips, and the lowest total wins the match.

    >>> board = rm.new_scoreboard(rm.Rules(format=rm.Points(point_value=2)), players=3)
    >>> rm.settle(board, ["won", 15, "first_drop"]).chips
    (70, -30, -40)
    """

    deals: int | None = attrs.field(default=1, validator=Number(1))
    """How many deals the match has. ``None`` is a session with no end."""
    chips: int = attrs.field(default=0, validator=Number(0))
    """What each seat starts with."""
    point_value: int = attrs.field(default=1, validator=Number(1))
    """How many chips a point costs."""
    drops: DropTable = attrs.field(default=DropTable(), validator=typed)
    """The fixed penalties."""
    open_seats: bool = attrs.field(default=False, validator=typed, metadata=since(2))
    """Whether people come and go. Such a session has no end, so ``deals`` must be ``None``."""
    min_chips: int | None = attrs.field(default=None, validator=Number(0), metadata=since(2))
    """With open seats, a seat with fewer chips than this is not dealt in."""
    all_in: bool = attrs.field(validator=typed, metadata=since(3))
    """Whether nobody pays more than they hold. A seat with no chips is then not dealt in. It is on
    by default wherever ``min_chips`` is set."""
    rake: int = attrs.field(default=0, validator=Number(0, PERCENT), metadata=since(4))
    """The percentage that the house keeps of what a deal's winner collects, rounded down."""
    table_stakes: bool = attrs.field(validator=typed, metadata=since(5))
    """Whether a winner collects from each loser no more than it held itself when the deal began.
    It needs ``all_in``, and is on by default wherever that is on and ``min_chips`` is set."""

    @all_in.default
    def _plays_for_the_chips_brought(self) -> bool:
        return self.min_chips is not None

    @table_stakes.default
    def _wins_only_what_it_risks(self) -> bool:
        return self.min_chips is not None and self.all_in is True

    def __attrs_post_init__(self) -> None:
        if self.open_seats and self.deals is not None:
            raise contradiction("Points.open_seats is for a session with no end; set deals to none")
        if self.min_chips is not None and not self.open_seats:
            raise contradiction("Points.min_chips needs open_seats to be true")
        if self.table_stakes and not self.all_in:
            raise contradiction("Points.table_stakes needs all_in to be true")

    def replace(self, /, **changes: Any) -> Self:
        """A changed copy, in which ``all_in`` and ``table_stakes`` follow the other options, if
        they had their defaults."""
        for name in ("all_in", "table_stakes"):
            field = attrs.fields_dict(type(self))[name]
            if getattr(field.default, "takes_self", False) and has_default(self, field):
                changes.setdefault(name, attrs.NOTHING)  # so that attrs works it out again
        return super().replace(**changes)

    def start(self, standings: Standings) -> Standings:
        """Hand out the chips."""
        return standings.replace(
            chips=(self.chips,) * standings.players,
            all_in=self.all_in,
            ranks_by_totals=self.deals is not None,
            open_seats=self.open_seats,
            min_chips=max(1, self.min_chips or 0)
            if self.all_in and self.open_seats
            else self.min_chips,
        )

    def settle(self, standings: Standings, deal: DealScore) -> Standings:
        """Pay the winner, and end the match after its last deal."""
        standings = standings.pay(
            deal,
            self.point_value,
            all_in=self.all_in,
            table_stakes=self.table_stakes,
            rake=self.rake,
        )
        knocks_out = self.all_in and not self.open_seats
        standings = with_chips_left(standings) if knocks_out else standings
        if standings.deals != self.deals and not (knocks_out and is_broke(standings)):
            return standings
        if self.deals == 1 and deal.winner in standings.active:
            return standings.replace(winners=(deal.winner,))
        return standings.replace(winners=standings.lowest(standings.totals))
