@cython.final
@cython.no_gc
cdef class Prices:
    cdef double first_drop, middle_drop, wrong_show, _minimum, _cap
    cdef readonly double full_count
    cdef bint _deal_show, wrong_show_stops

    cdef inline double of_drop(self, bint has_drawn) noexcept nogil
    @cython.locals(price=double)
    cdef inline double when_caught(self, double points, bint has_drawn) noexcept nogil
