@cython.no_gc
cdef class PartialMeldSearch(CardCounts):
    cdef Lookups lookups
    cdef Decomposition decomposition  # the partial melds so far
    cdef mask twins  # the cards whose copies make a tunnela: all, or none
    cdef int blanks_left  # or UNLIMITED, if any card may fill any gap
    cdef mask wanted_elsewhere
    cdef mask wilds_held  # those that may lie in their own places
    cdef int wanted  # the fewest cards that a decomposition must keep to be of interest
    cdef int to_keep  # the cards to keep, for the jokers to fill every gap
    cdef int kept  # by the best decomposition so far, or -1 if there is none
    cdef bint is_show  # whether the blanks that it lacks, or has anyway, surely make it a show
    cdef bint _fills_runs
    cdef int _widest  # any wider run splits

    cdef inline void start(self, Lookups lookups, Decomposition decomposition)
    cdef bint on_decomposition(self, int slots, int kept) noexcept nogil
    cdef void on_run(self, int place, int span, mask cards, int slots) noexcept nogil
    cdef void on_set(self, int rank, mask cards, int count, int slots) noexcept nogil
    cdef void on_tunnela(self, mask card, int slots) noexcept nogil
    cdef inline void take_up(self, CardCounts hand, mask cards, bint makes_tunnelas) noexcept nogil
    @cython.locals(needs_long=bint)
    cdef inline void take_up_all(self, BitHand hand) noexcept nogil
    cdef inline void search(self, int slots, int jokers, int wanted, bint fills_runs) noexcept nogil
    cdef inline int lacking(self) noexcept nogil
    cdef inline int slack(self, int blanks) noexcept nogil
    cdef inline int pure_lone(self) noexcept nogil
    cdef inline bint _go_on(self, mask leaders, bint is_large, int slots, int kept) noexcept nogil
    @cython.locals(tells=bint)
    cdef bint _try_large(self, mask leaders, int slots, int kept) noexcept nogil
    @cython.locals(tells=bint)
    cdef bint _try_pairs(self, mask leaders, int slots, int kept) noexcept nogil
    cdef inline bint _try_lone_cards(self, int slots, int kept) noexcept nogil
    @cython.locals(tells=bint)
    cdef inline bint _try_led(self, mask leaders, int widest, bint is_large, int slots, int kept) noexcept nogil
    @cython.locals(tells=bint, is_allowed=bint)
    cdef inline bint _try_led_runs(self, mask leaders, int widest, bint is_large, int slots, int kept) noexcept nogil
    cdef inline int _over_limit(self, int place, int span, int count) noexcept nogil
    @cython.locals(tells=bint)
    cdef inline bint _try_led_sets(self, mask leaders, bint is_large, int slots, int kept) noexcept nogil
    cdef inline bint _try_led_tunnela(self, mask leaders, bint is_large, int slots, int kept) noexcept nogil
    cdef inline mask _pair_leaders(self, int widest) noexcept nogil
    cdef inline mask _large_leaders(self) noexcept nogil
    cdef inline int _most_with_large(self, mask leaders, int slots) noexcept nogil
