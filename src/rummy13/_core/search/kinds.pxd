@cython.locals(is_one_rank=bint)
cdef int kind_of(BitHand hand, mask faces, int size, int naturals, int printed) noexcept nogil
cdef int most_at_home(BitHand hand, mask faces, int size) noexcept nogil
cdef bint fits_run(mask cards, int size, mask after_king) noexcept nogil
cdef bint is_sequence(int kind) noexcept nogil
cdef int fault_of(BitHand group) noexcept nogil
