"""The one door to the search. Hands and wild cards go in, and cards and counts come out.

For ``solver.score("4s 5s 6s ...", "8")`` it reads the text into card codes, turns ``"8"`` into a
wild code, loads both into a new ``MeldSearch``, and asks that for its least points.
"""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import TypeAlias

from rummy13._cards.card import CARDS, Card, Rank
from rummy13._cards.hand import CardGroups, Cards, Hand
from rummy13._cards.meld import Meld
from rummy13._cards.wild import Wild, Wilds
from rummy13._core import shim as cython
from rummy13._core.shim import bytes_at, check_signals
from rummy13._rules.rules import Rules, check_is_rules, hand_refusal
from rummy13._rules.wilds import every_wilds, wilds_at
from rummy13._search.arranging import Arranger
from rummy13._search.bits import BYTE_VALUES, PRINTED_JOKER, choice_of, lowest_card, lowest_code
from rummy13._search.chances import ChanceSearch
from rummy13._search.discards import best_discard_of, cheapest_of, finish_cards
from rummy13._search.distance import distance_to_show, outs_of
from rummy13._search.every_meld import MeldLister
from rummy13._search.kinds import fault_of, is_sequence, loaded_kind, meld_of, shortest_run
from rummy13._search.layouts import PURE
from rummy13._search.lookups import UNLIMITED, Lookups
from rummy13._search.meld_search import PAUSE_EFFORT, MeldSearch
from rummy13._search.points import can_score_by_suit, least_points, score_of
from rummy13._search.pure_sequences import holds_pure_sequences
from rummy13._search.reading import cards_in, read_plain
from rummy13._search.rows import NO_ROW, Rows
from rummy13._search.savings import SuitSavings
from rummy13._sizes import LARGEST_HAND

Reading: TypeAlias = tuple[tuple[Card, ...], Meld | None, str, tuple[int | str, ...], int, bytes]
"""A group, its meld, or else its fault and the facts of that, its face value, and its codes."""
Counts: TypeAlias = tuple[int, int, int, int]
"""How many cards some groups have, their pure sequences, their sequences, and the longest."""

MOST_HELD = LARGEST_HAND + 1
DRAWN_OR_NOT = -1  # in place of a count of extra cards: either none or one
MOST_SPELLINGS = 256
MOST_SOLVERS = 64
INTERPRETED_EFFORT = 2**12  # as PAUSE_EFFORT

_solvers: "dict[str, Solver]" = {}
_latest: "list[tuple[Rules, Solver] | None]" = [None]


