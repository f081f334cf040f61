"""What happens round the play: people come and go, and the server voids a deal or ends.

The scoreboard has the rules. This tells the deal.
"""

import attrs

from rummy13._codes import Code
from rummy13._errors import IllegalActionError
from rummy13._game.dealing import with_no_cards
from rummy13._game.draft import Draft, changed
from rummy13._game.ending import follow_scoreboard, tell_changes, tell_emptied
from rummy13._game.events import EventKind
from rummy13._game.game import UNSETTLED
from rummy13._game.seat import Status
from rummy13._match import seating, settling
from rummy13._match.scoreboard import Scoreboard


def join(draft: Draft, seat: int, chips: int | None) -> None:
    board, player = seating.join(draft.board, seat, chips=chips), draft.deal.seats[seat]
    # The cards of the seat's last player lie there until the next deal. While has_left is true,
    # no view shows them.
    has_left = player.status is not Status.OUT
    draft.put_seat(seat, changed(player, has_left=has_left, joined_seq=draft.seq))
    draft.tell(EventKind.JOINED, seat, chips=board.chips[seat] if board.chips else None)
    _post(draft, board)


def add_chips(draft: Draft, seat: int, chips: int) -> None:
    board = seating.add_chips(draft.board, seat, chips)
    _check_is_here(draft, seat)
    player = draft.deal.seats[seat]
    is_in_deal = draft.phase in UNSETTLED and player.status is not Status.OUT
    if is_in_deal and getattr(draft.rules.format, "table_stakes", True):  # a user's may have them
        draft.put_seat(seat, attrs.evolve(player, chips_added=player._chips_added + chips))
    draft.tell(EventKind.ADDED_CHIPS, seat, chips=chips)
    _post(draft, board)


def sit(draft: Draft, seat: int, *, out: bool) -> None:
    board = (seating.sit_out if out else seating.sit_in)(draft.board, seat)
    _check_is_here(draft, seat)
    if board.standings.sitting_out != draft.board.standings.sitting_out:
        draft.tell(EventKind.SAT_OUT if out else EventKind.SAT_IN, seat)
        _post(draft, board)


def leave(draft: Draft, seat: int) -> None:
    """Take a seat off the scoreboard, when it has no deal to pay for first."""
    before = draft.board
    take_off_board(draft, seat)
    draft.board, board = before, draft.board
    _post(draft, board)


def take_off_board(draft: Draft, seat: int) -> None:
    draft.board = settling.leave(draft.board, seat)
    if seat in draft.board.empty:
        tell_emptied(draft, seat)


def has_left(draft: Draft, seat: int) -> bool:
    """Whether the seat's player has gone, though perhaps with a deal still to pay for."""
    if draft.phase in UNSETTLED:
        return draft.deal.seats[seat].has_left
    return seat in draft.board.standings.left


def _check_is_here(draft: Draft, seat: int) -> None:
    if has_left(draft, seat):
        raise IllegalActionError(
            f"the player in seat {seat} has left", Code.SEAT_IS_EMPTY, seat=seat
        )


def _post(draft: Draft, board: Scoreboard) -> None:
    """Use the new scoreboard. Until a deal is settled, its players stay the active ones."""
    if draft.phase in UNSETTLED:
        standings = board.standings.replace(active=draft.board.active)
        draft.board = attrs.evolve(board, standings=standings)
    else:
        draft.board = board
        follow_scoreboard(draft)


def void_deal(draft: Draft) -> None:
    """Those who left in the deal now leave the scoreboard."""
    deal = draft.deal
    draft.tell(EventKind.VOIDED)
    draft.board = attrs.evolve(draft.board, last_deal_id=draft.board._last_deal_id + 1)
    for number, seat in enumerate(deal.seats):
        if seat.has_left and seat.status is not Status.OUT:
            take_off_board(draft, number)
    # Who is dealt in was held still for the deal.
    draft.board = seating.with_sitting_out(draft.board, draft.board.standings.sitting_out)
    clear_table(draft, number=deal.number, voids=deal.voids + 1)
    follow_scoreboard(draft)


def end_match(draft: Draft, ended: Scoreboard) -> None:
    """Take over a scoreboard on which the match has been ended."""
    draft.board = ended
    for seat in sorted({*ended.empty} - {*draft.first_board.empty}):
        draft.put_seat(seat, changed(draft.deal.seats[seat], has_left=True))
    tell_changes(draft)
    if not ended.winners:
        draft.tell(EventKind.ENDED)


def clear_table(draft: Draft, **counts: int) -> None:
    """Take every card back unseen."""
    empty, hidden = with_no_cards(draft.board, draft.deal.starter, draft.deal)
    draft.deal = changed(empty, **counts)  # type: ignore[arg-type]
    draft.hidden = changed(hidden, seed=draft.hidden.seed)  # so that it is not used again
