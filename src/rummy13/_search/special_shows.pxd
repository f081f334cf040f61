@cython.locals(one_short=int, two_short=int)
cdef int special_distance(BitHand hand) noexcept nogil
cdef int dublees_in(BitHand hand) noexcept nogil
cdef int tunnelas_in(BitHand hand) noexcept nogil
cdef int cards_lacking(int wanted, int size, int one_short, int two_short) noexcept nogil
