"""What a hand costs."""

from collections.abc import Iterable
from enum import StrEnum

import attrs

from rummy13._arguments import check_number, in_order
from rummy13._codes import Code
from rummy13._errors import RulesError
from rummy13._rules.options import Number, Replaceable, contradiction, spelt, typed
from rummy13._sizes import MOST_CARD_POINTS, RANKS
from rummy13._version import since


class ShortOfSequences(StrEnum):
    """What counts in a hand that has a pure sequence, but not all the sequences of a show."""

    PURE_EXEMPT = "pure_exempt"
    """Every card outside pure sequences."""
    ALL_COUNT = "all_count"
    """Every card."""


class NoPureSequence(StrEnum):
    """What a hand with no pure sequence pays."""

    COUNT = "count"
    """The points of all its cards, up to the cap."""
    CAP = "cap"
    """The cap, however low its cards are."""


class Grouping(StrEnum):
    """Who arranges the hands that are scored when play stops."""

    BEST = "best"
    """The library, as cheaply as can be."""
    SUBMITTED = "submitted"
    """Each player, and the groups are scored as they lie."""


def _numbers(
    name: str, values: Iterable[int], count: int, most: int | None, note: str
) -> tuple[int, ...]:
    message = f"{name} must list {count} numbers, {note}, not "
    listed = in_order(values, count, lambda given: RulesError(message + given, Code.OUT_OF_RANGE))
    return tuple(check_number(f"{name}[{n}]", value, 0, most) for n, value in enumerate(listed))


def _card_values(values: Iterable[int]) -> tuple[int, ...]:
    return _numbers("ScoringRules.values", values, RANKS, MOST_CARD_POINTS, "ace first")


def _copies(prices: Iterable[int]) -> tuple[int, ...]:
    return _numbers("ValueCards.copies", prices, 3, None, "for one, two and three")


def _marriages(prices: Iterable[int]) -> tuple[int, ...]:
    return _numbers("ValueCards.marriages", prices, 3, None, "for one, two and three")


@attrs.frozen(kw_only=True, repr=False)
class ValueCards(Replaceable):
    """The side payments for holding the cut card's twins, the upper joker and the lower joker.

    >>> rm.value_of("9S 9S 7S", wild="8S", rules=rm.presets.TWENTY_ONE_CARD)
    40
    """

    copies: tuple[int, ...] = attrs.field(default=(10, 30, 50), converter=_copies)
    """The price of one, two and three copies of a value card that are in no marriage."""
    marriages: tuple[int, ...] = attrs.field(default=(100, 300, 500), converter=_marriages)
    """The price of one, two and three marriages. A marriage is one of each value card."""


@attrs.frozen(kw_only=True, repr=False)
class ScoringRules(Replaceable):
    """What a hand costs.

    ``grouping``, ``loser_minimum``, ``deal_show`` and ``value_cards`` apply only when a played deal
    ends.

    >>> hand = "AS AH AD AC 10S 10H KS KH 4S 4H 4D 4C 7S"
    >>> rm.score(hand, wild=None, rules=rm.Rules(scoring=rm.ScoringRules(cap=None)))
    103
    """

    values: tuple[int, ...] = attrs.field(
        default=(10, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10), converter=_card_values
    )
    """The points of each rank, ace first. A joker always costs 0."""
    cap: int | None = attrs.field(default=80, validator=Number(1))
    """The most that a hand can cost."""
    short_of_sequences: ShortOfSequences = attrs.field(
        default=ShortOfSequences.PURE_EXEMPT, converter=spelt
    )
    """What counts in a hand with a pure sequence but too few sequences."""
    grouping: Grouping = attrs.field(default=Grouping.BEST, converter=spelt)
    """Who arranges the hands that are scored."""
    loser_minimum: int = attrs.field(default=0, validator=Number(0))
    """The least that a caught hand pays."""
    deal_show: bool = attrs.field(default=False, validator=typed)
    """Whether a loser who has drawn no card pays half."""
    value_cards: ValueCards | None = attrs.field(default=None, validator=typed, metadata=since(2))
    """The side payments, if the table has any."""
    no_pure_sequence: NoPureSequence = attrs.field(
        default=NoPureSequence.COUNT, converter=spelt, metadata=since(3)
    )
    """What a hand with no pure sequence pays. Its raw points are its count either way."""

    def __attrs_post_init__(self) -> None:
        if self.cap is None and self.no_pure_sequence is NoPureSequence.CAP:
            raise contradiction(
                "ScoringRules.no_pure_sequence is 'cap', but there is no cap; set one"
            )
        if self.cap is not None and self.loser_minimum > self.cap:
            raise contradiction(
                "ScoringRules.loser_minimum is above the cap; lower it or raise the cap"
            )

    def _capped(self, points: int) -> int:
        return points if self.cap is None or points < self.cap else self.cap
