@cython.final
@cython.no_gc
cdef class Keeper:
    cdef Lookups lookups
    cdef mask one, two, three, large, sets, chosen
    cdef int top, next_large, next_pair, enough, wanted, kept, melds, blanks
    cdef bint collecting, has_pure
    cdef mask[64] laid, holders
    cdef unsigned char[64] gain, over
    cdef mask[3] fitting
    cdef mask[4] lacking
    cdef mask[6] used, lone
    cdef mask[2] lone_in_set

    cdef inline void _start(self, Lookups lookups)

    @cython.locals(
        wide=mask, rest=mask, card=mask, near=mask, some=mask, mates=mask, part=mask, index=int,
        place=int, rank=int, over=int, gain=int,
    )
    cdef bint _list(self, mask one, mask two, mask three) noexcept nogil

    @cython.locals(index=int, part=mask, cards=mask)
    cdef inline mask _add(self, mask laid, int gain, int over) noexcept nogil

    cdef inline int _most_kept(self, int enough) noexcept nogil

    @cython.locals(index=int)
    cdef inline void _collect(self, int blanks) noexcept nogil

    cdef inline bint _can_be_pure(self, mask chosen, int melds, int blanks) noexcept nogil
    cdef inline void _try_all(self) noexcept nogil

    @cython.locals(index=int, part=mask, cards=mask, rest=mask, gone=mask)
    cdef void _extend(
        self, mask free, mask chosen, mask one, mask two, mask three, int melds, int spare, int sets,
        int kept
    ) noexcept nogil

    @cython.locals(pure=mask, is_safe=bint)
    cdef inline void _reach(
        self, mask chosen, mask loose, int melds, int spare, int sets, int kept
    ) noexcept nogil


cdef mask folded(mask laid) noexcept nogil

@cython.locals(keeper=Keeper)
cdef Keeper new_keeper(Lookups lookups)
