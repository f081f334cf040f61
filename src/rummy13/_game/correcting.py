"""A correction of the score sheet in a live game, and all that its players are told of it."""

import attrs

from rummy13._game.actions import Amend
from rummy13._game.draft import Draft
from rummy13._game.ending import tell_changes
from rummy13._game.events import EventKind
from rummy13._game.table import clear_table
from rummy13._match.amending import amend
from rummy13._match.result import DealResult, SeatResult
from rummy13._match.scoreboard import last_rows
from rummy13._match.sheet import KNOCKED_OUT, standing_of
from rummy13._match.transfers import TransferReason, correction_transfers
from rummy13._rules.standings import DealScore

_GONE = "left", "empty"


def correct(draft: Draft, action: Amend) -> None:
    """Correct the sheet, and clear the table, whose deal may no longer be what the sheet says.

    The index must count from the end.
    """
    before, deal, result = draft.board, draft.deal, draft.last_result
    board = draft.board = amend(
        before, action.index, action.deal, no_winner=action.no_winner, side=action.side
    )
    deals, deal_id = board.standings.deals, before.history[action.index].deal_id
    if result and result.deal_id != deal_id:
        draft.last_result = attrs.evolve(result, number=deals)
    else:
        draft.last_result = _result_of(deals, rows[-1]) if (rows := last_rows(board)) else None
    struck, is_void = before.standings.deals - deals, deal.number > before.standings.deals
    clear_table(
        draft, number=deal.number - struck, voids=deal.voids * is_void, struck=deal.struck + struck
    )
    draft.tell(EventKind.AMENDED, deal=before.standings.deals + 1 + action.index, deal_id=deal_id)
    for each in correction_transfers(before, board, deal_id):
        if each.seat is not None and each.reason is TransferReason.CORRECTION:
            draft.tell(EventKind.CHIPS_CORRECTED, each.seat, chips=each.chips)
    for seat in range(board.players):
        _tell_what_is_undone(draft, seat)
    draft.ask(draft.phase)  # so that a repeat of this is stale, as is an answer to an old offer
    tell_changes(draft)


def _tell_what_is_undone(draft: Draft, seat: int) -> None:
    before, after = draft.first_board.standings, draft.board.standings
    was, now = standing_of(before, seat), standing_of(after, seat)
    if was == "winner" != now:
        draft.tell(EventKind.WIN_UNDONE, seat)
    for _ in range(before.reentries[seat] - after.reentries[seat]):
        draft.tell(EventKind.REENTRY_UNDONE, seat)
    if was == "may_reenter" != now:
        draft.tell(EventKind.OFFER_WITHDRAWN, seat)
    if was in (*KNOCKED_OUT, *_GONE) and now not in (*KNOCKED_OUT, *_GONE):
        draft.tell(EventKind.REINSTATED, seat)
    if was not in _GONE and now in _GONE:  # the new row has a "leave"
        draft.tell(EventKind.LEFT, seat)


def _result_of(number: int, row: DealScore) -> DealResult:
    """As much of a result as its row of the score sheet tells."""
    seats = [
        SeatResult(outcome=outcome, points=points, side=side, has_left=seat in row.left)
        if outcome
        else None
        for seat, (outcome, points, side) in enumerate(
            zip(row.outcomes, row.points, row.side, strict=True)
        )
    ]
    return DealResult(number=number, deal_id=row.deal_id, seats=tuple(seats))
