@cython.no_gc
cdef class PlacedMelds(Grouping):
    cdef int _most_left_out  # of the held natural cards that a sequence has a place for

    # After the groups that are down:
    cdef int _owed  # how many more sequences a show needs
    cdef bint _lacks_long  # whether it still needs a long one
    cdef int _room  # how many spare jokers the sets could take, or UNLIMITED if they may be loose

    @cython.locals(is_limited=bint)
    cdef inline bint must_place_jokers(self, int jokers, int blanks) noexcept nogil
    @cython.locals(is_limited=bint, may_leave_out=bint)
    cdef void place_melds(self, int jokers, int blanks, int owed, bint has_long) noexcept nogil
    cdef void _place(self, mask undecided, int spare, int blanks) noexcept nogil
    @cython.locals(may_pad=bint)
    cdef inline void _place_in_sequences(self, mask card, mask undecided, int spare, int blanks) noexcept nogil
    @cython.locals(is_useful=bint)
    cdef inline void _fill_window(self, mask window, mask must_take, mask undecided, int spare, int blanks) noexcept nogil
    cdef inline int _blanks_needed(self, mask window, mask cards, int gaps) noexcept nogil
    cdef inline void _place_in_sets(self, mask card, mask undecided, int spare, int blanks) noexcept nogil
    @cython.locals(has_sequences=bint, needed=int)
    cdef void _place_jokers_alone(self, int spare, int blanks) noexcept nogil
    cdef inline bint _may_be_long(self, mask cards, int spare) noexcept nogil
    cdef inline bint _count_sequence(self, int size) noexcept nogil
    cdef inline int _count(self, mask cards) noexcept nogil
