# Declared here, these imported names need no look-up on each use.
cdef object Card, Hand, Rank, JOKER
cdef dict PLAIN_CODES, LOWER_CODES
cdef tuple CARDS, CARD_TEXTS

cdef list _CARD_AT
cdef dict _solvers


@cython.final
cdef class Solver:
    cdef object _rules
    cdef Lookups _lookups
    cdef dict _every_wilds, _wild_codes

    cpdef wilds(self, wild)
    cdef int _wild_code(self, wild) except -1

    @cython.locals(codes=bytes)
    cpdef bint accepts(self, hand)

    @cython.locals(search=Search, melds=Melds, points=int)
    cpdef tuple groups(self, cards, wild)

    @cython.locals(
        search=Search, code=int, found=list, listed=list, codes=bytes, together=bytes, size=int,
        kind=int,
    )
    cpdef tuple survey(self, tuple groups, wild)

    @cython.locals(
        search=Search, keeper=Keeper, melds=Melds, block=Block, asked=int, count=Py_ssize_t,
        size=Py_ssize_t, width=Py_ssize_t, row=Py_ssize_t, bad=Py_ssize_t, out="short[::1]",
        codes=cython.p_const_uchar, wild_codes=cython.p_const_uchar,
    )
    cpdef tuple answer_rows(self, str question, bytes rows, bytes wilds)

    @cython.locals(search=Search, size=int, codes=bytes, code=int)
    cdef Search _loaded(self, cards, wild, int over)


@cython.locals(found=list)
cdef tuple cards_in(mask cards)

@cython.locals(found=list, codes=list, place=int, meld=int, index=int)
cdef list codes_of_melds(Melds melds)

@cython.locals(rest=mask, place=int, copies=int, _=int, found=list)
cdef tuple loose_cards(Search search)

@cython.locals(items=list, index=int, code=int)
cdef bint read_plain(Search search, cards, int size) except -1

cpdef Solver solver_for(rules)
