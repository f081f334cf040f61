"""What a scorekeeper writes down for a deal, checked against the match."""

from collections.abc import Iterable
from typing import SupportsIndex, TypeAlias

from rummy13._arguments import LARGEST, first_in_order, whole_number
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, quote, suggest
from rummy13._match.result import DealResult
from rummy13._match.scoreboard import Scoreboard
from rummy13._rules.drops import Outcome
from rummy13._rules.standings import DealScore

Entry: TypeAlias = SupportsIndex | str | None

_WORDS = {str(outcome): outcome for outcome in Outcome if outcome is not Outcome.SCORED}


def read_deal(board: Scoreboard, deal: Iterable[Entry] | DealResult) -> DealScore:
    """The line of the score sheet for some entries, or for the result of a played deal."""
    if not isinstance(deal, DealResult):
        return _read_entries(board, deal)
    entries = [_entry_for(seat.outcome, seat.points) if seat else None for seat in deal.seats]
    left = [number for number, seat in enumerate(deal.seats) if seat and seat.has_left]
    score = _read_entries(board, entries, left)
    if score.points != deal.points:
        raise IllegalActionError(
            "the deal's penalties are not this scoreboard's; was it played under other rules?",
            Code.BAD_ENTRY,
        )
    return score


def _entry_for(outcome: Outcome | None, points: int) -> Entry:
    """The entry that a scorekeeper would write for an outcome."""
    return points if outcome is Outcome.SCORED else outcome


def _read_entries(
    board: Scoreboard, entries: Iterable[Entry], left: Iterable[int] = ()
) -> DealScore:
    """The line of the score sheet for an entry a seat, and the seats that left in the deal."""
    listed = first_in_order(entries, board.players + 1)
    if len(listed) != board.players:
        raise IllegalActionError(
            f"a deal needs a list of {board.players} entries, one for each seat in order, "
            "with None for a seat that is out",
            Code.WRONG_ENTRY_COUNT,
        )
    read = [_read_entry(board, seat, entry) for seat, entry in enumerate(listed)]
    outcomes = tuple(outcome for outcome, _ in read)
    winners = [str(seat) for seat, outcome in enumerate(outcomes) if outcome is Outcome.WON]
    if len(winners) > 1:
        raise IllegalActionError(
            f"seats {' and '.join(winners)} are entered as 'won', but a deal has one winner at "
            "most; enter 0 for a loser with no points",
            Code.SEVERAL_WINNERS,
        )
    leaving = tuple(sorted(set(left)))
    if not set(leaving) < set(board.active):
        raise IllegalActionError(
            "only seats that are in the match can leave it, and one must stay", Code.BAD_ENTRY
        )
    return DealScore(outcomes=outcomes, points=tuple(points for _, points in read), left=leaving)


def _read_entry(board: Scoreboard, seat: int, entry: Entry) -> tuple[Outcome | None, int]:
    if seat not in board.active:
        if entry is not None:
            raise IllegalActionError(
                f"seat {seat} is out of the match, so its entry must be None", Code.SEAT_IS_OUT
            )
        return None, 0
    if entry is None:
        raise IllegalActionError(
            f"seat {seat} is in the match, so it needs an entry", Code.MISSING_ENTRY
        )
    if isinstance(entry, str):
        return _read_word(board, seat, entry)
    points, cap = whole_number(entry), board.rules.scoring.cap
    if points is None or not 0 <= points <= LARGEST:
        raise IllegalActionError(
            f"seat {seat}'s points must be a whole number of 0 or more, not {quote(entry)}",
            Code.BAD_ENTRY,
        )
    if cap is not None and points > cap:
        raise IllegalActionError(
            f"seat {seat} is entered with {quote(points)} points, but the cap is {cap}",
            Code.ABOVE_CAP,
        )
    return Outcome.SCORED, points


def _read_word(board: Scoreboard, seat: int, entry: str) -> tuple[Outcome, int]:
    outcome = _WORDS.get(entry.strip().lower().replace(" ", "_"))
    if outcome is None:
        advice = "give points as a number" if entry.isdigit() else suggest(entry, _WORDS)
        raise IllegalActionError(
            f"seat {seat} cannot score {quote(entry)}: {advice}", Code.BAD_ENTRY
        )
    points = board.rules.format.drops.penalty(outcome)
    if points is None:
        raise IllegalActionError(
            f"seat {seat} is entered with a {outcome.replace('_', ' ')}, which this table forbids",
            Code.DROP_FORBIDDEN,
        )
    return outcome, points
