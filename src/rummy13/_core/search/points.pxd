@cython.final
@cython.no_gc
cdef class Search(Walk):
    cdef SuitSavings _savings
    cdef bint scores_by_suit  # whether the short cut may be taken

    cdef inline void start(self, Lookups lookups, SuitSavings savings, bint scores_by_suit) noexcept
    cdef inline int score(self) noexcept nogil
    @cython.locals(pays_cap=bint)
    cdef inline int capped(self, int raw_points) noexcept nogil
    cdef inline int least_points(self, int cap) noexcept nogil
    cdef int _most_saved(self, mask starts) noexcept nogil
    @cython.locals(owes_sequence=bint, can_spare_joker=bint, left=int)
    cdef int _saved_by_melds(self, mask once, mask twice, int jokers, mask set_ranks) noexcept nogil
