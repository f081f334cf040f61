cdef int score_of(MeldSearch hand) noexcept nogil
@cython.locals(pays_cap=bint)
cdef int capped(MeldSearch hand, int raw_points) noexcept nogil
cdef int least_points(MeldSearch hand, int cap) noexcept nogil
cdef int most_saved(MeldSearch hand, mask starts) noexcept nogil
@cython.locals(owes_sequence=bint, can_spare_joker=bint, left=int)
cdef int saved_by_melds(MeldSearch hand, mask once, mask twice, int jokers, mask set_ranks) noexcept nogil
