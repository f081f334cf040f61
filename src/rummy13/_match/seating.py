"""Who sits at a table, from before its first deal, and the chips that they bring and take away."""

from collections.abc import Iterable, Iterator
from typing import SupportsIndex, TypeAlias

import attrs

from rummy13._arguments import check_number, check_seat, in_order, is_missing
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, RulesError
from rummy13._match.format_checks import first_standings
from rummy13._match.ledger import CASH_OUTS, Line, LineKind, put, seated
from rummy13._match.scoreboard import Scoreboard, board_of, check_not_over, posted
from rummy13._rules.options import contradiction
from rummy13._rules.rules import STANDARD, Rules, check_players
from rummy13._rules.standings import Standings

BySeat: TypeAlias = Iterable[SupportsIndex | None]


def join(board: Scoreboard, seat: int, *, chips: int | None = None) -> Scoreboard:
    """The scoreboard after a newcomer has taken an empty seat, with a clean record.

    >>> board = rm.new_scoreboard(rm.presets.POINTS_TABLE, players=3, chips=[500, None, None])
    >>> board = rm.join(board, 2, chips=300)
    >>> board.chips, board.active, board.empty
    ((500, 0, 300), (0, 2), (1,))

    :param board: the scoreboard so far.
    :param seat: one of ``board.empty``.
    :param chips: what they bring, or ``None`` for the format's starting chips.
    :raises IllegalActionError: if the table has no open seats, or this one is taken.
    """
    seat = _open_seat(board, seat)
    if seat not in board.empty:
        raise IllegalActionError(
            f"seat {seat} is taken; choose an empty one", Code.SEAT_IS_TAKEN, seat=seat
        )
    if chips is None:
        chips = _chips(first_standings(board.rules, board.players))[seat]
    taken = board.standings.replace(left=tuple(n for n in board.empty if n != seat))
    return _bring(board, taken, seat, LineKind.JOINED, check_number("chips", chips, 0))


def add_chips(board: Scoreboard, seat: int, chips: int) -> Scoreboard:
    """The scoreboard after a player at an open table has brought more chips.

    :param board: the scoreboard so far.
    :param seat: a seat that has a player.
    :param chips: how many, above 0.
    :raises IllegalActionError: if the table has no open seats, or this one is empty.
    """
    seat = taken_seat(board, seat)
    return _bring(board, board.standings, seat, LineKind.ADDED, check_number("chips", chips, 1))


def sit_out(board: Scoreboard, seat: int) -> Scoreboard:
    """The scoreboard on which a player keeps an open seat, but is not dealt in.

    :param board: the scoreboard so far.
    :param seat: a seat that has a player.
    :raises IllegalActionError: if the table has no open seats, or this one is empty.
    """
    seat = taken_seat(board, seat)
    return with_sitting_out(board, {*board.standings.sitting_out, seat})


def sit_in(board: Scoreboard, seat: int) -> Scoreboard:
    """The scoreboard on which a player who sat out is dealt in again.

    :param board: the scoreboard so far.
    :param seat: a seat that has a player.
    :raises IllegalActionError: if the table has no open seats, or this one is empty.
    """
    seat = taken_seat(board, seat)
    return with_sitting_out(board, {*board.standings.sitting_out} - {seat})


def vacate(board: Scoreboard, seat: int, kind: LineKind = LineKind.EMPTIED) -> Scoreboard:
    """Empty an open seat. Its player takes their chips and their record with them."""
    standings = board.standings
    taken = _chips(standings)[seat]
    standings = standings.replace(
        left=tuple(sorted({*standings.left, seat})),
        totals=put(standings.totals, seat, 0),
        wins=put(standings.wins, seat, 0),
        chips=put(_chips(standings), seat, 0),
        chips_taken=standings.chips_taken + taken,
    )
    return posted(board, standings, kind, seat, -taken)


def cash_outs(lines: Iterable[Line], seat: int) -> Iterator[Line]:
    """The lines on which a player left this open seat, and took their chips away."""
    return (n for n in lines if n.seat == seat and n.kind in CASH_OUTS)


def taken_seat(board: Scoreboard, seat: int) -> int:
    """The seat as an ``int``, if it is an open one with a player in it."""
    seat = _open_seat(board, seat)
    if seat in board.empty:
        raise IllegalActionError(f"seat {seat} is empty", Code.SEAT_IS_EMPTY, seat=seat)
    return seat


def _open_seat(board: Scoreboard, seat: int) -> int:
    check_not_over(board)
    seat = check_seat(seat, board.players)
    if not board.standings.open_seats:
        raise IllegalActionError(
            "this table has no open seats; presets.POINTS_TABLE does", Code.NO_OPEN_SEATS
        )
    return seat


