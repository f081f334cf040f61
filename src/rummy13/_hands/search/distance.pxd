cdef int distance_to_show(Search search, Keeper keeper) noexcept nogil

@cython.locals(naturals=mask, slots=int)
cdef int least_blanks(Search search, Keeper keeper) noexcept nogil

cdef int distance_from(Search search, Keeper keeper, int blanks) noexcept nogil
