"""The scoreboard as a value, and its history."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import cast, overload

import attrs

from rummy13._arguments import whole_number, wrong_class
from rummy13._codes import Code
from rummy13._drawing.grids import html_grid, text_grid
from rummy13._errors import IllegalActionError, quote
from rummy13._immutable import ShortRepr
from rummy13._match.ledger import Line, LineKind, Sums, add_up, balance, seated
from rummy13._match.log import Log
from rummy13._match.sheet import sheet
from rummy13._rules.format import has_method
from rummy13._rules.rules import Rules
from rummy13._rules.standings import DealScore, Standings
from rummy13._sizes import ROWS_SENT


@attrs.frozen(repr=False)
class Scoreboard(ShortRepr):
    """The score of a match. Get one from :func:`new_scoreboard`, and print it as a table.

    >>> board = rm.new_scoreboard(rm.presets.POOL_101, players=3)
    >>> board = rm.settle(board, [22, "won", "first_drop"])
    >>> board.totals, board.first_drops_left
    ((22, 0, 20), (3, 5, 4))
    """

    rules: Rules
    standings: Standings
    """All that the format sees, including re-entry counts and the totals on offer."""
    _lines: Log[Line]
    _deals: Log[DealScore]  # those of the lines, to be found by index
    _carried: Sums | None  # of the lines that were trimmed
    _last_deal_id: int = attrs.field(eq=False)  # of the last deal that was settled or called off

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
        joins = {n.seat: n.standings.deals for n in self._lines if n.kind is LineKind.JOINED}
        trimmed = self._lines[0].standings.deals
        return tuple(joins.get(seat, trimmed) - trimmed for seat in range(self.players))

    @property
    def gains(self) -> tuple[int, ...] | None:
        """By seat, the chips won in play by the player who sits there now. ``None`` with no chips.

        >>> board = rm.new_scoreboard(rm.presets.POINTS_TABLE, players=2, chips=[100, 500])
        >>> rm.add_chips(rm.settle(board, [30, "won"]), 0, 200).gains
        (-30, 30)
        """
        gains = sums_of(self).gains
        return None if self.chips is None or None in gains else cast("tuple[int, ...]", gains)

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place, from 1. Equals share a place, as in ``(1, 3, 1)``.

        The winners come first, then the seats still in, then those that finished the match but
        missed its tie-break, then those that went out, the later the better. What decides the match
        decides the rest: totals in Pool and Points, and otherwise chips if there are any. In a
        session with no end it is chips.
        """
        closing = (LineKind.CASHED_OUT, LineKind.ENDED)  # these change no score
        standings = next(n for n in reversed(self._lines) if n.kind not in closing).standings
        chips, last_in = (
            None if standings.ranks_by_totals else standings.chips,
            sums_of(self).last_in,
        )
        scores = standings.totals if chips is None else [-stack for stack in chips]

        def rank(seat: int) -> tuple[int, ...]:
            if seat in self.winners:
                return (0,)
            if standings.open_seats and seat in standings.left:
                return (3,)
            if seat in self.active or standings.open_seats:
                return (1, scores[seat])
            return (2, seat not in standings.finished, -last_in[seat], scores[seat])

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
        """Whether the match has its winners, or was ended without any."""
        return bool(self.standings.winners) or self._lines[-1].kind is LineKind.ENDED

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

    def index_of(self, deal_id: int) -> int:
        """The index of a deal in ``history``, counted from the end, as :func:`amend` takes it.

        It is an error if the deal has no row: it was called off, struck out or trimmed away.

        >>> board = rm.new_scoreboard(rm.presets.POOL_101, players=2)
        >>> board = rm.settle(rm.settle(board, ["won", 10]), ["won", 20])
        >>> board.index_of(1), board.history[board.index_of(1)].points
        (-2, (0, 10))
        """
        wanted, deals = whole_number(deal_id), self._deals
        place = bisect_left(deals, wanted or 0, key=attrgetter("deal_id"))
        if place == len(deals) or deals[place].deal_id != wanted:
            raise IllegalActionError(
                f"no row of the score sheet has the deal_id {quote(deal_id)}; a deal has none "
                "until it is settled, or if it was called off, struck out or trimmed away",
                Code.UNKNOWN_DEAL,
            )
        return place - len(deals)

    def _facts(self) -> dict[str, object]:
        return {"deals": self.standings.deals, "totals": self.totals, "winners": self.winners}

    def __str__(self) -> str:
        return text_grid(sheet(self.standings, self._lines))

    def _repr_html_(self) -> str:
        return html_grid(sheet(self.standings, self._lines))


@attrs.frozen(repr=False)
class History(ShortRepr, Sequence[DealScore]):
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


def board_of(
    rules: Rules, lines: Iterable[Line], carried: Sums | None = None, last_deal_id: int = 0
) -> Scoreboard:
    """The scoreboard that has these lines, with nobody sitting out."""
    listed = tuple(lines)
    deals = Log.of(tuple([line.deal for line in listed if line.deal]))
    return Scoreboard(rules, listed[-1].standings, Log.of(listed), deals, carried, last_deal_id)


def with_rows(board: Scoreboard, change: Callable[[DealScore], DealScore]) -> Scoreboard:
    """The scoreboard with a change to each of its deals that does not touch the score."""
    lines = [attrs.evolve(line, deal=line.deal and change(line.deal)) for line in board._lines]
    changed = board_of(board.rules, lines, board._carried, board._last_deal_id)
    return attrs.evolve(changed, standings=board.standings)


def posted(
    board: Scoreboard,
    standings: Standings,
    kind: LineKind,
    seat: int | None = None,
    chips: int = 0,
    deal: DealScore | None = None,
) -> Scoreboard:
    """The scoreboard with one more line. The house has whatever chips nothing else accounts for."""
    if unaccounted := balance(board.standings) - balance(standings):
        standings = standings.replace(chips_kept=standings.chips_kept + unaccounted)
    return attrs.evolve(
        board,
        standings=seated(standings, standings.sitting_out),
        lines=board._lines.plus(Line(kind, seated(standings), deal, seat, chips)),
        deals=board._deals.plus(deal) if deal else board._deals,
    )


def sums_of(board: Scoreboard) -> Sums:
    """The sums of all of a scoreboard's lines, trimmed ones included."""
    return add_up(board._carried, board._lines, board.players)


def last_rows(board: Scoreboard) -> tuple[DealScore, ...]:
    """The rows that a message shows. Trimming does not change them, even after a strike-out."""
    trimmed = board._carried.rows if board._carried else ()
    return (*trimmed, *board.history[-ROWS_SENT:])[-ROWS_SENT:]


def check_is_scoreboard(board: object) -> None:
    if not isinstance(board, Scoreboard):
        raise wrong_class(board, "a Scoreboard")


def check_not_over(board: Scoreboard) -> None:
    """Refuse what is no scoreboard, or is one that can no longer change."""
    check_is_scoreboard(board)
    if board.is_over:
        raise IllegalActionError("the match is over; start a new scoreboard", Code.MATCH_OVER)
