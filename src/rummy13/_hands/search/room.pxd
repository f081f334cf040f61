@cython.final
cdef class Room:
    cdef Search search
    cdef Terms terms
    cdef Sight sight
    cdef Player opponent
    cdef readonly list tables
    cdef unsigned char *seen
    cdef unsigned char *legal
    cdef unsigned char *last_seen
    cdef double[::1] results

    cdef void _link(self, Py_ssize_t number, Table table, Table parent)

    @cython.locals(root=Table, numbers=cython.p_const_uchar)
    cpdef step(
        self, bytes actions, unsigned char[::1] seen, unsigned char[::1] legal,
        unsigned char[::1] last_seen, results
    )

    @cython.locals(
        players=int, width=int, at=Py_ssize_t, has_played=bint, has_ended=bint, is_paid=bint,
        first=int, seat=int,
    )
    cdef void _visit(
        self, Table table, Py_ssize_t number, const unsigned char *actions
    ) noexcept nogil

    cdef inline void _let_opponents_play(self, Table table) noexcept nogil

    @cython.locals(table=Table)
    cpdef play_out(self, Player player)
