"""The general search of one hand. masks.py explains the encoding.

A *window* is the mask of the three to five ranks that a sequence covers. A *blank* is a card yet
to be drawn: a joker that may also lie in a pure sequence.

The walk
--------
``_choose_pure`` lays down the pure sequences that a show needs, in every way. Below each of those,
``_choose_melds`` takes the lowest card left and puts it in a sequence, puts it in a set, or passes
it. The same walk answers every question. For points it weighs cards by their values. For a show
or a distance it weighs each card as 1, and may leave as many loose as it was given blanks.

Why it misses nothing
---------------------
1. Windows stop at five cards. A longer sequence splits into shorter ones that are as pure.
2. Once the pure sequences are down, no rule asks which joker is which, so wild cards are counted.
3. A group takes every held card that it has a place for. If a joker stood in for a card that lay
   elsewhere, the two could swap and no group would be the worse. Only a tunnela could not take
   the joker, which is why tunnelas are all laid down first. Where jokers alone are a set, nor
   could a sequence with one natural card, so ``_choose_lone`` lays those down next.
4. A group takes no more jokers than it must. The spare ones are placed at the end, by
   ``_is_complete``: in groups of their own, or in any sequence beyond the required pure ones.
5. Cards that can join nothing, and cards that the walk has passed, are sure to count. A branch
   stops when they weigh as much as the best grouping so far.
6. When the walk passes a card it passes its copies. Melding a copy is another branch.
"""

from typing import TYPE_CHECKING

from rummy13._hands.search.lookups import Lookups
from rummy13._hands.search.masks import (
    ACES,
    SUIT,
    UNLIMITED,
    count_of_rank,
    lowest_place,
    two_of,
    weigh,
    widened,
)
from rummy13._hands.search.special import special_distance
from rummy13._rules.melds import LARGEST_HAND, SHORTEST_MELD

if TYPE_CHECKING:  # Cython reads this branch too
    import cython
else:
    from rummy13._hands.search import interpreted as cython

if not cython.compiled:
    from rummy13._hands.search.interpreted import MOST_GROUPS

if MOST_GROUPS < LARGEST_HAND // SHORTEST_MELD:
    raise ImportError("walk.pxd has room for too few groups")


