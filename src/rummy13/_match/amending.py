"""Correct a deal on the score sheet, and settle all that followed it again."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial, reduce
from itertools import zip_longest

import attrs

from rummy13._arguments import whole_number
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, plural, quote
from rummy13._match.entries import Entry, read_deal
from rummy13._match.ledger import Line, LineKind, seated
from rummy13._match.result import DealResult
from rummy13._match.scoreboard import Scoreboard, board_of, check_is_scoreboard
from rummy13._match.seating import add_chips, cash_outs, join, vacate, with_sitting_out
from rummy13._match.settling import (
    add_deal,
    checked_winners,
    leave,
    ready_for_deal,
    reenter,
    with_winners,
)
from rummy13._rules.standings import DealScore

_NAMES = {
    LineKind.DEAL: "deal {deals}",
    LineKind.REENTERED: "seat {seat}'s re-entry after deal {deals}",
    LineKind.DECLINED: "seat {seat}'s refusal to re-enter after deal {deals}",
    LineKind.JOINED: "seat {seat}'s arrival after deal {deals}",
    LineKind.ADDED: "seat {seat}'s addition of chips after deal {deals}",
    LineKind.LEFT: "seat {seat}'s departure after deal {deals}",
    LineKind.EMPTIED: "seat {seat}'s departure after deal {deals}",
    LineKind.CASHED_OUT: "seat {seat}'s departure after deal {deals}",
    LineKind.ENDED: "the end of the match after deal {deals}",
}


def amend(
    board: Scoreboard,
    index: int,
    deal: Iterable[Entry] | Mapping[int, Entry] | DealResult | None,
    *,
    no_winner: bool = False,
    side: Iterable[Entry] | None = None,
) -> Scoreboard:
    """The scoreboard as it would be, had ``history[index]`` been entered rightly at first.

    A ``"leave"`` that was entered is replaced with its entry, but a player who left a game stays
    gone. Later lines stand on the terms that the new scores give, and a re-entry that is no longer
    needed lapses.

    >>> board = rm.new_scoreboard(rm.presets.POOL_101, players=3)
    >>> board = rm.settle(rm.settle(board, ["won", 34, 70]), [10, "won", 20])
    >>> rm.amend(board, 0, {1: 43}).totals, rm.amend(board, 1, None).totals
    ((10, 43, 90), (0, 34, 70))

    :param board: the scoreboard so far.
    :param index: from :meth:`Scoreboard.index_of`. A trimmed sheet refuses one that counts from the
        start, since on the whole sheet that means another deal.
    :param deal: as for :func:`settle`, or a mapping of just the seats that change, or ``None`` to
        strike the deal out.
    :param no_winner: as for :func:`settle`.
    :param side: new side payments. Without it, the deal keeps its own.
    :raises IllegalActionError: as :func:`settle` does, or with the line, if a later one no longer
        fits or chips that have left the table would change.
    """
    index = from_the_end(board, index)
    wrong, lines = board.history[index], tuple(board._lines)
    place = next(
        n for n, line in enumerate(lines) if line.deal and line.deal.deal_id == wrong.deal_id
    )
    if any(line.kind is LineKind.ESTIMATED for line in lines[place:]):
        raise IllegalActionError(
            "that deal was stored by an earlier release, without the standings before it, and "
            "the format does not give them again; start a new scoreboard from the right totals",
            Code.UNSUPPORTED,
        )
    new = board_of(board.rules, lines[:place], board._carried, board._last_deal_id)
    if deal is not None:
        new = _seated_for(new, wrong)
        side = wrong.side if side is None and not isinstance(deal, DealResult) else side
        new = add_deal(new, read_deal(new, deal, no_winner, side, wrong))
    elif no_winner is not False or side is not None:
        raise IllegalActionError("a deal that is struck out has no winner or side", Code.BAD_ENTRY)
    else:
        new = reduce(partial(reenter, accept=False), new.reentry_offers, new)  # they had lapsed
        new = reduce(leave, wrong._quit, new)
    new = settled_again(new, lines[place + 1 :])
    if board.standings.open_seats:
        _check_cash_outs(lines[place:], tuple(new._lines)[place:], board.players)
    resting = board.standings.sitting_out
    if board.standings != seated(board.standings, resting):  # a game's, in the middle of a deal
        standings = seated(new.standings, resting).replace(active=board.active)
        return attrs.evolve(new, standings=standings)
    return with_sitting_out(new, resting)


def from_the_end(board: Scoreboard, index: object) -> int:
    """An index in the history as a negative one, which means the same row however it is trimmed."""
    check_is_scoreboard(board)
    count, place = len(board.history), whole_number(index)
    if place is None or not -count <= place < count:
        raise IllegalActionError(
            f"the history has {plural(count, 'deal')}, and {quote(index)} is not the index of one; "
            "the first is 0, and the last is -1",
            Code.OUT_OF_RANGE,
        )
    if place >= 0 and (trimmed := board.standings.deals - count):
        raise IllegalActionError(
            f"this sheet is trimmed, so the index {place} could mean deal {place + 1} or deal "
            f"{trimmed + place + 1}; pass index_of(deal_id), which counts from the end",
            Code.DOUBTFUL_INDEX,
        )
    return place % count - count


def settled_again(board: Scoreboard, lines: Iterable[Line]) -> Scoreboard:
    """The scoreboard after what each of these lines records has happened to it."""
    for line in lines:
        with _naming(line):
            board = _with_line(board, line)
    return with_sitting_out(board, ())


@contextmanager
def _naming(line: Line) -> Iterator[None]:
    try:
        yield
    except IllegalActionError as error:
        name = _NAMES[line.kind].format(seat=line.seat, deals=line.standings.deals)
        raise IllegalActionError(f"{name} no longer fits: {error}", Code.NO_LONGER_FITS) from None


def _with_line(board: Scoreboard, line: Line) -> Scoreboard:
    """A line lapses if the scoreboard is already as it would leave it."""
    seat, after = line.seat or 0, line.standings
    match line.kind:
        case LineKind.REENTERED if seat not in board.active:
            return reenter(board, seat)
        case LineKind.DECLINED if seat in board.reentry_offers:
            return reenter(board, seat, accept=False)
        case LineKind.LEFT if seat not in board.standings.left:
            return leave(board, seat)
        case LineKind.JOINED:
            return join(board, seat, chips=line.chips)
        case LineKind.ADDED:
            return add_chips(board, seat, line.chips)
        case LineKind.CASHED_OUT if seat not in board.empty:
            return vacate(board, seat, line.kind)
        case LineKind.ENDED:
            winners = after.winners if after.open_seats else checked_winners(board, after.winners)
            return with_winners(with_sitting_out(board, ()), winners)
    if line.deal is None:  # or it follows from another line, as an emptied seat does
        return board
    return add_deal(_seated_for(board, line.deal), attrs.evolve(line.deal, chips=None))


def _seated_for(board: Scoreboard, deal: DealScore) -> Scoreboard:
    """The scoreboard just before a deal, on which the seats that played it are the active ones."""
    played = {seat for seat, outcome in enumerate(deal.outcomes) if outcome}
    if board.is_over:
        raise IllegalActionError("the match would be over by then")
    board = with_sitting_out(board, set(range(board.players)) - played)
    for seat in sorted(played ^ set(board.active)):
        raise IllegalActionError(
            f"seat {seat} played it, but would not be dealt in"
            if seat in played
            else f"seat {seat} would still be in, but has no entry"
        )
    return ready_for_deal(board)


def _check_cash_outs(old: Sequence[Line], new: Sequence[Line], players: int) -> None:
    for seat in range(players):
        for was, now in zip_longest(cash_outs(old, seat), cash_outs(new, seat)):
            if was and was.chips != (now.chips if now else 0):
                with _naming(was):
                    instead = f"take {-now.chips}" if now else "not have left"
                    raise IllegalActionError(
                        f"they took {-was.chips} chips away, but would {instead}"
                    )
