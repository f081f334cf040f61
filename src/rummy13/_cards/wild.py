"""The wild rank, from any of the ways to give it, and the cards that it makes jokers."""

from typing import SupportsIndex, TypeAlias

from rummy13._cards.card import CARDS, Card, Rank, Suit, whole_number
from rummy13._cards.notation import RANK_NUMBERS
from rummy13._errors import ParseError, quote

Wild: TypeAlias = Rank | Card | str | SupportsIndex | None

WILD_RANKS = (None, *Rank)
"""The wild rank for each wild code."""

JOKER_CODES = tuple(
    bytes(card.code for card in CARDS if card.rank in (None, rank)) for rank in WILD_RANKS
)
"""The codes of the cards that are jokers, for each wild code."""

_WORDS = {"none": 0} | {str(code): code for code in range(14)} | RANK_NUMBERS
_TEXTS = _WORDS | {word.upper(): code for word, code in _WORDS.items()}


def wild_code(wild: Wild) -> int:
    """The number of the wild rank, or 0 if there is none."""
    if type(wild) is Rank:
        return wild
    if isinstance(wild, str):
        code = _TEXTS.get(wild)
        return _read(wild) if code is None else code
    if wild is None:
        return 0
    if isinstance(wild, Card):
        return wild.rank or Rank.ACE
    code = whole_number(wild)
    if code is None or isinstance(wild, Suit) or not 0 <= code <= Rank.KING:
        raise _refusal(wild if code is None or isinstance(wild, Suit) else code)
    return code


def _read(text: str) -> int:
    word = text.strip().lower()
    if word in _WORDS:
        return _WORDS[word]
    try:
        return wild_code(Card.parse(text))
    except ParseError:
        raise _refusal(text) from None


def _refusal(wild: object) -> ParseError:
    return ParseError(
        f"{quote(wild)} is no wild rank: give a rank (A, 2 to 10, J, Q, K), the cut card, or none",
        "bad_wild",
    )