class Solver:
    """Answers questions about hands at one table. Threads may share it.

    Each question takes cards and a wild as a user gives them, and raises the user's error. Without
    ``short_cuts`` the general searches answer everything, which the tests hold the short cuts to.
    """

    def __init__(self, rules: Rules, short_cuts: bool = True) -> None:
        self._rules, self.lookups = rules, Lookups(rules)
        has_savings = short_cuts and can_score_by_suit(rules)
        self._savings = SuitSavings(self.lookups) if has_savings else None
        self._short_cuts = short_cuts
        self._every_wilds = dict(every_wilds(rules.pack))
        self._wild_codes: dict[object, int] = {}
        self._idle: list[MeldSearch] = []

    def new_search(self) -> MeldSearch:
        """A search with no hand yet. Compiled, ``__new__`` is far quicker than a call."""
        search = MeldSearch.__new__(MeldSearch)
        search.start(self.lookups, self._savings)
        return search

    def new_bounded_search(self) -> MeldSearch:
        """A search that can also find a distance quickly."""
        search = self.new_search()
        search.start_distances(self._short_cuts)
        return search

    def _borrowed(self) -> MeldSearch:
        """Such a search is five objects, so a finished one waits in ``_idle`` for the next hand."""
        try:
            return self._idle.pop()
        except IndexError:
            return self.new_bounded_search()

    def wilds(self, wild: Wild) -> Wilds:
        """As ``wilds_at``, and quicker."""
        return self._every_wilds[self._wild_code(wild)]

    def checked(self, cards: Cards, wild: Wild, extra_cards: int | None) -> tuple[Hand, Wilds]:
        """A hand and its wild cards. It is ``extra_cards`` above the hand size, or any size."""
        hand = cards if type(cards) is Hand else Hand(cards)
        codes, wilds = hand._codes, self.wilds(wild)
        is_sized = extra_cards is None or len(codes) == self.lookups.hand_size + extra_cards
        if not is_sized or not self.new_search().load(codes, 0, len(codes), 0):
            raise hand_refusal(hand, self._rules, extra_cards)
        return hand, wilds

    def score(self, cards: Cards, wild: Wild) -> int:
        """The least that a hand can pay."""
        points = score_of(self._loaded(self.new_search(), cards, wild, 0))
        return points if points < UNLIMITED else self._rules.scoring.cap or UNLIMITED

    def raw_points(self, cards: Cards, wild: Wild) -> int:
        """Its least points before the cap."""
        return least_points(self._loaded(self.new_search(), cards, wild, 0), UNLIMITED)

    def holds_pure(self, hand: Hand, count: int) -> bool:
        """Whether a hand, which may have drawn, holds ``count`` pure sequences with no wilds."""
        search = self._loaded(self.new_search(), hand, None, len(hand) > self.lookups.hand_size)
        return holds_pure_sequences(search, count)

    def can_declare(self, cards: Cards, wild: Wild) -> bool:
        """Whether a hand is a valid show."""
        return self._loaded(self.new_search(), cards, wild, 0).can_show()

    def distance(self, cards: Cards, wild: Wild) -> int:
        """How many cards away a show is. A hand that has drawn may throw one for free."""
        search = self._loaded(self._borrowed(), cards, wild, DRAWN_OR_NOT)
        distance = distance_to_show(search)
        self._idle.append(search)
        return distance

    def outs(self, cards: Cards, wild: Wild) -> tuple[Card, ...]:
        """The cards, of those left in the pack, that would bring a show nearer."""
        search = self._loaded(self._borrowed(), cards, wild, 0)
        outs = outs_of(search)
        self._idle.append(search)
        return cards_in(outs)

    def show_chance(self, cards: Cards, wild: Wild, left: bytes, draws: int) -> float:
        """The chance of a show within some draws. ``left`` has the codes of those that may come."""
        hand, pack = (
            self._loaded(self.new_bounded_search(), cards, wild, DRAWN_OR_NOT),
            self.new_search(),
        )
        if not pack.load(left, 0, len(left), 0):
            raise ValueError("the cards that are left are more than the pack has")
        return ChanceSearch(hand, pack, draws).chance()

    def arrange(self, cards: Cards, wild: Wild) -> Arranger:
        """A best grouping of a hand. arranging.pxd lists what can be read from it."""
        search, arranger = (
            self._loaded(self.new_search(), cards, wild, 0),
            Arranger.__new__(Arranger),
        )
        arranger.start(search)
        arranger.arrange()
        arranger.describe(self._every_wilds[search.wild_code])
        return arranger

    def meld(self, codes: bytes, wild_code: int) -> Meld | None:
        """The strongest meld that some cards make. The caller has checked them, and the code."""
        group = self.new_search()
        group.load(codes, 0, len(codes), wild_code)
        return meld_of(group, loaded_kind(group))

    def lister(self, codes: bytes, wild_code: int, max_size: int) -> MeldLister:
        """For every meld among some cards. The caller has checked them, and the code."""
        hand = self.new_search()
        hand.load(codes, 0, len(codes), wild_code)
        return MeldLister(hand, self.new_search(), max_size)

    def span(self, codes: bytes) -> int:
        """The size of the shortest run with a place for each of some cards of one suit."""
        return shortest_run(sum({choice_of(code) for code in codes}), self.lookups.after_king)

    def read(self, groups: CardGroups, wild: Wild) -> tuple[list[Reading], Counts, Wilds]:
        """All that each group is, what they come to together, and the wild cards."""
        hand, wild_code = self.new_search(), self._wild_code(wild)
        if not cython.compiled:  # compiled, it is an array
            codes = bytearray(BYTE_VALUES)
        found: list[Reading] = []
        count = pure = sequences = longest = 0
        for group in groups:
            size = min(len(group), BYTE_VALUES - count)  # more than that are refused below
            for index in range(size):
                codes[count + index] = group[index].code
            if hand.load(codes, count, size, wild_code):
                kind = loaded_kind(hand)
                if is_sequence(kind):
                    pure, sequences = pure + (kind == PURE), sequences + 1
                    longest = max(longest, size)
                meld = meld_of(hand, kind)
                fault, facts = fault_of(hand) if meld is None else ("", ())
                found.append(
                    (group, meld, fault, facts, hand.face_value, bytes_at(codes, count, size))
                )
            count += size
        if not hand.load(codes, 0, count, wild_code):
            raise hand_refusal(Hand(chain(*groups)), self._rules, None)
        return found, (count, pure, sequences, longest), self._every_wilds[wild_code]

    def finishes(self, hand: Hand, wild: Wild) -> tuple[Card, ...]:
        """Of a hand that has drawn, the different cards that leave a valid show."""
        return cards_in(finish_cards(self._loaded(self.new_search(), hand, wild, 1)))

    def best_discard(self, hand: Hand, wild: Wild) -> Card:
        """Of a hand that has drawn, the card that wins, or else leaves fewest raw points."""
        return CARDS[best_discard_of(self._loaded(self.new_search(), hand, wild, 1))]

    def cheapest_discard(self, hand: Hand, wild: Wild, choices: Iterable[Card]) -> Card:
        """Of some cards of a hand that has drawn, the one that leaves fewest raw points."""
        cards = sum({choice_of(card.code) for card in choices if card in hand})
        return CARDS[cheapest_of(self._loaded(self.new_search(), hand, wild, 1), cards)]

    def read_rows(self, hands: list[Cards], extra_cards: int, rows: bytearray) -> None:
        """Append the sorted codes of each hand to ``rows``, up to the first that raises."""
        search = self.new_search()
        if not cython.compiled:  # compiled, it is an array
            codes = bytearray(MOST_HELD)
        for cards in hands:
            self._loaded(search, cards, None, extra_cards)
            for index in range(search.count):
                card = lowest_card(search.held_once | PRINTED_JOKER)
                codes[index] = lowest_code(card)
                search.take(card)
            rows += bytes_at(codes, 0, search.count)
            check_signals()

    def answer_rows(
        self, question: int, rows: bytes, wilds: bytes, pause: Callable[[], None] | None = None
    ) -> tuple[bytearray, int]:
        """Answer for each hand in ``rows``, and give the first bad row or -1. See rows.py.

        It calls ``pause`` every few milliseconds of a long job, which may raise to stop it.
        """
        table = Rows(self.new_bounded_search(), question, len(wilds))
        if len(rows) != len(wilds) * table.size:
            raise ValueError("the rows and the wilds differ in length")
        codes, wild_codes = rows, wilds  # compiled, these two are pointers
        effort = PAUSE_EFFORT if cython.compiled else INTERPRETED_EFFORT
        while True:
            with cython.nogil:
                bad = table.answer(codes, wild_codes, effort)
            if bad != NO_ROW or table.is_done():
                return table.answers, bad
            if pause is not None:
                pause()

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
            if len(self._wild_codes) < MOST_SPELLINGS:
                self._wild_codes[key] = code
        return code

    def _loaded(self, search: MeldSearch, cards: Cards, wild: Wild, extra_cards: int) -> MeldSearch:
        """The search, with a hand that is ``extra_cards`` above the hand size. Or it raises."""
        size = self.lookups.hand_size + max(extra_cards, 0)
        if type(cards) is not Hand:
            if not cython.compiled:  # compiled, it is an array
                plain = bytearray(MOST_HELD)
            if read_plain(cards, plain, size) and search.load(
                plain, 0, size, self._wild_code(wild)
            ):
                return search
            cards = Hand(cards)
        codes, wild_code = cards._codes, self._wild_code(wild)
        if extra_cards == DRAWN_OR_NOT:
            extra_cards = 1 if len(codes) == size + 1 else 0
            size += extra_cards
        if len(codes) != size or not search.load(codes, 0, size, wild_code):
            raise hand_refusal(cards, self._rules, extra_cards)
        return search


def solver_for(rules: Rules) -> Solver:
    """The solver for a table, kept for a while. Threads that race here only build it twice."""
    latest = _latest[0]
    if latest is not None and latest[0] is rules:  # most callers keep to one table
        return latest[1]
    solver = _solvers.get(getattr(rules, "_hand_key", ""))
    if solver is None:
        check_is_rules(rules)
        if len(_solvers) >= MOST_SOLVERS:
            _solvers.clear()
        solver = _solvers[rules._hand_key] = Solver(rules)
    _latest[0] = rules, solver
    return solver
