"""Every way in which a scoreboard changes."""

from collections.abc import Iterable
from functools import reduce
from operator import sub

import attrs

from rummy13._arguments import check_flag, check_seat
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, RulesError
from rummy13._match.entries import Entry, read_deal
from rummy13._match.format_checks import concluded, first_standings, from_format
from rummy13._match.result import DealResult
from rummy13._match.scoreboard import Scoreboard, check_not_over, logged, put
from rummy13._match.seating import Stacks, seated, taken_seat, vacate, with_ready_seats
from rummy13._match.sheet import ChangeKind
from rummy13._match.sums import is_all_in
from rummy13._rules.rules import STANDARD, Rules, check_players
from rummy13._rules.standings import DealScore, Standings, is_broke, with_chips_left


def new_scoreboard(
    rules: Rules = STANDARD, *, players: int, chips: Stacks | None = None
) -> Scoreboard:
    """The scoreboard before the first deal.

    ``chips`` gives each seat its own stack, such as one carried over from an earlier round. At a
    table with open seats, ``None`` in it is an empty seat.

    >>> rm.new_scoreboard(rm.presets.DEALS_3, players=2).chips
    (240, 240)
    """
    count = check_players(rules, players)
    board = seated(Scoreboard(rules, first_standings(rules, count)), chips)
    if not is_all_in(rules.format) or board.standings.open_seats:
        return board
    standings = with_chips_left(board.standings)
    if is_broke(standings) or len(standings.active) < 2:
        raise RulesError(
            "with all_in a seat that has no chips is out, so at least two must have some; set the "
            "format's chips, or pass chips",
            Code.CONTRADICTORY,
        )
    return attrs.evolve(board, standings=standings)


def settle(
    board: Scoreboard,
    deal: Iterable[Entry] | DealResult,
    *,
    no_winner: bool = False,
    side: Iterable[Entry] | None = None,
) -> Scoreboard:
    """The scoreboard after one more deal. Any offers of re-entry that were open lapse.

    Give the result of a played deal, or an entry for each seat: its points, ``"won"``,
    ``"first_drop"``, ``"middle_drop"``, ``"forfeit"``, ``"wrong_show"``, or ``None`` if it is out.
    A forfeit before drawing any card is ``"first_forfeit"``, and ``"leave"`` is one by a seat
    that also leaves the match. No format prices an entry, but
    under one that has a ``price``, an entry may pass the cap, or be a word with its own price.
    With no ``"won"``, the only seat that has 0 is the winner, at a table where every deal has one.
    A wrong show under ``ends_deal`` means that nobody won. Any other such row is refused, unless
    ``no_winner`` says that it is meant. ``side`` is each seat's net side payment, in points.

    >>> board = rm.new_scoreboard(rm.presets.POOL_101, players=4)
    >>> rm.settle(board, [22, "won", 35, "first_drop"]).totals
    (22, 0, 35, 20)
    """
    board = ready_for_deal(board)
    return add_deal(board, read_deal(board, deal, no_winner, side))


def ready_for_deal(board: Scoreboard) -> Scoreboard:
    """The scoreboard with its open offers declined, if a deal can then be played."""
    check_not_over(board)
    for seat in board.reentry_offers:
        if seat in board.reentry_offers:  # the last contender's offer closes as it wins
            board = reenter(board, seat, accept=False)
    if board.is_over:
        raise IllegalActionError(
            "without a re-entry only one seat is left, and there is no deal to settle; "
            "answer the offers with reenter",
            Code.MATCH_OVER,
        )
    if len(board.active) < 2:
        raise waiting()
    return board


def add_deal(board: Scoreboard, deal: DealScore) -> Scoreboard:
    """Count a checked deal, and let the format say what it means."""
    before, format = board.standings, board.rules.format
    counted = before.replace(
        deals=before.deals + 1,
        totals=tuple(map(sum, zip(before.totals, deal.points, strict=True))),
        wins=tuple(wins + (seat == deal.winner) for seat, wins in enumerate(before.wins)),
    )
    counted = _without(counted, deal.left)
    standings = from_format(format.settle(counted, deal), counted, format)
    standings = _after_leaving(before, counted, standings)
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
        standings = with_ready_seats(standings)
    board = attrs.evolve(board, standings=standings, deals=board._deals.plus(deal))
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
    kind = ChangeKind.REENTERED if accept else ChangeKind.DECLINED
    return logged(board, concluded(standings), seat, kind)


def leave(board: Scoreboard, seat: int) -> Scoreboard:
    """The scoreboard after a seat has left for good. It cannot win or re-enter.

    An open seat becomes empty, and its player takes their chips away.

    >>> rm.leave(rm.new_scoreboard(rm.presets.POOL_101, players=2), 0).winners
    (1,)
    """
    check_not_over(board)
    seat = check_seat(seat, board.players)
    if board.standings.open_seats:
        return vacate(board, taken_seat(board, seat))
    if seat in board.standings.left:
        raise IllegalActionError(f"seat {seat} has already left the match", Code.SEAT_IS_OUT)
    rest = _without(board.standings, (seat,))
    rest = concluded(_after_leaving(board.standings, rest, rest))
    return logged(board, rest, seat, ChangeKind.LEFT)


def end_match(board: Scoreboard, winners: Iterable[int]) -> Scoreboard:
    """The scoreboard on which some seats that are still in have been declared the winners."""
    check_not_over(board)
    seats = tuple(sorted({check_seat(seat, board.players) for seat in winners}))
    for seat in sorted(set(seats) - set(board.active)):
        raise IllegalActionError(f"seat {seat} is out, so it cannot win", Code.SEAT_IS_OUT)
    standings = board.standings.replace(winners=seats, offers=())
    for seat in seats:
        board = logged(board, standings, seat, ChangeKind.NAMED_WINNER)
    return board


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
