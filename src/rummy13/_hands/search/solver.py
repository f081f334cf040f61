"""The one door to the search. Hands and wild cards go in, and cards and counts come out."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

from rummy13._cards.card import CARDS, JOKER, Card, Rank
from rummy13._cards.hand import CardGroups, Cards, Hand, hand_of
from rummy13._cards.notation import CARD_TEXTS, LOWER_CODES, PLAIN_CODES
from rummy13._cards.wild import Wild, Wilds
from rummy13._hands.refusals import hand_refusal
from rummy13._hands.search.answers import (
    ARRANGE,
    BEST_DISCARD,
    QUESTIONS,
    SCORE,
    answer_width,
    write_answer,
    write_melds,
)
from rummy13._hands.search.discards import best_discard_of, cheapest_of, held_cards, leaving_show
from rummy13._hands.search.distance import distance_to_show
from rummy13._hands.search.grouping import Melds, new_melds
from rummy13._hands.search.keeping import new_keeper
from rummy13._hands.search.kinds import NO_MELD, kind_of
from rummy13._hands.search.layout import card_mask
from rummy13._hands.search.lookups import Lookups
from rummy13._hands.search.masks import UNLIMITED, code_at, lowest_place
from rummy13._hands.search.outs import PRINTED, outs_of
from rummy13._hands.search.points import least_points
from rummy13._hands.search.rows import Block
from rummy13._hands.search.walk import Search, new_search
from rummy13._rules.rules import Rules, check_is_rules
from rummy13._rules.wilds import every_wilds, wilds_at

if TYPE_CHECKING:  # Cython reads this branch too
    import cython
else:
    from rummy13._hands.search import interpreted as cython

Surveyed: TypeAlias = tuple[bytes, str, int, bool]
"""A group's sorted codes, its text, its face value, and whether it is a meld."""

Grouped: TypeAlias = tuple[list[bytes], tuple[Card, ...], int, int, int, int, int, Wilds]
"""Each meld's sorted codes, the loose cards, the points, the raw points, the counts of pure
sequences and of all, the place in ``MeldKind`` of a special show's melds or -1, and the wilds."""

_MOST_SPELLINGS = 256
_MOST_SOLVERS = 64
_CARD_AT = [CARDS[code_at(place)] for place in range(64)]

_solvers: "dict[str, Solver]" = {}


