@cython.final
cdef class MeldLister:
    cdef BitHand _hand, _group
    cdef int _max_size
    cdef mask _jokers  # the different ones that are held
    cdef mask[MELD_SIZES] _ways  # for each number of jokers, how many different choices there are
    cdef byte[LONGEST_SEQUENCE] _members  # of the group so far
    cdef bint _is_counting
    cdef mask _count
    cdef list _by_kind

    cdef int _try_cores(self) except -1
    cdef int _extend(self, mask core, int count, mask others, bint is_run) except -1
    cdef inline bint _fits_a_run(self, mask cards, int size) noexcept nogil
    cdef inline int _try_sizes(self, int count, int least, int most) except -1
    cdef int _fill(self, int count, int size, mask jokers) except -1
