cdef mask finish_cards(Walk hand) noexcept nogil
@cython.locals(spares_joker=bint)
cdef int cheapest_of(Walk hand, mask cards) noexcept nogil
cdef int best_discard_of(Walk hand) noexcept nogil
