"""Who sits at a table with open seats, and the chips that players bring and take away."""

from collections.abc import Iterable
from typing import SupportsIndex, TypeAlias

import attrs

from rummy13._arguments import check_number, check_seat, in_order, is_missing
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, RulesError
from rummy13._match.format_checks import first_standings
from rummy13._match.scoreboard import Scoreboard, check_not_over, logged, put
from rummy13._match.sheet import ChangeKind
from rummy13._rules.standings import Standings

Stacks: TypeAlias = Iterable[SupportsIndex | None]


def join(board: Scoreboard, seat: int, *, chips: int | None = None) -> Scoreboard:
    """The scoreboard after a newcomer has taken an empty seat, with a clean record.

    They bring ``chips``, or else the format's starting chips.

    >>> board = rm.new_scoreboard(rm.presets.POINTS_TABLE, players=3, chips=[500, None, None])
    >>> board = rm.join(board, 2, chips=300)
    >>> board.chips, board.active, board.empty
    ((500, 0, 300), (0, 2), (1,))
    """
    seat = _open_seat(board, seat)
    if seat not in board.empty:
        raise IllegalActionError(f"seat {seat} is taken; choose an empty one", Code.SEAT_IS_TAKEN)
    if chips is None:
        chips = _chips(first_standings(board.rules, board.players))[seat]
    seated = board.standings.replace(left=_less(board.empty, seat))
    return _bring(board, seated, seat, ChangeKind.JOINED, check_number("chips", chips, 0))


def add_chips(board: Scoreboard, seat: int, chips: int) -> Scoreboard:
    """The scoreboard after a player at an open table has brought more chips."""
    seat = taken_seat(board, seat)
    return _bring(board, board.standings, seat, ChangeKind.ADDED, check_number("chips", chips, 1))


def sit_out(board: Scoreboard, seat: int) -> Scoreboard:
    """The scoreboard on which a player keeps an open seat, but is not dealt in."""
    seat = taken_seat(board, seat)
    return with_sitting_out(board, tuple(sorted({*board.standings.sitting_out, seat})))


def sit_in(board: Scoreboard, seat: int) -> Scoreboard:
    """The scoreboard on which a player who sat out is dealt in again."""
    seat = taken_seat(board, seat)
    return with_sitting_out(board, _less(board.standings.sitting_out, seat))


def vacate(board: Scoreboard, seat: int) -> Scoreboard:
    """Empty an open seat. Its player takes their chips and their record with them."""
    standings = board.standings
    taken = _chips(standings)[seat]
    standings = standings.replace(
        left=tuple(sorted({*standings.left, seat})),
        sitting_out=_less(standings.sitting_out, seat),
        totals=put(standings.totals, seat, 0),
        wins=put(standings.wins, seat, 0),
        chips=put(_chips(standings), seat, 0),
        chips_taken=standings.chips_taken + taken,
    )
    return logged(board, with_ready_seats(standings), seat, ChangeKind.EMPTIED, -taken)


def with_ready_seats(standings: Standings) -> Standings:
    """The standings of an open table, in which just the seats that can be dealt in are active."""
    away, least = standings.left + standings.sitting_out, standings.min_chips
    ready = [
        seat
        for seat, chips in enumerate(_chips(standings))
        if seat not in away and (least is None or chips >= least)
    ]
    return standings.replace(active=tuple(ready))


def to_stacks(chips: Stacks, players: int) -> tuple[int | None, ...]:
    """The chips that each seat starts with, and ``None`` for an empty seat."""

    def miscount(given: str) -> RulesError:
        message = f"chips must list {players} numbers, one for each seat in order, not {given}"
        return RulesError(message, Code.WRONG_PLAYER_COUNT)

    return tuple(
        None if is_missing(stack) else check_number(f"chips[{seat}]", stack, None)
        for seat, stack in enumerate(in_order(chips, players, miscount))
    )


def seated(board: Scoreboard, chips: Stacks | None) -> Scoreboard:
    """A new scoreboard, with each player's own stack in place of the format's chips."""
    standings, seats = board.standings, range(board.players)
    stacks = standings.chips if chips is None else to_stacks(chips, board.players)
    if standings.open_seats:
        nobody = standings.replace(left=tuple(seats), active=(), chips=(0,) * len(seats))
        board = Scoreboard(board.rules, nobody)
    elif stacks == standings.chips:
        return board
    elif standings.chips is None:
        name = type(board.rules.format).__name__
        raise RulesError(f"{name} keeps no chips; leave out chips", Code.CONTRADICTORY)
    for seat, stack in enumerate(stacks or ()):
        if standings.open_seats:
            board = board if stack is None else join(board, seat, chips=stack)
        elif stack is None:
            raise RulesError(
                f"chips[{seat}] is None, but only a table with open seats has empty ones; "
                "use presets.POINTS_TABLE, or fewer players",
                Code.NO_OPEN_SEATS,
            )
        elif more := stack - _chips(standings)[seat]:
            carried = board.standings.replace(chips=put(_chips(board.standings), seat, stack))
            board = logged(board, carried, seat, ChangeKind.ADDED, more)
    return board


def taken_seat(board: Scoreboard, seat: int) -> int:
    """The seat as an ``int``, if it is an open one with a player in it."""
    seat = _open_seat(board, seat)
    if seat in board.empty:
        raise IllegalActionError(f"seat {seat} is empty", Code.SEAT_IS_EMPTY)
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
    board: Scoreboard, standings: Standings, seat: int, kind: ChangeKind, chips: int
) -> Scoreboard:
    standings = standings.replace(
        chips=put(_chips(standings), seat, _chips(standings)[seat] + chips),
        chips_brought=standings.chips_brought + chips,
    )
    return logged(board, with_ready_seats(standings), seat, kind, chips)


def with_sitting_out(board: Scoreboard, seats: tuple[int, ...]) -> Scoreboard:
    """The scoreboard of an open table at which just these seats sit out."""
    standings = with_ready_seats(board.standings.replace(sitting_out=seats))
    return attrs.evolve(board, standings=standings)


def _chips(standings: Standings) -> tuple[int, ...]:
    assert standings.chips is not None, "from_format sees to it at an open table"
    return standings.chips


def _less(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple([other for other in seats if other != seat])
