"""The cards that a table plays with."""

from contextlib import suppress
from enum import StrEnum
from functools import cache

import attrs

from rummy13._arguments import word
from rummy13._cards.card import CARDS, JOKER, Card, Rank, to_card
from rummy13._cards.wild import read_wild
from rummy13._codes import Code
from rummy13._errors import ParseError, RulesError, quote
from rummy13._rules.options import Number, Replaceable, contradiction, spelt, typed
from rummy13._sizes import MOST_DECKS, MOST_PRINTED_JOKERS
from rummy13._version import since


class WildCards(StrEnum):
    """Which cards the cut makes wild. The examples are for a cut ``8S``."""

    RANK = "rank"
    """Every 8."""
    OPPOSITE_COLOUR = "opposite_colour"
    """``8H`` and ``8D``."""
    RANK_ABOVE = "rank_above"
    """Every 9. Above the king is the ace."""
    RANK_AND_NEIGHBOURS = "rank_and_neighbours"
    """Every 8, the lower joker ``7S`` and the upper joker ``9S``."""


class JokerCut(StrEnum):
    """What a printed joker does when it is cut."""

    ACE = "ace"
    """It counts as the ace of spades."""
    NONE = "none"
    """It makes nothing wild."""


def _joker_cut(text: str | None) -> JokerCut:
    return word("Pack.joker_cut", "none" if text is None else text, JokerCut)


def _always_wild(rank: Rank | str | int | None) -> Rank | None:
    with suppress(ParseError):
        number = read_wild(rank)
        if isinstance(number, int) and 0 <= number <= len(Rank):
            return Rank(number) if number else None
    raise RulesError(
        f"Pack.always_wild must be a rank (A, 2 to 10, J, Q, K) or none, not {quote(rank)}",
        Code.BAD_WILD,
    )


@attrs.frozen(kw_only=True, repr=False)
class Pack(Replaceable):
    """The cards that a table plays with.

    >>> len(rm.Pack().cards), len(rm.Pack(decks=1, printed_jokers=1).cards)
    (106, 53)
    """

    decks: int = attrs.field(default=2, validator=Number(1, MOST_DECKS))
    """How many 52-card decks are shuffled together."""
    printed_jokers: int = attrs.field(default=2, validator=Number(0, MOST_PRINTED_JOKERS))
    """How many printed jokers the whole pack has."""
    wild_joker: bool = attrs.field(default=True, validator=typed)
    """Whether a card is cut, to decide which cards are wild for the deal."""
    wild_cards: WildCards = attrs.field(default=WildCards.RANK, converter=spelt, metadata=since(2))
    """Which cards the cut makes wild."""
    joker_cut: JokerCut = attrs.field(default=JokerCut.ACE, converter=_joker_cut, metadata=since(2))
    """What a printed joker does when it is cut."""
    always_wild: Rank | None = attrs.field(default=None, converter=_always_wild, metadata=since(2))
    """A rank that is wild in every deal, beside whatever a cut gives."""

    def __attrs_post_init__(self) -> None:
        for name, usual in [("wild_cards", WildCards.RANK), ("joker_cut", JokerCut.ACE)]:
            if not self.wild_joker and getattr(self, name) is not usual:
                raise contradiction(
                    f"Pack.{name} is about the cut card, but without wild_joker none is cut"
                )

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
