"""A meld, and the strongest reading of a group of cards."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import combinations, pairwise
from operator import sub

import attrs

from rummy13._cards.card import CARDS, JOKER, Card
from rummy13._cards.hand import Cards, sorted_codes, spell, without
from rummy13._cards.wild import Wild, Wilds
from rummy13._core import solver_for
from rummy13._immutable import Immutable
from rummy13._rules.melds import AceRule, JokersAlone, MeldRules
from rummy13._rules.rules import STANDARD, Rules
from rummy13._sizes import JOKER_CODE, LONGEST_SEQUENCE, SHORTEST_MELD

# Each suit twice over, so that any run, even one that passes the ace, is a slice.
_SUITS = tuple(CARDS[13 * suit : 13 * suit + 13] * 2 for suit in range(4))

_HIGH_OR_LOW, _WRAPS = AceRule.HIGH_OR_LOW, AceRule.WRAPS
_PRINTED = bytes([JOKER_CODE])
_OF_RANK = [bytes(range(rank, JOKER_CODE, 13)) for rank in range(13)]
_MOST_SHORT_MELDS = 40_000  # for all tables together
_short_melds: dict[tuple[str, bytes, bytes], "Meld"] = {}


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


def classify(cards: Cards, *, wild: Wild, rules: Rules = STANDARD) -> Meld | None:
    """The strongest meld that the cards make all together, or ``None`` if they make none.

    >>> print(rm.classify("4H 5H 6H", wild="5").kind)
    pure_sequence
    >>> print(rm.classify("7S 7S 7H", wild=None))
    None
    """
    held, wilds = solver_for(rules).checked(cards, wild, None)
    return read_meld(sorted_codes(held), wilds, rules.melds)


def meld_at(codes: bytes, wilds: Wilds, rules: Rules) -> Meld:
    """As ``read_meld``, for what the search takes for a meld. Short ones are looked up."""
    key = rules._hand_key, codes, codes.translate(None, wilds.jokers)
    if meld := _short_melds.get(key):
        return meld
    meld = read_meld(codes, wilds, rules.melds)
    assert meld is not None, f"kind_of and read_meld disagree on the codes {list(codes)}"
    if len(codes) <= 5:
        if len(_short_melds) >= _MOST_SHORT_MELDS:
            _short_melds.clear()
        _short_melds[key] = meld
    return meld


def read_meld(codes: bytes, wilds: Wilds, rules: MeldRules) -> Meld | None:
    """As ``classify``, for checked codes in sorted order."""
    size = len(codes)
    if not SHORTEST_MELD <= size <= LONGEST_SEQUENCE:
        return None
    naturals = wilds.naturals(codes)
    faces = codes.rstrip(_PRINTED)  # wild cards too, should they fit their own places
    if not faces and size == 3 and rules.joker_tunnela:
        return Meld(MeldKind.PURE_SEQUENCE, (JOKER,) * 3, (JOKER,) * 3)
    places = run_through(faces, size, rules.ace)
    if len(faces) == size and (rules.wild_in_pure or len(naturals) == size):
        if rules.tunnela and size == 3 and codes[0] == codes[2]:
            places = (CARDS[codes[0]],) * 3
        if places:
            return Meld(MeldKind.PURE_SEQUENCE, places, places)
    if len(naturals) < len(faces):
        places = places or run_through(naturals, size, rules.ace)
    if places and size - len(naturals) > (rules.sequence_jokers or size):
        places, stand_ins = run_with_fewest_stand_ins(codes, wilds, rules)
        places = places if stand_ins <= (rules.sequence_jokers or size) else None
    if places and (naturals or rules.jokers_alone is JokersAlone.SEQUENCE):
        return Meld(MeldKind.IMPURE_SEQUENCE, _laid_on(places, codes), places)
    if size <= rules.max_set_size and (not naturals or is_set(naturals)):
        held = [CARDS[code] for code in naturals]
        missing = [
            card
            for card in CARDS[(naturals or codes)[0] % 13 : JOKER_CODE : 13]
            if card.code not in naturals
        ]
        roles = (*held, *missing, *[None] * size)[:size]
        return Meld(MeldKind.SET, _laid_on(roles, codes), roles)
    return None


def run_through(codes: bytes, size: int, ace: AceRule) -> tuple[Card, ...] | None:
    """A run of ``size`` cards with a place for each of these, which are sorted, if there is one."""
    if not codes:
        return _SUITS[0][:size]
    suit, low = divmod(codes[0], 13)
    if codes[-1] // 13 != suit or len(set(codes)) < len(codes):
        return None
    if codes[-1] - codes[0] < size:
        start = min(low, 13 - size)
        return _SUITS[suit][start : start + size]
    if ace is _HIGH_OR_LOW and low == 0 and codes[1] % 13 > 13 - size:
        return _SUITS[suit][14 - size : 14]
    if ace is _WRAPS:
        for last, first in pairwise(codes):
            if last + 13 - first < size:
                return _SUITS[suit][first % 13 : first % 13 + size]
    return None


def run_with_fewest_stand_ins(
    codes: bytes, wilds: Wilds, rules: MeldRules
) -> tuple[tuple[Card, ...] | None, int]:
    """Of the runs that hold the natural cards, the one with most wild cards in their own places."""
    naturals, size = wilds.naturals(codes), len(codes)
    wild = sorted(set(codes) - {*naturals, JOKER_CODE}) if rules.wild_in_pure else []
    for count in range(len(wild), -1, -1):
        for at_home in combinations(wild, count):
            if places := run_through(bytes(sorted([*naturals, *at_home])), size, rules.ace):
                return places, size - len(naturals) - count
    return None, size


def shortest_run(naturals: bytes, ace: AceRule) -> int:
    """The length of the shortest run with a place for each of these sorted cards of one suit."""
    span = naturals[-1] - naturals[0] + 1
    if ace is _WRAPS:
        return min(span, 14 - max(map(sub, naturals[1:], naturals), default=0))
    if ace is _HIGH_OR_LOW and naturals[0] % 13 == 0 and span > 1:
        return min(span, 14 - naturals[1] % 13)
    return span


def is_set(naturals: bytes) -> bool:
    """Whether the cards are all of one rank, with no suit twice."""
    return is_one_rank(naturals) and len(set(naturals)) == len(naturals)


def is_one_rank(naturals: bytes) -> bool:
    """Whether some cards, at least one, all have the same rank."""
    return not naturals.strip(_OF_RANK[naturals[0] % 13])


def _laid_on(places: Sequence[Card | None], codes: bytes) -> tuple[Card, ...]:
    """Put each card on its own place, and what is left, which are jokers, on the others."""
    laid: list[Card | None] = []
    for place in places:
        if place is not None and place.code in codes:
            codes = without(codes, place.code)
            laid.append(place)
        else:
            laid.append(None)
    spare = iter(codes)
    return tuple([card or CARDS[next(spare)] for card in laid])
