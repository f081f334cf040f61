"""Formats written outside the package."""

import attrs

import rummy13 as rm


@attrs.frozen(kw_only=True)
class FirstTo:
    """The first to win so many deals."""

    wins: int = 3
    drops: rm.DropTable = attrs.field(factory=rm.DropTable)

    def start(self, standings):
        return standings

    def settle(self, standings, deal):
        done = [seat for seat in standings.active if standings.wins[seat] >= self.wins]
        return standings.replace(winners=done)


@attrs.frozen(kw_only=True)
class Streak:
    """Two deals in a row win the match, which takes a memory."""

    drops: rm.DropTable = attrs.field(factory=rm.DropTable)

    def start(self, standings):
        return standings

    def settle(self, standings, deal):
        latest = () if deal.winner is None else (deal.winner,)
        return standings.replace(state=latest, winners=latest if latest == standings.state else ())
