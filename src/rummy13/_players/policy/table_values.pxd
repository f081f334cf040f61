cdef MeldSearch loaded_search(rules, bytes codes, int wild_code)
cdef tuple summary_of(MeldSearch hand, cap)
@cython.locals(nearest=mask)
cdef tuple summary_after_discard(MeldSearch hand, cap)
cdef int distance_without(MeldSearch hand, mask card) noexcept nogil


@cython.final
cdef class TableValues:
    cdef list _hands, _summaries
    cdef object _cap
    cdef int _count, _place
    cdef bint _has_chips, _is_dealing
    cdef double _pot, _middle, _tempo, _thrown_at_once
    cdef double[FITTED_DISTANCES] _strength, _per_outs, _still_paying
    cdef double[MOST_SEATS] _prices
    cdef double[MOST_SEATS] _points, _weights, _still  # of the hands that are being valued
    cdef double[MOST_SEATS] _net, _pays

    cpdef list drawn(self, byte code)
    cpdef list turned_up(self, byte code)
    @cython.locals(hand=MeldSearch)
    cdef list _offered(self, mask card, list hands, int place, mask drawn)
    @cython.locals(hand=MeldSearch)
    cdef list _with(self, mask card, list hands, int place)
    @cython.locals(distance=int, outs=int)
    cdef list _values(self, list hands, int mover, mask drawn)
    cdef list _with_drops(self, int mover, mask drawn, bint may_drop)
    cdef void _play_on(self, mask playing, int mover, double pot) noexcept nogil
