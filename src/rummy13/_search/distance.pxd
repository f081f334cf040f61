cdef int distance_to_show(MeldSearch hand) noexcept nogil
cdef int least_blanks(MeldSearch hand) noexcept nogil
cdef int distance_from(MeldSearch hand, int blanks, bint is_show) noexcept nogil
@cython.locals(is_special=bint, possible=mask, laid_first=mask)
cdef mask outs_of(MeldSearch hand) noexcept nogil
