cdef int SCORE, CAN_DECLARE, DISTANCE, BEST_DISCARD, OUTS, ARRANGE

cdef int answer_width(int question, int hand_size) noexcept nogil

@cython.locals(code=int, rest=mask)
cdef void write_answer(
    int question, Search search, Keeper keeper, short[::1] out, Py_ssize_t at
) noexcept nogil

@cython.locals(
    size=int, points=int, index=int, place=int, meld=int, code=int, other=int, free=int, alike=int
)
cdef void write_melds(
    Search search, Melds melds, const unsigned char *codes, Py_ssize_t first, short[::1] out,
    Py_ssize_t at
) noexcept nogil
