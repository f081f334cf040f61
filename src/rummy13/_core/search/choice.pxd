cdef int count_of(mask tally, int field) noexcept nogil
cdef mask tally_of_run(Lookups lookups, int size, int gaps, bint may_be_pure) noexcept nogil
cdef mask tally_of_set(int count) noexcept nogil
cdef mask tally_of_tunnela(int count) noexcept nogil


@cython.final
@cython.no_gc
cdef class Needs:
    cdef Lookups lookups
    cdef int pure, sequences  # how many more of each
    cdef bint lacks_long
    cdef mask never_pure  # as in BitHand
    cdef mask _in_pure_runs  # the cards that some pure run has a place for
    cdef int _pure_lone  # how many of the cards that could be lone are among those

    cdef inline void start(self, Lookups lookups) noexcept
    cdef inline void set_needs(self, int pure, int sequences, bint lacks_long) noexcept nogil
    cdef inline void set_never_pure(self, mask cards) noexcept nogil
    cdef inline void set_lone_cards(self, CardCounts cards) noexcept nogil
    cdef inline void set_lone_card_aside(self) noexcept nogil
    cdef inline bint may_be_pure(self, int place, int span, mask cards) noexcept nogil
    cdef inline int sequences_lacking(self, mask tally) noexcept nogil
    cdef inline int slots_to_be_long(self, mask tally) noexcept nogil
    cdef inline int slots_to_grow(self, mask tally, int spare_slots) noexcept nogil
    @cython.locals(count=int, can_be_long=bint)
    cdef inline int blanks_forced(self, mask tally, int lone, int spare_slots, int pure) noexcept nogil
