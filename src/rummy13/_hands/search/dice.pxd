cdef mask WORD, GOLDEN, FIRST_MIX, SECOND_MIX


@cython.final
@cython.no_gc
cdef class Dice:
    cdef mask state

    @cython.locals(word=mask)
    cdef inline mask _next(self) noexcept nogil
    cdef inline int _below(self, mask bound) noexcept nogil
    cdef inline double _fraction(self) noexcept nogil
