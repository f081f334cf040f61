# Declared here, these imported names need no look-up on each use.
cdef object Hand, Rank, JOKER
cdef tuple CARD_TEXTS

cdef dict _solvers  # by Rules._hand_key
cdef list _latest


@cython.final
cdef class Solver:
    cdef object _rules
    cdef readonly Lookups lookups
    cdef SuitSavings _savings
    cdef bint _short_cuts  # whether any may be taken
    cdef dict _every_wilds  # the Wilds of each wild code
    cdef dict _wild_codes  # the wild code of each spelling met so far
    cdef list _idle

    @cython.locals(search=MeldSearch)
    cdef inline MeldSearch new_search(self)
    cdef inline MeldSearch new_bounded_search(self)
    cdef inline MeldSearch _borrowed(self)
    @cython.locals(codes=bytes)
    cpdef tuple checked(self, cards, wild, extra_cards)
    cpdef lister(self, bytes codes, int wild_code, int max_size)
    cpdef meld(self, bytes codes, int wild_code)
    cpdef show_chance(self, cards, wild, bytes left, int draws)
    @cython.locals(arranger=Arranger)
    cpdef arrange(self, cards, wild)
    @cython.locals(found=list, group=tuple, size=int, count=int, pure=int, sequences=int, longest=int, codes="unsigned char[BYTE_VALUES]")
    cpdef tuple read(self, tuple groups, wild)
    @cython.locals(codes="unsigned char[MOST_HELD]")
    cpdef read_rows(self, list hands, int extra_cards, bytearray rows)
    @cython.locals(codes=cython.p_const_uchar, wild_codes=cython.p_const_uchar, effort=int)
    cpdef tuple answer_rows(self, int question, bytes rows, bytes wilds, pause=*)
    cdef int _wild_code(self, wild) except -1
    @cython.locals(codes=bytes, plain="unsigned char[MOST_HELD]")
    cdef MeldSearch _loaded(self, MeldSearch search, cards, wild, int extra_cards)


@cython.locals(latest=tuple)
cpdef Solver solver_for(rules)
