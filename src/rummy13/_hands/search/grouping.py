"""A best arrangement: the walk's groups, with a place for each joker, and the kind of each."""

from typing import TYPE_CHECKING

from rummy13._hands.search.kinds import DUBLEE, IMPURE, JOKERS, NO_MELD, PURE, kind_of
from rummy13._hands.search.masks import SUIT, UNLIMITED, code_at, lowest_place, weigh_once
from rummy13._hands.search.points import least_points
from rummy13._hands.search.walk import Search

if TYPE_CHECKING:  # Cython reads this branch too
    import cython
else:
    from rummy13._hands.search import interpreted as cython


class Melds:
    """Up to ten melds. Their cards are moved out of a search's hand, which keeps the loose ones.

    A card is given as its mask, and a printed joker as 0.
    """

    def _start(self) -> None:
        if not cython.compiled:  # compiled, these are arrays
            self.codes = bytearray(10 * 32)  # 32 places for each meld
            self.faces = [0] * 10  # as kind_of takes them, with the next three
            self.size, self.naturals, self.printed = [0] * 10, [0] * 10, [0] * 10
            self.kind = [0] * 10
            self.order = [0] * 10  # the melds, strongest kind first, then by their lowest cards

    def _arrange(self, search: Search) -> int:
        """Lay out the loaded hand at its best, and return its raw points."""
        points = least_points(search, UNLIMITED)
        self.count = self.pure = self.sequences = 0
        self.special = NO_MELD  # in a special show, the kind of its melds
        # Of the groupings that cost the same, prefer a show, then one with the sequences of a show.
        if points > 0 or not search._melds_all(0):
            if search._special_distance() == 0:
                self._take_special(search)
                return 0
            search._aim_for_points(points, points + 1, 0)
            if not search._walk(0):
                search._aim_for_points(points, points + 1, search.lookups.exempt_sequences)
                if not search._walk(0):
                    return points
        self._take_found(search)
        if search.jokers:
            self._group_spare_jokers(search)
            self._place_spare_jokers(search)
        self._sort(search)
        return points

    def _can_declare(self, search: Search) -> bool:
        """Whether the hand, as it was just laid out, is a valid show."""
        return self.special != NO_MELD or (
            self._has_sequences(search, self.pure, self.sequences)
            and not search.one
            and not search.printed
        )

    def _has_sequences(self, search: Search, pure: int, sequences: int) -> bool:
        return pure >= search.lookups.pure_sequences and sequences >= search.lookups.sequences

    def _take_found(self, search: Search) -> None:
        """Take the groups that the walk found, and choose a joker for each gap."""
        for meld in range(search.found):
            self._take_copies(search, search.found_cards[meld], search.found_copies[meld])
        for _ in range(search.found_printed):
            self._take_copies(search, 0, 3)
        # A wild card looks right in a sequence of its own suit, and may be in its own place there.
        for meld in range(search.found - 1, -1, -1):
            suit = SUIT << (lowest_place(search.found_cards[meld]) & 48)
            choices = 0 if search.found_cards[meld] & ~suit else search.wilds & suit
            while search.found_jokers[meld] and search.one & choices:
                self._put(search, meld, lowest_of(search.one & choices))
                search.found_jokers[meld] -= 1
        for meld in range(search.found - 1, -1, -1):
            for _ in range(search.found_jokers[meld]):
                self._put(search, meld, lowest_of(search.one & search.wilds))
        for meld in range(self.count):
            self._read(search, meld)

    def _take_special(self, search: Search) -> None:
        """Take all the tunnelas, the dublees or the jokers: the first of these that is a show."""
        cards, copies, self.special = search.three & ~search.impure, 3, PURE
        printed = search.printed // 3 if search.lookups.joker_tunnela else 0
        if not 0 < search.lookups.tunnela_show <= weigh_once(search.lookups.sizes, cards) + printed:
            cards, copies, printed, self.special = search.two, 2, search.printed // 2, DUBLEE
            held = weigh_once(search.lookups.sizes, cards) + printed
            if not 0 < search.lookups.dublee_show <= held:
                cards, printed, self.special = 0, 0, JOKERS
                self._open()
                while search.jokers:
                    self._put(search, 0, lowest_of(search.one & search.wilds))
        while cards:
            self._take_copies(search, lowest_of(cards), copies)
            cards &= cards - 1
        for _ in range(printed):
            self._take_copies(search, 0, copies)
        for meld in range(self.count):
            self.kind[meld], self.order[meld] = self.special, meld
        self.pure = self.sequences = self.count if self.special == PURE else 0

    def _group_spare_jokers(self, search: Search) -> None:
        """Jokers alone make groups: as many as the show is owed, and as few as will hold them."""
        jokers, first, are_sets = search.jokers, self.count, search.lookups.jokers_are_sets
        most, owed = jokers // 3, search.lookups.sequences - self.sequences
        if (
            not most
            or self.pure < search.lookups.pure_sequences
            or owed > (0 if are_sets else most)
        ):
            return
        longest = search.lookups.max_set_size if are_sets else 13
        count = min(most, max(owed, (jokers + longest - 1) // longest))
        for _ in range(count):
            self._open()
        for joker in range(min(jokers, count * longest)):
            self._put(search, first + joker % count, lowest_of(search.one & search.wilds))
        for meld in range(first, self.count):
            self._read(search, meld)

    def _place_spare_jokers(self, search: Search) -> None:
        untried = search.wilds
        while search.one & untried:
            card = lowest_of(search.one & untried)
            if not self._extend(search, card):
                untried ^= card
        while search.printed and self._extend(search, 0):
            pass

    def _extend(self, search: Search, joker: int) -> bool:
        """Add a joker to a meld that stays of its kind, or else to one that a show can spare."""
        chosen = NO_MELD
        for meld in range(self.count):
            old = self.kind[meld]
            kind = kind_of(
                search, self.faces[meld] | joker, self.size[meld] + 1, self.naturals[meld],
                self.printed[meld] + (joker == 0),
            )  # fmt: skip
            if kind == old:
                chosen = meld
                break
            if kind != NO_MELD and chosen == NO_MELD:
                pure = self.pure + (kind == PURE) - (old == PURE)
                sequences = self.sequences + is_sequence(kind) - is_sequence(old)
                chosen = meld if self._has_sequences(search, pure, sequences) else NO_MELD
        if chosen != NO_MELD:
            self._put(search, chosen, joker)
            self._read(search, chosen)
        return chosen != NO_MELD

    def _open(self) -> int:
        meld = self.count
        self.faces[meld] = self.size[meld] = self.naturals[meld] = self.printed[meld] = 0
        self.kind[meld] = NO_MELD
        self.count += 1
        return meld

    def _take_copies(self, search: Search, cards: int, copies: int) -> None:
        """Start a meld with so many copies of each of these cards, or of the printed joker."""
        meld = self._open()
        while True:
            for _ in range(copies):
                self._put(search, meld, lowest_of(cards))
            cards &= cards - 1 if cards else 0
            if not cards:
                return

    def _put(self, search: Search, meld: int, card: int) -> None:
        """Move a card from the hand to a meld."""
        is_natural = (card & ~search.wilds) != 0
        self.codes[32 * meld + self.size[meld]] = code_at(lowest_place(card)) if card else 52
        self.faces[meld] |= card
        self.size[meld] += 1
        self.naturals[meld] += is_natural
        self.printed[meld] += card == 0
        search.one = (search.one & ~card) | search.two
        search.two = (search.two & ~card) | search.three
        search.three &= ~card
        search.jokers -= not is_natural
        search.printed -= card == 0

    def _read(self, search: Search, meld: int) -> None:
        """Note the kind of a meld that is new, or has changed."""
        old = self.kind[meld]
        kind = self.kind[meld] = kind_of(
            search, self.faces[meld], self.size[meld], self.naturals[meld], self.printed[meld]
        )
        self.pure += (kind == PURE) - (old == PURE)
        self.sequences += is_sequence(kind) - is_sequence(old)

    def _sort(self, search: Search) -> None:
        for meld in range(self.count):
            place = meld
            while place and self._key(search, self.order[place - 1]) > self._key(search, meld):
                self.order[place] = self.order[place - 1]
                place -= 1
            self.order[place] = meld

    def _key(self, search: Search, meld: int) -> int:
        plain = self.faces[meld] & ~search.wilds
        return 64 * self.kind[meld] + (lowest_place(plain) if plain else 63)


def is_sequence(kind: int) -> bool:
    return PURE <= kind <= IMPURE


def lowest_of(cards: int) -> int:
    return cards & -cards


def new_melds() -> Melds:
    melds = Melds.__new__(Melds)
    melds._start()
    return melds
