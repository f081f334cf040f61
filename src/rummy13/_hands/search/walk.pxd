# The C types of walk.py. A local left out of these lists becomes a Python object, which Cython
# refuses in a nogil function, so a forgotten one is a compile error and never a slow build.

cimport cython

ctypedef unsigned long long mask
ctypedef unsigned short entry

cdef extern from * nogil:
    """
    #if defined(_MSC_VER)
    #include <intrin.h>
    static int lowest_place(unsigned long long cards) {
        unsigned long place;
        _BitScanForward64(&place, cards);
        return (int) place;
    }
    #else
    #define lowest_place __builtin_ctzll
    #endif
    """
    int lowest_place(mask cards)

cdef mask SUIT, ACES
cdef int JOKER, UNLIMITED


@cython.final
cdef class Table:
    cdef int decks, highest_wild, hand_size, max_set_size, cap
    cdef int sequences, pure_sequences, exempt_sequences
    cdef bint wild_in_pure, tunnela
    cdef mask printed_jokers, above_king, run_starts
    cdef mask[256] card_masks
    cdef mask[14 * 256] tallies
    cdef entry[8192] sizes, points
    cdef mask[39] runs, run_ends
    cdef int[14] first_window
    cdef mask[64] windows, window_ends


@cython.final
@cython.no_gc
cdef class Search:
    cdef Table table
    cdef mask one, two, three, wilds, impure
    cdef int jokers, count, total, best, exempt, found
    cdef bint must_show
    cdef entry *weights
    cdef mask[4] found_cards
    cdef int[4] found_copies, found_jokers

    @cython.locals(
        one=mask, two=mask, three=mask, four=mask, card=mask, excess=mask,
        tally=mask, code=int, index=Py_ssize_t,
    )
    cdef inline bint _load(
        self, const unsigned char *codes, Py_ssize_t first, Py_ssize_t count, int wild
    ) noexcept nogil

    cdef inline int _least_points(self, int cap) noexcept nogil
    cdef bint _shows(self, int blanks) noexcept nogil

    @cython.locals(blanks=int)
    cdef int _distance(self) noexcept nogil

    cdef inline void _aim_for_points(self, int below, int exempt) noexcept nogil

    @cython.locals(starts=mask, triples=mask, loose=int)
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
        count=int,
    )
    cdef bint _choose_melds(
        self, mask one, mask two, mask three, int jokers, int owed, int room, int slots, int loose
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

    cdef inline mask _widen(self, mask cards) noexcept nogil
    cdef inline bint _record(self, int loose) noexcept nogil
    cdef inline bint _note(self, mask cards, int copies, int jokers) noexcept nogil


cdef mask two_of(mask first, mask second, mask third) noexcept nogil

@cython.locals(total=int)
cdef int weigh(entry *weights, mask one, mask two, mask three) noexcept nogil
cdef int weigh_once(entry *weights, mask cards) noexcept nogil

@cython.locals(search=Search, size=Py_ssize_t)
cdef Search loaded(Table table, bytes codes, int wild)

cpdef bint accepts(Table table, bytes codes, int wild)

@cython.locals(search=Search)
cpdef int score(Table table, bytes codes, int wild, bint capped)

cpdef bint shows(Table table, bytes codes, int wild, int blanks)
cpdef int distance(Table table, bytes codes, int wild)

@cython.locals(search=Search, blanks=int, code=int, size=Py_ssize_t, drawn=bytearray)
cpdef list outs(Table table, bytes codes, int wild)

@cython.locals(search=Search, points=int, index=int, place=int, cards=mask)
cpdef list groups(Table table, bytes codes, int wild)

@cython.locals(
    search=Search, count=Py_ssize_t, size=Py_ssize_t, row=Py_ssize_t,
    codes=cython.p_const_uchar, ranks=cython.p_const_uchar, wants_score=bint, wants_distance=bint,
)
cpdef Py_ssize_t answer_rows(Table table, str question, bytes rows, bytes wilds, short[::1] answers)
