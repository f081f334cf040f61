@cython.final
@cython.no_gc
cdef class Features:
    cdef double full_count
    cdef int turns
    cdef mask known, threw, passed
    cdef double[42 + 48 + 24 + 3] units

    @cython.locals(rivals=int, pot=int, most_known=int, following=int, seat=int, at=int)
    cdef void _of_table(self, Search search, Sight sight, int first, int middle) noexcept nogil

    @cython.locals(
        far=double, each=double, chance=double, step=int, least=int, points=int, outs=mask,
        plain=mask, runs=mask, has_run=bint,
    )
    cdef void _of_hand(self, Search search, Keeper keeper, Sight sight, int distance) noexcept nogil

    @cython.locals(card=mask, beside=mask, near=mask, mates=mask)
    cdef void _of_discard(self, Search search, Keeper keeper, Sight sight, int code) noexcept nogil


@cython.locals(high_aces=mask, wide=mask, found=mask)
cdef mask completing_runs(Search search, mask cards) noexcept nogil

@cython.locals(turned=mask)
cdef mask completing_sets(mask cards) noexcept nogil

cdef int unmelded_points(Search search) noexcept nogil

@cython.locals(total=int, count=int, code=int)
cdef double points_after(Search search, Sight sight, mask draws) noexcept nogil
