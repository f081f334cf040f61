cdef class Expert(Policy):
    cdef object _rules
    cdef Model _model
    cdef Features _features
    cdef Stakes _stakes
    cdef readonly Match match
    cdef bint _drops, _holds_show
    cdef bint _has_first_drop  # false if it was lost by a missed turn
    cdef double _show_value, _show_chance  # of the show that it holds
    cdef double[OUTCOMES] _odds

    # Of the action that was last appraised. The last two are of the hand that a discard leaves.
    cdef readonly double value, win_chance, match_chance, worth, rank
    cdef readonly int distance, points

    cdef int action(self) noexcept nogil
    cdef void _look(self) noexcept nogil
    cdef void _appraise(self, int action) noexcept nogil
    cdef void _value_wrong_show(self) noexcept nogil
    cdef void _value_open_card(self) noexcept nogil
    cdef void _value_best_of(self, mask discards) noexcept nogil
    cdef void _value_discard(self, mask card) noexcept nogil
    cdef inline void _bound_by_show(self) noexcept nogil
    cdef void _value_show(self) noexcept nogil
    cdef void _value_hand(self, mask discard, bint is_to_draw) noexcept nogil
    @cython.locals(has_next_turn=bint, can_show=bint, rivals_matter=bint, has_first=bint, has_middle=bint, draws=double)
    cdef void _rule_out(self, int distance, bint is_to_draw) noexcept nogil
    cdef inline void _pay(self, double points, bint has_winner) noexcept nogil
    cdef inline void _conclude(self, double value, double chance) noexcept nogil
