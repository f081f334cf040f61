"""The most natural cards that the melds of a 13-card show can keep, if purity is ignored.

A show is four melds with one extra slot between them, or three melds with four. Any meld keeps one
card, so the search only chooses *partial melds*, which keep more. Take
``4S 5S 6S 9D JD 7S 7H 7D KC QH 2C 3D JK``. A best choice is ``4S 5S 6S``, ``7S 7H 7D``, ``9D JD``
and a meld with a lone card. That keeps nine, and the joker is a tenth, so three cards are lacking.

Only a card that fills a gap in some best choice can be an out. docs/algorithm.md has the argument.
"""

from rummy13._core import shim as cython
from rummy13._core.bits import Mask, lowest_card, with_one_mate, within_reach
from rummy13._core.lookups import UNLIMITED, WINDOW_SIZES
from rummy13._core.search.partial_melds import MOST_EXTRA_SLOTS, PartialMelds
from rummy13._core.shim import lowest_place
from rummy13._rules.melds import AceRule, MeldRules, has_special_shows
from rummy13._sizes import SHORTEST_MELD, STANDARD_HAND, SUITS

FEWEST_MELDS, MOST_MELDS = 3, STANDARD_HAND // SHORTEST_MELD
SEQUENCES_NEEDED = 2
LONE_CARD_GAPS = SHORTEST_MELD - 1


def can_count_kept(melds: MeldRules) -> bool:
    """Whether the short cut is proved for this table."""
    return (
        (melds.hand_size, melds.max_set_size) == (STANDARD_HAND, SUITS)
        and (melds.sequences, melds.pure_sequences) == (SEQUENCES_NEEDED, 1)
        and (melds.long_sequence, melds.sequence_jokers) == (SHORTEST_MELD, None)
        and melds.wild_in_pure
        and melds.ace is not AceRule.WRAPS
        and not (melds.tunnela or melds.loose_jokers or has_special_shows(melds))
    )


