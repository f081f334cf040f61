cdef mask held_cards(Search search) noexcept nogil

@cython.locals(found=mask, rest=mask)
cdef mask leaving_show(Search search) noexcept nogil

@cython.locals(least=int, found=int, code=int, jokers=int, cost=int)
cdef int cheapest_of(Search search, mask cards) noexcept nogil

@cython.locals(finishes=mask)
cdef int best_discard_of(Search search) noexcept nogil
