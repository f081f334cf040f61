@cython.final
cdef class Appraiser:
    cdef Walk _hand
    cdef Observation _seen
    cdef Network _network
    cdef Features _features

    cdef dict _after_each(self, mask discards)
    cdef tuple _appraised(self, mask discard)
