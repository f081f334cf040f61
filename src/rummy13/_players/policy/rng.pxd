@cython.final
cdef class SplitMix64:
    cdef mask state

    cdef mask next_word(self) noexcept nogil
    cdef int below(self, mask bound) noexcept nogil
    cdef double fraction(self) noexcept nogil