def _bring(
    board: Scoreboard, standings: Standings, seat: int, kind: LineKind, chips: int
) -> Scoreboard:
    standings = standings.replace(
        chips=put(_chips(standings), seat, _chips(standings)[seat] + chips),
        chips_brought=standings.chips_brought + chips,
    )
    return posted(board, standings, kind, seat, chips)


def with_sitting_out(board: Scoreboard, seats: Iterable[int]) -> Scoreboard:
    """The scoreboard on which just these seats sit out, if it has open seats."""
    return attrs.evolve(board, standings=seated(board.standings, seats))


def _chips(standings: Standings) -> tuple[int, ...]:
    assert standings.chips is not None, "from_format sees to it at an open table"
    return standings.chips


def new_scoreboard(
    rules: Rules = STANDARD,
    *,
    players: int,
    chips: BySeat | None = None,
    totals: Iterable[SupportsIndex] | None = None,
) -> Scoreboard:
    """The scoreboard before the first deal.

    >>> rm.new_scoreboard(rm.presets.DEALS_3, players=2).chips
    (240, 240)
    >>> rm.new_scoreboard(rm.presets.POOL_101, players=3, totals=[0, 90, 101]).active
    (0, 1)

    :param players: how many seats there are.
    :param chips: each seat's own stack, such as one carried over from an earlier round. At a table
        with open seats, ``None`` is an empty seat.
    :param totals: a score to start from. A seat that starts at a pool's limit, or all in with no
        chips, is out.
    :raises RulesError: for seats, chips or totals that the table cannot have.
    """
    count = check_players(rules, players)
    standings = first_standings(rules, count)
    stacks = standings.chips if chips is None else to_stacks(chips, count)
    if totals is not None:
        standings = standings.replace(totals=to_totals(totals, count))
    if not standings.open_seats:
        return board_of(rules, [Line(LineKind.OPENED, _with_stacks(standings, stacks))])
    nobody = standings.replace(left=tuple(range(count)), active=(), chips=(0,) * count)
    board = board_of(rules, [Line(LineKind.OPENED, nobody)])
    for seat, stack in enumerate(stacks or ()):
        if stack is None and standings.totals[seat]:
            raise contradiction(f"seat {seat} is empty, so its total must be 0")
        board = board if stack is None else join(board, seat, chips=stack)
    return board


def to_stacks(chips: BySeat, players: int) -> tuple[int | None, ...]:
    """The chips that each seat starts with, and ``None`` for an empty seat."""
    stacks = enumerate(_one_each("chips", chips, players))
    return tuple(None if is_missing(s) else check_number(f"chips[{n}]", s, None) for n, s in stacks)


def to_totals(totals: BySeat, players: int) -> tuple[int, ...]:
    """The total that each seat starts on."""
    given = enumerate(_one_each("totals", totals, players))
    return tuple(check_number(f"totals[{seat}]", total, 0) for seat, total in given)


def _one_each(name: str, numbers: BySeat, players: int) -> list[object]:
    message = f"{name} must list {players} numbers, one for each seat in order, not "
    return in_order(
        numbers, players, lambda got: RulesError(message + got, Code.WRONG_PLAYER_COUNT)
    )


def _with_stacks(standings: Standings, stacks: tuple[int | None, ...] | None) -> Standings:
    """At a table with no open seats, the standings with these chips, less any seat that is out."""
    if stacks and standings.chips is None:
        raise contradiction("this format keeps no chips; leave out chips")
    if stacks and None in stacks:
        raise RulesError(
            f"chips[{stacks.index(None)}] is None, but only a table with open seats has empty "
            "ones; use presets.POINTS_TABLE, or fewer players",
            Code.NO_OPEN_SEATS,
        )
    limit, active = standings.limit, standings.active
    if standings.all_in and stacks:
        active = _enough(
            [seat for seat in active if (stacks[seat] or 0) > 0],
            "with all_in a seat that has no chips is out, so at least two must have some; set the "
            "format's chips, or pass chips",
        )
    if limit is not None and any(standings.totals):
        active = _enough(
            [seat for seat in active if standings.totals[seat] < limit],
            f"a seat with {limit} or more is out, so at least two totals must be below that",
        )
    return standings.replace(chips=stacks, active=active)


def _enough(seats: list[int], refusal: str) -> tuple[int, ...]:
    if len(seats) < 2:
        raise contradiction(refusal)
    return tuple(seats)
