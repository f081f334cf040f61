"""A valid group of cards. The core reads it from a group, and this holds what it found."""

from collections.abc import Iterator
from enum import StrEnum

import attrs

from rummy13._cards.card import Card
from rummy13._cards.hand import spell
from rummy13._immutable import Immutable


class MeldKind(StrEnum):
    """What a meld is. The first three are in order of strength. A tunnela is a pure sequence."""

    PURE_SEQUENCE = "pure_sequence"
    IMPURE_SEQUENCE = "impure_sequence"
    SET = "set"
    DUBLEE = "dublee"
    """Two identical cards. It is a meld only in a show of dublees."""
    JOKERS = "jokers"
    """All the jokers of a show of jokers."""


@attrs.frozen
class Meld(Immutable):
    """A valid group.

    >>> meld = rm.classify("Jd joker 9d", wild=None)
    >>> print(meld.kind, "-", meld, "-", *meld.stands_for)
    impure_sequence - 9D JK JD - 9D 10D JD
    """

    kind: MeldKind
    cards: tuple[Card, ...]
    """The cards as a player would lay them out, with each joker in its place."""
    stands_for: tuple[Card | None, ...]
    """What each of ``cards`` is played as. ``None`` for a joker that pads a set beyond four."""

    @property
    def is_sequence(self) -> bool:
        """Whether it is a sequence, pure or not."""
        return self.kind is MeldKind.PURE_SEQUENCE or self.kind is MeldKind.IMPURE_SEQUENCE

    @property
    def is_pure(self) -> bool:
        """Whether it is a pure sequence."""
        return self.kind is MeldKind.PURE_SEQUENCE

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __str__(self) -> str:
        return spell(self.cards)
