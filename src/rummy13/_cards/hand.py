"""Several cards: a hand, and the looser forms in which callers give cards and groups."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import SupportsIndex, TypeAlias, overload

import attrs

from rummy13._arguments import MOST_ITEMS, listed
from rummy13._cards.card import CARDS, Card, to_card
from rummy13._cards.dividing import read_groups
from rummy13._cards.notation import CARD_TEXTS, read_cards
from rummy13._codes import Code
from rummy13._errors import HandError, ParseError
from rummy13._immutable import Immutable

Cards: TypeAlias = str | Iterable[Card | str]
Groups: TypeAlias = str | Iterable[Cards]
CardGroups: TypeAlias = tuple[tuple[Card, ...], ...]

_card_with = list(CARDS).__getitem__  # a list's is quicker to call than a tuple's
_AS_BYTES = [bytes([code]) for code in range(256)]


@attrs.frozen(init=False, repr=False)
class Hand(Immutable, Sequence[Card]):
    """Any number of cards, kept sorted, with as many copies of each as were given.

    >>> hand = rm.Hand.parse("9d 4s joker 4s")
    >>> print(hand)
    4S 4S 9D JK
    >>> print(hand + "KH" - rm.JOKER)
    4S 4S KH 9D
    """

    _codes: bytes

    def __init__(self, cards: Cards = ()) -> None:
        object.__setattr__(self, "_codes", bytes(sorted(codes_of(cards))))

    @staticmethod
    def parse(text: str) -> "Hand":
        """Read cards from text, in any of the accepted notations."""
        return hand_of(read_cards(text))

    @staticmethod
    def from_codes(codes: Iterable[SupportsIndex]) -> "Hand":
        """The hand with these card codes, such as a row of an array."""
        listed_codes = (
            codes if isinstance(codes, bytes | bytearray) else listed(codes, "card codes")
        )
        return hand_of([Card.from_code(code).code for code in listed_codes])

    @property
    def codes(self) -> tuple[int, ...]:
        """The code of each card, in order."""
        return tuple(self._codes)

    def __len__(self) -> int:
        return len(self._codes)

    def __iter__(self) -> Iterator[Card]:
        return map(_card_with, self._codes)

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> "Hand": ...
    def __getitem__(self, index: int | slice) -> "Card | Hand":
        if isinstance(index, slice):
            return hand_of(self._codes[index])
        return CARDS[self._codes[index]]

    def __contains__(self, card: object) -> bool:
        if isinstance(card, Card):
            return card.code in self._codes
        return isinstance(card, str) and Card.parse(card).code in self._codes

    def count(self, value: Card | str) -> int:
        """How many copies of a card the hand holds."""
        return self._codes.count(to_card(value).code)

    def index(self, value: Card | str, start: int = 0, stop: int | None = None) -> int:
        """The place of the first copy of a card."""
        try:
            place = self._codes.find(to_card(value).code, start, stop)
        except TypeError:
            raise HandError("start and stop must be whole numbers", Code.BAD_TYPE) from None
        if place < 0:
            raise HandError(f"the hand holds no {to_card(value)}", Code.CARD_NOT_HELD)
        return place

    def __add__(self, cards: Card | Cards) -> "Hand":
        """The hand with one or more cards added."""
        if type(cards) is not Card:
            return hand_of([*self._codes, *codes_of(cards)])
        codes, place = self._codes, bisect(self._codes, cards.code)
        return sorted_hand(codes[:place] + _AS_BYTES[cards.code] + codes[place:])

    def __sub__(self, cards: Card | Cards) -> "Hand":
        """The hand with one copy of each card taken out. They must all be held."""
        codes = self._codes
        for code in (cards.code,) if type(cards) is Card else codes_of(cards):
            if code not in codes:
                raise HandError(
                    f"the hand holds no {CARD_TEXTS[code]} to take out", Code.CARD_NOT_HELD
                )
            codes = without(codes, code)
        return sorted_hand(codes)

    def __str__(self) -> str:
        return spell(self)

    def __repr__(self) -> str:
        return f"Hand.parse('{self}')"

    def __rich_repr__(self) -> tuple[str]:
        return (str(self),)

    def _repr_svg_(self) -> str:
        from rummy13._drawing.cards import Face, Pile, draw_cards

        return draw_cards([Pile([Face(str(card)) for card in self])])


def hand_of(codes: Iterable[int]) -> Hand:
    """Build a hand from codes that are known to be good."""
    return sorted_hand(bytes(sorted(codes)))


_new, _set_codes = object.__new__, vars(Hand)["_codes"].__set__  # every move builds a hand


def sorted_hand(codes: bytes) -> Hand:
    """As ``hand_of``, for codes that are in order too."""
    hand = _new(Hand)
    _set_codes(hand, codes)
    return hand


def without(codes: bytes, code: int) -> bytes:
    """The codes, less one copy of this one."""
    return codes.replace(_AS_BYTES[code], b"", 1)


def codes_of(cards: Card | Cards) -> Sequence[int]:
    """The codes of the cards, in the order given."""
    if isinstance(cards, Card):
        return (cards.code,)
    if isinstance(cards, str):
        return read_cards(cards)
    if type(cards) is Hand:
        return cards._codes
    return [card.code for card in to_cards(cards)]


def sorted_codes(cards: Iterable[Card]) -> bytes:
    """The codes of some cards, as a hand keeps them."""
    return cards._codes if type(cards) is Hand else bytes(sorted([card.code for card in cards]))


def to_cards(cards: Cards) -> tuple[Card, ...]:
    """The cards, in the order given."""
    if type(cards) is Hand or isinstance(cards, (Card, str)):
        return cards_with(codes_of(cards))
    return tuple(
        [
            card if type(card) is Card else CARDS[to_card(card).code]
            for card in listed(cards, "cards")
        ]
    )


def cards_with(codes: Iterable[int]) -> tuple[Card, ...]:
    """The card of each code."""
    return tuple(map(_card_with, codes))


def to_groups(groups: Groups) -> CardGroups:
    """The cards of each group, in the order given. Empty groups are left out."""
    if isinstance(groups, str):
        return read_groups(groups)
    items = listed(groups, "groups of cards")
    if len(items) > 1 and all(map(_is_one_card, items)):
        # Read as groups of one, these would turn a winning show into a wrong one.
        raise ParseError(
            "expected groups of cards, not the cards themselves; give a list of lists, "
            "or text with | between the groups",
            Code.BAD_TYPE,
        )
    found: list[tuple[Card, ...]] = []
    count = 0
    for group in chain.from_iterable(map(_groups_in, items)):
        count += len(group)
        if count > MOST_ITEMS:
            raise ParseError(f"the groups hold more than {MOST_ITEMS:,} cards", Code.TOO_LONG)
        if group:
            found.append(group)
    return tuple(found)


def spell(cards: Iterable[Card]) -> str:
    """Print cards in the order given."""
    return " ".join(texts(cards))


def texts(cards: Iterable[Card]) -> list[str]:
    return [CARD_TEXTS[card.code] for card in cards]


def spell_groups(groups: Iterable[Iterable[Card]]) -> str:
    """Print groups so that they read back."""
    return " | ".join(map(spell, groups))


def _groups_in(item: Cards) -> list[tuple[Card, ...]]:
    """An item of a list of groups is one group, unless it is a text that plainly holds several."""
    if not isinstance(item, str):
        return [to_cards(item)]
    return list(read_groups(item, is_one_group=True))


def _is_one_card(item: object) -> bool:
    return isinstance(item, Card) or (isinstance(item, str) and len(read_cards(item)) == 1)


NO_CARDS = Hand()
