"""The most natural cards that the melds of a 13-card show can keep, if purity is ignored.

A show is four melds with one slot over their three each, or three melds with four over. Any meld
keeps one card for nothing, so only the *parts* are listed: two or more held cards that fit in one
meld. A set of parts is a mask too, with a bit for each. docs/algorithm.md has the argument.
"""

from typing import TYPE_CHECKING

from rummy13._hands.search.lookups import Lookups
from rummy13._hands.search.masks import ACES, SUIT, UNLIMITED, count_of_rank, lowest_place, widened

if TYPE_CHECKING:  # Cython reads this branch too
    import cython
else:
    from rummy13._hands.search import interpreted as cython


class Keeper:
    """One hand's parts, and the choices of them that keep most. Each call makes its own."""

    def _start(self, lookups: Lookups) -> None:
        self.lookups = lookups
        if not cython.compiled:  # compiled, these are arrays
            self.laid = [0] * 64  # each part's cards, with a high ace above its king
            self.gain = [0] * 64  # its cards, less the one that any meld keeps
            self.over = [0] * 64  # the slots beyond three that it needs
            self.holders = [0] * 64  # for each place, the parts that have its card
            self.fitting = [0] * 3  # the parts that need at most so many slots over
            self.lacking = [0] * 4  # the parts of sequences that have at most so many gaps
            # What the best choices have in them, by how many slots over they leave spare. The
            # second half of each is for choices in which some other meld can be the pure one.
            self.used = [0] * 6  # the parts
            self.lone = [0] * 6  # the cards that could be alone in a sequence
            self.lone_in_set = [0] * 2

    def _list(self, one: int, two: int, three: int) -> bool:
        """List the parts of some natural cards. False if there might be more than 64."""
        self.one, self.two, self.three = one, two, three
        self.large = self.sets = 0
        self.top = 1  # the highest gain
        self.next_large, self.next_pair = 0, 63  # large parts get low bits, and so are tried first
        for index in range(64):
            self.holders[index] = 0
        for index in range(3):
            self.fitting[index] = self.lacking[index] = 0
        self.lacking[3] = 0
        wide, rest = widened(one, self.lookups.above_king), one
        while rest:
            place = lowest_place(rest)
            rank = place & 15
            card = rest & -rest
            rest ^= card
            if self.next_pair - self.next_large < 22:  # a card is the lowest of up to 22 parts
                return False
            near = (wide >> (place - rank) & 0x3FFF) >> (rank + 1) & 15  # the next four ranks
            some = near
            while some:
                over, gain = (some > 3) + (some > 7), self.lookups.sizes[some]
                part = self._add(card | some << 1 << place, gain, over)
                self.lacking[2 + over - gain] |= part
                some = (some - 1) & near
            some = mates = rest & (ACES << rank)
            while some:
                gain = count_of_rank(some, rank)
                part = self._add(card | some, gain, gain == 3)
                self.sets |= part
                some = (some - 1) & mates
        for index in range(1, 3):
            self.fitting[index] |= self.fitting[index - 1]
        for index in range(1, 4):
            self.lacking[index] |= self.lacking[index - 1]
        return True

    def _add(self, laid: int, gain: int, over: int) -> int:
        index = self.next_large if gain > 1 else self.next_pair
        self.next_large += gain > 1
        self.next_pair -= gain == 1
        part = 1
        part <<= index
        self.laid[index], self.gain[index], self.over[index] = laid, gain, over
        self.large |= part if gain > 1 else 0
        self.fitting[over] |= part
        self.top = max(self.top, gain)
        cards = folded(laid)
        while cards:
            self.holders[lowest_place(cards)] |= part
            cards &= cards - 1
        return part

    def _most_kept(self, enough: int) -> int:
        """The most cards that can be kept. It stops at ``enough``, or somewhere above it."""
        self.collecting, self.enough, self.wanted = False, enough, 0
        self._try_all()
        return self.kept

    def _collect(self, blanks: int) -> None:
        """After ``_most_kept``, note all the best choices. A pure run may lack so many cards."""
        self.collecting, self.blanks, self.wanted = True, blanks, self.kept
        for index in range(6):
            self.used[index] = self.lone[index] = 0
        self.lone_in_set[0] = self.lone_in_set[1] = 0
        self.has_pure = False
        self._try_all()

    def _can_be_pure(self, chosen: int, melds: int, blanks: int) -> bool:
        """Whether so many blanks make a pure run of a chosen part, or of a meld with one card."""
        return (chosen & self.lacking[min(blanks, 3)]) != 0 or (melds > 0 and blanks >= 2)

    def _try_all(self) -> None:
        self._extend(self.fitting[2], 0, self.one, self.two, self.three, 4, 1, 2, 4)
        self._extend(self.fitting[2], 0, self.one, self.two, self.three, 3, 4, 1, 3)

    def _extend(
        self,
        free: int,  # the parts whose cards are still there
        chosen: int,
        one: int,
        two: int,
        three: int,
        melds: int,  # how many have no part yet, and so keep one card
        spare: int,  # slots over
        sets: int,  # how many more melds may be sets
        kept: int,
    ) -> None:
        """Try the parts chosen so far as they are, then with each possible next one."""
        if kept >= self.wanted:
            self._reach(chosen, one, melds, spare, sets, kept)
        free &= self.fitting[min(spare, 2)] & ~(0 if sets else self.sets)
        while (
            free and kept + melds * (self.top if free & self.large else 1) >= self.wanted and melds
        ):
            index = lowest_place(free)
            part = free & -free
            cards = folded(self.laid[index])
            rest, gone = free, cards & ~two if melds > 1 else 0
            while gone:
                rest &= ~self.holders[lowest_place(gone)]
                gone &= gone - 1
            self._extend(
                rest, chosen | part, (one & ~cards) | two, (two & ~cards) | three, three & ~cards,
                melds - 1, spare - self.over[index], sets - ((part & self.sets) != 0),
                kept + self.gain[index],
            )  # fmt: skip
            free ^= part

    def _reach(self, chosen: int, loose: int, melds: int, spare: int, sets: int, kept: int) -> None:
        """Note a choice that keeps as many cards as are wanted."""
        if not self.collecting:
            self.kept, self.chosen, self.melds = kept, chosen, melds
            self.wanted = UNLIMITED if kept >= self.enough else kept + 1
            return
        spare = min(spare, 2)
        pure = chosen & self.lacking[min(self.blanks, 3)]
        self.has_pure |= self._can_be_pure(chosen, melds, self.blanks)
        self.used[spare] |= chosen
        if self._can_be_pure(chosen & ~(pure & -pure), melds, self.blanks):
            self.used[3 + spare] |= chosen
        elif pure:
            self.used[3 + spare] |= chosen ^ pure
        if melds:
            is_safe = self._can_be_pure(chosen, melds - 1, self.blanks)
            self.lone[spare + 3 * is_safe] |= loose
            self.lone_in_set[is_safe] |= loose if sets else 0


def folded(laid: int) -> int:
    """The cards, with any high ace back in its own place."""
    return (laid | laid >> 13 & ACES) & SUIT * ACES


def new_keeper(lookups: Lookups) -> Keeper:
    keeper = Keeper.__new__(Keeper)
    keeper._start(lookups)
    return keeper
