cdef mask finish_cards(Search hand) noexcept nogil
@cython.locals(spares_joker=bint)
cdef int cheapest_of(Search hand, mask cards) noexcept nogil
cdef int best_discard_of(Search hand) noexcept nogil
