cdef class Expert(Policy):
    cdef object _rules
    cdef Model _model
    cdef Features _features
    cdef Ranking _ranking
    cdef readonly Stakes stakes
    cdef readonly Match match
    cdef bint _drops
    cdef bint _has_first_drop  # false if it was lost by a missed turn
    cdef public bint may_show  # false if the format would forbid a show in this turn
    cdef double[OUTCOMES] _odds
    cdef readonly double value, win_chance, match_chance  # of what was last appraised

    cdef int action(self) noexcept nogil
    cdef int _checked(self, int action) except -1
    @cython.locals(finishes=mask)
    cdef void _look(self) noexcept nogil
    @cython.locals(is_patient=bint, is_middle=bint, is_fatal=bint, card=mask, distance=int)
    cdef int _appraise(self, int action, mask finishes) noexcept nogil
    cdef void _value_open_card(self, mask card) noexcept nogil
    cdef void _value_discard(self, mask card) noexcept nogil
    cdef int _value_show(self) noexcept nogil
    cdef void _value_hand(self, mask discard, bint is_to_draw) noexcept nogil
    @cython.locals(has_next_turn=bint, can_show=bint, rivals_matter=bint, has_first=bint, has_middle=bint, draws=double)
    cdef void _rule_out(self, int distance, bint is_to_draw) noexcept nogil
    cdef inline void _pay(self, double points, bint has_winner) noexcept nogil
    cdef inline void _conclude(self, double value, double chance, double win_chance) noexcept nogil
