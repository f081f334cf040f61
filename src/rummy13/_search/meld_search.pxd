@cython.final
@cython.no_gc
cdef class MeldSearch(SearchState):
    cdef int distance  # these two are as outs_of last found them
    cdef bint is_above_bound
    cdef int _exempt  # how many pure sequences may be exempt in a hand short of a show's
    cdef int _long_runs  # how many of the pure sequences that are down are long enough
    cdef bint _jokers_are_runs  # whether spare jokers alone may be a sequence

    cdef inline int search_for_points(self, int cap) noexcept nogil
    cdef inline int unmelded_points(self) noexcept nogil
    cdef inline bint can_show(self) noexcept nogil
    cdef inline bint can_meld_all(self, int blanks, mask new_card) noexcept nogil
    cdef inline bint find_show(self) noexcept nogil
    cdef inline bint find_grouping(self, int enough, int below, int exempt) noexcept nogil
    cdef inline bint _search(self, int exempt) noexcept nogil
    @cython.locals(is_of_use=bint)
    cdef inline void _lay_pure(self, mask starts, mask triples, int jokers) noexcept nogil
    cdef inline void _try_tunnelas(self, mask starts, mask triples, int jokers) noexcept nogil
    @cython.locals(is_long=bint)
    cdef inline void _try_runs(self, mask starts, int jokers) noexcept nogil
    cdef inline void _lay_lone_cards(self, mask choices, int jokers, int owed, int room) noexcept nogil
    @cython.locals(takes_pairs=bint, has_full_run=bint)
    cdef inline void _lay_melds(self, mask undecided, int jokers, int owed, int room) noexcept nogil
    cdef inline void _try_sequences(self, int place, mask undecided, int jokers, int owed) noexcept nogil
    cdef inline void _try_sets(self, int place, mask undecided, int jokers, int owed, int room) noexcept nogil
    cdef inline bint _is_complete(self, int jokers, int owed, int room) noexcept nogil
