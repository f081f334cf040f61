cdef int distance_to_show(Search hand) noexcept nogil
cdef int least_blanks(Search hand) noexcept nogil
cdef int distance_from(Search hand, int blanks) noexcept nogil
@cython.locals(is_special=bint, possible=mask)
cdef mask outs_of(Search hand) noexcept nogil
