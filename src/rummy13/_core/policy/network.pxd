@cython.final
cdef class Network:
    cdef double[WEIGHT_COUNT] _weights

    @cython.locals(first="double[FIRST_WIDTH]", second="double[SECOND_WIDTH]")
    cdef void run(self, double *inputs, double *outputs) noexcept nogil
    cdef inline void _layer(self, int start, double *inputs, int count, double *units, int width) noexcept nogil
