"""The meld search: a branch and bound over the groupings of a hand, which serves every table.

Take ``4S 5S 6S 7S 7H 7D 9D JD JK``. The meld search first lays the pure sequence that a show needs,
in each way: ``4S 5S 6S 7S``, then ``4S 5S 6S``, then ``5S 6S 7S``. Below each it takes the lowest
card left, and lays it in a sequence, lays it in a set, or passes it. Below ``4S 5S 6S`` it finds
the set ``7S 7H 7D`` and then ``9D JK JD``. That leaves nothing loose, so no other branch can beat
it.

For points the meld search weighs a loose card by its value. For a show it weighs each as 1.

It leaves out many groupings. docs/algorithm.md shows that none of those could be better:

1. No sequence is more than two cards longer than a show needs, since a longer one splits.
2. Once the pure sequences are down, jokers are only a count.
3. A group takes every held card that it has a place for, and no more jokers than it must.
4. A branch stops when the cards that are sure to stay loose weigh as much as the best so far.

At a table with a long sequence or a limit on jokers, 2 and 3 can fail. There, placed_melds.py lays
the melds that follow the pure sequences.
"""

from rummy13._core.shim import lowest_place
from rummy13._search.bits import (
    RANK_COUNTS,
    Mask,
    below_one_mate,
    below_two_mates,
    bit_at,
    count_suits,
    from_card_up,
    lane_at,
    lowest_card,
    rank_at,
    ranks_in,
    ranks_of,
    without_lowest,
)
from rummy13._search.lookups import UNLIMITED
from rummy13._search.placed_melds import must_place_jokers, place_melds
from rummy13._search.special_shows import special_distance
from rummy13._search.state import JOKERS_FOR_ANY_CARD, SearchState
from rummy13._sizes import SHORTEST_MELD, SUITS, TUNNELA_SIZE

BOUND_EFFORT = 32  # the groups that could be laid in the time of one call of the bound
PAUSE_EFFORT = 2**19  # those that the compiled core lays between two pauses


