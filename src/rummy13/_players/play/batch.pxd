@cython.final
cdef class DealBatch:
    cdef readonly tuple deals
    cdef readonly int width  # of an observation
    cdef DealConfig _config
    cdef Py_ssize_t _unfinished  # the row of the deal that is being stepped
    cdef int _players
    cdef Policy _opponent
    cdef Observation _seen  # where each is written before it is copied to its row

    # The caller's arrays, for the length of a step.
    cdef byte *_seen_rows
    cdef byte *_legal_rows
    cdef byte *_last_rows
    cdef double[::1] _results

    @cython.locals(numbers=cython.p_const_uchar)
    cpdef step(self, bytes actions, byte[::1] seen, byte[::1] legal, byte[::1] last_seen, results)
    @cython.locals(has_played=bint, has_ended=bint, is_paid=bint)
    cdef void _step(self, FastDeal deal, const byte *actions) noexcept nogil
    cdef inline void _let_opponent_play(self, FastDeal deal) noexcept nogil
    @cython.locals(deal=FastDeal)
    cpdef play_out(self, Policy policy)


cdef void make_move(FastDeal deal, Policy policy) noexcept nogil
