cdef extern from "string.h" nogil:
    """
    #define copy_bytes(target, at, source, start, count) memcpy(target + (at), source + (start), count)
    #define clear_bytes(target, count) memset(target, 0, count)
    """
    void copy_bytes(
        unsigned char *target, Py_ssize_t at, const unsigned char *source, int start, int count
    )
    void clear_bytes(unsigned char *target, int count)

cdef int TOP_AT, PILE_AT, CUT_AT, RANK_AT, FLAGS_AT, SEATS_AT
cdef int THREW_AT, PLAYING_AT, HAS_DRAWN_AT, SEAT_SIZE
cdef int DRAW_CLOSED, DRAW_OPEN, DROP, DISCARD, DECLARE, ACTION_COUNT


@cython.final
@cython.no_gc
cdef class Sight:
    cdef int players, width, wild, unseen
    cdef mask one, two, three
    cdef unsigned char[229 + 108 * 10] seen
    cdef unsigned char[109] legal
    cdef int[53] live

    @cython.locals(code=int, _=int, live=int, seat=int, card=mask)
    cdef void _study(self, Search search) noexcept nogil

    @cython.locals(live=int)
    cdef inline int _live_in(self, Search search, mask cards) noexcept nogil

    @cython.locals(cards=mask, code=int)
    cdef mask _cards_at(self, Search search, int first) noexcept nogil

    @cython.locals(cards=mask, code=int)
    cdef mask _discards(self, Search search) noexcept nogil

    @cython.locals(count=int, code=int)
    cdef int _count_at(self, int first) noexcept nogil

    @cython.locals(code=int)
    cdef int _open_card(self) noexcept nogil
