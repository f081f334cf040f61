"""How a played deal ended."""

import attrs

from rummy13._cards.card import Card
from rummy13._cards.hand import Hand
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.charges import Charge, ChargeKind, charged
from rummy13._immutable import Immutable
from rummy13._rules.drops import Outcome
from rummy13._version import since


@attrs.frozen(kw_only=True)
class SeatResult(Immutable):
    """How one seat left a deal."""

    outcome: Outcome
    points: int
    """What it pays, after every rule of the table, and after a format's ``price``."""
    hand: Hand | None = None
    """Its cards, if they were shown."""
    arrangement: Arrangement | None = None
    """How they were shown."""
    has_left: bool = False
    """Whether it also left the match."""
    side: int = attrs.field(default=0, metadata=since(2))
    """What it gains or loses in side payments, in points. It is no part of ``points``."""
    turns: int = attrs.field(default=0, metadata=since(2))
    """How many of its own turns ended: played, missed, dropped or declared on."""
    draws: int = attrs.field(default=0, metadata=since(2))
    """How many cards it drew, from either pile."""
    round: int = attrs.field(default=0, metadata=since(2))
    """The round of turns, from 1, in which it left the deal, or in which play stopped."""
    saw_cut: bool = attrs.field(default=False, metadata=since(3))
    """Under ``closed_joker``, whether it had seen the cut card when play stopped."""
    _other_charges: tuple[Charge, ...] = attrs.field(metadata=since(4))  # beyond its arrangement's
    _chips_added: int = attrs.field(default=0, metadata=since(5))  # while the deal was played

    @_other_charges.default
    def _known_from_outcome(self) -> tuple[Charge, ...]:
        points = self.points - (self.arrangement.points if self.arrangement else 0)
        is_fixed = self.outcome not in (Outcome.WON, Outcome.SCORED)
        return charged(ChargeKind(self.outcome) if is_fixed else ChargeKind.OTHER, points)

    @property
    def charges(self) -> tuple[Charge, ...]:
        """The lines that add up to ``points``: those of its arrangement, and then any others."""
        return (*(self.arrangement.charges if self.arrangement else ()), *self._other_charges)


@attrs.frozen(kw_only=True)
class DealResult(Immutable):
    """How a played deal ended. All of it is public, and :func:`settle` takes it.

    >>> game = rm.new_game(players=2, seed=1)
    >>> result = rm.apply(game, 0, rm.Drop()).game.last_result
    >>> print(result.winner, result.seats[0].outcome, result.points)
    1 first_drop (20, 0)
    """

    number: int
    """Which deal of the match it was, from 1. Striking out an earlier deal lowers it."""
    seats: tuple[SeatResult | None, ...]
    """By seat, with ``None`` for a seat that was not dealt in."""
    cut_card: Card | None = attrs.field(default=None, metadata=since(3))
    """The card that was cut, if the table cuts one."""
    finish_card: Card | None = attrs.field(default=None, metadata=since(3))
    """The card on the finish slot, if the deal ended in a valid show."""
    deal_id: int = attrs.field(default=0, eq=False, metadata=since(5))
    """The name by which :meth:`Scoreboard.index_of` finds its row."""

    @property
    def winner(self) -> int | None:
        """The seat that won the deal, if any did."""
        won = (n for n, seat in enumerate(self.seats) if seat and seat.outcome is Outcome.WON)
        return next(won, None)

    @property
    def points(self) -> tuple[int, ...]:
        """What each seat pays."""
        return tuple(seat.points if seat else 0 for seat in self.seats)


def sides_of(deal: DealResult) -> tuple[int, ...]:
    """Each seat's side payments."""
    return tuple(seat.side if seat else 0 for seat in deal.seats)
