@cython.final
@cython.no_gc
cdef class Network:
    cdef double[43 * 48 + 49 * 24 + 25 * 3] weights

    cdef void _run(self, double *units) noexcept nogil

    @cython.locals(out=int, unit=int, index=int, level=double)
    cdef inline void _layer(
        self, double *units, int first, int inputs, int outputs, int at
    ) noexcept nogil
