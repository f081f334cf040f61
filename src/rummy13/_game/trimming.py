"""A long match, less the older rows of its score sheet."""

from typing import TypeVar, cast

import attrs

from rummy13._arguments import check_number, wrong_class
from rummy13._game.draft import changed
from rummy13._game.game import Game
from rummy13._match.scoreboard import Scoreboard, trimmed
from rummy13._sizes import ROWS_SENT

_Match = TypeVar("_Match", bound=Game | Scoreboard)


def trim_history(match: _Match, *, keep: int = ROWS_SENT) -> _Match:
    """A game or a scoreboard whose ``history`` has only its last ``keep`` deals.

    It is the same match, and plays on as the whole one would, but it stays as small to store as in
    its first deals. A game keeps at least the five deals that its messages show.

    >>> board = rm.new_scoreboard(rm.presets.POOL_101, players=2)
    >>> for points in (10, 20, 30):
    ...     board = rm.settle(board, ["won", points])
    >>> print(rm.trim_history(board, keep=1))
               seat 0  seat 1
    to deal 2       0      30
    deal 3        won      30
    total           0      60
    """
    keep = check_number("keep", keep, 0)
    if isinstance(match, Scoreboard):
        return cast(_Match, trimmed(match, keep))
    if not isinstance(match, Game):
        raise wrong_class(match, "a Game or a Scoreboard")
    progress = changed(match._progress, scoreboard=trimmed(match.scoreboard, max(keep, ROWS_SENT)))
    return cast(_Match, attrs.evolve(match, progress=progress))
