"""The shapes of earlier versions, where more than their keys must be brought up to date."""

from contextlib import suppress
from typing import Any

import attrs

from rummy13._game.game import Game
from rummy13._game.setup import Setup
from rummy13._game.views import View
from rummy13._match.ledger import Line, LineKind
from rummy13._match.scoreboard import Scoreboard, with_rows
from rummy13._match.seating import new_scoreboard
from rummy13._storage.old_sheets import OldBoard, marked_as_estimated
from rummy13._storage.shapes import StoredBoard, StoredGame, StoredView


def old_shapes(version: int) -> dict[type, Any]:
    """Those that take the place of today's, in data of a version."""
    if version > 4:
        return {}
    return {Scoreboard: FirstLedger if version == 4 else OldBoard, Game: OldGame, View: OldView}


@attrs.frozen
class FirstLedger(StoredBoard):
    """Version 4 had two kinds of line fewer."""

    estimated: int  # the last deal whose standings are estimates

    def _lines(self) -> list[Line]:
        lines, leaving = [], set[int | None]()
        for line in marked_as_estimated(super()._lines(), self.estimated):
            leaving = {*line.deal.left} if line.deal else leaving
            is_last = (
                self.lines[-1].kind is LineKind.ENDED
                and line.standings.deals == self.standings.deals
            )
            if line.kind is LineKind.EMPTIED and line.seat not in leaving and is_last:
                line = attrs.evolve(line, kind=LineKind.CASHED_OUT)
            if line.deal:
                line = attrs.evolve(
                    line, deal=attrs.evolve(line.deal, deal_id=line.standings.deals)
                )
            leaving.discard(line.seat)
            lines.append(line)
        return lines

    def _also_covered(self) -> object:
        return self.estimated


@attrs.frozen(slots=False)
class OldGame(StoredGame):
    """A sheet that was trimmed before version 4 did not keep its gains. The setup may tell them."""

    def load(self) -> Game:
        board = _as_played(self.scoreboard)
        with suppress(Exception):  # a user's format may raise anything at all
            board = board if self.is_sampled else _with_gains(board, self.setup)
        return StoredGame.load(attrs.evolve(self, scoreboard=board))


@attrs.frozen(slots=False)
class OldView(StoredView):
    def load(self) -> View:
        return StoredView.load(attrs.evolve(self, scoreboard=_as_played(self.scoreboard)))


def _as_played(board: Scoreboard) -> Scoreboard:
    """A sheet did not say whether its deals were played. If so, whoever left in one stays gone."""
    return with_rows(board, lambda row: attrs.evolve(row, quit=row.left))


def _with_gains(board: Scoreboard, setup: Setup) -> Scoreboard:
    """If only play moved any chips in the deals that were trimmed, the gains are the difference."""
    start = new_scoreboard(setup.rules, players=setup.players, chips=setup.chips).standings
    cut = board._lines[0].standings
    moved = cut.chips_brought - start.chips_brought, cut.chips_taken, *cut.reentries
    if not (board._carried and start.chips and cut.chips) or any(moved):
        return board
    gains = [now - first for now, first in zip(cut.chips, start.chips, strict=True)]
    for seat in cut.left if cut.open_seats else ():
        gains[seat] = 0
    return attrs.evolve(board, carried=attrs.evolve(board._carried, gains=tuple(gains)))
