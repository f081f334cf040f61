cdef bint must_place_jokers(SearchState hand, int jokers) noexcept nogil
@cython.locals(is_limited=bint, may_leave_out=bint)
cdef void place_melds(SearchState hand, int jokers, int owed, bint has_long) noexcept nogil
cdef void place_next(SearchState hand, mask undecided, int spare) noexcept nogil
@cython.locals(may_pad=bint)
cdef void place_in_sequences(SearchState hand, mask card, mask undecided, int spare) noexcept nogil
@cython.locals(is_useful=bint)
cdef void fill_window(SearchState hand, mask window, mask must_take, mask undecided, int spare) noexcept nogil
@cython.locals(is_a_set=bint)
cdef bint is_allowed(SearchState hand, mask cards, int gaps) noexcept nogil
cdef void place_in_sets(SearchState hand, mask card, mask undecided, int spare) noexcept nogil
@cython.locals(has_sequences=bint)
cdef void place_jokers_alone(SearchState hand, int spare) noexcept nogil
cdef bint may_be_long(SearchState hand, mask cards, int spare) noexcept nogil
cdef bint count_sequence(SearchState hand, int size) noexcept nogil
cdef int count_in_suit(mask cards) noexcept nogil
