"""Pool rummy."""

import attrs

from rummy13._rules.drops import DropTable
from rummy13._rules.options import Number, Replaceable, typed
from rummy13._rules.standings import DealScore, Offer, Standings


@attrs.frozen(kw_only=True, repr=False)
class Reentry(Replaceable):
    """The terms on which a seat that has just gone out of a pool may return.

    >>> rules = rm.Rules(format=rm.Pool(limit=51, reentry=rm.Reentry(offset=1)))
    >>> board = rm.settle(rm.new_scoreboard(rules, players=3), ["won", 30, 60])
    >>> rm.reenter(board, 2).totals
    (0, 30, 31)
    """

    times: int = attrs.field(default=1, validator=Number(1))
    """How often each seat may return."""
    offset: int = attrs.field(default=0, validator=Number(0))
    """A seat returns on the highest total still alive, plus this."""
    max_total: int | None = attrs.field(default=None, validator=Number(0))
    """There is no offer once the highest total still alive is above this."""
    min_players: int = attrs.field(default=2, validator=Number(1))
    """There is no offer with fewer seats than this still alive."""


@attrs.frozen(kw_only=True, repr=False)
class Pool(Replaceable):
    """Points add up, a seat that reaches the limit is out, and the last one left wins.

    >>> board = rm.new_scoreboard(rm.Rules(format=rm.Pool(limit=51)), players=3)
    >>> rm.settle(board, ["won", 50, 51]).active
    (0, 1)
    """

    limit: int = attrs.field(default=101, validator=Number(1))
    """A seat with this total or more is out."""
    reentry: Reentry | None = attrs.field(default=None, validator=typed)
    """The terms of a return, if the pool allows one."""
    drops: DropTable = attrs.field(default=DropTable(), validator=typed)
    """The fixed penalties."""

    def start(self, standings: Standings) -> Standings:
        """Post the limit."""
        return standings.replace(limit=self.limit)

    def settle(self, standings: Standings, deal: DealScore) -> Standings:
        """Knock out the seats that reached the limit, and offer them a return."""
        alive = tuple(seat for seat in standings.active if standings.totals[seat] < self.limit)
        if not alive:
            return standings.replace(active=(), winners=standings.lowest(standings.totals))
        return standings.replace(active=alive, offers=self._offers(standings, alive))

    def _offers(self, standings: Standings, alive: tuple[int, ...]) -> tuple[Offer, ...]:
        terms = self.reentry
        highest = max(standings.totals[seat] for seat in alive)
        if (
            terms is None
            or len(alive) < terms.min_players
            or (terms.max_total is not None and highest > terms.max_total)
            or highest + terms.offset >= self.limit
        ):
            return ()
        return tuple(
            Offer(seat=seat, total=highest + terms.offset)
            for seat in standings.active
            if seat not in alive and standings.reentries[seat] < terms.times
        )
