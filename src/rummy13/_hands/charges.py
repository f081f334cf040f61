"""The lines of a score, which add up to its points."""

from enum import StrEnum
from functools import lru_cache

import attrs

from rummy13._cards.card import CARDS, Card
from rummy13._immutable import Immutable
from rummy13._sizes import RANKS


class ChargeKind(StrEnum):
    """What a line of a score is for."""

    CARD = "card"
    """One card that counts."""
    CAP = "cap"
    """What the cap takes off, or under ``no_pure_sequence``, adds."""
    DEAL_SHOW = "deal_show"
    """The half that is taken off for a seat that had drawn no card."""
    MINIMUM = "minimum"
    """What makes a count up to ``loser_minimum``."""
    FIRST_DROP = "first_drop"
    MIDDLE_DROP = "middle_drop"
    WRONG_SHOW = "wrong_show"
    MISSED_TURNS = "missed_turns"
    LOST_CONNECTION = "lost_connection"
    """The server's :class:`Forfeit`."""
    LEAVE = "leave"
    PRICE = "price"
    """What the format's ``price`` changed."""
    FORFEIT = "forfeit"
    """A forfeit whose cause was not kept, as in a result that was corrected or stored long ago."""
    OTHER = "other"
    """Any other points whose cause was not kept."""


@attrs.frozen
class Charge(Immutable):
    """One line of a score.

    >>> best = rm.arrange("AS AH AD AC 10S 10H KS KH 4S 4H 4D 4C 7S", wild="4")
    >>> print(*best.charges, sep=", ")
    AS 10, 7S 7, 10S 10, KS 10, AH 10, 10H 10, KH 10, AD 10, AC 10, cap -7
    """

    kind: ChargeKind
    points: int
    """It may be negative, as the cap is."""
    card: Card | None = None
    """The card that counts, if that is its kind."""

    def __str__(self) -> str:
        return f"{self.card or self.kind.replace('_', ' ')} {self.points}"


def charged(kind: ChargeKind, points: int) -> tuple[Charge, ...]:
    """A line for some points, unless there are none."""
    return (Charge(kind, points),) if points else ()


@lru_cache(maxsize=64)
def card_charges(values: tuple[int, ...]) -> list[Charge]:
    """The line for each card but the printed joker, given the points of each rank."""
    return [Charge(ChargeKind.CARD, values[card.code % RANKS], card) for card in CARDS[:-1]]
