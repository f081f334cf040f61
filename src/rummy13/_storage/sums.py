"""Whether a stored scoreboard's standings belong with its score sheet.

The columns are added up, and a checksum covers whatever the sums cannot explain: a bonus, an ante,
who is out, or the total on a re-entry.
"""

import json
import zlib
from collections.abc import Iterator
from operator import sub

from rummy13._match.scoreboard import Scoreboard
from rummy13._match.sheet import ChangeKind
from rummy13._match.sums import Added
from rummy13._rules.deals import Deals
from rummy13._rules.points import Points
from rummy13._rules.pool import Pool
from rummy13._rules.standings import Standings


def checksum(board: Scoreboard, added: Added) -> int:
    """Of all that the format decided. Stored data holds it, so it must not change."""
    standings, beyond = board.standings, _beyond_the_sums(board, added)
    offers = [[offer.seat, offer.total, offer.chips] for offer in standings.offers]
    decided = [standings.active, standings.winners, standings.limit, standings.state, offers]
    seating = [standings.open_seats, standings.min_chips, standings.sitting_out]
    paid = [board.chips is None, [deal.chips for deal in board._deals]]
    return zlib.crc32(json.dumps([beyond, added.jumps, decided, seating, paid]).encode())


def sum_faults(board: Scoreboard, added: Added, stored: int | None) -> Iterator[str]:
    """Where a scoreboard of the right shape does not add up, given its checksum if it has one."""
    if added.sums.left != board.standings.left:
        yield "standings: the seats that left are not those on the score sheet"
    if stored == checksum(board, added):
        return
    format, standings = board.rules.format, board.standings
    if type(format) in (Points, Pool, Deals):  # these do nothing that the sheet does not show
        for name, column in _beyond_the_sums(board, added).items():
            if any(column):
                yield f"standings.{name}: they do not follow from the deals"
        pairs = zip(board._deals, added.payments, strict=True)
        if any(deal.chips not in (None, paid) for deal, paid in pairs):
            yield "deals: their chips do not follow from their points"
        if any(jump for kind, jump in added.jumps if kind is not ChangeKind.REENTERED):
            yield "changes: they do not fit the deals"
        blank = standings.replace(limit=None, open_seats=False, min_chips=None, chips=None)
        if _posted(format.start(blank)) != _posted(standings):
            yield "standings: they are not those of this format"
        if board.active and not set(board.winners) <= set(board.active):
            yield "standings.winners: a seat that is out has won"
        limit = standings.limit
        under = {seat for seat, total in enumerate(board.totals) if limit and total < limit}
        if limit and under - set(standings.left) != set(board.active):
            yield "standings.active: they are not the seats that are under the limit"
    if stored is not None:
        yield "checksum: the standings or the deals have changed since they were stored"


def _posted(standings: Standings) -> tuple[object, ...]:
    return standings.limit, standings.open_seats, standings.min_chips, standings.chips is None


def _beyond_the_sums(board: Scoreboard, added: Added) -> dict[str, list[int]]:
    """By how much each column exceeds its sum."""
    standings, sums = board.standings, added.sums
    columns = ("totals", "wins", "reentries", "chips")
    beyond = {n: list(map(sub, getattr(standings, n) or (), getattr(sums, n))) for n in columns}
    counts = ("chips_brought", "chips_taken")
    return beyond | {n: [getattr(standings, n) - getattr(sums, n)] for n in counts}
