"""The one door to the search. Hands and wild cards go in, and cards and counts come out."""

from typing import TYPE_CHECKING

from rummy13._cards.card import CARDS, JOKER, Card, Rank
from rummy13._cards.hand import Hand, without
from rummy13._cards.wild import Wild, Wilds
from rummy13._hands.search.lookups import Lookups
from rummy13._hands.search.masks import UNLIMITED, codes_in
from rummy13._hands.search.walk import Search
from rummy13._rules.rules import Rules
from rummy13._rules.wilds import wilds_at

if TYPE_CHECKING:  # Cython reads this branch too
    import cython
else:
    from rummy13._hands.search import interpreted as cython

_MOST_SPELLINGS = 256


class Solver:
    """Answers questions about hands at one table. Threads may share it.

    ``accepts`` and ``score`` take any cards. The others take a hand that has been checked, or
    where they say so, one with a card over.
    """

    def __init__(self, rules: Rules) -> None:
        self._pack = rules.pack
        self._lookups = Lookups(rules)
        self._by_spelling: dict[object, Wilds] = {}

    def wilds(self, wild: Wild) -> Wilds:
        """As ``wilds_at``, in one look-up for a spelling that has been met before."""
        kind = type(wild)  # it must be exact, since True == 1 and 8.0 == 8
        if kind is int or kind is str or kind is Rank or wild is None:
            key: object = wild
        elif type(wild) is Card:
            key = (wild.code,)  # far quicker to hash than the card
        else:
            return wilds_at(self._pack, wild)
        found = self._by_spelling.get(key)
        if found is None:
            found = wilds_at(self._pack, wild)
            if len(self._by_spelling) < _MOST_SPELLINGS:
                self._by_spelling[key] = found
        return found

    def accepts(self, hand: Hand) -> bool:
        """Whether the pack has these cards, however many they are."""
        codes = hand._codes
        return Search(self._lookups)._load(codes, 0, len(codes), 0)

    def score(self, hand: Hand, wilds: Wilds, capped: bool) -> int:
        """The least points of a hand, or -1 if it is no hand at this table."""
        search = Search(self._lookups)
        codes = hand._codes
        size = self._lookups.hand_size
        if len(codes) != size or not search._load(codes, 0, size, wilds.code):
            return -1
        return search._least_points(self._lookups.cap if capped else UNLIMITED)

    def is_within(self, hand: Hand, wilds: Wilds, distance: int) -> bool:
        """Whether a show is at most so many cards away. A card over may be thrown for free."""
        return self._loaded(hand._codes, wilds.code)._shows(distance)

    def distance(self, hand: Hand, wilds: Wilds) -> int:
        """How many cards away a show is. A card over may be thrown for free."""
        return self._loaded(hand._codes, wilds.code)._distance()

    def discards(self, hand: Hand, wilds: Wilds, distance: int) -> list[Card]:
        """Of a hand with a card over, the different cards that leave it within a distance."""
        codes = hand._codes
        if not self._loaded(codes, wilds.code)._shows(distance):
            return []
        found = []
        for code in dict.fromkeys(codes):
            if self._loaded(without(codes, code), wilds.code)._shows(distance):
                found.append(CARDS[code])
        return found

    def outs(self, hand: Hand, wilds: Wilds) -> list[Card]:
        """The cards, of those left in the pack, that would bring a show nearer."""
        wild = wilds.code
        search = self._loaded(hand._codes, wild)
        blanks = search._distance() - 1
        found = []
        drawn = bytearray(hand._codes + b"\0")
        size = len(drawn)
        for code in range(len(CARDS) if blanks >= 0 else 0):
            drawn[size - 1] = code
            if search._load(drawn, 0, size, wild) and search._shows(blanks):  # type: ignore[arg-type]
                found.append(CARDS[code])
        return found

    def groups(self, hand: Hand, wilds: Wilds) -> list[tuple[list[int], int]] | None:
        """The melds of a best grouping: the codes in each, and how many jokers it also needs.

        ``None`` means that the hand is a special show, and no ordinary one.
        """
        search = self._loaded(hand._codes, wilds.code)
        points = search._least_points(UNLIMITED)
        # Of the groupings that cost the same, prefer a show, then one with the sequences of a show.
        if points > 0 or not search._melds_all(0):
            if search._special_distance() == 0:
                return None
            search._aim_for_points(points + 1, 0)
            if not search._walk(0):
                search._aim_for_points(points + 1, self._lookups.exempt_sequences)
                if not search._walk(0):
                    return []
        melds = [([JOKER.code] * 3, 0)] * search.found_printed
        for index in range(search.found - 1, -1, -1):
            held = codes_in(search.found_cards[index]) * search.found_copies[index]
            melds.append((held, search.found_jokers[index]))
        return melds

    def answer_rows(self, question: str, rows: bytes, wilds: bytes, answers: memoryview) -> int:
        """Answer for each hand in ``rows``, without the GIL. Return the first bad row, or -1."""
        count = len(wilds)
        size = self._lookups.hand_size
        if len(rows) != count * size or len(answers) != count:
            raise ValueError("the rows, wilds and answers differ in length")
        wants_score = question == "score"
        wants_distance = question == "distance"
        search = Search(self._lookups)
        codes = rows
        wild_codes = wilds
        with cython.nogil:
            for row in range(count):
                if not search._load(codes, row * size, size, wild_codes[row]):
                    return row
                if wants_score:
                    answers[row] = search._least_points(search.lookups.cap)
                elif wants_distance:
                    answers[row] = search._distance()
                else:
                    answers[row] = search._shows(0)
        return -1

    def _loaded(self, codes: bytes, wild: int) -> Search:
        search = Search(self._lookups)
        size = len(codes)
        if not 0 <= size - self._lookups.hand_size <= 1 or not search._load(codes, 0, size, wild):
            raise ValueError("the search was given a hand that had not been checked")
        return search
