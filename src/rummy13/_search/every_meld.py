"""Every meld that some cards could form, each taken alone.

A meld's *core* is its natural cards. With eights wild, ``4S 6S 6H 8D`` has the cores ``4S``,
``4S 6S``, ``6S``, ``6S 6H`` and ``6H``, and the empty one. Each is tried at each size, with every
different choice of jokers.
"""

from typing import Any

from rummy13._cards.meld import Meld
from rummy13._core import shim as cython
from rummy13._core.shim import check_signals, lowest_place
from rummy13._search.bits import (
    Mask,
    lane_at,
    lowest_card,
    lowest_code,
    of_rank,
    of_suit,
    rank_at,
    without_lowest,
)
from rummy13._search.hand import BitHand
from rummy13._search.kinds import NO_RUN, loaded_kind, meld_of, run_through
from rummy13._search.layouts import IMPURE, NO_MELD, PURE, SET
from rummy13._sizes import LONGEST_SEQUENCE, SHORTEST_MELD, TUNNELA_SIZE

MELD_SIZES = LONGEST_SEQUENCE + 1


class MeldLister:
    """``count`` the groups that it would try, before asking for the ``melds`` among them."""

    def __init__(self, hand: BitHand, group: BitHand, max_size: int) -> None:
        self._hand, self._group, self._max_size = hand, group, min(max_size, LONGEST_SEQUENCE)
        self._jokers = self._hand.cards() & self._hand.any_joker()
        if not cython.compiled:  # compiled, these are arrays
            self._members, self._ways = bytearray(LONGEST_SEQUENCE), [0] * MELD_SIZES
        self._ways[0], jokers = 1, self._jokers
        while jokers:
            for count in range(LONGEST_SEQUENCE, 0, -1):
                for copies in range(1, 1 + min(count, self._hand.count_of(lowest_card(jokers)))):
                    self._ways[count] += self._ways[count - copies]
            jokers = without_lowest(jokers)

    def count(self) -> int:
        self._count, self._is_counting = 0, True
        self._try_cores()
        return self._count

    def melds(self) -> tuple[Meld, ...]:
        """The strongest kind first, and then in the order of their cores."""
        self._is_counting = False
        self._by_kind: list[list[Any]] = [[], [], []]
        self._try_cores()
        return tuple(self._by_kind[PURE] + self._by_kind[IMPURE] + self._by_kind[SET])

    def _try_cores(self) -> None:
        self._try_sizes(0, 0, LONGEST_SEQUENCE)
        cards = self._hand.held_once & ~self._hand.wilds
        while cards:
            card, place, cards = lowest_card(cards), lowest_place(cards), without_lowest(cards)
            self._members[0] = lowest_code(card)
            self._try_sizes(1, 1, LONGEST_SEQUENCE)
            if self._hand.lookups.tunnela and card & self._hand.held_thrice:
                self._members[1] = self._members[2] = lowest_code(card)
                self._try_sizes(TUNNELA_SIZE, TUNNELA_SIZE, TUNNELA_SIZE)
            self._extend(card, 1, of_suit(cards, lane_at(place)), True)
            self._extend(card, 1, of_rank(cards, rank_at(place)), False)

    def _extend(self, core: Mask, count: int, others: Mask, is_run: bool) -> None:
        """Try the cores that have some of the ``others`` too."""
        while others and count < self._max_size:
            card, others = lowest_card(others), without_lowest(others)
            self._members[count], least = lowest_code(card), count + 1
            most = min(least + self._hand.jokers, LONGEST_SEQUENCE)
            if not is_run:
                most = min(most, self._hand.lookups.max_set_size)
            while is_run and least <= most and not self._fits_a_run(core | card, least):
                least += 1
            self._try_sizes(count + 1, least, most)
            self._extend(core | card, count + 1, others, is_run)

    def _fits_a_run(self, cards: Mask, size: int) -> bool:
        return run_through(cards, size, self._hand.lookups.after_king) != NO_RUN

    def _try_sizes(self, count: int, least: int, most: int) -> None:
        most = min(most, self._max_size, count + self._hand.jokers)
        for size in range(max(least, SHORTEST_MELD), most + 1):
            if self._is_counting:
                self._count += self._ways[size - count]
            else:
                self._fill(count, size, self._jokers)

    def _fill(self, count: int, size: int, jokers: Mask) -> None:
        """Fill a group of ``count`` cards up to its size, with each choice of these jokers."""
        if count == size:
            self._group.load(self._members, 0, size, self._hand.wild_code)
            if (kind := loaded_kind(self._group)) != NO_MELD:
                self._by_kind[kind].append(meld_of(self._group, kind))
                check_signals()
        while jokers and count < size:
            joker, jokers = lowest_card(jokers), without_lowest(jokers)
            for copies in range(min(self._hand.count_of(joker), size - count), 0, -1):
                for index in range(count, count + copies):
                    self._members[index] = lowest_code(joker)
                self._fill(count + copies, size, jokers)
