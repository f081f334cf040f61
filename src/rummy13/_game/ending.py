"""From the moment play stops to the pause before the next deal."""

from rummy13._cards.hand import CardGroups
from rummy13._game.draft import Draft, changed
from rummy13._game.events import EventKind
from rummy13._game.game import Phase
from rummy13._game.scoring import scored
from rummy13._game.seat import Status
from rummy13._hands.best import still_held
from rummy13._match.ledger import put
from rummy13._match.scoreboard import Scoreboard
from rummy13._match.seating import cash_outs
from rummy13._match.settling import reenter, settle
from rummy13._match.sheet import KNOCKED_OUT, standing_of
from rummy13._rules.scoring import Grouping


def stop_play(draft: Draft) -> None:
    """Score the hands still in play, or first ask for their groups."""
    draft.deal = changed(draft.deal, drew_open=False)
    if cut := draft.hidden.closed_cut:
        draft.deal = changed(draft.deal, cut_card=cut)
        draft.tell(EventKind.CUT, card=cut)
    draft.hidden = changed(draft.hidden, drawn=None, closed_cut=None)
    caught = draft.deal.seats_with(Status.PLAYING)
    for seat in caught:
        draft.put_seat(seat, changed(draft.deal.seats[seat], round=draft.round))
    if caught and draft.rules.scoring.grouping is Grouping.SUBMITTED:
        draft.ask(Phase.SUBMIT, caught)
        for seat in caught:
            draft.tell(EventKind.GROUPS_OWED, seat)
    else:
        _settle(draft, caught + draft.deal.seats_with(Status.SUBMITTED))


def lay_down(draft: Draft, seat: int, groups: CardGroups | None) -> None:
    """Keep a seat's groups, unseen, until its hand is scored."""
    laid = still_held(draft.hidden.hands[seat], groups)
    draft.hidden = changed(draft.hidden, groups=put(draft.hidden.groups, seat, laid))
    draft.set_status(seat, Status.SUBMITTED)
    draft.tell(EventKind.SUBMITTED, seat)


def submit(draft: Draft, seat: int, groups: CardGroups | None) -> None:
    lay_down(draft, seat, groups)
    draft.to_act = draft.deal.seats_with(Status.PLAYING)
    if not draft.to_act:
        _settle(draft, draft.deal.seats_with(Status.SUBMITTED))


def answer_offer(draft: Draft, seat: int, accept: bool) -> None:
    draft.board = reenter(draft.board, seat, accept=accept)
    draft.tell(EventKind.REENTERED if accept else EventKind.DECLINED, seat)
    follow_scoreboard(draft)


def phase_after_deal(board: Scoreboard) -> Phase:
    """What a game waits for, once its deal is on the scoreboard."""
    if board.is_over:
        return Phase.OVER
    if board.reentry_offers:
        return Phase.REENTRY
    return Phase.BETWEEN_DEALS if len(board.active) > 1 else Phase.WAITING


def follow_scoreboard(draft: Draft) -> None:
    """Wait for whatever the scoreboard now needs. Offers that stay open are not asked anew."""
    phase = phase_after_deal(draft.board)
    if phase is not draft.phase:
        draft.ask(phase)
    draft.to_act = draft.board.reentry_offers
    for seat in draft.board.winners:
        if seat not in draft.first_board.winners:
            draft.tell(EventKind.WON_MATCH, seat)


def tell_changes(draft: Draft) -> None:
    """Tell who has been emptied, put out or offered a return by this move."""
    before, board = draft.first_board, draft.board
    for seat in range(board.players):
        if seat in board.empty and seat not in before.empty:
            tell_emptied(draft, seat)
        elif seat not in before.out and standing_of(board.standings, seat) in KNOCKED_OUT:
            draft.tell(EventKind.KNOCKED_OUT, seat)
    for seat in board.reentry_offers:
        draft.tell(EventKind.REENTRY_OFFERED, seat)
    follow_scoreboard(draft)


def tell_emptied(draft: Draft, seat: int) -> None:
    line = next(cash_outs(reversed(draft.board._lines), seat))
    draft.tell(EventKind.EMPTIED, seat, chips=-line.chips)


def _settle(draft: Draft, caught: tuple[int, ...]) -> None:
    for seat in caught:
        player, hand = draft.deal.seats[seat], draft.hidden.hands[seat]
        draft.put_seat(seat, changed(player, status=Status.SCORED, known=hand))
    result = draft.last_result = scored(draft)
    draft.board = settle(draft.board, result)

    draft.tell(EventKind.DEAL_ENDED, result.winner, result=result)
    tell_changes(draft)