class Solver:
    """Answers questions about hands at one table. Threads may share it.

    Each question takes cards and a wild as a user gives them, and raises the user's error. Without
    ``short_cuts`` the walk answers everything, which the tests hold the short cuts against.
    """

    def __init__(self, rules: Rules, short_cuts: bool = True) -> None:
        self._rules = rules
        self._lookups = Lookups(rules, short_cuts)
        self._every_wilds = dict(every_wilds(rules.pack))
        self._wild_codes: dict[object, int] = {}

    def wilds(self, wild: Wild) -> Wilds:
        """As ``wilds_at``, and quicker."""
        return self._every_wilds[self._wild_code(wild)]

    def _wild_code(self, wild: Wild) -> int:
        """One look-up, for a spelling that has been met before."""
        key: object = wild
        if type(wild) is Card:
            key = (wild.code,)  # far quicker to hash than the card
        elif not (type(wild) is int or type(wild) is str or type(wild) is Rank or wild is None):
            return wilds_at(self._rules.pack, wild).code  # it could be True, which equals 1
        code = self._wild_codes.get(key)
        if code is None:
            code = wilds_at(self._rules.pack, wild).code
            if len(self._wild_codes) < _MOST_SPELLINGS:
                self._wild_codes[key] = code
        return code

    def accepts(self, hand: Hand) -> bool:
        """Whether the pack has these cards, however many they are."""
        codes = hand._codes
        return new_search(self._lookups)._load(codes, 0, len(codes), 0)

    def score(self, cards: Cards, wild: Wild, capped: bool = True) -> int:
        """The least points of a hand."""
        cap = self._lookups.cap if capped else UNLIMITED
        return least_points(self._loaded(cards, wild, 0), cap)

    def can_declare(self, cards: Cards, wild: Wild) -> bool:
        """Whether a hand is a valid show."""
        return self._loaded(cards, wild, 0)._shows(0)

    def distance(self, cards: Cards, wild: Wild, over: int = 0) -> int:
        """How many cards away a show is. A card that is ``over`` may be thrown for free."""
        return distance_to_show(self._loaded(cards, wild, over), new_keeper(self._lookups))

    def outs(self, cards: Cards, wild: Wild) -> tuple[Card, ...]:
        """The cards, of those left in the pack, that would bring a show nearer."""
        return cards_in(outs_of(self._loaded(cards, wild, 0), new_keeper(self._lookups)))

    def groups(self, cards: Cards, wild: Wild) -> Grouped:
        """A best grouping of a hand."""
        search, melds = self._loaded(cards, wild, 0), new_melds()
        points = melds._arrange(search)
        return (
            codes_of_melds(melds),
            loose_cards(search),
            min(points, self._lookups.cap),
            points,
            melds.pure,
            melds.sequences,
            melds.special,
            self._every_wilds[search.wild],
        )

    def survey(self, groups: CardGroups, wild: Wild) -> tuple[list[Surveyed], int, Wilds]:
        """What can be seen at a glance in each group, how many cards there are, and the wilds."""
        search, code = new_search(self._lookups), self._wild_code(wild)
        found, together = [], b""
        for group in groups:
            listed = [card.code for card in group]
            text = " ".join([CARD_TEXTS[each] for each in listed])
            listed.sort()
            codes, size = bytes(listed), len(listed)
            together += codes
            if search._load(codes, 0, size, code):
                kind = kind_of(search, search.one, size, size - search.jokers, search.printed)
                found.append((codes, text, search.total, kind != NO_MELD))
        if not search._load(together, 0, len(together), code):
            raise hand_refusal(hand_of(together), self._rules, None)
        return found, len(together), self._every_wilds[code]

    def finishes(self, hand: Hand, wild: Wild) -> tuple[Card, ...]:
        """Of a hand with a card over, the different cards that leave a valid show."""
        return cards_in(leaving_show(self._loaded(hand, wild, 1)))

    def best_discard(self, hand: Hand, wild: Wild) -> Card:
        """Of a hand with a card over, the card that wins, or else leaves fewest raw points."""
        return CARDS[best_discard_of(self._loaded(hand, wild, 1))]

    def cheapest_discard(self, hand: Hand, wild: Wild, choices: Iterable[Card]) -> Card:
        """Of some cards of a hand with one over, the one that leaves fewest raw points."""
        search = self._loaded(hand, wild, 1)
        cards = sum({card_mask([card]) or PRINTED for card in choices})
        return CARDS[cheapest_of(search, cards & held_cards(search))]

    def answer_rows(self, question: str, rows: bytes, wilds: bytes) -> tuple[bytearray, int]:
        """Answer for each hand in ``rows``, without the GIL.

        It returns 16-bit numbers, as many for each hand, and the first bad row or -1.
        """
        asked, count = QUESTIONS.index(question), len(wilds)
        size = self._lookups.hand_size + (asked == BEST_DISCARD)
        width = answer_width(asked, size)
        if len(rows) != count * size:
            raise ValueError("the rows and the wilds differ in length")
        found = bytearray(2 * count * width)
        out = memoryview(found).cast("h")
        search, keeper, melds = new_search(self._lookups), new_keeper(self._lookups), new_melds()
        codes = rows
        wild_codes = wilds
        block, bad = Block(), -1
        with cython.nogil:
            if asked == SCORE and search.lookups.scores_by_suit:
                for row in range(0, count, 256):
                    bad = block._score(search, codes, wild_codes, out, row, min(256, count - row))
                    if bad >= 0:
                        break
            else:
                for row in range(count):
                    if not search._load(codes, row * size, size, wild_codes[row]):
                        bad = row
                        break
                    if asked == ARRANGE:
                        write_melds(search, melds, codes, row * size, out, row * width)
                    else:
                        write_answer(asked, search, keeper, out, row * width)
        return found, bad

    def _loaded(self, cards: Cards, wild: Wild, over: int) -> Search:
        """A search of a hand that has so many cards over, or else the error for the user."""
        search = new_search(self._lookups)
        size = self._lookups.hand_size + (1 if over else 0)
        if type(cards) is not Hand:
            is_plain = read_plain(search, cards, size)
            if is_plain and search._load(search.given, 0, size, self._wild_code(wild)):  # type: ignore[arg-type]
                return search
            cards = Hand(cards)
        codes, code = cards._codes, self._wild_code(wild)
        if len(codes) != size or not search._load(codes, 0, size, code):
            raise hand_refusal(cards, self._rules, over)
        return search


def cards_in(cards: int) -> tuple[Card, ...]:
    """The cards of a mask, sorted."""
    found = []
    while cards:
        found.append(_CARD_AT[lowest_place(cards)])
        cards &= cards - 1
    return tuple(found)


def codes_of_melds(melds: Melds) -> list[bytes]:
    """The sorted codes of each meld, in order."""
    found = []
    for place in range(melds.count):
        meld = melds.order[place]
        codes = [melds.codes[32 * meld + index] for index in range(melds.size[meld])]
        codes.sort()
        found.append(bytes(codes))
    return found


def loose_cards(search: Search) -> tuple[Card, ...]:
    """The cards that are left in the hand, sorted."""
    found, rest = [], search.one
    while rest:
        place = lowest_place(rest)
        copies = 1 + (search.two >> place & 1) + (search.three >> place & 1)
        for _ in range(copies):
            found.append(_CARD_AT[place])
        rest &= rest - 1
    for _ in range(search.printed):
        found.append(JOKER)
    return tuple(found)


def read_plain(search: Search, cards: object, size: int) -> bool:
    """Note the codes of so many cards, if they come in a list or a text of the plainest kind."""
    if type(cards) is list or type(cards) is tuple:
        items = list(cards)  # a copy, which no other thread can shorten
    elif type(cards) is str and len(cards) < 256:
        items = cards.split()
    else:
        return False
    if len(items) != size:
        return False
    for index in range(size):
        card = items[index]
        if type(card) is Card:
            code = card.code
        elif type(card) is str:
            code = PLAIN_CODES.get(card, -1)
            if code < 0 and type(cards) is str and cards.islower():
                code = LOWER_CODES.get(card, -1)
        else:
            return False
        if code < 0:
            return False
        search.given[index] = code
    return True


def solver_for(rules: Rules) -> Solver:
    """The solver for a table, kept for a while. Threads that race here only build it twice."""
    solver = _solvers.get(getattr(rules, "_hand_key", ""))
    if solver is None:
        check_is_rules(rules)
        if len(_solvers) >= _MOST_SOLVERS:
            _solvers.clear()
        solver = _solvers[rules._hand_key] = Solver(rules)
    return solver
