"""Whether a stored scoreboard's standings belong with its score sheet.

No format is asked, since it may have changed. The columns are added up instead, and a checksum
covers whatever the sums cannot explain: a bonus, an ante, who is out, or the total on a re-entry.
"""

import json
import zlib
from collections.abc import Iterator
from operator import sub

import attrs

from rummy13._match.scoreboard import Scoreboard, lines
from rummy13._match.sheet import ChangeKind
from rummy13._rules.deals import Deals
from rummy13._rules.drops import Outcome
from rummy13._rules.format import Format
from rummy13._rules.points import Points
from rummy13._rules.pool import Pool
from rummy13._rules.standings import DealScore, payout


def checksum(board: Scoreboard) -> int:
    """Of all that the format decided. Stored data holds it, so it must not change."""
    standings = board.standings
    beyond, jumps = _beyond_the_sums(board)
    offers = [[offer.seat, offer.total, offer.chips] for offer in standings.offers]
    decided = [standings.active, standings.winners, standings.limit, standings.state, offers]
    seating = [standings.open_seats, standings.min_chips, standings.sitting_out]
    paid = [board.chips is None, [deal.chips for deal in board.history]]
    return zlib.crc32(json.dumps([beyond, jumps, decided, seating, paid]).encode())


def with_chips(deal: DealScore, format: Format) -> DealScore:
    """A deal with its chips, where it lacks them and the format is one whose payments are known."""
    if deal.chips is not None or type(format) not in (Points, Deals):
        return deal
    return attrs.evolve(deal, chips=_paid(deal, format))


def sum_faults(board: Scoreboard, stored: int | None) -> Iterator[str]:
    """Where a scoreboard of the right shape does not add up, given its checksum if it has one."""
    if stored == checksum(board):
        return
    format = board.rules.format
    if type(format) in (Points, Pool, Deals):  # these do nothing that the sheet does not show
        beyond, jumps = _beyond_the_sums(board)
        for name, column in beyond.items():
            if any(column):
                yield f"standings.{name}: they do not follow from the deals"
        if any(deal.chips not in (None, _paid(deal, format)) for deal in board.history):
            yield "deals: their chips do not follow from their points"
        if any(jump for kind, jump in jumps if kind is not ChangeKind.REENTERED):
            yield "changes: they do not fit the deals"
        limit = format.limit if isinstance(format, Pool) else None
        is_open = isinstance(format, Points) and format.open_seats
        posted = board.standings.limit, board.standings.open_seats, board.standings.min_chips
        if posted != (limit, is_open, getattr(format, "min_chips", None)) or (
            board.chips is None
        ) == (limit is None):
            yield "standings: they are not those of this format"
        if board.active and not set(board.winners) <= set(board.active):
            yield "standings.winners: a seat that is out has won"
        under = {seat for seat, total in enumerate(board.totals) if limit and total < limit}
        if limit and under - set(board.standings.left) != set(board.active):
            yield "standings.active: they are not the seats that are under the limit"
    if stored is not None:
        yield "checksum: the standings or the deals have changed since they were stored"


def _beyond_the_sums(
    board: Scoreboard,
) -> tuple[dict[str, list[int]], list[tuple[ChangeKind, int]]]:
    """By how much each column exceeds its sum, and how far each change moved its seat's total."""
    standings, format = board.standings, board.rules.format
    start = 0 if standings.open_seats else _stakes(format)[0]
    totals, wins, reentries, chips = ([first] * board.players for first in (0, 0, 0, start))
    jumps, brought, taken = [], standings.chips_brought, standings.chips_taken
    for line in lines(board):
        if isinstance(line, DealScore):
            for seat, gain in enumerate(_paid(line, format)):
                totals[seat] += line.points[seat]
                wins[seat] += line.outcomes[seat] is Outcome.WON
                chips[seat] += gain
            continue
        if line.kind is ChangeKind.EMPTIED:
            totals[line.seat] = wins[line.seat] = 0
            taken += line.chips
        elif standings.open_seats:
            brought -= line.chips
        jumps.append((line.kind, line.total - totals[line.seat]))
        totals[line.seat] = line.total
        reentries[line.seat] += line.kind is ChangeKind.REENTERED
        chips[line.seat] += line.chips
    sums = {"totals": totals, "wins": wins, "reentries": reentries, "chips": chips}
    beyond = {name: list(map(sub, getattr(standings, name) or (), sums[name])) for name in sums}
    return beyond | {"chips_brought": [brought], "chips_taken": [taken]}, jumps


def _paid(deal: DealScore, format: Format) -> tuple[int, ...]:
    return tuple([gain * _stakes(format)[1] for gain in payout(deal)])


def _stakes(format: Format) -> tuple[int, int]:
    """The chips that a seat starts with, and the chips that a point costs, where they are known."""
    if type(format) is Points:
        return format.chips, format.point_value
    return (format.starting_chips, 1) if type(format) is Deals else (0, 0)
