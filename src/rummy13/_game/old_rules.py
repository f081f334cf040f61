"""How a move was played under an earlier version of the stored format, where that has changed.

The rest of the engine knows only today's rules. A replay comes here with the version under which
its record was first stored, and so gives the results that the players were given.
"""

import attrs

from rummy13._game import table
from rummy13._game.actions import Action, Amend, EndMatch, Forfeit, Leave, Timeout
from rummy13._game.draft import Draft
from rummy13._game.game import Game
from rummy13._game.machine import played
from rummy13._game.step import Step
from rummy13._match.amending import from_the_end
from rummy13._match.scoreboard import with_rows
from rummy13._match.settling import with_winners
from rummy13._secret import scrub_traceback


@scrub_traceback
def played_under(version: int, game: Game, seat: int | None, action: Action) -> Step:
    """A move, by the rules that held in a version of the stored format."""
    match action:
        case EndMatch() if version <= 3:
            return _with_no_cash_out(game, seat, action)
        case Timeout() | Forfeit() | Leave() if version <= 4 and seat is not None:
            return _with_whole_groups(game, seat, action)
        case Amend() if version <= 4:
            return _replacing_a_leave(game, seat, action)
    return played(game, seat, action)


def _with_no_cash_out(game: Game, seat: int | None, action: EndMatch) -> Step:
    """An open table was ended with its players in their seats, and their chips on it."""
    markers, draft = played(game, seat, action).game._progress.markers, Draft(game)
    table.end_match(draft, with_winners(game.scoreboard, action.winners))
    draft.markers = markers
    return draft.step(seat, action)


def _with_whole_groups(game: Game, seat: int, action: Timeout | Forfeit | Leave) -> Step:
    """A group that named a card which had gone was passed over, and its other cards were loose."""
    if not action.groups or seat not in range(game.scoreboard.players):
        return played(game, seat, action)
    kept, loose = [], game._hidden.hands[seat]
    for group in action.groups:
        if all(group.count(card) <= loose.count(card) for card in group):
            kept.append(group)
            loose -= group
    return played(game, seat, attrs.evolve(action, groups=kept))


def _replacing_a_leave(game: Game, seat: int | None, action: Amend) -> Step:
    """A correction brought back those who had left in the deal, unless it said ``"leave"`` again.

    Its index was one in ``history``, even if that was trimmed.
    """
    board, index = game.scoreboard, action.index
    if 0 <= index < len(board.history):
        index -= len(board.history)
    wrong = board.history[from_the_end(board, index)]
    board = with_rows(board, lambda row: attrs.evolve(row, quit=()) if row is wrong else row)
    game = attrs.evolve(game, progress=attrs.evolve(game._progress, scoreboard=board))
    return played(game, seat, attrs.evolve(action, index=index))
