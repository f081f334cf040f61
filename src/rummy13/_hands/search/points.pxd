cdef mask SAVINGS

@cython.locals(starts=mask)
cdef int least_points(Search search, int cap) noexcept nogil

@cython.locals(
    naturals=mask, lacking=mask, run=mask, one=mask, best=int, place=int, rank=int, shift=int,
    index=int, jokers=int, more=int,
)
cdef int most_saved(Search search, Lookups lookups, mask starts) noexcept nogil

@cython.locals(
    first=mask, second=mask, third=mask, fourth=mask, held=mask, mates=mask, spared=mask, best=int,
    spades=mask, hearts=mask, diamonds=mask, clubs=mask, in_any_suit=mask, gain=int,
    rank=int, count=int, more=int, needs_sequence=bint,
)
cdef int saved_by_melds(Lookups lookups, mask one, mask two, int jokers, mask ranks) noexcept nogil

@cython.locals(wide=mask)
cdef bint has_run(mask cards, mask above_king) noexcept nogil
cdef int first_gain(mask savings) noexcept nogil
cdef mask shared(mask first, mask second, int jokers) noexcept nogil
cdef mask joined(mask first, mask second) noexcept nogil

@cython.locals(slot=mask, word=mask)
cdef mask suit_savings(Lookups lookups, mask one, mask two) noexcept nogil

@cython.locals(
    found=mask, held=mask, rest=mask, saved=mask, before=mask, rank=int, index=int, gaps=int,
    shift=int,
)
cdef mask new_savings(Lookups lookups, mask one, mask two) noexcept nogil
