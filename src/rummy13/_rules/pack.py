"""The cards that a table plays with."""

from functools import cache

import attrs

from rummy13._cards.card import CARDS, JOKER, Card, to_card
from rummy13._rules.options import Replaceable, instance, number


@attrs.frozen(kw_only=True)
class Pack(Replaceable):
    """The cards that a table plays with.

    >>> len(rm.Pack().cards), len(rm.Pack(decks=1, printed_jokers=1).cards)
    (106, 53)
    """

    decks: int = attrs.field(default=2, validator=number(1, 3))
    """How many 52-card decks are shuffled together."""
    printed_jokers: int = attrs.field(default=2, validator=number(0, 6))
    """How many printed jokers the whole pack has."""
    wild_joker: bool = attrs.field(default=True, validator=instance(bool))
    """Whether a card is cut, and makes its rank wild for the deal."""

    def copies(self, card: Card | str) -> int:
        """How many of a card the pack has."""
        return self.printed_jokers if to_card(card).code == JOKER.code else self.decks

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card in the pack, in order of code, with copies side by side."""
        return _cards(self.decks, self.printed_jokers)


@cache  # there are only 21 packs
def _cards(decks: int, printed_jokers: int) -> tuple[Card, ...]:
    return (*(card for card in CARDS[:-1] for _ in range(decks)), *[JOKER] * printed_jokers)
