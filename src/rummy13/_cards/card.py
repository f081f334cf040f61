"""One card: its rank, its suit and its code."""

from enum import IntEnum
from typing import SupportsIndex

import attrs

from rummy13._arguments import whole_number
from rummy13._cards.notation import CARD_TEXTS, RANK_TEXTS, SUIT_TEXTS, read_cards
from rummy13._codes import Code
from rummy13._errors import ParseError, excerpt, plural, quote
from rummy13._immutable import Immutable
from rummy13._sizes import JOKER_CODE


class Rank(IntEnum):
    """A card's face, from ace 1 to king 13.

    >>> print(rm.Rank.QUEEN, int(rm.Rank.QUEEN))
    Q 12
    """

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    def __str__(self) -> str:
        return RANK_TEXTS[self - 1]

    def __format__(self, style: str) -> str:
        return format(int(self) if style.endswith("d") else str(self), style)


class Suit(IntEnum):
    """A card's suit, numbered as in its code.

    >>> print(rm.Suit.HEARTS, int(rm.Suit.HEARTS))
    H 1
    """

    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3

    def __str__(self) -> str:
        return SUIT_TEXTS[self]

    def __format__(self, style: str) -> str:
        return format(int(self) if style.endswith("d") else str(self), style)

    def __bool__(self) -> bool:
        return True  # spades are 0, but only a printed joker has no suit


@attrs.frozen(init=False, repr=False, order=True)
class Card(Immutable):
    """A playing card. Two copies of a card are equal, and cards sort by their codes.

    >>> card = rm.Card.parse("10♥")
    >>> print(card, card.rank, card.suit, card.code)
    10H 10 H 22
    >>> card == rm.Card(rm.Rank.TEN, rm.Suit.HEARTS) == rm.Card.from_code(22)
    True
    """

    rank: Rank | None = attrs.field(eq=False, order=False)
    """``None`` for the printed joker."""
    suit: Suit | None = attrs.field(eq=False, order=False)
    """``None`` for the printed joker."""
    code: int
    """``suit * 13 + rank - 1``, or 52 for the printed joker."""

    def __init__(self, rank: Rank | None, suit: Suit | None) -> None:
        if rank is None and suit is None:
            code = JOKER_CODE
        elif isinstance(rank, Rank) and isinstance(suit, Suit):
            code = 13 * suit + rank - 1
        else:
            raise ParseError(
                "Card takes a Rank and a Suit; use Card.parse for text, or Card.from_code",
                Code.BAD_TYPE,
            )
        self.__attrs_init__(rank, suit, code)

    @staticmethod
    def parse(text: str) -> "Card":
        """Read exactly one card, in any of the accepted notations."""
        codes = read_cards(text)
        if len(codes) != 1:
            found = plural(len(codes), "card")
            raise ParseError(
                f"expected one card, but {quote(text)} holds {found}",
                Code.BAD_CARD,
                text=excerpt(text),
            )
        return CARDS[codes[0]]

    @staticmethod
    def from_code(code: SupportsIndex) -> "Card":
        """The card with a code from 0 to 52."""
        number = whole_number(code)
        if number is None or not 0 <= number <= JOKER_CODE:
            shown = quote(code if number is None else number)
            raise ParseError(f"{shown} is no card code: codes go from 0 to 52", Code.BAD_CODE)
        return CARDS[number]

    def __str__(self) -> str:
        return CARD_TEXTS[self.code]

    def __format__(self, style: str) -> str:
        return format(str(self), style)

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def __rich_repr__(self) -> tuple[str]:
        return (str(self),)


JOKER = Card(None, None)
CARDS = (*(Card(rank, suit) for suit in Suit for rank in Rank), JOKER)


def to_card(card: Card | str) -> Card:
    """Take a card or its text."""
    return card if isinstance(card, Card) else Card.parse(card)
