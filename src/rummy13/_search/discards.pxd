cdef mask finish_cards(MeldSearch hand) noexcept nogil
@cython.locals(spares_joker=bint)
cdef int cheapest_of(MeldSearch hand, mask cards) noexcept nogil
cdef int best_discard_of(MeldSearch hand) noexcept nogil
