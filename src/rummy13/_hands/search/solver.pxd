@cython.final
cdef class Solver:
    cdef object _pack
    cdef Lookups _lookups
    cdef dict _by_spelling

    @cython.locals(codes=bytes)
    cpdef bint accepts(self, hand)

    @cython.locals(search=Search, codes=bytes, size=int)
    cpdef int score(self, hand, wilds, bint capped) except -2

    cpdef bint is_within(self, hand, wilds, int distance)
    cpdef int distance(self, hand, wilds)

    @cython.locals(codes=bytes)
    cpdef list discards(self, hand, wilds, int distance)

    @cython.locals(search=Search, wild=int, blanks=int, code=int, size=Py_ssize_t, drawn=bytearray)
    cpdef list outs(self, hand, wilds)

    @cython.locals(search=Search, points=int, index=int)
    cpdef groups(self, hand, wilds)

    @cython.locals(
        search=Search, count=Py_ssize_t, size=Py_ssize_t, row=Py_ssize_t, wants_score=bint,
        wants_distance=bint, codes=cython.p_const_uchar, wild_codes=cython.p_const_uchar,
    )
    cpdef Py_ssize_t answer_rows(
        self, str question, bytes rows, bytes wilds, short[::1] answers
    ) except -2

    @cython.locals(search=Search, size=Py_ssize_t)
    cdef Search _loaded(self, bytes codes, int wild)
