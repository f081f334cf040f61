@cython.final
@cython.no_gc
cdef class Decomposition:
    cdef Lookups _lookups

    # What a show still needs.
    cdef int pure, _sequences  # how many more of each
    cdef bint lacks_long
    cdef mask never_pure  # as in BitHand
    cdef mask in_pure_runs  # the cards that some pure run has a place for

    # The partial melds.
    cdef int _runs, _sets, _sets_of_four, _tunnelas, _tunnela_gaps
    cdef int _long_runs, _nearly_long_runs  # the second are one slot short of long
    cdef int[GAP_COUNTS] _could_be_pure  # how many runs could, by their number of gaps

    # After fill_up:
    cdef int lone  # how many lone cards there are
    cdef int spare_slots  # the slots that no meld has
    cdef int _to_be_long  # those of them that some sequence must take, to be the long one

    cdef inline void start(self, Lookups lookups) noexcept
    cdef inline void set_needs(self, int pure, int sequences, bint lacks_long, mask never_pure) noexcept nogil
    cdef inline void count_run(self, int size, int gaps, bint may_be_pure, int change) noexcept nogil
    cdef inline void count_set(self, int count, int change) noexcept nogil
    cdef inline void count_tunnela(self, int count, int change) noexcept nogil
    cdef inline bint may_be_pure(self, int place, int span, mask cards) noexcept nogil
    cdef inline int sequences_lacking(self) noexcept nogil
    cdef inline bint fill_up(self, int slots) noexcept nogil
    cdef inline int free_slots(self) noexcept nogil
    @cython.locals(is_limited=bint)
    cdef inline int blanks_forced(self, int lone, int pure_lone, int pure) noexcept nogil
    cdef inline int _lone_runs_needed(self, int pure) noexcept nogil
    @cython.locals(blanks=int)
    cdef inline int _blanks_in_runs(self, int lone_runs, int pure) noexcept nogil
    cdef inline int _blanks_on_ends(self, int lone_runs, int lone_sets, int pure) noexcept nogil
    cdef inline int _room(self, int lone_runs, int lone_sets, int pure) noexcept nogil
    cdef inline int _runs_with(self, int gaps, int lone_runs) noexcept nogil
