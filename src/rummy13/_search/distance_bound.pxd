@cython.no_gc
cdef class DistanceBound(PartialMeldSearch):
    cdef int _count  # of the cards that it took up
    cdef int _blanks  # how many blanks there are anyway
    cdef int _doubts  # how many best decompositions were not surely shows

    cdef int least_blanks(self, BitHand hand) noexcept nogil
    cdef int verdict(self, int slots, int jokers, int blanks) noexcept nogil
    cdef inline void _find_best(self, int slots, int jokers, int blanks, int wanted) noexcept nogil
    cdef bint on_decomposition(self, int slots, int kept) noexcept nogil
