"""The scoreboard as a value, and its history."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeVar, overload

import attrs

from rummy13._arguments import wrong_class
from rummy13._codes import Code
from rummy13._drawing.grids import html_grid, text_grid
from rummy13._errors import IllegalActionError
from rummy13._immutable import Immutable
from rummy13._match.log import Log
from rummy13._match.sheet import Change, ChangeKind, sheet
from rummy13._rules.rules import Rules
from rummy13._rules.standings import DealScore, Standings

_Item = TypeVar("_Item")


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
        """The seats that are still in the match. With open seats, those that are dealt in."""
        return self.standings.active

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that are not active: knocked out, gone or sitting out. No winner is."""
        return tuple(n for n in range(self.players) if n not in self.active + self.winners)

    @property
    def empty(self) -> tuple[int, ...]:
        """The seats that a newcomer may take. Only a table with open seats has any."""
        return self.standings.left if self.standings.open_seats else ()

    @property
    def joined_after(self) -> tuple[int, ...]:
        """For each seat, how many deals of ``history`` came before its player joined."""
        joins = {c.seat: c.after_deal for c in self._changes if c.kind is ChangeKind.JOINED}
        return tuple(joins.get(seat, 0) for seat in range(self.players))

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


def put(by_seat: tuple[_Item, ...], seat: int, item: _Item) -> tuple[_Item, ...]:
    """The tuple with one seat's item changed."""
    items = list(by_seat)
    items[seat] = item
    return tuple(items)


def check_not_over(board: Scoreboard) -> None:
    """Refuse what is no scoreboard, or is one that can no longer change."""
    if not isinstance(board, Scoreboard):
        raise wrong_class(board, "a Scoreboard")
    if board.is_over:
        raise IllegalActionError("the match is over; start a new scoreboard", Code.MATCH_OVER)


def logged(
    board: Scoreboard, standings: Standings, seat: int, kind: ChangeKind, chips: int = 0
) -> Scoreboard:
    """The scoreboard with new standings, and a line for the change that led to them."""
    change = Change(standings.deals, seat, kind, standings.totals[seat], chips)
    return attrs.evolve(board, standings=standings, changes=board._changes.plus(change))


def _sheet(board: Scoreboard) -> list[list[str]]:
    return sheet(board.standings, lines(board))
