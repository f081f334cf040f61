"""The most points that sequences can exempt in one suit, with each number of jokers.

In ``4S 5S 6S 9S JS`` they save 15 with no joker, 34 with one, for ``9S JK JS``, and no more with
two or three. Those four numbers, packed in one word, are the suit's *savings*.
"""

from rummy13._core import shim as cython
from rummy13._core.shim import lowest_place
from rummy13._search.bits import EVERY_RANK, RANK_COUNTS, Mask, bit_at, without_lowest
from rummy13._search.lookups import Lookups
from rummy13._sizes import RANKS

MOST_SHARED_JOKERS = 3
SAVED_WIDTH = 9  # the bits of each number
MOST_SAVED = (1 << SAVED_WIDTH) - 1
WITH_NONE, WITH_ONE, WITH_TWO, WITH_THREE, SAVINGS_WIDTH = range(0, 5 * SAVED_WIDTH, SAVED_WIDTH)
ALL_SAVINGS: Mask = (1 << SAVINGS_WIDTH) - 1

MEMO_SIZE = 2**15
SCATTER: Mask = 0x61C8_8647  # an odd multiplier, which spreads the copies over the memo
SCATTER_SHIFT = 12


def saved_with(savings: int, jokers: int) -> int:
    return savings >> SAVED_WIDTH * jokers & MOST_SAVED


def joker_gain(savings: int) -> int:
    """What the first joker adds."""
    return (savings >> WITH_ONE & MOST_SAVED) - (savings >> WITH_NONE & MOST_SAVED)


def saved_together(first: int, second: int, jokers: int) -> int:
    """The most that two savings give, if they share ``jokers`` in the best way."""
    # Line them up so that the first's share and the second's always come to that many.
    unused = SAVED_WIDTH * (MOST_SHARED_JOKERS - jokers)
    first, second = first & ALL_SAVINGS >> unused, second << unused
    return max(
        (first >> WITH_NONE & MOST_SAVED) + (second >> WITH_THREE & MOST_SAVED),
        (first >> WITH_ONE & MOST_SAVED) + (second >> WITH_TWO & MOST_SAVED),
        (first >> WITH_TWO & MOST_SAVED) + (second >> WITH_ONE & MOST_SAVED),
        (first >> WITH_THREE & MOST_SAVED) + (second >> WITH_NONE & MOST_SAVED),
    )


def merged(first: int, second: int, most_jokers: int) -> int:
    """The savings of two suits as one, for up to ``most_jokers``."""
    savings = 0
    for jokers in range(most_jokers, -1, -1):
        savings = savings << SAVED_WIDTH | saved_together(first, second, jokers)
    return savings


class SuitSavings:
    """The savings of any cards of one suit, each worked out on first use.

    An entry of the memo has its cards above their savings, so one that was overwritten is never
    mistaken. It is one word, so threads need no lock. An entry of 0 is right for an empty suit.
    """

    def __init__(self, lookups: Lookups) -> None:
        self._lookups = lookups
        if not cython.compiled:  # compiled, it is an array, which starts as zeros
            self._memo = [0] * MEMO_SIZE

    def of_suit(self, once: Mask, twice: Mask, lane: int) -> int:
        """The savings of one suit of the cards that are held once or more, and twice."""
        once, twice = once >> lane & EVERY_RANK, twice >> lane & EVERY_RANK
        cards, slot = once | twice << RANKS, (once ^ twice * SCATTER >> SCATTER_SHIFT) % MEMO_SIZE
        entry = self._memo[slot]
        if entry >> SAVINGS_WIDTH != cards:
            entry = cards << SAVINGS_WIDTH | self._work_out(once, twice)
            self._memo[slot] = entry
        return entry & ALL_SAVINGS

    def _work_out(self, once: Mask, twice: Mask) -> int:
        """The best of leaving the lowest card loose, and of each sequence that could hold it."""
        if not once:
            return 0
        lowest, others = lowest_place(once), without_lowest(once)
        best = self.of_suit(others, twice & others, 0)
        for index in range(self._lookups.window_count(lowest)):
            held = self._lookups.held_in_window(lowest, index, once)
            if not held:
                continue
            gaps = self._lookups.window_size(lowest, index) - RANK_COUNTS[held]
            rest = self.of_suit(once & ~held | twice, twice & ~held, 0)
            for jokers in range(gaps, MOST_SHARED_JOKERS + 1):
                saved = self._lookups.points_of_ranks(held) + saved_with(rest, jokers - gaps)
                best += max(0, saved - saved_with(best, jokers)) * bit_at(SAVED_WIDTH * jokers)
        return best
