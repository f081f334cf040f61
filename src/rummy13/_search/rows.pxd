@cython.final
cdef class Rows:
    cdef MeldSearch _hand
    cdef Arranger _arranger
    cdef int _question
    cdef Py_ssize_t _count, _next_row  # how many rows there are, and the first with no answer
    cdef int size, _width  # how many cards a row has, and how many numbers its answer
    cdef bytearray answers
    cdef short[::1] _out  # the same, as numbers

    # The hands of a block that wait to be scored, and their indexes in it by count of jokers.
    cdef mask[BLOCK_ROWS] _once, _twice, _thrice
    cdef int[BLOCK_ROWS] _jokers, _face_values
    cdef short[QUEUES][BLOCK_ROWS] _queues
    cdef int[QUEUES] _lengths

    cdef Py_ssize_t answer(self, const byte *codes, const byte *wilds, mask effort) noexcept nogil
    cdef inline bint is_done(self) noexcept nogil
    cdef inline void _write_answer(self, const byte *codes, Py_ssize_t row) noexcept nogil
    @cython.locals(copies=int)
    cdef void _write_arrangement(self, const byte *codes, Py_ssize_t first, Py_ssize_t at) noexcept nogil
    cdef Py_ssize_t _score_block(self, const byte *codes, const byte *wilds, Py_ssize_t first, int count) noexcept nogil
