"""How a scoreboard changes: a deal, a re-entry, a departure, and the end of the match."""

from collections.abc import Iterable
from functools import reduce
from operator import sub

import attrs

from rummy13._arguments import check_flag, check_seat, listed
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, RulesError
from rummy13._match.entries import Entry, read_deal
from rummy13._match.format_checks import concluded, from_format
from rummy13._match.ledger import LineKind, counted, put
from rummy13._match.log import Log
from rummy13._match.result import DealResult
from rummy13._match.scoreboard import Scoreboard, check_not_over, posted
from rummy13._match.seating import taken_seat, vacate
from rummy13._rules.standings import DealScore, Standings


def settle(
    board: Scoreboard,
    deal: Iterable[Entry] | DealResult,
    *,
    no_winner: bool = False,
    side: Iterable[Entry] | None = None,
) -> Scoreboard:
    """The scoreboard after one more deal. Any offers of re-entry that were open lapse.

    A seat's entry is its points, ``"won"``, ``"first_drop"``, ``"middle_drop"``, ``"forfeit"``,
    ``"wrong_show"``, or ``None`` if it is out. A forfeit before drawing any card is
    ``"first_forfeit"``, and ``"leave"`` is one by a seat that also leaves the match. No format
    prices an entry, but under one that has a ``price``, an entry may pass the cap, or be a word
    with its own price.

    With no ``"won"``, the only seat that has 0 is the winner, at a table where every deal has one.
    A wrong show under ``ends_deal`` means that nobody won. Any other such row needs ``no_winner``.

    >>> board = rm.new_scoreboard(rm.presets.POOL_101, players=4)
    >>> rm.settle(board, [22, "won", 35, "first_drop"]).totals
    (22, 0, 35, 20)

    :param board: the scoreboard so far.
    :param deal: a :class:`DealResult`, or the entries.
    :param no_winner: that a row with no winner is meant.
    :param side: each seat's net side payment, in points.
    :raises IllegalActionError: if no deal is due, or the entries are impossible or in doubt.
    """
    board = ready_for_deal(board)
    row = read_deal(board, deal, no_winner, side)
    # A played deal keeps its id if it can, so that this sheet names deals as the game's does.
    deal_id = max(board._last_deal_id + 1, deal.deal_id if isinstance(deal, DealResult) else 0)
    return add_deal(attrs.evolve(board, last_deal_id=deal_id), attrs.evolve(row, deal_id=deal_id))


def ready_for_deal(board: Scoreboard) -> Scoreboard:
    """The scoreboard with its open offers lapsed, if a deal can then be played."""
    check_not_over(board)
    if board.reentry_offers and len(board.active) < 2:
        raise IllegalActionError(
            "without a re-entry only one seat is left, and there is no deal to settle; "
            "answer the offers with reenter",
            Code.MATCH_OVER,
        )
    if len(board.active) < 2:
        raise waiting()
    lines = board._lines
    while lines[-1].kind is LineKind.DECLINED:  # the deal says as much, since the seat is not in it
        lines = Log.of(tuple(lines)[:-1])
    return attrs.evolve(board, standings=attrs.evolve(board.standings, offers=()), lines=lines)


def add_deal(board: Scoreboard, deal: DealScore) -> Scoreboard:
    """Count a checked deal, and let the format say what it means."""
    before, format = board.standings, board.rules.format
    asked = _without(counted(before, deal), deal.left)
    standings = _after_leaving(
        before, asked, from_format(format.settle(asked, deal), asked, format)
    )
    if standings.chips is not None:
        gains = map(sub, standings.chips, before.chips or (0,) * board.players)
        deal = attrs.evolve(deal, chips=tuple(gains))
    if standings.open_seats:
        columns = standings.chips or (), standings.totals, standings.wins
        if any(column[seat] for column in columns for seat in board.empty):
            raise RulesError(
                f"the format {type(format).__name__} must give an empty seat no chips, points or "
                "wins, since a newcomer would inherit them",
                Code.BAD_FORMAT,
            )
    board = posted(board, standings, LineKind.DEAL, deal=deal)
    return reduce(vacate, deal.left, board) if standings.open_seats else board


def waiting() -> IllegalActionError:
    """The error for a deal at an open table that lacks the players for one."""
    return IllegalActionError(
        "fewer than two seats can be dealt in; wait for a player to join, sit in or add chips",
        Code.TABLE_WAITING,
    )


