@cython.final
cdef class Policy:
    cdef Walk _hand
    cdef Observation seen
    cdef SplitMix64 rng
    cdef Network _network
    cdef Features _features
    cdef int _first_drop, _middle_drop  # their prices, or 0 if they are forbidden
    cdef int _drop_from, _stake, _headroom  # these six are as the constructor takes them
    cdef double _share, _mistakes, _noise

    # The move that is being chosen.
    cdef bint _is_expert  # whether it is chosen by value
    cdef int _least_distance  # that any discard leaves
    cdef double _value, _win_chance, _pays  # of the best position so far; its value is net points

    cpdef int choose(self, bytes seen, bytes legal, int wild_code) except -1
    cpdef observe(self, bytes seen, bytes legal, int wild_code)
    @cython.locals(never_thrown=mask, codes=cython.p_const_uchar)
    cpdef list rehearse(self, bytes hand, bytes kept, bytes draws)
    @cython.locals(slips=bint)
    cdef int action(self) noexcept nogil
    @cython.locals(takes=bint)
    cdef int _draw_or_drop(self) noexcept nogil
    cdef bint _should_drop(self, int distance) noexcept nogil
    cdef mask _discard_at_random(self, mask cards) noexcept nogil
    cdef mask _nearest_discards(self, mask cards) noexcept nogil
    cdef mask _discard_by_distance(self, mask cards) noexcept nogil
    cdef mask _discard_by_value(self, mask cards) noexcept nogil
    cdef mask _safer_than(self, mask usual, mask others) noexcept nogil
    cdef int _points_at_risk_without(self, mask card) noexcept nogil
    cdef mask _best_of(self, mask discards, int distance) noexcept nogil
    cdef bint _is_best_so_far(self, int distance, mask discard) noexcept nogil
