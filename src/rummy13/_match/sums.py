"""What the lines of a score sheet add up to. No format is asked, since it may have changed."""

from collections.abc import Iterable
from typing import NamedTuple

import attrs

from rummy13._match.sheet import Change, ChangeKind
from rummy13._rules.deals import Deals
from rummy13._rules.drops import Outcome
from rummy13._rules.format import Format
from rummy13._rules.points import Points
from rummy13._rules.standings import DealScore, Standings, payments
from rummy13._sizes import MOST_SEATS

_WON = Outcome.WON


@attrs.frozen
class Sums:
    """The sums of a sheet's first lines. A trimmed sheet carries them forward, and stores them."""

    deals: int
    totals: tuple[int, ...]
    wins: tuple[int, ...]
    reentries: tuple[int, ...]
    chips: tuple[int, ...]
    chips_brought: int
    chips_taken: int
    left: tuple[int, ...]
    last_in: tuple[int, ...]  # for each seat, a number that is greater the later it was still in


class Added(NamedTuple):
    sums: Sums
    payments: list[tuple[int, ...]]  # what Points or Deals would have paid, for each deal
    jumps: list[tuple[ChangeKind, int]]  # how far each change moved its seat's total


def opening_sums(format: Format, standings: Standings) -> Sums:
    """Those of no lines. An open table starts with every seat empty."""
    zeros, is_open = (0,) * standings.players, standings.open_seats
    chips = zeros if is_open else (_stakes(format)[0],) * standings.players
    left = tuple(range(standings.players)) if is_open else ()
    return Sums(0, zeros, zeros, zeros, chips, 0, 0, left, zeros)


def add_up(
    start: Sums, lines: Iterable[DealScore | Change], format: Format, standings: Standings
) -> Added:
    """Go on from some sums. The ``standings`` only say what kind of table it is."""
    totals, wins, chips = list(start.totals), list(start.wins), list(start.chips)
    reentries, left, last_in = list(start.reentries), set(start.left), list(start.last_in)
    deals, brought, taken = start.deals, start.chips_brought, start.chips_taken
    point_value, all_in, paid, jumps = _stakes(format)[1], is_all_in(format), [], []
    for line in lines:
        if isinstance(line, DealScore):
            deals += 1
            paid.append(payments(line, point_value, chips if all_in else None))
            for seat, outcome in enumerate(line.outcomes):
                if outcome is not None:
                    totals[seat] += line.points[seat]
                    wins[seat] += outcome is _WON
                    chips[seat] += paid[-1][seat]
                    last_in[seat] = deals * MOST_SEATS
            left.update(() if standings.open_seats else line.left)
            continue
        seat, limit = line.seat, standings.limit
        if line.kind is ChangeKind.EMPTIED:
            totals[seat] = wins[seat] = 0
            taken -= line.chips
        elif standings.open_seats:
            brought += line.chips
        if line.kind in (ChangeKind.JOINED, ChangeKind.EMPTIED, ChangeKind.LEFT):
            left ^= {seat}
        is_knocked_out = (limit is not None and line.total >= limit) or (
            all_in and chips[seat] <= 0
        )
        if (
            line.kind is ChangeKind.LEFT
            and last_in[seat] == deals * MOST_SEATS
            and not is_knocked_out
        ):
            last_in[seat] += len(left)
        jumps.append((line.kind, line.total - totals[seat]))
        totals[seat] = line.total
        reentries[seat] += line.kind is ChangeKind.REENTERED
        chips[seat] += line.chips
    columns = tuple(totals), tuple(wins), tuple(reentries), tuple(chips)
    sums = Sums(deals, *columns, brought, taken, tuple(sorted(left)), tuple(last_in))
    return Added(sums, paid, jumps)


def is_all_in(format: Format) -> bool:
    """Whether nobody pays more than they hold."""
    return isinstance(format, (Points, Deals)) and format.all_in


def _stakes(format: Format) -> tuple[int, int]:
    """The chips that a seat starts with, and the chips that a point costs, where they are known."""
    if type(format) is Points:
        return format.chips, format.point_value
    return (format.starting_chips, format.point_value) if type(format) is Deals else (0, 0)
