cdef class PartialMelds(CardCounts):
    cdef mask above_king  # as in Lookups
    cdef mask _ranks_in_runs  # every rank, and the high ace if the table has it
    cdef mask large, sets  # the parts of three cards or more, and the parts of sets
    cdef int largest  # the most cards in a part
    cdef int _next_large, _next_pair  # the free numbers are these two, and those between

    # By the number of a part:
    cdef mask[MOST_PARTS] _laid  # its cards, with a high ace above its king
    cdef byte[MOST_PARTS] _counts, _extra_slots

    # Sets of parts:
    cdef mask[PLACES] _holders  # those that have the card at each place
    cdef mask[WINDOW_SIZES] _by_extra_slots  # those that need at most so many
    cdef mask[GAP_COUNTS] _by_gaps  # those of sequences that have at most so many

    cdef inline bint list_parts(self, BitHand hand) noexcept nogil
    cdef inline void _clear(self, mask above_king) noexcept nogil
    @cython.locals(is_large=bint)
    cdef inline mask _add(self, mask laid, int count, int size) noexcept nogil
    cdef inline mask cards_of(self, int number) noexcept nogil
    cdef inline int count_of(self, int number) noexcept nogil
    cdef inline int extra_slots_of(self, int number) noexcept nogil
    cdef inline mask parts_holding(self, mask cards) noexcept nogil
    cdef inline mask parts_fitting(self, int extra_slots) noexcept nogil
    cdef inline mask runs_lacking(self, int gaps) noexcept nogil
    cdef inline mask cards_joining(self, mask parts, int growth) noexcept nogil
