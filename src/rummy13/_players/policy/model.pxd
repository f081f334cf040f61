@cython.final
cdef class Model:
    cdef double[WEIGHT_COUNT] _weights
    cdef double[SHARE_COUNT] shares
    cdef double[STRENGTH_COUNT] strengths

    @cython.locals(first="double[FIRST_WIDTH]", second="double[SECOND_WIDTH]")
    cdef void run(self, double *inputs, double *odds) noexcept nogil
    cdef inline void _layer(self, int start, double *inputs, int count, double *units, int width) noexcept nogil
