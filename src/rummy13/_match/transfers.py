"""Each change to anyone's chips, read from the lines of the ledger."""

from collections.abc import Iterator
from enum import StrEnum

import attrs

from rummy13._immutable import Immutable
from rummy13._match.ledger import CASH_OUTS, LineKind
from rummy13._match.scoreboard import Scoreboard, last_rows
from rummy13._match.seating import cash_outs
from rummy13._rules.standings import Standings


class TransferReason(StrEnum):
    """Why chips moved."""

    BROUGHT = "brought"
    """A player joined an open table, or added chips."""
    DEAL = "deal"
    """A deal was paid for, or the format changed the chips of a seat that re-entered after it."""
    CORRECTION = "correction"
    """A deal was corrected or struck out. This covers what changed in the later deals too."""
    TAKEN = "taken"
    """A player left an open table, and took their chips away."""


@attrs.frozen
class Transfer(Immutable):
    """One change to the chips of a seat, or of the house.

    >>> step = rm.apply(rm.new_game(rm.Rules(format=rm.Points(rake=10)), players=2), 0, rm.Drop())
    >>> [(each.seat, each.chips) for each in step.transfers]
    [(0, -20), (1, 18), (None, 2)]
    """

    seat: int | None
    """``None`` is the house."""
    chips: int
    """What it gained at the table, or if negative, lost or took away. It is never 0."""
    reason: TransferReason
    deal_id: int | None = None
    """The deal that was paid for or corrected. ``None`` for chips that were brought or taken."""


def transfers_since(before: Scoreboard, board: Scoreboard) -> Iterator[Transfer]:
    """Those of the lines that have been added to an earlier scoreboard."""
    lines, shared = board._lines, min(len(before._lines), len(board._lines))
    while lines[shared - 1] is not before._lines[shared - 1]:  # a deal takes the place of refusals
        shared -= 1
    for place in range(shared, len(lines)):
        line = lines[place]
        for seat, chips in _changes(lines[place - 1].standings, line.standings).items():
            if line.kind in (LineKind.JOINED, LineKind.ADDED):
                yield Transfer(seat, chips, TransferReason.BROUGHT)
            elif line.kind in CASH_OUTS:
                yield Transfer(seat, chips, TransferReason.TAKEN)
            else:
                yield Transfer(seat, chips, TransferReason.DEAL, last_rows(board)[-1].deal_id)


def correction_transfers(before: Scoreboard, board: Scoreboard, deal_id: int) -> Iterator[Transfer]:
    """Those of a correction. If it enters a ``"leave"``, that player also takes their chips."""
    changes, taken = _changes(before.standings, board.standings), []
    for seat in range(board.players):
        if chips := _cashed_out(board, seat) - _cashed_out(before, seat):
            taken.append(Transfer(seat, chips, TransferReason.TAKEN))
            changes[seat] = changes.get(seat, 0) - chips
    yield from (
        Transfer(n, by, TransferReason.CORRECTION, deal_id) for n, by in changes.items() if by
    )
    yield from taken


def _cashed_out(board: Scoreboard, seat: int) -> int:
    return sum(line.chips for line in cash_outs(board._lines, seat))


def _changes(before: Standings, after: Standings) -> dict[int | None, int]:
    """By seat, and then for the house, where there is any."""
    none = (0,) * after.players
    pairs = enumerate(zip(before.chips or none, after.chips or none, strict=True))
    changes: dict[int | None, int] = {seat: now - was for seat, (was, now) in pairs}
    changes[None] = after.chips_kept - before.chips_kept
    return {seat: chips for seat, chips in changes.items() if chips}
