"""The score sheet: its lines between deals, and how all of it is printed."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Literal, TypeAlias

import attrs

from rummy13._rules.drops import Outcome
from rummy13._rules.standings import DealScore, Standings

Standing: TypeAlias = Literal[
    "in", "winner", "may_reenter", "out", "left", "empty", "sitting_out", "short_of_chips"
]


class ChangeKind(StrEnum):
    """What can happen to a seat's place on the scoreboard, apart from a deal."""

    REENTERED = "reentered"
    DECLINED = "declined"
    LEFT = "left"
    JOINED = "joined"
    ADDED = "added"
    EMPTIED = "emptied"
    NAMED_WINNER = "named_winner"


@attrs.frozen
class Change:
    """Something that happened between deals. The fields are stored."""

    after_deal: int
    seat: int
    kind: ChangeKind
    total: int  # the seat's, just after it
    chips: int  # what the seat brought to the table, or if negative, took away


_LABELS = {
    ChangeKind.REENTERED: "re-entry",
    ChangeKind.JOINED: "joined",
    ChangeKind.ADDED: "added",
    ChangeKind.EMPTIED: "left",
}


def standing_of(standings: Standings, seat: int) -> Standing:
    """Where a seat stands in the match, in a word."""
    if seat in standings.winners:
        return "winner"
    if seat in standings.left:
        return "empty" if standings.open_seats else "left"
    if seat in standings.sitting_out:
        return "sitting_out"
    if seat in standings.active:
        return "in"
    if standings.open_seats and standings.chips:
        least = standings.min_chips
        return "short_of_chips" if least is not None and standings.chips[seat] < least else "in"
    return "may_reenter" if any(offer.seat == seat for offer in standings.offers) else "out"


def sheet(
    standings: Standings, lines: Iterable[DealScore | Change], deals: int, carried: Iterable[int]
) -> list[list[str]]:
    """The cells of the score sheet, after so many trimmed deals whose totals were carried."""
    seats = range(standings.players)
    rows = [["", *(f"seat {seat}" for seat in seats)]]
    if deals:
        rows.append([f"to deal {deals}", *map(str, carried)])
    for line in lines:
        if isinstance(line, DealScore):
            deals += 1
            rows.append([f"deal {deals}", *map(_cell, line.outcomes, line.points)])
            if any(line.side):
                rows.append(["side", *(f"{gain:+}" if gain else "" for gain in line.side)])
        # A stack that was carried over is logged as a difference, which is not worth showing.
        elif (deals or standings.open_seats) and (label := _LABELS.get(line.kind)):
            if rows[-1][0] != label or rows[-1][1 + line.seat]:
                rows.append([label, *[""] * len(seats)])
            back = f"back on {line.total}" if standings.chips is None else "back"
            is_back = line.kind is ChangeKind.REENTERED
            rows[-1][1 + line.seat] = back if is_back else f"{line.chips:+} chips"
    rows.append(["total", *map(str, standings.totals)])
    if standings.chips is not None:
        rows.append(["chips", *map(str, standings.chips)])
    words = [standing_of(standings, seat) for seat in seats]
    if set(words) != {"in"}:
        shown = {"in": "", "may_reenter": "may re-enter"}
        rows.append(["", *(shown.get(word, word.replace("_", " ")) for word in words)])
    return rows


def _cell(outcome: Outcome | None, points: int) -> str:
    if outcome is None:
        return "-"
    if outcome is Outcome.WON:
        return "won"
    return str(points) if outcome is Outcome.SCORED else f"{points} {outcome.replace('_', ' ')}"
