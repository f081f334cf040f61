"""What a format works on: where a match stands, and the score of one deal."""

from collections.abc import Callable, Sequence

import attrs

from rummy13._arguments import check_flag, check_number
from rummy13._codes import Code
from rummy13._errors import RulesError, quote
from rummy13._immutable import Immutable
from rummy13._rules.drops import Outcome
from rummy13._rules.options import Replaceable
from rummy13._version import since

PERCENT = 100


@attrs.frozen(kw_only=True)
class DealScore(Immutable):
    """One line of the score sheet.

    >>> board = rm.settle(rm.new_scoreboard(players=3), [22, "won", "first_drop"])
    >>> board.history[0].points, board.history[0].winner
    ((22, 0, 20), 1)
    """

    outcomes: tuple[Outcome | None, ...]
    """How each seat left the deal, or ``None`` if it was not dealt in."""
    points: tuple[int, ...]
    """What each seat paid."""
    left: tuple[int, ...] = ()
    """The seats that left the match during the deal."""
    side: tuple[int, ...] = attrs.field()
    """Each seat's side payments, in points. They sum to zero, and move chips but not totals."""

    chips: tuple[int, ...] | None = None
    """Each seat's gain or loss, if the format keeps chips. It is set once the format has paid."""
    deal_id: int = attrs.field(default=0, eq=False, metadata=since(5))
    """Its name in the match, from 1. Unlike a deal's number, it never changes or comes again. It
    is no part of the score, so ``==`` passes over it."""
    # Those of ``left`` that left a game which was played. No correction brings them back.
    _quit: tuple[int, ...] = attrs.field(default=(), repr=False, metadata=since(5))
    # By seat, the chips that were added while the deal was played. It is empty if none were.
    _chips_added: tuple[int, ...] = attrs.field(default=(), repr=False, metadata=since(5))

    @side.default
    def _no_side_payments(self) -> tuple[int, ...]:
        return (0,) * len(self.points)

    @property
    def winner(self) -> int | None:
        """The seat that won the deal, if any did. A loser may score 0 too."""
        return self.outcomes.index(Outcome.WON) if Outcome.WON in self.outcomes else None


@attrs.frozen(kw_only=True)
class Offer(Immutable):
    """An open offer to re-enter the match."""

    seat: int
    total: int
    """The total on which the seat would return."""
    chips: int | None = None
    """The chips with which it would return, if those change too."""


