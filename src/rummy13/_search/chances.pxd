# Ctrl-C is passed up as a number that is no answer. For a mask that is 8192, which is no card.
@cython.final
cdef class ChanceSearch:
    cdef MeldSearch _hand, _pack
    cdef int _draws
    cdef int[DEPTHS] _orders  # by the draws left: in how many orders those cards can come, at most 162 ** 4
    cdef mask[DEPTHS][CARD_CODES] _outs_without
    cdef mask _slots
    cdef mask[::1] _table

    @cython.locals(best=int)
    cdef int _wins_from_the_start(self) except -1 nogil
    @cython.locals(best=int, is_out=bint, left=int, useful=mask)
    cdef int _wins(self, int draws, int distance, int to_beat) except -1 nogil
    @cython.locals(spare=mask)
    cdef mask _try_discards(self, int distance, int draws) except 8192 nogil
    cdef inline int _distance(self) except -1 nogil
    cdef inline mask _outs(self) except 8192 nogil
    @cython.locals(at=Py_ssize_t)
    cdef inline Py_ssize_t _slot(self) except -1 nogil
