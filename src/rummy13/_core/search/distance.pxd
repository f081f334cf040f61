cdef int distance_to_show(Walk hand) noexcept nogil
cdef int least_blanks(Walk hand) noexcept nogil
cdef int distance_from(Walk hand, int blanks, bint is_enough) noexcept nogil
@cython.locals(is_special=bint, possible=mask, laid_first=mask)
cdef mask outs_of(Walk hand) noexcept nogil