class MeldSearch(SearchState):
    """A hand that can search its own groupings. Each search leaves the hand as it found it."""

    distance: int
    is_above_bound: bool

    def search_for_points(self, cap: int) -> int:
        """The least that the hand can cost, or ``cap`` if that is less."""
        if special_distance(self) == 0:
            return 0
        self.find_grouping(0, cap, self.lookups.exempt_sequences)
        return min(self.best, self.face_value)

    def unmelded_points(self) -> int:
        """What the hand would cost if a show needed no sequences."""
        self.begin(False, 0, UNLIMITED)
        self._jokers_are_runs = True
        self._lay_melds(~self.wilds, self.jokers, 0, 0)
        return min(self.best, self.face_value)

    def can_show(self) -> bool:
        """Whether the cards, less any that was drawn, make a valid show."""
        return special_distance(self) == 0 or self.find_show()

    def can_meld_all(self, blanks: int, new_card: Mask) -> bool:
        """Whether some of the cards and at most ``blanks`` new ones make an ordinary show."""
        found = self.blank_search.finds_show(self, blanks, new_card)
        self.effort, self.blank_search.effort = (
            self.effort + BOUND_EFFORT * self.blank_search.effort,
            0,
        )
        return found

    def find_show(self) -> bool:
        """As ``can_show``, for an ordinary show, with every card in a meld."""
        may_stay_loose = self.count - self.lookups.hand_size
        self.begin(True, UNLIMITED, may_stay_loose + 1)
        return self._search(0)

    def find_grouping(self, enough: int, below: int, exempt: int) -> bool:
        """Whether a grouping costs less than ``below``. It stops at one that costs ``enough``."""
        self.begin(False, enough, below)
        return self._search(exempt)

    def _search(self, exempt: int) -> bool:
        """Lay each number of tunnelas of printed jokers, and go on from there."""
        self._exempt, self._jokers_are_runs, self._long_runs = exempt, True, 0
        starts = self.pure_run_starts()
        triples = self.held_thrice & ~self.never_pure if self.lookups.tunnela else 0
        jokers, printed = self.jokers, self.printed if self.lookups.joker_tunnela else 0
        while (
            starts
            or triples
            or printed >= TUNNELA_SIZE
            or self.depth >= self.lookups.pure_sequences
        ):
            self._lay_pure(starts, triples, jokers)
            if printed < TUNNELA_SIZE or self.slots < TUNNELA_SIZE:
                break
            self.lay(0, 0, TUNNELA_SIZE, 0)
            printed, jokers = printed - TUNNELA_SIZE, jokers - TUNNELA_SIZE
        return self.has_found

    def _lay_pure(self, starts: Mask, triples: Mask, jokers: int) -> None:
        """Go on from the pure sequences laid so far: with other melds, then with another pure one.

        The next run starts on one of ``starts``, and the next tunnela is of one of ``triples``.
        Both only shrink on the way down, so that no choice is tried again in another order.
        """
        pures = self.depth
        # A pure run beyond those that a show can use is laid only in case it is exempt.
        is_of_use = pures <= self.lookups.pure_runs or self.lookups.tunnela
        if pures >= self.lookups.pure_sequences and is_of_use:
            owed = self.lookups.sequences - pures
            if must_place_jokers(self, jokers):
                place_melds(self, jokers, owed, self._long_runs > 0)
            elif self.lookups.jokers_are_sets:
                self._jokers_are_runs = False
                self._lay_lone_cards(~self.wilds, jokers, owed, 0)
            else:
                self._lay_melds(~self.wilds, jokers, owed, 0)
        if 0 < pures <= self._exempt and self.loose < self.best:
            self.keep_as_best()
        if triples and self.slots >= TUNNELA_SIZE:
            self._try_tunnelas(starts, triples, jokers)
        if pures < self.lookups.pure_runs or pures < self._exempt:  # more would be of no use
            self._try_runs(starts & self.pure_run_starts() if pures else starts, jokers)

    def _try_tunnelas(self, starts: Mask, triples: Mask, jokers: int) -> None:
        once, twice, thrice = self.held_once, self.held_twice, self.held_thrice
        triples &= thrice
        while triples:
            card = lowest_card(triples)
            wild = TUNNELA_SIZE if card & self.wilds else 0
            weight = (TUNNELA_SIZE - wild) * self.weights[ranks_of(card)]
            triples ^= card
            self.lay(card, 0, TUNNELA_SIZE, weight)
            self.hold(once & ~card, twice & ~card, thrice & ~card)
            self._lay_pure(starts, triples, jokers - wild)
            self.lift(card, TUNNELA_SIZE, weight)
            self.hold(once, twice, thrice)

    def _try_runs(self, starts: Mask, jokers: int) -> None:
        while starts and self.best > 0:
            place = lowest_place(starts)
            rank, lane = rank_at(place), lane_at(place)
            for size in range(self.lookups.longest_window, SHORTEST_MELD - 1, -1):
                cards = self.lookups.run_from(rank, size) << lane
                if not cards or cards & (~self.held_once | self.never_pure) or size > self.slots:
                    continue
                wild = RANK_COUNTS[(cards & self.wilds) >> lane]
                weight = self.weights[(cards & ~self.wilds) >> lane]
                is_long = size >= self.lookups.long_sequence
                self.lay(cards, 0, size, weight)
                self._long_runs += is_long
                self._lay_pure(starts, 0, jokers - wild)
                self._long_runs -= is_long
                self.lift(cards, size, weight)
            starts = without_lowest(starts)

    def _lay_lone_cards(self, choices: Mask, jokers: int, owed: int, room: int) -> None:
        """Where jokers alone are a set: lay sequences of one card and two jokers, then the rest."""
        self._lay_melds(~self.wilds, jokers, owed, room)
        # One is of use only while a sequence is owed, or while no group could take spare jokers.
        if jokers < JOKERS_FOR_ANY_CARD or self.slots < SHORTEST_MELD or (owed <= 0 and room):
            return
        choices &= self.held_once
        while choices and self.best > 0:
            card = lowest_card(choices)
            weight = self.weights[ranks_of(card)]
            self.lay(card, JOKERS_FOR_ANY_CARD, SHORTEST_MELD, weight)
            self._lay_lone_cards(choices, jokers - JOKERS_FOR_ANY_CARD, owed - 1, UNLIMITED)
            self.lift(card, SHORTEST_MELD, weight)
            choices ^= card

    def _lay_melds(self, undecided: Mask, jokers: int, owed: int, room: int) -> None:
        """Try the groups laid so far as they are, then with each possible next one.

        ``undecided`` is the natural cards that the meld search has not passed. A show needs
        ``owed`` more sequences, and the groups so far could take ``room`` spare jokers.
        """
        if self.loose < self.best and self._is_complete(jokers, owed, room):
            self.keep_as_best()
        if not self.best or self.slots < SHORTEST_MELD:
            return
        undecided &= self.held_once
        run_leaders = set_leaders = undecided
        if jokers < JOKERS_FOR_ANY_CARD:
            run_leaders = self.run_leaders(undecided, jokers)
            has_full_run = self.run_leaders(undecided, 0) != 0 if jokers else run_leaders != 0
            if owed > 0 and (not run_leaders or (owed > jokers and not has_full_run)):
                return
            # A pair makes a set only with a joker that the sequences owed can do without.
            takes_pairs = jokers > 0 and (owed <= 0 or has_full_run)
            set_leaders = below_one_mate(undecided) if takes_pairs else below_two_mates(undecided)
            undecided = self.playable(undecided, jokers)
        leaders = run_leaders | set_leaders
        while leaders:
            card = lowest_card(leaders)
            undecided = from_card_up(undecided, card)
            if self.loose - self.weigh(undecided) >= self.best:
                return
            if card & run_leaders:
                self._try_sequences(lowest_place(card), undecided, jokers, owed)
            if card & set_leaders and self.best:
                self._try_sets(lowest_place(card), undecided, jokers, owed, room)
            leaders ^= card

    def _try_sequences(self, place: int, undecided: Mask, jokers: int, owed: int) -> None:
        """A sequence is all the undecided cards in a window round the card at this place."""
        rank, lane = rank_at(place), lane_at(place)
        suit = ranks_in(undecided, lane)
        for index in range(self.lookups.window_count(rank)):
            ranks = self.lookups.held_in_window(rank, index, suit)
            if not ranks:
                continue
            size = self.lookups.window_size(rank, index)
            gaps = size - RANK_COUNTS[ranks]
            if gaps <= jokers and size <= self.slots and self.best:
                weight = self.weights[ranks]
                self.lay(ranks << lane, gaps, size, weight)
                self._lay_melds(undecided, jokers - gaps, owed - 1, UNLIMITED)
                self.lift(ranks << lane, size, weight)

    def _try_sets(self, place: int, undecided: Mask, jokers: int, owed: int, room: int) -> None:
        """A set is all the undecided cards of this rank or, when those are four, any three."""
        cards = mates = self.lookups.set_mates(undecided, rank_at(place))
        count = count_suits(mates, rank_at(place))
        may_leave_out = mates ^ bit_at(place) if count == SUITS else 0
        while count > 1 and count + jokers >= SHORTEST_MELD:
            size = max(SHORTEST_MELD, count)
            if size <= self.slots:
                gaps, weight = size - count, count * self.weights[bit_at(rank_at(place))]
                self.lay(cards, gaps, size, weight)
                more_room = self.lookups.max_set_size - size
                self._lay_melds(undecided, jokers - gaps, owed, room + more_room)
                self.lift(cards, size, weight)
            if not may_leave_out:
                return
            cards, count = mates ^ lowest_card(may_leave_out), SUITS - 1
            may_leave_out = without_lowest(may_leave_out)

    def _is_complete(self, jokers: int, owed: int, room: int) -> bool:
        """Whether the spare jokers can supply the sequences owed and, for a show, fill it up."""
        if (owed > 0 and not self._jokers_are_runs) or SHORTEST_MELD * owed > jokers:
            return False
        if not self.must_show:
            return True
        slots = self.slots
        if not SHORTEST_MELD * owed <= slots <= jokers:
            return False
        if self.lookups.loose_jokers:
            return True
        if not self._jokers_are_runs and self.lookups.max_set_size < slots < 2 * SHORTEST_MELD:
            return room > 0  # they are too many for one set, and too few for two
        return slots <= room or slots >= SHORTEST_MELD