@attrs.frozen(kw_only=True)
class Standings(Replaceable):
    """Where a match stands. A :class:`Format` takes one and returns the next.

    The scoreboard keeps ``deals``, ``totals``, ``wins``, ``reentries`` and ``left`` up to date.
    It also keeps ``sitting_out``, the chips brought, taken and kept, and with ``open_seats``,
    ``active``. The others are the format's to set.

    >>> board = rm.settle(rm.new_scoreboard(rm.presets.POOL_101, players=3), [22, "won", 35])
    >>> board.standings.lowest(board.standings.totals)
    (1,)
    """

    deals: int
    """How many deals have been settled."""
    totals: tuple[int, ...]
    """Each seat's penalty points."""
    wins: tuple[int, ...]
    """How many deals each seat has won."""
    reentries: tuple[int, ...]
    """How many times each seat has re-entered."""
    active: tuple[int, ...]
    """The seats that are still in the match. Take a seat out to knock it out."""
    left: tuple[int, ...] = ()
    """The seats that have left the match for good, or with ``open_seats``, that are empty."""
    winners: tuple[int, ...] = ()
    """Who won the match. Setting this ends it."""
    chips: tuple[int, ...] | None = None
    """Each seat's chips, if the format keeps any."""
    limit: int | None = None
    """The total at which a seat goes out, if the format has one."""
    offers: tuple[Offer, ...] = ()
    """Offers of re-entry to seats that are out, to be answered before the next deal."""
    state: tuple[int, ...] = ()
    """Whatever else the format must remember between deals."""
    open_seats: bool = attrs.field(default=False, metadata=since(2))
    """Whether people come and go. Only a format's ``start`` may set it, and it needs chips."""
    min_chips: int | None = attrs.field(default=None, metadata=since(2))
    """With open seats, a seat with fewer chips than this is not dealt in."""
    sitting_out: tuple[int, ...] = attrs.field(default=(), metadata=since(2))
    """The seats that have asked not to be dealt in."""
    chips_brought: int = attrs.field(default=0, metadata=since(2))
    """All the chips that players have brought to open seats."""
    chips_taken: int = attrs.field(default=0, metadata=since(2))
    """All that they have taken away."""
    chips_kept: int = attrs.field(default=0, metadata=since(4))
    """The house's: its rake, and what was paid in deals with no winner. Any other chips that a
    format takes from the seats add to it, and any that it hands out come from it."""
    all_in: bool = attrs.field(default=False, metadata=since(4))
    """Whether nobody pays more than they hold. Side payments are then refused."""
    ranks_by_totals: bool = attrs.field(default=False, metadata=since(4))
    """Whether places go by totals even though there are chips."""
    finished: tuple[int, ...] = attrs.field(default=(), metadata=since(4))
    """The seats that played to the end, but are not in the tie-break. They rank above any that left
    early."""

    @property
    def players(self) -> int:
        """How many seats the match began with."""
        return len(self.totals)

    def lowest(self, by_seat: Sequence[int]) -> tuple[int, ...]:
        """The active seats with the lowest of these numbers."""
        return self._seats_with(min, by_seat)

    def highest(self, by_seat: Sequence[int]) -> tuple[int, ...]:
        """The active seats with the highest of these numbers."""
        return self._seats_with(max, by_seat)

    def _seats_with(
        self, pick: Callable[[list[int]], int], by_seat: Sequence[int]
    ) -> tuple[int, ...]:
        try:
            best = pick([by_seat[seat] for seat in self.active])
            return tuple(seat for seat in self.active if by_seat[seat] == best)
        except (TypeError, LookupError, ValueError):
            raise RulesError(
                f"expected some active seats and a number for each, not {quote(by_seat)}",
                Code.BAD_TYPE,
            ) from None

    def pay(
        self,
        deal: DealScore,
        point_value: int = 1,
        *,
        all_in: bool = False,
        table_stakes: bool = False,
        rake: int = 0,
    ) -> "Standings":
        """Each seat pays chips for its points, and the deal's winner, if any, collects them.

        Side payments are made at the same ``point_value``. If no chips were handed out, everyone
        starts from 0. With ``all_in`` nobody pays more than they hold, and with ``table_stakes``,
        more than the winner held when the deal began. The winner collects what was paid, and the
        house keeps ``rake`` percent of that, rounded down.
        """
        if not isinstance(deal, DealScore) or not hasattr(type(point_value), "__round__"):
            raise RulesError(
                "pay takes a DealScore, and the chips that a point costs", Code.BAD_TYPE
            )
        check_flag("all_in", all_in)
        check_flag("table_stakes", table_stakes)
        rake = check_number("rake", rake, 0, PERCENT)
        held = self.chips or (0,) * self.players
        most = held if all_in else None
        if table_stakes and (winner := deal.winner) is not None:
            stake = held[winner] - (deal._chips_added[winner] if deal._chips_added else 0)
            most = tuple(min(chips, stake) if all_in else stake for chips in held)
        return self.replace(chips=added(held, payments(deal, point_value, most, rake)))


def payments(
    deal: DealScore, point_value: int = 1, most: Sequence[int] | None = None, rake: int = 0
) -> tuple[int, ...]:
    """What each seat gains, in chips. Each pays the winner, up to its ``most`` if it has one."""
    paid = [points * point_value for points in deal.points]
    if most is not None:
        paid = [min(owed, max(0, held)) for owed, held in zip(paid, most, strict=True)]
    gains = [side * point_value - lost for side, lost in zip(deal.side, paid, strict=True)]
    if (winner := deal.winner) is not None:
        gains[winner] += sum(paid) - sum(paid) * rake // PERCENT
    return tuple(gains)


def added(by_seat: Sequence[int], more: Sequence[int]) -> tuple[int, ...]:
    """The sum of two columns."""
    return tuple([a + b for a, b in zip(by_seat, more, strict=True)])


def with_chips_left(standings: Standings) -> Standings:
    """Knock out the seats that have no chips. If that is all of them, they stay for the verdict."""
    chips = standings.chips or ()
    return standings.replace(
        active=tuple(n for n in standings.active if chips[n] > 0) or standings.active
    )


def is_broke(standings: Standings) -> bool:
    """Whether no seat that is in has any chips."""
    return not any(standings.chips and standings.chips[seat] > 0 for seat in standings.active)
