# The arrays of groups are not checked for bounds. walk.py holds this to the largest hand.
cdef enum:
    MOST_GROUPS = 7


@cython.final
@cython.no_gc
cdef class Search:
    cdef Lookups lookups
    cdef mask one, two, three, wilds, impure
    cdef int wild, jokers, printed, count, total, best, exempt, spare_sequences, found, found_printed
    cdef int enough
    cdef bint must_show
    cdef entry *weights
    cdef mask[MOST_GROUPS] found_cards
    cdef int[MOST_GROUPS] found_copies, found_jokers
    cdef unsigned char[3 * MOST_GROUPS + 1] given

    cdef inline void _start(self, Lookups lookups)

    @cython.locals(
        one=mask, two=mask, three=mask, four=mask, card=mask, excess=mask,
        tally=mask, tallies=size_t, code=size_t, decks=int, index=Py_ssize_t,
    )
    cdef inline bint _load(
        self, const unsigned char *codes, Py_ssize_t first, Py_ssize_t count, int wild
    ) noexcept nogil

    @cython.locals(card=mask, tally=mask, one=mask, two=mask, three=mask, points=int, jokers=int)
    cdef inline void _change(self, int code, int copies) noexcept nogil

    cdef inline void _take_wilds(self, int wild) noexcept nogil
    cdef inline int _least_points(self, int cap) noexcept nogil
    cdef inline bint _shows(self, int blanks) noexcept nogil
    cdef inline int _special_distance(self) noexcept nogil
    cdef bint _melds_all(self, int blanks) noexcept nogil

    cdef inline void _aim_for_points(self, int least, int below, int exempt) noexcept nogil

    @cython.locals(
        starts=mask, triples=mask, loose=int, improved=bint, pures=int, printed=int, jokers=int,
        slots=int, used=int,
    )
    cdef inline bint _walk(self, int blanks) noexcept nogil

    @cython.locals(
        improved=bint, trim=bint, plain=mask, card=mask, run=mask, held=mask, tried=mask,
        owed=int, place=int, copies=int, wild=int, saved=int, shift=int, size=int, index=int,
        gaps=int, rank=int,
    )
    cdef bint _choose_pure(
        self, mask one, mask two, mask three, int jokers, int blanks, mask starts, mask triples,
        int pures, int slots, int loose
    ) noexcept nogil

    @cython.locals(
        improved=bint, card=mask, suit=mask, ranks=mask, held=mask, mates=mask, spared=mask,
        leaders=mask, place=int, rank=int, shift=int, weight=int, index=int, size=int, gaps=int,
        count=int, first=int,
    )
    cdef bint _choose_melds(
        self, mask one, mask two, mask three, int jokers, int owed, int room, int slots, int loose
    ) noexcept nogil

    @cython.locals(improved=bint, card=mask, weight=int)
    cdef bint _choose_lone(
        self, mask one, mask two, mask three, int jokers, mask cards, int owed, int room, int slots,
        int loose
    ) noexcept nogil

    cdef inline bint _is_complete(self, int jokers, int owed, int room, int slots) noexcept nogil

    @cython.locals(first=mask, second=mask, third=mask)
    cdef inline mask _run_starts(self, mask one, int blanks) noexcept nogil

    @cython.locals(
        wide=mask, turn1=mask, turn2=mask, turn3=mask, starts=mask, in_runs=mask, in_sets=mask
    )
    cdef inline mask _playable(self, mask one, int jokers) noexcept nogil

    @cython.locals(wide=mask, runs=mask, sets=mask)
    cdef inline mask _leaders(self, mask one, int jokers, int owed) noexcept nogil

    cdef inline bint _record(self, int loose) noexcept nogil
    cdef inline bint _note(self, mask cards, int copies, int jokers) noexcept nogil


@cython.locals(search=Search)
cdef Search new_search(Lookups lookups)
