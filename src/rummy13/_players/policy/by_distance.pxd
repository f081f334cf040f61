cdef class Policy:
    cdef MeldSearch _hand
    cdef Prices _prices
    cdef Observation seen
    cdef SplitMix64 rng
    cdef int _drop_from
    cdef double _mistakes

    @cython.locals(slips=bint)
    cdef int action(self) noexcept nogil
    cdef int _finish(self) noexcept nogil
    @cython.locals(is_hopeless=bint)
    cdef int _draw_or_drop(self) noexcept nogil
    cdef int _distance_with(self, mask card) noexcept nogil
    cdef mask _discard_at_random(self, mask cards) noexcept nogil
    cdef mask _nearest_discards(self, mask cards) noexcept nogil
    cdef mask _discard_by_distance(self, mask cards) noexcept nogil
