"""The score sheet: how it is printed, and where each seat stands on it."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from rummy13._match.ledger import Line, LineKind
from rummy13._rules.drops import Outcome
from rummy13._rules.standings import Standings

Standing: TypeAlias = Literal[
    "in", "winner", "may_reenter", "out", "left", "empty", "sitting_out", "short_of_chips"
]
KNOCKED_OUT = "out", "may_reenter"

_LABELS = {
    LineKind.REENTERED: "re-entry",
    LineKind.JOINED: "joined",
    LineKind.ADDED: "added",
    LineKind.LEFT: "left",
    LineKind.EMPTIED: "left",
    LineKind.CASHED_OUT: "left",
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


def sheet(standings: Standings, lines: Iterable[Line]) -> list[list[str]]:
    """The cells of the score sheet."""
    seats = range(standings.players)
    rows = [["", *(f"seat {seat}" for seat in seats)]]
    for line in lines:
        deals, totals, seat = line.standings.deals, line.standings.totals, line.seat
        is_back = line.kind is LineKind.REENTERED
        if line.kind is LineKind.OPENED and (deals or any(totals)):
            rows.append([f"to deal {deals}" if deals else "start", *map(str, totals)])
        elif deal := line.deal:
            rows.append([f"deal {deals}", *map(_cell, deal.outcomes, deal.points)])
            if any(deal.side):
                rows.append(["side", *(f"{gain:+}" if gain else "" for gain in deal.side)])
        elif seat is not None and (is_back or standings.open_seats):
            if rows[-1][0] != _LABELS[line.kind] or rows[-1][1 + seat]:
                rows.append([_LABELS[line.kind], *[""] * len(seats)])
            back = f"back on {totals[seat]}" if standings.chips is None else "back"
            rows[-1][1 + seat] = back if is_back else f"{line.chips:+} chips"
    rows.append(["total", *map(str, standings.totals)])
    if standings.chips is not None:
        rows.append(["chips", *map(str, standings.chips)])
    if standings.chips_kept:
        rows.append(["house", str(standings.chips_kept), *[""] * (len(seats) - 1)])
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
