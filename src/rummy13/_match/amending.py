"""Correct a deal on the score sheet, and settle all that followed it again."""

from collections.abc import Iterable

import attrs

from rummy13._arguments import whole_number, wrong_class
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, plural, quote
from rummy13._match.entries import Entry, read_deal
from rummy13._match.result import DealResult
from rummy13._match.scoreboard import Scoreboard, lines
from rummy13._match.seating import add_chips, join, with_sitting_out
from rummy13._match.settling import (
    add_deal,
    end_match,
    leave,
    new_scoreboard,
    ready_for_deal,
    reenter,
)
from rummy13._match.sheet import Change, ChangeKind
from rummy13._rules.standings import DealScore


def amend(
    board: Scoreboard,
    index: int,
    deal: Iterable[Entry] | DealResult,
    *,
    no_winner: bool = False,
    side: Iterable[Entry] | None = None,
) -> Scoreboard:
    """The scoreboard with ``history[index]`` corrected, and all that followed it settled again.

    The deal is given as to :func:`settle`. It keeps its side payments unless ``side`` is given.
    Re-entries, arrivals and departures stand, on the terms that the new scores give. If one of
    those or a later deal no longer fits, the error names the deal.

    >>> board = rm.new_scoreboard(rm.presets.POOL_101, players=3)
    >>> board = rm.settle(rm.settle(board, ["won", 34, 70]), [10, "won", 20])
    >>> rm.amend(board, 0, ["won", 43, 70]).totals
    (10, 43, 90)
    """
    place, new, rest = _place(board, index), *_before_any_deal(board)
    for line in rest:
        deals = new.standings.deals
        try:
            if isinstance(line, Change):
                new = _with_change(new, line)
                continue
            new = _seated_for(new, line)
        except IllegalActionError as error:
            what = f"deal {deals + 1}"
            if isinstance(line, Change):
                what = f"seat {line.seat}'s {_CHANGES[line.kind]} after deal {deals}"
            raise IllegalActionError(
                f"{what} no longer fits: {error}", Code.NO_LONGER_FITS
            ) from None
        if deals == place and isinstance(deal, DealResult):
            line = read_deal(new, deal, no_winner, side)
        elif deals == place:
            entered = read_deal(new, deal, no_winner, line.side if side is None else side)
            line = attrs.evolve(entered, left=tuple(sorted({*line.left, *entered.left})))
        new = add_deal(new, attrs.evolve(line, chips=None))
    return with_sitting_out(new, board.standings.sitting_out) if new.standings.open_seats else new


_CHANGES = {
    ChangeKind.REENTERED: "re-entry",
    ChangeKind.DECLINED: "refusal to re-enter",
    ChangeKind.LEFT: "departure",
    ChangeKind.EMPTIED: "departure",
    ChangeKind.JOINED: "arrival",
    ChangeKind.ADDED: "addition of chips",
    ChangeKind.NAMED_WINNER: "win by agreement",
}


def _place(board: Scoreboard, index: object) -> int:
    if not isinstance(board, Scoreboard):
        raise wrong_class(board, "a Scoreboard")
    if board._carried is not None:
        raise IllegalActionError(
            "a trimmed scoreboard cannot be settled again; amend the whole one", Code.UNSUPPORTED
        )
    count, place = len(board.history), whole_number(index)
    if place is None or not -count <= place < count:
        raise IllegalActionError(
            f"the history has {plural(count, 'deal')}, and {quote(index)} is not the index of one; "
            "the first is 0, and the last is -1",
            Code.OUT_OF_RANGE,
        )
    return place % count


def _before_any_deal(board: Scoreboard) -> tuple[Scoreboard, list[DealScore | Change]]:
    """The scoreboard as it began, and its lines since."""
    rules, players, rest = board.rules, board.players, list(lines(board))
    if board.standings.open_seats:
        return new_scoreboard(rules, players=players, chips=[None] * players), rest
    stacks = list(new_scoreboard(rules, players=players).chips or ())
    while isinstance(line := rest[0], Change) and line.kind is ChangeKind.ADDED:
        stacks[line.seat] += line.chips  # a stack that was carried over
        del rest[0]
    return new_scoreboard(rules, players=players, chips=stacks or None), rest


def _with_change(board: Scoreboard, change: Change) -> Scoreboard:
    seat = change.seat
    match change.kind:
        case ChangeKind.REENTERED:
            return reenter(board, seat)
        case ChangeKind.DECLINED:  # an offer that is no longer made needs no answer
            return reenter(board, seat, accept=False) if seat in board.reentry_offers else board
        case ChangeKind.NAMED_WINNER:  # each of the winners has such a line
            before = board.standings.replace(winners=())
            ended = end_match(attrs.evolve(board, standings=before), [seat])
            winners = tuple(sorted({*board.winners, seat}))
            return attrs.evolve(ended, standings=ended.standings.replace(winners=winners))
        case ChangeKind.JOINED:
            return join(board, seat, chips=change.chips)
        case ChangeKind.ADDED:
            return add_chips(board, seat, change.chips)
        case ChangeKind.LEFT | ChangeKind.EMPTIED:  # a seat that left in a deal is empty already
            return board if seat in board.empty else leave(board, seat)


def _seated_for(board: Scoreboard, deal: DealScore) -> Scoreboard:
    """The scoreboard just before a deal, on which the seats that played it are the active ones."""
    played = {seat for seat, outcome in enumerate(deal.outcomes) if outcome}
    if board.standings.open_seats:  # the sheet does not say who sat out, only who played
        away = set(range(board.players)) - played - set(board.empty)
        board = with_sitting_out(board, tuple(sorted(away)))
    if board.is_over:
        raise IllegalActionError("the match would be over by then")
    board = ready_for_deal(board)
    for seat in sorted(played ^ set(board.active)):
        raise IllegalActionError(
            f"seat {seat} played it, but would not be dealt in"
            if seat in played
            else f"seat {seat} would still be in, but has no entry"
        )
    return board