def reenter(board: Scoreboard, seat: int, *, accept: bool = True) -> Scoreboard:
    """The scoreboard after a seat has answered its offer of re-entry.

    >>> rules = rm.Rules(format=rm.Pool(limit=51, reentry=rm.Reentry()))
    >>> board = rm.settle(rm.new_scoreboard(rules, players=3), ["won", 30, 60])
    >>> rm.reenter(board, 2, accept=True).totals, rm.reenter(board, 2, accept=False).active
    ((0, 30, 30), (0, 1))

    :param board: the scoreboard so far.
    :param seat: one of ``board.reentry_offers``.
    :param accept: whether it comes back.
    :raises IllegalActionError: if the seat has no offer.
    """
    check_not_over(board)
    seat = check_seat(seat, board.players)
    standings = board.standings
    offer = next((offer for offer in standings.offers if offer.seat == seat), None)
    if offer is None:
        raise IllegalActionError(f"seat {seat} has no offer of re-entry to answer", Code.NO_OFFER)
    check_flag("accept", accept, IllegalActionError, Code.BAD_ENTRY)
    standings = standings.replace(offers=tuple(o for o in standings.offers if o != offer))
    if accept:
        standings = standings.replace(
            active=tuple(sorted([*standings.active, seat])),
            totals=put(standings.totals, seat, offer.total),
            reentries=put(standings.reentries, seat, standings.reentries[seat] + 1),
        )
        if standings.chips is not None and offer.chips is not None:
            standings = standings.replace(chips=put(standings.chips, seat, offer.chips))
    kind = LineKind.REENTERED if accept else LineKind.DECLINED
    return posted(board, concluded(standings), kind, seat)


def leave(board: Scoreboard, seat: int) -> Scoreboard:
    """The scoreboard after a seat has left for good. It cannot win or re-enter.

    An open seat becomes empty, and its player takes their chips away.

    >>> rm.leave(rm.new_scoreboard(rm.presets.POOL_101, players=2), 0).winners
    (1,)

    :param board: the scoreboard so far.
    :param seat: the seat that leaves.
    :raises IllegalActionError: if the match is over, or the seat has already gone.
    """
    check_not_over(board)
    seat = check_seat(seat, board.players)
    if board.standings.open_seats:
        return vacate(board, taken_seat(board, seat), LineKind.LEFT)
    if seat in board.standings.left:
        raise IllegalActionError(f"seat {seat} has already left the match", Code.SEAT_IS_OUT)
    rest = _without(board.standings, (seat,))
    rest = concluded(_after_leaving(board.standings, rest, rest))
    return posted(board, rest, LineKind.LEFT, seat)


def end_match(board: Scoreboard, winners: Iterable[int] = ()) -> Scoreboard:
    """The scoreboard of a match that ends now, as when the players agree to split the prize.

    At a table with open seats, everyone leaves with their chips, and ``places`` and ``gains`` stay
    as they were.

    >>> rm.end_match(rm.new_scoreboard(rm.presets.POOL_101, players=3), winners=[0, 2]).places
    (1, 3, 1)

    :param board: the scoreboard so far.
    :param winners: seats that are still in the match. There may be none.
    :raises IllegalActionError: if the match is over, or a winner is out.
    """
    seats = checked_winners(board, winners)
    if board.standings.open_seats:
        for seat in sorted(set(range(board.players)) - set(board.empty)):
            board = vacate(board, seat, LineKind.CASHED_OUT)
    return with_winners(board, seats)


def checked_winners(board: Scoreboard, winners: Iterable[int]) -> tuple[int, ...]:
    check_not_over(board)
    seats = sorted({check_seat(seat, board.players) for seat in listed(winners, "seats")})
    for seat in sorted(set(seats) - set(board.active)):
        raise IllegalActionError(f"seat {seat} is out, so it cannot win", Code.SEAT_IS_OUT)
    return tuple(seats)


def with_winners(board: Scoreboard, winners: tuple[int, ...]) -> Scoreboard:
    """The scoreboard with the line that ends its match."""
    return posted(board, board.standings.replace(winners=winners, offers=()), LineKind.ENDED)


def _without(standings: Standings, leaving: tuple[int, ...]) -> Standings:
    if not leaving:
        return standings
    return standings.replace(
        active=tuple(seat for seat in standings.active if seat not in leaving),
        offers=tuple(offer for offer in standings.offers if offer.seat not in leaving),
        left=tuple(sorted(standings.left + leaving)),
    )


def _after_leaving(before: Standings, stayed: Standings, standings: Standings) -> Standings:
    """A seat that all the others in the match have left wins it, and any offers lapse."""
    if len(stayed.active) == 1 < len(before.active) and not (
        standings.winners or stayed.open_seats
    ):
        return standings.replace(winners=stayed.active, offers=())
    return standings
