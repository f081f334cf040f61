"""The wild cards of a deal, and the ways in which a caller names them."""

from collections.abc import Sequence
from typing import SupportsIndex, TypeAlias

import attrs

from rummy13._arguments import whole_number
from rummy13._cards.card import JOKER, Card, Rank, Suit
from rummy13._cards.notation import RANK_NUMBERS
from rummy13._codes import Code
from rummy13._errors import ParseError, quote
from rummy13._sizes import WILD_CODES

Wild: TypeAlias = Rank | Card | str | SupportsIndex | None

_WORDS = {"none": 0} | {str(code): code for code in range(WILD_CODES)} | RANK_NUMBERS


@attrs.frozen
class Wilds:
    """The cards that are jokers in one deal at one table."""

    code: int
    """The wild code that stands for them in arrays."""
    rank: Rank | None
    """The rank that the cut makes wild, in every suit or in some."""
    cards: tuple[Card, ...]
    """The wild cards, sorted."""
    cut: Card | None = None
    """The card that the cut counts as, at a table where its suit matters."""
    jokers: bytes = attrs.field(init=False)
    """Their codes, and the printed joker's."""

    @jokers.default
    def _codes_of_jokers(self) -> bytes:
        return bytes(card.code for card in (*self.cards, JOKER))

    def is_joker(self, card: Card) -> bool:
        """Whether a card is wild, or is a printed joker."""
        return card.code in self.jokers

    def naturals(self, codes: bytes) -> bytes:
        """The codes of the cards that are no jokers."""
        return codes.translate(None, self.jokers)


def read_wild(wild: Wild) -> Card | int:
    """The cut card, or else the wild code."""
    if isinstance(wild, Card):
        return wild
    if isinstance(wild, str):
        word = wild.strip().lower()
        try:
            return _WORDS[word] if word in _WORDS else Card.parse(wild)
        except ParseError:
            raise no_such_wild(wild) from None
    code = 0 if wild is None else None if isinstance(wild, Suit) else whole_number(wild)
    if code is None:
        raise no_such_wild(wild)
    return code


def no_such_wild(wild: object) -> ParseError:
    """The error for a value that names no rank, card or wild code."""
    return ParseError(
        f"{quote(wild)} is no wild rank: give a rank (A, 2 to 10, J, Q, K), the cut card, or none",
        Code.BAD_WILD,
    )


def name_wilds(cards: Sequence[Card]) -> str:
    """Wild cards in few words, with a rank for its four cards: ``8, 7S, 9S``."""
    ranks = [rank for rank in Rank if sum(card.rank is rank for card in cards) == len(Suit)]
    names = [*ranks, *(card for card in cards if card.rank not in ranks)]
    return ", ".join(map(str, names)) or "none"
