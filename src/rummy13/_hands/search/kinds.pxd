cdef int NO_MELD, PURE, IMPURE, SET, DUBLEE, JOKERS

@cython.locals(plain=mask, different=int)
cdef int kind_of(Search search, mask faces, int size, int naturals, int printed) noexcept nogil

@cython.locals(ranks=mask, starts=mask, start=int)
cdef bint fits_run(mask cards, int size, mask after_king) noexcept nogil
