"""The server's two ways to stop early: void a deal, or end the match."""

from rummy13._codes import Code
from rummy13._errors import IllegalActionError
from rummy13._game import seating
from rummy13._game.dealing import with_no_cards
from rummy13._game.draft import Draft, changed
from rummy13._game.ending import follow_scoreboard
from rummy13._game.events import EventKind
from rummy13._game.phase import UNSETTLED
from rummy13._game.seat import Status
from rummy13._match import settling
from rummy13._match.seating import with_sitting_out


def void_deal(draft: Draft) -> None:
    """Take every card back unseen. Those who left in the deal now leave the scoreboard."""
    if draft.phase not in UNSETTLED:
        raise IllegalActionError(
            "only a deal that is not yet settled can be voided", Code.WRONG_PHASE
        )
    deal, board = draft.deal, draft.board
    draft.tell(EventKind.VOIDED)
    for number, seat in enumerate(deal.seats):
        if seat.has_left and seat.status is not Status.OUT:
            seating.take_off_board(draft, number)
    if board.standings.open_seats:  # who is dealt in was held still for the deal
        draft.board = with_sitting_out(draft.board, draft.board.standings.sitting_out)
    empty, hidden = with_no_cards(draft.board, deal.number, deal.starter, deal)
    draft.hidden = changed(hidden, seed=draft.hidden.seed)  # so that it is not used again
    draft.deal = changed(empty, voids=deal.voids + 1)
    follow_scoreboard(draft)


def end_match(draft: Draft, winners: tuple[int, ...]) -> None:
    if draft.phase in UNSETTLED:
        raise IllegalActionError(
            "a match can end only between deals; let this one finish, or void it", Code.WRONG_PHASE
        )
    draft.board = settling.end_match(draft.board, winners)
    follow_scoreboard(draft)
