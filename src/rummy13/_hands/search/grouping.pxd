@cython.final
@cython.no_gc
cdef class Melds:
    cdef int count, pure, sequences, special
    cdef unsigned char[10 * 32] codes
    cdef mask[10] faces
    cdef int[10] size, naturals, printed, kind, order

    cdef inline void _start(self)

    @cython.locals(points=int)
    cdef int _arrange(self, Search search) noexcept nogil

    cdef inline bint _can_declare(self, Search search) noexcept nogil
    cdef inline bint _has_sequences(self, Search search, int pure, int sequences) noexcept nogil

    @cython.locals(meld=int, _=int, suit=mask, choices=mask)
    cdef inline void _take_found(self, Search search) noexcept nogil

    @cython.locals(cards=mask, copies=int, printed=int, held=int, meld=int, _=int)
    cdef void _take_special(self, Search search) noexcept nogil

    @cython.locals(
        jokers=int, first=int, are_sets=bint, most=int, owed=int, longest=int, count=int, joker=int,
        meld=int, _=int,
    )
    cdef void _group_spare_jokers(self, Search search) noexcept nogil

    @cython.locals(untried=mask, card=mask)
    cdef void _place_spare_jokers(self, Search search) noexcept nogil

    @cython.locals(chosen=int, meld=int, old=int, kind=int, pure=int, sequences=int)
    cdef bint _extend(self, Search search, mask joker) noexcept nogil

    @cython.locals(meld=int)
    cdef inline int _open(self) noexcept nogil

    @cython.locals(meld=int, _=int)
    cdef inline void _take_copies(self, Search search, mask cards, int copies) noexcept nogil

    @cython.locals(is_natural=bint)
    cdef inline void _put(self, Search search, int meld, mask card) noexcept nogil

    @cython.locals(old=int, kind=int)
    cdef inline void _read(self, Search search, int meld) noexcept nogil

    @cython.locals(meld=int, place=int)
    cdef inline void _sort(self, Search search) noexcept nogil

    @cython.locals(plain=mask)
    cdef inline int _key(self, Search search, int meld) noexcept nogil


cdef bint is_sequence(int kind) noexcept nogil
cdef mask lowest_of(mask cards) noexcept nogil

@cython.locals(melds=Melds)
cdef Melds new_melds()
