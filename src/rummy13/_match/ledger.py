"""The lines of a score sheet. Each has the standings just after it, as a running balance.

The format is asked once, when a line is made. All that reads the sheet later reads only its lines.
"""

from collections import deque
from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise
from typing import TypeVar

import attrs

from rummy13._rules.standings import DealScore, Standings, added
from rummy13._sizes import MOST_SEATS, ROWS_SENT
from rummy13._version import since

_Item = TypeVar("_Item")


class LineKind(StrEnum):
    """What a line records."""

    OPENED = "opened"  # the first line: how the match began, or where trimming cut it
    DEAL = "deal"
    REENTERED = "reentered"
    DECLINED = "declined"
    JOINED = "joined"
    ADDED = "added"
    LEFT = "left"  # between deals
    EMPTIED = "emptied"  # an open seat, whose player left in the deal above
    CASHED_OUT = "cashed_out"  # an open seat, because the match is being ended
    ENDED = "ended"
    ESTIMATED = "estimated"  # the standings above this line are estimates, from an older sheet


CASH_OUTS = (LineKind.LEFT, LineKind.EMPTIED, LineKind.CASHED_OUT)
"""The kinds of line on which the player in an open seat takes their chips away."""


@attrs.frozen
class Line:
    """One thing that happened to the score."""

    kind: LineKind
    standings: Standings  # with nobody sitting out, since that is no part of the score
    deal: DealScore | None = None
    seat: int | None = None
    chips: int = 0  # what the seat brought to the table, or if negative, took away


@attrs.frozen
class Sums:
    """What some lines add up to, beyond their standings. A trimmed sheet stores these."""

    gains: tuple[int | None, ...]  # None where an older sheet was trimmed, and did not keep them
    last_in: tuple[int, ...]  # for each seat, a number that is greater the later it was still in
    # The last few deals, which a message shows again if later ones are struck out.
    rows: tuple[DealScore, ...] = attrs.field(default=(), eq=False, metadata=since(5))


def add_up(start: Sums | None, lines: Iterable[Line], players: int) -> Sums:
    """Go on from the sums at the first of these lines."""
    zeros = (0,) * players
    gains, last_in = (start.gains, list(start.last_in)) if start else (zeros, list(zeros))
    rows = deque(start.rows if start else (), ROWS_SENT)
    for before, line in pairwise(lines):
        if line.deal is not None:
            rows.append(line.deal)
            more = zip(gains, line.deal.chips or zeros, strict=True)
            gains = tuple(None if gain is None else gain + chips for gain, chips in more)
            for seat, outcome in enumerate(line.deal.outcomes):
                if outcome is not None:
                    last_in[seat] = line.standings.deals * MOST_SEATS
        elif line.seat is not None and line.kind in (LineKind.LEFT, LineKind.EMPTIED):
            if line.standings.open_seats:
                gains = put(gains, line.seat, 0)
            elif line.seat in before.standings.active:  # it outlasted those that the deal put out
                last_in[line.seat] += len(line.standings.left)
    return Sums(gains, tuple(last_in), tuple(rows))


def counted(before: Standings, deal: DealScore) -> Standings:
    """The standings with a deal's columns added. Any offers of re-entry lapse."""
    has_chips = before.chips is not None and deal.chips is not None
    return attrs.evolve(
        before,
        deals=before.deals + 1,
        totals=added(before.totals, deal.points),
        wins=added(before.wins, [seat == deal.winner for seat in range(before.players)]),
        chips=added(before.chips or (), deal.chips or ()) if has_chips else before.chips,
        chips_kept=before.chips_kept - sum(deal.chips or ()),
        offers=(),
    )


def balance(standings: Standings) -> int:
    """The chips that the match began with. No line changes this."""
    held = sum(standings.chips or ()) + standings.chips_kept
    return held + standings.chips_taken - standings.chips_brought


def seated(standings: Standings, sitting_out: Iterable[int] = ()) -> Standings:
    """At an open table, the standings in which just the seats that can be dealt in are active."""
    if not standings.open_seats:
        return standings
    resting, least = sorted(set(sitting_out) - set(standings.left)), standings.min_chips
    ready = [
        seat
        for seat, chips in enumerate(standings.chips or ())
        if seat not in (*standings.left, *resting) and (least is None or chips >= least)
    ]
    return attrs.evolve(standings, active=tuple(ready), sitting_out=tuple(resting))


def put(by_seat: tuple[_Item, ...], seat: int, item: _Item) -> tuple[_Item, ...]:
    """The tuple with one seat's item changed."""
    items = list(by_seat)
    items[seat] = item
    return tuple(items)
