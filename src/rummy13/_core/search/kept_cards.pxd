@cython.no_gc
cdef class KeptCards(PartSearch):
    cdef int _count  # of the cards that it took up
    cdef int _enough  # the cards to keep, for the jokers to fill every gap
    cdef int _blanks  # how many blanks there are anyway

    # The best choice so far.
    cdef int _kept  # or -1, if there is none
    cdef bint is_enough  # whether the blanks that it lacks, or has anyway, surely make it a show
    cdef int _doubts  # how many choices were not

    cdef int least_blanks(self, BitHand hand) noexcept nogil
    cdef int verdict(self, int slots, int jokers, int blanks) noexcept nogil
    cdef inline void _find_best(self, int slots, int jokers, int blanks, int wanted) noexcept nogil
    cdef bint on_choice(self, int slots, int kept) noexcept nogil
