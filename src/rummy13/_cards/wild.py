"""The wild rank, from any of the ways to give it, and the cards that it makes jokers."""

from typing import SupportsIndex, TypeAlias

from rummy13._arguments import whole_number
from rummy13._cards.card import CARDS, Card, Rank, Suit
from rummy13._cards.notation import RANK_NUMBERS
from rummy13._codes import Code
from rummy13._errors import ParseError, quote

Wild: TypeAlias = Rank | Card | str | SupportsIndex | None

WILD_RANKS = (None, *Rank)
"""The wild rank for each wild code."""

JOKER_CODES = tuple(
    bytes(card.code for card in CARDS if card.rank in (None, rank)) for rank in WILD_RANKS
)
"""The codes of the cards that are jokers, for each wild code."""

_WORDS = {"none": 0} | {str(code): code for code in range(14)} | RANK_NUMBERS

# The usual forms, found in one look-up. The type is checked too, as True == 1 and 8.0 == 8.
_PLAIN_TYPES = frozenset([str, int, Rank, type(None)])
_PLAIN: dict[object, int] = {None: 0}
_PLAIN.update((code, code) for code in range(14))
_PLAIN.update((form, code) for word, code in _WORDS.items() for form in (word, word.upper()))


def wild_code(wild: Wild) -> int:
    """The number of the wild rank, or 0 if there is none."""
    if type(wild) in _PLAIN_TYPES and wild in _PLAIN:
        return _PLAIN[wild]
    if isinstance(wild, Card):
        return int(wild.rank or Rank.ACE)
    if isinstance(wild, str):
        return _read(wild)
    code = None if isinstance(wild, Suit) else whole_number(wild)
    if code is None or not 0 <= code <= 13:
        raise _refusal(wild if code is None else code)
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
        Code.BAD_WILD,
    )
