"""The points of each row, or else a complaint."""

import sys
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from rummy13._cli.sheets.columns import read_hand, whole
from rummy13._cli.terminal import complain
from rummy13._errors import RummyError
from rummy13._rules.rules import Rules
from rummy13._search import solver_for

_ERASE_LINE = "\r\x1b[K"
_MOST_SPELLINGS = 64


class Scorer:
    """``usual_wild`` is for the rows that give none. ``bar`` is tqdm's, if there is one."""

    def __init__(self, rules: Rules, usual_wild: int | None, bar: Any) -> None:
        self.usual_wild, self.has_failed, self._bar = usual_wild, False, bar
        self.score = solver_for(rules).score
        self.wild_in_text = lru_cache(_MOST_SPELLINGS)(lambda cell: self._wild(cell.strip()))

    def points(self, line: int, cards: Sequence[Any], wild: Any, fault: str = "") -> int | None:
        """Given the one cell that has the hand, or a cell for each card."""
        self.count(1)
        try:
            if not fault:
                return self.score(wild=self._wild(wild), cards=read_hand(cards))
        except RummyError as error:
            fault = str(error)
        self.has_failed = True
        if self._bar is not None:
            print(end=_ERASE_LINE, file=sys.stderr)
        complain(f"line {line}: {fault}")
        return None

    def count(self, rows: int) -> None:
        if self._bar is not None:
            self._bar.update(rows)

    def _wild(self, cell: Any) -> Any:
        if cell not in ("", None):
            return whole(cell)
        if self.usual_wild is None:
            raise RummyError("it gives no wild; write a rank or none, or pass --wild")
        return self.usual_wild
