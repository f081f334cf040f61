@cython.final
@cython.no_gc
cdef class BlankSearch(CardCounts):
    cdef Lookups _lookups
    cdef DistanceBound _bound  # or None, to do without it
    cdef mask effort  # how many melds it has laid
    cdef mask _wilds, _never_pure  # as in BitHand
    cdef mask _needed  # a card that the next meld must have
    cdef int _printed  # the printed jokers that are left for tunnelas

    cdef int _slots, _gaps, _blanks  # how many of each are left
    cdef int _pure, _owed  # how many more pure sequences a show needs, and how many in all
    cdef bint _lacks_long
    cdef int _joker_room, _blank_room  # the spare slots that the melds so far can fill with each

    cdef inline void start(self, Lookups lookups, DistanceBound bound) noexcept
    cdef bint finds_show(self, BitHand hand, int blanks, mask new_card) noexcept nogil
    cdef inline int _stage(self) noexcept nogil
    @cython.locals(may_lack_blanks=bint, is_quick=bint, has_begun=bint, is_new=bint, asks=bint)
    cdef bint _go_on(self, mask leaders) noexcept nogil
    cdef bint _try_needed(self) noexcept nogil
    @cython.locals(triples=mask, later=mask)
    cdef bint _try_melds(self, mask leaders, int stage) noexcept nogil
    cdef inline mask _pure_leaders(self, int blanks) noexcept nogil
    cdef inline int _least_in_pure_ones(self, mask leaders, int count) noexcept nogil
    @cython.locals(cards=mask, is_limited=bint)
    cdef inline int _verdict(self, mask leaders, int stage) noexcept nogil
    cdef inline int _lone_cards(self) noexcept nogil
    cdef inline bint _lone_cards_finish(self) noexcept nogil
    @cython.locals(is_full=bint, is_free=bint)
    cdef inline bint _try_runs(self, mask leaders, int stage) noexcept nogil
    @cython.locals(needs_natural=bint, fits_no_set=bint, is_of_use=bint, firsts=mask)
    cdef bint _try_run(self, mask leaders, mask cards, int span, int stage) noexcept nogil
    @cython.locals(firsts=mask, found=bint)
    cdef bint _lay_run(self, mask leaders, mask cards, int span, int size, int jokers, bint needs_natural, int stage) noexcept nogil
    cdef bint _has_window(self, mask firsts, int span, int size, int jokers, bint needs_natural) noexcept nogil
    cdef inline bint _try_sets(self, mask leaders) noexcept nogil
    cdef inline bint _try_tunnela(self, mask leaders, int stage) noexcept nogil
    cdef inline bint _try_joker_tunnela(self, int stage) noexcept nogil
    cdef bint _lay(self, mask leaders, mask cards, int size, int blanks, int joker_room, bint is_pure, int stage) noexcept nogil
    cdef inline void _spend(self, int slots, int gaps, int blanks, int joker_room) noexcept nogil
