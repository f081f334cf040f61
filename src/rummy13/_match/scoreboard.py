"""The scoreboard as a value, and its history."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeVar, overload

import attrs

from rummy13._arguments import wrong_class
from rummy13._codes import Code
from rummy13._drawing.grids import html_grid, text_grid
from rummy13._errors import IllegalActionError
from rummy13._immutable import Brief
from rummy13._match.log import Log
from rummy13._match.sheet import Change, ChangeKind, sheet
from rummy13._match.sums import Added, Sums, add_up, opening_sums
from rummy13._rules.format import has_method
from rummy13._rules.points import Points
from rummy13._rules.rules import Rules
from rummy13._rules.standings import DealScore, Standings

_Item = TypeVar("_Item")


@attrs.frozen(repr=False)
class Scoreboard(Brief):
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
    _carried: Sums | None = None  # of the lines that were trimmed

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
        trimmed = self.standings.deals - len(self._deals)
        return tuple(joins.get(seat, trimmed) - trimmed for seat in range(self.players))

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place, from 1. Equals share a place, as in ``(1, 3, 1)``.

        The winners come first, then the seats still in, then those that went out, the later the
        better. What decides the match decides the rest: totals in Pool and Points, and otherwise
        chips if there are any. In a session with no end it is chips.
        """
        format, last_in = self.rules.format, added_up(self).sums.last_in
        is_by_totals = self.chips is None or (
            isinstance(format, Points) and format.deals is not None
        )
        scores = self.totals if is_by_totals else [-chips for chips in self.chips or ()]

        def rank(seat: int) -> tuple[int, ...]:
            if seat in self.winners:
                return (0,)
            if seat in self.empty:
                return (3,)
            is_in = seat in self.active or self.standings.open_seats
            return (1, scores[seat]) if is_in else (2, -last_in[seat], scores[seat])

        ranks = [rank(seat) for seat in range(self.players)]
        return tuple(1 + sum(other < own for other in ranks) for own in ranks)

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
        """How many first drops each seat can take and stay in.

        It is ``None`` if they never run out, or if the format has a ``price`` that may change what
        one costs.
        """
        limit, price = self.standings.limit, self.rules.format.drops.first
        if limit is None or price == 0 or has_method(self.rules.format, "price"):
            return None
        return tuple(
            max(0, (limit - 1 - total) // price) if price and seat in self.active else 0
            for seat, total in enumerate(self.totals)
        )

    @property
    def history(self) -> "History":
        """Each deal so far, or after :func:`trim_history`, the last few."""
        return History(self)

    def _facts(self) -> dict[str, object]:
        return {"deals": self.standings.deals, "totals": self.totals, "winners": self.winners}

    def __str__(self) -> str:
        return text_grid(_sheet(self))

    def _repr_html_(self) -> str:
        return html_grid(_sheet(self))


@attrs.frozen(repr=False)
class History(Brief, Sequence[DealScore]):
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

    def _facts(self) -> dict[str, object]:
        return {"deals": len(self)}

    def __str__(self) -> str:
        return str(self._board)

    def _repr_html_(self) -> str:
        return self._board._repr_html_()


def lines(board: Scoreboard) -> Iterator[DealScore | Change]:
    """The deals, and the changes between them, in the order in which they happened."""
    deals, count = iter(board._deals), opening(board).deals
    for change in board._changes:
        yield from islice(deals, change.after_deal - count)
        count = change.after_deal
        yield change
    yield from deals


def opening(board: Scoreboard) -> Sums:
    """The sums before the first of a scoreboard's lines."""
    return board._carried or opening_sums(board.rules.format, board.standings)


def added_up(board: Scoreboard) -> Added:
    """The sums after the last."""
    return add_up(opening(board), lines(board), board.rules.format, board.standings)


def trimmed(board: Scoreboard, keep: int) -> Scoreboard:
    """The scoreboard with so many deals, and the changes that came just before them and since."""
    if len(board._deals) <= keep:
        return board
    first, deals = board.standings.deals - keep, tuple(board._deals)
    changes = tuple(change for change in board._changes if change.after_deal >= first)
    old_lines = islice(lines(board), len(deals) - keep + len(board._changes) - len(changes))
    carried = add_up(opening(board), old_lines, board.rules.format, board.standings).sums
    kept = Log.of(deals[len(deals) - keep :])
    return Scoreboard(board.rules, board.standings, kept, Log.of(changes), carried)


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
    start = opening(board)
    return sheet(board.standings, lines(board), start.deals, start.totals)
