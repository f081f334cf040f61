"""The exact chance of a show within some draws: an expectimax over draws and discards.

It counts the *orders* in which the next cards could come. A hand is followed only while its
distance is no more than the draws left, and a discard only while it could still beat the best so
far. docs/algorithm.md has the argument.
"""

from struct import calcsize

from rummy13._core import shim as cython
from rummy13._core.shim import check_signals
from rummy13._search.bits import Mask, lowest_card, lowest_code, without_lowest
from rummy13._search.distance import distance_to_show, outs_of
from rummy13._search.meld_search import BOUND_EFFORT, PAUSE_EFFORT, MeldSearch
from rummy13._sizes import CARD_CODES, MOST_DRAWS, RANKS

# The transposition table has a slot for a hand's three masks, its distance and its outs.
ONCE_WORD, TWICE_WORD, THRICE_WORD, DISTANCE_WORD, OUTS_WORD, SLOT_WORD_COUNT = range(6)
TABLE_SLOTS = 3, 3, 1_009, 50_021, 2_000_003  # primes, by the number of draws
NOT_YET: Mask = 1 << RANKS  # neither a card nor a distance
DEPTHS = MOST_DRAWS + 1


class ChanceSearch:
    """A hand, and the ``pack`` of cards that may come. It answers once."""

    def __init__(self, hand: MeldSearch, pack: MeldSearch, draws: int) -> None:
        if not 0 <= draws <= MOST_DRAWS:
            raise ValueError("the search has no room for that number of draws")
        self._hand, self._pack = hand, pack
        self._draws = min(draws, self._pack.count)
        self._slots = TABLE_SLOTS[self._draws]
        self._table = memoryview(bytearray(calcsize("Q") * SLOT_WORD_COUNT * self._slots)).cast("Q")
        if not cython.compiled:  # compiled, these are arrays
            self._orders = [0] * DEPTHS
            self._outs_without = [[0] * CARD_CODES for _ in range(DEPTHS)]
        self._orders[0] = 1
        for left in range(1, self._draws + 1):
            self._orders[left] = self._orders[left - 1] * (self._pack.count - self._draws + left)

    def chance(self) -> float:
        with cython.nogil:
            wins = self._wins_from_the_start()
        return wins / float(self._orders[self._draws])

    def _wins_from_the_start(self) -> int:
        if self._hand.count == self._hand.lookups.hand_size:
            return self._wins(self._draws, self._distance(), 0)
        best, nearest = 0, self._distance()
        for distance in range(nearest, nearest + 2):
            discards = self._hand.cards()
            while discards:
                self._hand.remove(lowest_card(discards))
                if self._distance() == distance:
                    best = max(best, self._wins(self._draws, distance, best))
                self._hand.add(lowest_card(discards))
                discards = without_lowest(discards)
        return best

    def _wins(self, draws: int, distance: int, to_beat: int) -> int:
        """The orders that lead to a show. If they cannot beat ``to_beat``, any number up to it."""
        if not 0 < distance <= draws:
            return 0 if distance else self._orders[draws]
        useful = self._pack.cards() & self._outs() if distance == draws else self._pack.cards()
        each = self._orders[draws - 1]
        wins = self._pack.count_of(useful) * each  # at most: it falls as each draw is tried
        if draws == 1 or wins <= to_beat:
            return wins
        spare = self._try_discards(distance, draws)
        while useful and wins > to_beat:
            card, useful = lowest_card(useful), without_lowest(useful)
            copies = self._pack.count_of(card)
            # A draw that gains no more than this leaves the hand unable to beat the other.
            best = max(0, each - (wins - to_beat + copies - 1) // copies)
            self._pack.remove(card)
            self._hand.add(card)
            for wanted in range(distance - 1, min(draws, distance + 2)):  # the nearest first
                discards = self._hand.cards()
                while discards and best < each:
                    discard, discards = lowest_card(discards), without_lowest(discards)
                    is_out = (self._outs_without[draws][lowest_code(discard)] & card) != 0
                    left = distance + (not discard & spare) - is_out
                    if (distance if discard == card else left) == wanted:
                        self._hand.remove(discard)
                        best = max(best, self._wins(draws - 1, wanted, best))
                        self._hand.add(discard)
            self._hand.remove(card)
            self._pack.add(card)
            wins -= copies * (each - best)
        return wins

    def _try_discards(self, distance: int, draws: int) -> Mask:
        """The cards that the hand can lose and be no farther. It notes the outs without each card.

        Those give the distance after every pair of a draw and a discard, with no search for it.
        """
        spare, cards = 0, self._hand.cards()
        for code in range(CARD_CODES):
            self._outs_without[draws][code] = 0
        while cards:
            card, cards = lowest_card(cards), without_lowest(cards)
            self._hand.remove(card)
            spare |= card if self._distance() == distance else 0
            if card & spare or distance < draws:
                self._outs_without[draws][lowest_code(card)] = self._outs()
            self._hand.add(card)
        return spare

    def _distance(self) -> int:
        at = self._slot() + DISTANCE_WORD
        if self._table[at] == NOT_YET:
            self._table[at] = distance_to_show(self._hand)
        return self._table[at]

    def _outs(self) -> Mask:
        at = self._slot() + OUTS_WORD
        if self._table[at] == NOT_YET:
            self._table[at] = outs_of(self._hand)
        return self._table[at]

    def _slot(self) -> int:
        """Where the hand lies in the table. It takes the place of any other hand there."""
        once = self._hand.held_once | NOT_YET * self._hand.printed  # in bits that are no cards
        twice, thrice = self._hand.held_twice, self._hand.held_thrice
        at = SLOT_WORD_COUNT * ((once + 3 * twice) % self._slots)
        if (
            self._table[at + ONCE_WORD] != once
            or self._table[at + TWICE_WORD] != twice
            or self._table[at + THRICE_WORD] != thrice
        ):
            self._table[at + ONCE_WORD], self._table[at + TWICE_WORD] = once, twice
            self._table[at + THRICE_WORD] = thrice
            self._table[at + DISTANCE_WORD] = self._table[at + OUTS_WORD] = NOT_YET
            self._hand.effort += BOUND_EFFORT
            if self._hand.effort > PAUSE_EFFORT:
                self._hand.effort = 0
                check_signals()
        return at