class KeptCards(PartialMelds):
    """A branch and bound over the choices of a hand's parts. Its cards are those in no choice."""

    def start(self, is_usable: bool) -> None:
        self.is_usable = is_usable

    def most_kept(self, enough: int) -> int:
        """The most cards that can be kept. It stops at ``enough``, or somewhere above it."""
        self._is_collecting, self._enough, self._wanted = False, enough, 0
        self._try_every_shape()
        return self._kept

    def best_can_be_pure(self, blanks: int) -> bool:
        """Whether so many blanks make a pure run in the choice that ``most_kept`` found."""
        return self._can_be_pure(self._chosen, self._lone_melds, blanks)

    def collect_best(self, blanks: int) -> None:
        """After ``most_kept``, find the ``fillers``. A pure run may lack so many cards."""
        if not cython.compiled:  # compiled, these are arrays
            self._parts, self._safe_parts = [0] * WINDOW_SIZES, [0] * WINDOW_SIZES
            self._lone, self._safe_lone = [0] * WINDOW_SIZES, [0] * WINDOW_SIZES
        self._is_collecting, self._blanks, self._wanted = True, blanks, self._kept
        for growth in range(WINDOW_SIZES):
            self._parts[growth] = self._safe_parts[growth] = 0
            self._lone[growth] = self._safe_lone[growth] = 0
        self._lone_in_set = self._safe_lone_in_set = 0
        self.any_can_be_pure = False
        self._try_every_shape()
        self._find_gap_fillers()

    def _find_gap_fillers(self) -> None:
        """Find the cards that could join a meld of a best choice, and those that leave a pure run.

        A run is left if the meld is *safe*, which means that another can be the pure one. Otherwise
        the meld itself must be a sequence that is down to few enough gaps.
        """
        self.fillers = with_one_mate(self._lone_in_set)
        self.sure_fillers = with_one_mate(self._safe_lone_in_set)
        parts = safe = lone = safe_lone = done = 0
        for growth in range(MOST_EXTRA_SLOTS, -1, -1):  # a meld that may grow by more, may by less
            gaps_now = (
                self._blanks + 1 - growth
            )  # the card fills one, and each new slot is one more
            parts, lone = (parts | self._parts[growth]) & ~done, lone | self._lone[growth]
            safe, safe_lone = safe | self._safe_parts[growth], safe_lone | self._safe_lone[growth]
            if lone:
                sure_lone = lone if gaps_now >= LONE_CARD_GAPS else safe_lone
                self.fillers |= within_reach(lone, LONE_CARD_GAPS + growth, self.above_king)
                self.sure_fillers |= within_reach(
                    sure_lone, LONE_CARD_GAPS + growth, self.above_king
                )
            sure = parts & (safe | self.runs_lacking(gaps_now))
            self.sure_fillers |= self.cards_joining(sure, growth)
            self.fillers |= self.sure_fillers | self.cards_joining(parts & ~sure, growth)
            done |= sure

    def _try_every_shape(self) -> None:
        for melds in range(MOST_MELDS, FEWEST_MELDS - 1, -1):
            extra_slots, sets = STANDARD_HAND - SHORTEST_MELD * melds, melds - SEQUENCES_NEEDED
            self._choose(self.parts_fitting(extra_slots), 0, melds, extra_slots, sets, melds)

    def _choose(
        self, free: Mask, chosen: Mask, lone_melds: int, extra_slots: int, sets: int, kept: int
    ) -> None:
        """Try the ``chosen`` parts as they are, then with each ``free`` one, which still fits.

        The ``lone_melds`` have no part yet, and so keep one card each. They may share so many
        ``extra_slots``, and so many of them may be ``sets``.
        """
        if kept >= self._wanted and self._is_collecting:
            self._collect(chosen, lone_melds, min(extra_slots, MOST_EXTRA_SLOTS), sets)
        elif kept >= self._wanted:
            self._kept, self._chosen, self._lone_melds = kept, chosen, lone_melds
            self._wanted = UNLIMITED if kept >= self._enough else kept + 1
        while free and lone_melds and kept + self._most_gain(free, lone_melds) >= self._wanted:
            number, part = lowest_place(free), lowest_card(free)
            cards = self.cards_of(number)
            spoilt = self.parts_holding(cards & ~self.held_twice) if lone_melds > 1 else 0
            slots_left = extra_slots - self.extra_slots_of(number)
            sets_left = sets - 1 if part & self.sets else sets
            rest = (
                free & ~spoilt & self.parts_fitting(slots_left) & ~(0 if sets_left else self.sets)
            )
            now_kept = kept + self.count_of(number) - 1
            if now_kept + self._most_gain(rest, lone_melds - 1) >= self._wanted:
                self.take(cards)
                self._choose(rest, chosen | part, lone_melds - 1, slots_left, sets_left, now_kept)
                self.put(cards)
            free ^= part

    def _most_gain(self, parts: Mask, lone_melds: int) -> int:
        """A bound on the further cards that so many melds could keep with these parts."""
        return lone_melds * (self.largest - 1 if parts & self.large else 1 if parts else 0)

    def _collect(self, chosen: Mask, lone_melds: int, growth: int, sets: int) -> None:
        """Note the parts and the possible lone cards of a best choice, and which are safe."""
        pure = chosen & self.runs_lacking(self._blanks)
        self.any_can_be_pure |= self._can_be_pure(chosen, lone_melds, self._blanks)
        self._parts[growth] |= chosen
        if self._can_be_pure(chosen & ~lowest_card(pure), lone_melds, self._blanks):
            self._safe_parts[growth] |= chosen
        elif pure:  # only one meld can be the pure one, so all the others are safe
            self._safe_parts[growth] |= chosen ^ pure
        if lone_melds:
            is_safe = self._can_be_pure(chosen, lone_melds - 1, self._blanks)
            safe = self.held_once if is_safe else 0
            self._lone[growth] |= self.held_once
            self._safe_lone[growth] |= safe
            if sets:
                self._lone_in_set |= self.held_once
                self._safe_lone_in_set |= safe

    def _can_be_pure(self, chosen: Mask, lone_melds: int, blanks: int) -> bool:
        """Whether so many blanks make a pure run of a chosen part, or of a lone card."""
        is_lone_enough = lone_melds > 0 and blanks >= LONE_CARD_GAPS
        return (chosen & self.runs_lacking(blanks)) != 0 or is_lone_enough
