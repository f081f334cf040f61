"""A scoreboard is stored as what happened, and is loaded by making it all happen again."""

from collections import deque

import attrs

from rummy13._codes import Code
from rummy13._errors import RummyError
from rummy13._match.entries import entry_for, read_entries
from rummy13._match.scoreboard import Change, ChangeKind, Scoreboard
from rummy13._match.settling import add_deal, leave, new_scoreboard, reenter
from rummy13._rules.rules import Rules
from rummy13._rules.standings import DealScore, Standings
from rummy13._storage.shapes import ShapeError, at


@attrs.frozen
class StoredBoard:
    rules: Rules
    standings: Standings
    deals: tuple[DealScore, ...]
    changes: tuple[Change, ...]


def store(board: Scoreboard) -> StoredBoard:
    return StoredBoard(board.rules, board.standings, tuple(board._deals), tuple(board._changes))


def rebuild(stored: StoredBoard) -> Scoreboard:
    """The scoreboard, if its deals are possible and lead to its standings."""
    changes = deque(stored.changes)
    board = _catch_up(new_scoreboard(stored.rules, players=stored.standings.players), changes)
    for number, deal in enumerate(stored.deals):
        with at(f".deals[{number}]"):
            if board.is_over or board.reentry_offers:
                raise RummyError("no deal was due at this point", Code.IMPOSSIBLE)
            entries = map(entry_for, deal.outcomes, deal.points)
            if read_entries(board, entries, deal.left) != deal:
                raise RummyError("its points do not follow from its outcomes", Code.IMPOSSIBLE)
        board = _catch_up(add_deal(board, deal), changes)
    if tuple(board._changes) != stored.changes:
        raise ShapeError("they do not fit the deals", Code.IMPOSSIBLE, "changes")
    if board.standings != stored.standings:
        raise ShapeError("they do not follow from the deals", Code.IMPOSSIBLE, "standings")
    return board


def _catch_up(board: Scoreboard, changes: deque[Change]) -> Scoreboard:
    """Make the changes that come before the next deal."""
    while changes and changes[0].after_deal == board.standings.deals:
        change = changes.popleft()
        with at(".changes"):
            if change.kind is ChangeKind.LEFT:
                board = leave(board, change.seat)
            else:
                board = reenter(board, change.seat, accept=change.kind is ChangeKind.REENTERED)
    return board
