"""What a hand costs."""

from collections.abc import Iterable
from enum import StrEnum

import attrs

from rummy13._arguments import check_number, in_order, word
from rummy13._codes import Code
from rummy13._errors import RulesError
from rummy13._rules.options import Replaceable, instance, number


class ShortOfSequences(StrEnum):
    """What counts in a hand that has a pure sequence, but not all the sequences of a show."""

    PURE_EXEMPT = "pure_exempt"
    """Every card outside pure sequences."""
    ALL_COUNT = "all_count"
    """Every card."""


class Grouping(StrEnum):
    """Who arranges the hands that are scored when play stops."""

    BEST = "best"
    """The library, as cheaply as can be."""
    SUBMITTED = "submitted"
    """Each player, and the groups are scored as they lie."""


def _card_values(values: Iterable[int]) -> tuple[int, ...]:
    message = "ScoringRules.values must list 13 numbers, ace first, not "
    listed = in_order(values, 13, lambda given: RulesError(message + given, Code.OUT_OF_RANGE))
    return tuple(check_number(f"ScoringRules.values[{n}]", listed[n], 0, 100) for n in range(13))


def _short_of_sequences(text: str) -> ShortOfSequences:
    return word("ScoringRules.short_of_sequences", text, ShortOfSequences)


def _grouping(text: str) -> Grouping:
    return word("ScoringRules.grouping", text, Grouping)


@attrs.frozen(kw_only=True)
class ScoringRules(Replaceable):
    """What a hand costs.

    ``grouping``, ``loser_minimum`` and ``deal_show`` apply only when a played deal ends.

    >>> hand = "AS AH AD AC 10S 10H KS KH 4S 4H 4D 4C 7S"
    >>> rm.score(hand, wild=None, rules=rm.Rules(scoring=rm.ScoringRules(cap=None)))
    103
    """

    values: tuple[int, ...] = attrs.field(
        default=(10, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10), converter=_card_values
    )
    """The points of each rank, ace first. A joker always costs 0."""
    cap: int | None = attrs.field(default=80, validator=number(1, or_none=True))
    """The most that a hand can cost."""
    short_of_sequences: ShortOfSequences = attrs.field(
        default=ShortOfSequences.PURE_EXEMPT,
        converter=_short_of_sequences,
    )
    """What counts in a hand with a pure sequence but too few sequences."""
    grouping: Grouping = attrs.field(default=Grouping.BEST, converter=_grouping)
    """Who arranges the hands that are scored."""
    loser_minimum: int = attrs.field(default=0, validator=number(0))
    """The least that a caught hand pays."""
    deal_show: bool = attrs.field(default=False, validator=instance(bool))
    """Whether a loser who has drawn no card pays half."""

    def __attrs_post_init__(self) -> None:
        if self.cap is not None and self.loser_minimum > self.cap:
            raise RulesError(
                "ScoringRules.loser_minimum is above the cap; lower it or raise the cap",
                Code.CONTRADICTORY,
            )

    def _capped(self, points: int) -> int:
        return points if self.cap is None or points < self.cap else self.cap
