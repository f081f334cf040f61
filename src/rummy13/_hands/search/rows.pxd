@cython.final
cdef class Block:
    cdef mask[256] one, two, three
    cdef int[256] total, jokers
    cdef unsigned char[4 * 256] queues

    @cython.locals(
        size=int, cap=int, queue=int, place=int, index=int, length=int, row=Py_ssize_t,
        lengths=mask, has_run=mask,
    )
    cdef Py_ssize_t _score(
        self, Search search, const unsigned char *codes, const unsigned char *wilds,
        short[::1] answers, Py_ssize_t first, int count
    ) noexcept nogil
