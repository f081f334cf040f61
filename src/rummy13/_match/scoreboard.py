"""The scoreboard as a value, and its history."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import islice
from typing import overload

import attrs

from rummy13._drawing.grids import html_grid, text_grid
from rummy13._immutable import Immutable
from rummy13._match.log import Log
from rummy13._rules.drops import Outcome
from rummy13._rules.rules import Rules
from rummy13._rules.standings import DealScore, Standings


class ChangeKind(StrEnum):
    """What a seat can do to its place on the scoreboard between deals."""

    REENTERED = "reentered"
    DECLINED = "declined"
    LEFT = "left"


@attrs.frozen
class Change:
    """Something that happened between deals. ``total`` is the seat's, just after it."""

    after_deal: int
    seat: int
    kind: ChangeKind
    total: int


@attrs.frozen(repr=False)
class Scoreboard(Immutable):
    """The score of a match. Get one from :func:`new_scoreboard`, and print it as a table.

    >>> board = rm.new_scoreboard(rm.presets.POOL_101, players=3)
    >>> board = rm.settle(board, [22, "won", "first_drop"])
    >>> board.totals, board.first_drops_left
    ((22, 0, 20), (3, 5, 4))
    """

    rules: Rules
    standings: Standings
    """All that the format sees, including re-entry counts and the totals on offer."""
    _deals: Log[DealScore] = attrs.field(factory=Log)
    _changes: Log[Change] = attrs.field(factory=Log)

    @property
    def players(self) -> int:
        """How many seats the match began with."""
        return self.standings.players

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's penalty points."""
        return self.standings.totals

    @property
    def chips(self) -> tuple[int, ...] | None:
        """Each seat's chips, or ``None`` if the format keeps none."""
        return self.standings.chips

    @property
    def wins(self) -> tuple[int, ...]:
        """How many deals each seat has won."""
        return self.standings.wins

    @property
    def active(self) -> tuple[int, ...]:
        """The seats that are still in the match."""
        return self.standings.active

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that are knocked out or have left. A winner is never among them."""
        return tuple(n for n in range(self.players) if n not in self.active + self.winners)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the match. Empty until it is over."""
        return self.standings.winners

    @property
    def reentry_offers(self) -> tuple[int, ...]:
        """The seats that may re-enter before the next deal."""
        return tuple(offer.seat for offer in self.standings.offers)

    @property
    def is_over(self) -> bool:
        """Whether the match has its winners."""
        return bool(self.standings.winners)

    @property
    def first_drops_left(self) -> tuple[int, ...] | None:
        """How many first drops each seat can take and stay in. ``None`` if they never run out."""
        limit, price = self.standings.limit, self.rules.format.drops.first
        if limit is None or price == 0:
            return None
        return tuple(
            max(0, (limit - 1 - total) // price) if price and seat in self.active else 0
            for seat, total in enumerate(self.totals)
        )

    @property
    def history(self) -> "History":
        """Each deal so far."""
        return History(self)

    def __repr__(self) -> str:
        return f"<Scoreboard deals={len(self._deals)} totals={self.totals} winners={self.winners}>"

    def __str__(self) -> str:
        return text_grid(_sheet(self))

    def _repr_html_(self) -> str:
        return html_grid(_sheet(self))


@attrs.frozen(repr=False)
class History(Immutable, Sequence[DealScore]):
    """The deals of a match, in order. It prints as the score sheet.

    >>> board = rm.new_scoreboard(rm.presets.POOL_101, players=2)
    >>> print(rm.settle(board, ["first_drop", "won"]).history)
                   seat 0  seat 1
    deal 1  20 first drop     won
    total              20       0
    """

    _board: Scoreboard

    def __len__(self) -> int:
        return len(self._board._deals)

    def __iter__(self) -> Iterator[DealScore]:
        return iter(self._board._deals)

    @overload
    def __getitem__(self, index: int) -> DealScore: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[DealScore, ...]: ...
    def __getitem__(self, index: int | slice) -> DealScore | tuple[DealScore, ...]:
        deals = self._board._deals
        if isinstance(index, slice):
            return tuple(deals[number] for number in range(len(deals))[index])
        return deals[index]

    def __repr__(self) -> str:
        return f"<History deals={len(self)}>"

    def __str__(self) -> str:
        return str(self._board)

    def _repr_html_(self) -> str:
        return self._board._repr_html_()


def lines(board: Scoreboard) -> Iterator[DealScore | Change]:
    """The deals, and the changes between them, in the order in which they happened."""
    deals, count = iter(board._deals), 0
    for change in board._changes:
        yield from islice(deals, change.after_deal - count)
        count = change.after_deal
        yield change
    yield from deals


def _sheet(board: Scoreboard) -> list[list[str]]:
    """The cells of the score sheet: a column for each seat, and a row for each deal."""
    seats = range(board.players)
    returns: dict[int, list[str]] = {}
    for change in board._changes:
        if change.kind is ChangeKind.REENTERED:
            cells = returns.setdefault(change.after_deal, [""] * board.players)
            cells[change.seat] = f"back on {change.total}" if board.chips is None else "back"

    rows = [["", *(f"seat {seat}" for seat in seats)]]
    for number, deal in enumerate(board._deals, 1):
        rows.append([f"deal {number}", *map(_cell, deal.outcomes, deal.points)])
        if any(deal.side):
            rows.append(["side", *(f"{gain:+}" if gain else "" for gain in deal.side)])
        if number in returns:
            rows.append(["re-entry", *returns[number]])
    rows.append(["total", *map(str, board.totals)])
    if board.chips is not None:
        rows.append(["chips", *map(str, board.chips)])
    if board.out or board.is_over:
        rows.append(["", *(_standing(board, seat) for seat in seats)])
    return rows


def _cell(outcome: Outcome | None, points: int) -> str:
    if outcome is None:
        return "-"
    if outcome is Outcome.WON:
        return "won"
    return str(points) if outcome is Outcome.SCORED else f"{points} {outcome.replace('_', ' ')}"


def _standing(board: Scoreboard, seat: int) -> str:
    if seat in board.winners:
        return "winner"
    if seat in board.reentry_offers:
        return "may re-enter"
    if seat in board.standings.left:
        return "left"
    return "" if seat in board.active else "out"