class Search:
    """One hand, and the best grouping of it found so far. Each call makes its own."""

    def _start(self, lookups: Lookups) -> None:
        self.lookups = lookups
        self.best = UNLIMITED  # a grouping must leave less weight loose than this
        self.enough = 0  # one that leaves no more than this ends the walk
        self.must_show = False  # whether a grouping must also be a valid show
        self.exempt = 0  # how many pure sequences may be exempt in a hand short of a show's
        self.spare_sequences = UNLIMITED  # how many sequences the spare jokers may make
        self.found = 0  # how many groups the best grouping has; the lists below describe them
        self.found_printed = 0  # how many more it has that are tunnelas of printed jokers
        if not cython.compiled:  # compiled, these are arrays
            self.given = bytearray(3 * MOST_GROUPS + 1)  # room for the codes of a hand and one more
            self.found_cards = [0] * MOST_GROUPS
            self.found_copies = [0] * MOST_GROUPS
            self.found_jokers = [0] * MOST_GROUPS

    def _load(self, codes: bytes, first: int, count: int, wild: int) -> bool:
        """Take up a hand. False if the table has no such cards, or no such wild code."""
        if not 0 <= wild < self.lookups.wild_codes or count > 255:  # or tallies overflow
            return False
        one = two = three = four = tally = 0
        tallies, decks = 256 * wild, self.lookups.decks
        for index in range(first, first + count):
            code = codes[index]
            card = self.lookups.card_masks[code]
            four |= three & card
            three |= two & card
            two |= one & card
            one |= card
            tally += self.lookups.tallies[tallies + code]
        excess = two if decks == 1 else three if decks == 2 else four
        self.printed = tally >> 32
        if excess or self.printed > self.lookups.printed_jokers:
            return False
        self.one = one
        self.two = two
        self.three = three
        self.total = tally & 0xFFFF  # the points if every card counts
        self.jokers = tally >> 16 & 0xFFFF
        self.count = count
        self._take_wilds(wild)
        return True

    def _change(self, code: int, copies: int) -> None:
        """Add a card to the hand, or with -1 copies take one out. The pack must allow it."""
        card, tally = self.lookups.card_masks[code], self.lookups.tallies[256 * self.wild + code]
        one, two, three = self.one, self.two, self.three
        if copies > 0:
            self.one, self.two, self.three = one | card, two | one & card, three | two & card
        else:
            self.one, self.two, self.three = one & ~card | two, two & ~card | three, three & ~card
        points, jokers = tally & 0xFFFF, tally >> 16 & 1
        self.total += copies * points
        self.jokers += copies * jokers
        self.printed += copies * (card == 0)
        self.count += copies

    def _take_wilds(self, wild: int) -> None:
        self.wild, self.wilds = wild, self.lookups.wild_masks[wild]
        self.impure = 0 if self.lookups.wild_in_pure else self.wilds  # cards that spoil a run

    def _least_points(self, cap: int) -> int:
        """The least that the hand can cost, or ``cap`` if that is less."""
        if self._special_distance() == 0:
            return 0
        self._aim_for_points(0, cap, self.lookups.exempt_sequences)
        self._walk(0)
        return min(self.best, self.total)

    def _shows(self, blanks: int) -> bool:
        """Whether some of the cards and at most this many blanks make a valid show."""
        return self._special_distance() <= blanks or self._melds_all(blanks)

    def _special_distance(self) -> int:
        if not self.lookups.has_special_shows:
            return UNLIMITED
        return special_distance(
            self.lookups, self.one, self.two, self.three, self.impure, self.jokers, self.printed
        )

    def _melds_all(self, blanks: int) -> bool:
        """As ``_shows``, for an ordinary show with every card in a meld."""
        self.weights = self.lookups.sizes
        self.must_show = True
        self.enough = UNLIMITED  # any show will do
        self.exempt = 0
        self.best = self.count + blanks - self.lookups.hand_size + 1
        return self._walk(blanks)

    def _aim_for_points(self, least: int, below: int, exempt: int) -> None:
        """Set the walk to look for fewer points than ``below``, and to stop at ``least``."""
        self.weights = self.lookups.points
        self.must_show = False
        self.exempt = exempt
        self.enough, self.best = least, below

    def _walk(self, blanks: int) -> bool:
        """Search the loaded hand. True if a grouping beat ``best``, as for the two below."""
        starts = self._run_starts(self.one, blanks)
        triples = SUIT * ACES & ~self.impure if self.lookups.tunnela else 0
        if not starts and not triples:
            return False
        loose = self.count - self.jokers if self.must_show else self.total
        improved, pures, printed, jokers = False, 0, self.printed, self.jokers
        while True:  # with each number of tunnelas of printed jokers
            slots = self.lookups.hand_size - 3 * pures
            if self._choose_pure(
                self.one, self.two, self.three, jokers, blanks, starts, triples, pures, slots, loose
            ):
                improved, self.found_printed = True, pures
            used = min(printed, 3)
            if not (self.lookups.joker_tunnela and used and used + blanks >= 3 and slots >= 3):
                return improved
            pures, printed, jokers, blanks = (
                pures + 1,
                printed - used,
                jokers - used,
                blanks - 3 + used,
            )

    def _choose_pure(
        self,
        one: int,
        two: int,
        three: int,
        jokers: int,  # printed ones, and wild cards not yet laid in their own places
        blanks: int,
        starts: int,  # where the next run may start: in order, so that no choice is made twice
        triples: int,  # likewise, the cards that the next tunnela may be of
        pures: int,  # pure sequences laid so far
        slots: int,  # how many cards a show still needs
        loose: int,  # the weight of the cards in no group so far
    ) -> bool:
        """Try the pure sequences laid so far as they are, then with each possible next one."""
        improved = False
        if pures >= self.lookups.pure_sequences:
            plain = one & ~self.wilds
            owed = self.lookups.sequences - pures
            if self.lookups.jokers_are_sets:
                self.spare_sequences = blanks
                improved = self._choose_lone(
                    plain, two, three, jokers + blanks, plain, owed, 0, slots, loose
                )
            else:
                improved = self._choose_melds(
                    plain, two, three, jokers + blanks, owed, 0, slots, loose
                )
        if 0 < pures <= self.exempt and loose < self.best:
            improved = self._record(loose)

        # The next one is a tunnela...
        triples &= three if blanks == 0 else two if blanks == 1 else one
        while triples and slots >= 3:
            place = lowest_place(triples)
            card = triples & -triples
            triples ^= card
            copies = 1 + ((two & card) != 0) + ((three & card) != 0)
            wild = copies if card & self.wilds else 0
            saved = (copies - wild) * self.weights[1 << (place & 15)]
            if self._choose_pure(
                one & ~card, two & ~card, three & ~card, jokers - wild, blanks - 3 + copies,
                starts, triples, pures + 1, slots - 3, loose - saved,
            ):  # fmt: skip
                improved = self._note(card, copies, 0)

        # ...or a run. More of them than these are of no use.
        if pures >= self.lookups.pure_runs and pures >= self.exempt:
            return improved
        if pures:
            starts &= self._run_starts(one, blanks)
        # A blank on the end of a long run is wasted if the show has another sequence to take it.
        trim = self.lookups.sequences > self.lookups.pure_sequences and not self.lookups.tunnela
        tried = ACES  # the cards of the last run of three; at first, a mask that is no run
        while starts and self.best > 0:
            place = lowest_place(starts)
            rank = place & 15
            shift = place - rank
            for size in range(5, 2, -1):
                index = 3 * rank + size - 3
                run = self.lookups.runs[index] << shift
                held = run & one
                gaps = size - self.lookups.sizes[held >> shift]
                if gaps > blanks or not run or run & self.impure or size > slots:
                    continue
                if trim and (self.lookups.run_ends[index] << shift) & ~one:
                    continue
                if held == tried and size == 3:  # the same cards, with the blanks on the other side
                    continue
                tried = held if size == 3 else tried
                saved = self.weights[(held & ~self.wilds) >> shift]
                if self._choose_pure(
                    (one & ~held) | two, (two & ~held) | three, three & ~held,
                    jokers - self.lookups.sizes[(held & self.wilds) >> shift], blanks - gaps,
                    starts, 0, pures + 1, slots - size, loose - saved,
                ):  # fmt: skip
                    improved = self._note(held, 1, 0)
            starts &= starts - 1
        return improved

    def _choose_lone(
        self,
        one: int,
        two: int,
        three: int,
        jokers: int,
        cards: int,  # those that the next lone card may be: in order, as for ``starts``
        owed: int,
        room: int,
        slots: int,
        loose: int,
    ) -> bool:
        """Where jokers alone are a set: lay sequences of one card and two jokers, then the rest."""
        improved = self._choose_melds(one, two, three, jokers, owed, room, slots, loose)
        cards &= one
        # One is of use only while a sequence is owed, or while no group could take spare jokers.
        while cards and jokers >= 2 and slots >= 3 and (owed > 0 or not room) and self.best > 0:
            card = cards & -cards
            weight = self.weights[1 << (lowest_place(cards) & 15)]
            if self._choose_lone(
                (one & ~card) | (two & card), (two & ~card) | three, three & ~card, jokers - 2,
                cards, owed - 1, UNLIMITED, slots - 3, loose - weight,
            ):  # fmt: skip
                improved = self._note(card, 1, 2)
            cards ^= card
        return improved

    def _choose_melds(
        self,
        one: int,  # only the cards still to be decided, and no wild ones
        two: int,
        three: int,
        jokers: int,
        owed: int,  # how many more sequences a show needs
        room: int,  # how many spare jokers the groups so far could take
        slots: int,
        loose: int,
    ) -> bool:
        """Try the groups laid so far as they are, then with each possible next one."""
        improved = False
        if loose < self.best and self._is_complete(jokers, owed, room, slots):
            improved = self._record(loose)
        leaders = self._leaders(one, jokers, owed)
        if not leaders or slots < 3:
            return improved
        one = self._playable(one, jokers)

        while leaders:
            place = lowest_place(leaders)
            rank = place & 15
            shift = place - rank  # where its suit begins
            card = leaders & -leaders
            leaders ^= card
            one &= -card  # whatever is still below this card counts
            two &= one
            three &= one
            if loose - weigh(self.weights, one, two, three) >= self.best:
                break
            weight = self.weights[1 << rank]

            # A sequence is all the held cards in a window round this one.
            suit = (one >> shift) & SUIT
            first = self.lookups.first_window[rank]
            for index in range(first, self.lookups.first_window[rank + 1]):
                if self.lookups.window_ends[index] & ~suit:
                    continue
                ranks = self.lookups.windows[index] & suit
                size = max(3, self.lookups.sizes[self.lookups.windows[index]])
                gaps = size - self.lookups.sizes[ranks]
                held = ranks << shift
                if gaps > jokers or size > slots:
                    continue
                if self._choose_melds(
                    (one & ~held) | two, (two & ~held) | three, three & ~held, jokers - gaps,
                    owed - 1, UNLIMITED, slots - size, loose - self.weights[ranks],
                ):  # fmt: skip
                    improved = self._note(held, 1, gaps)

            # A set is all the held cards of this rank or, when those are four, any three.
            mates = one & (ACES << rank)
            count = count_of_rank(mates, rank)
            spared = mates ^ card if count == 4 else 0
            held = mates
            while count + jokers >= 3 and count >= 2:
                size = max(3, count)
                if size <= slots and self._choose_melds(
                    (one & ~held) | two, (two & ~held) | three, three & ~held,
                    jokers - (size - count), owed, room + self.lookups.max_set_size - size,
                    slots - size, loose - count * weight,
                ):  # fmt: skip
                    improved = self._note(held, 1, size - count)
                if not spared:
                    break
                held = mates ^ (spared & -spared)
                spared &= spared - 1
                count = 3
        return improved

    def _is_complete(self, jokers: int, owed: int, room: int, slots: int) -> bool:
        """Whether the spare jokers can supply the sequences owed and, for a show, fill it up."""
        if owed > self.spare_sequences or 3 * owed > jokers:
            return False
        if not self.must_show:
            return True
        if slots == 5 and not self.spare_sequences and self.lookups.max_set_size == 4:
            return room > 0 and 3 * owed <= slots <= jokers  # five make neither one set nor two
        return 3 * owed <= slots <= jokers and (slots <= room or slots >= 3)

    def _run_starts(self, one: int, blanks: int) -> int:
        """The places from which three cards in a row are held, but for ``blanks`` of them."""
        first = widened(one & ~self.impure, self.lookups.above_king)
        second = first >> 1
        third = first >> 2
        if blanks == 0:
            return first & second & third & self.lookups.run_starts
        if blanks == 1:
            return two_of(first, second, third) & self.lookups.run_starts
        if blanks == 2:
            return (first | second | third) & self.lookups.run_starts
        return self.lookups.run_starts

    def _leaders(self, one: int, jokers: int, owed: int) -> int:
        """The cards that may be a group's lowest. None, if a sequence owed cannot be made."""
        if jokers >= 2:
            return one
        wide = widened(one, self.lookups.above_king)
        runs = wide & (wide >> 1) & (wide >> 2)
        sets = two_of(one >> 16, one >> 32, one >> 48)
        if jokers == 1:
            if owed <= 0 or runs:  # otherwise the sequence owed needs the joker
                sets = one >> 16 | one >> 32 | one >> 48
            runs = wide & (wide >> 1 | wide >> 2)
        if owed > 0 and not runs:
            return 0
        # A run that starts on a queen or a king may have an ace, or a two, as its lowest card.
        return one & (runs | sets | (runs >> 11 | runs >> 12) & self.lookups.above_king)

    def _playable(self, one: int, jokers: int) -> int:
        """The cards that might yet join a group."""
        if jokers >= 2:
            return one
        wide = widened(one, self.lookups.above_king)
        # The hand with its suits turned round by one, two and three steps.
        turn1 = (one >> 16 | one << 48) & SUIT * ACES
        turn2 = (one >> 32 | one << 32) & SUIT * ACES
        turn3 = (one >> 48 | one << 16) & SUIT * ACES
        if jokers == 1:
            in_runs = wide & (wide >> 1 | wide >> 2 | wide << 1 | wide << 2)
            in_sets = turn1 | turn2 | turn3
        else:
            starts = wide & (wide >> 1) & (wide >> 2)
            in_runs = starts | starts << 1 | starts << 2
            in_sets = two_of(turn1, turn2, turn3)
        return one & (in_runs | ((in_runs >> 13) & self.lookups.above_king) | in_sets)

    def _record(self, loose: int) -> bool:
        """Start a new best grouping. Each caller adds its group on the way back up."""
        self.best = 0 if loose <= self.enough else loose
        self.found = 0
        return True

    def _note(self, cards: int, copies: int, jokers: int) -> bool:
        """Add a group to the best grouping. Each takes three of ``slots``, so they all fit."""
        self.found_cards[self.found] = cards
        self.found_copies[self.found] = copies
        self.found_jokers[self.found] = jokers
        self.found += 1
        return True


def new_search(lookups: Lookups) -> Search:
    """A search with no hand yet. Compiled, this is far quicker than calling the class."""
    search = Search.__new__(Search)
    search._start(lookups)
    return search
