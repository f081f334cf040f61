@cython.final
cdef class HiddenHand:
    cdef MeldSearch _hand
    cdef double _per_card, _per_point
    cdef double energy  # as of the last swap that was kept
    cdef int _closed_joker
    cdef bint _earned_cut  # when it was dealt

    cdef inline void swap(self, int lost, int gained) noexcept nogil
    cdef double weigh(self) noexcept nogil
    @cython.locals(earns=bint)
    cdef inline bint _earns_cut(self) noexcept nogil


@cython.locals(rng=SplitMix64, hand=HiddenHand, other=HiddenHand, held=int, one=int, given=int, taken=int)
cpdef resample(bytearray cards, list holders, seed)
