cdef int saved_with(mask savings, int jokers) noexcept nogil
cdef int joker_gain(mask savings) noexcept nogil
cdef int saved_together(mask first, mask second, int jokers) noexcept nogil

@cython.locals(savings=mask)
cdef mask merged(mask first, mask second, int most_jokers) noexcept nogil


@cython.final
cdef class SuitSavings:
    cdef Lookups _lookups
    cdef volatile mask _memo[MEMO_SIZE]  # so that C reads an entry once, whatever other threads do

    @cython.locals(entry=mask)
    cdef inline mask of_suit(self, mask once, mask twice, int lane) noexcept nogil
    cdef mask _work_out(self, mask once, mask twice) noexcept nogil
