cdef mask[BYTE_VALUES] CARD_WITH
cdef short[RANK_MASKS] RANK_COUNTS

cdef mask bit_at(int place) noexcept nogil
cdef mask lowest_card(mask cards) noexcept nogil
cdef mask without_lowest(mask cards) noexcept nogil
cdef mask from_card_up(mask cards, mask card) noexcept nogil
cdef mask next_subset(mask subset, mask cards) noexcept nogil
cdef int rank_at(int place) noexcept nogil
cdef int lane_at(int place) noexcept nogil
cdef int lowest_code(mask cards) noexcept nogil
cdef mask choice_of(int code) noexcept nogil
cdef mask ranks_in(mask cards, int lane) noexcept nogil
cdef mask of_rank(mask cards, int rank) noexcept nogil
cdef int count_suits(mask cards, int rank) noexcept nogil
cdef mask of_suit(mask cards, int lane) noexcept nogil
cdef mask ranks_between(int low, int end) noexcept nogil
cdef mask stepped_from(int place, mask steps) noexcept nogil
cdef mask in_two_of(mask first, mask second, mask third) noexcept nogil
cdef mask with_high_aces(mask cards, mask above_king) noexcept nogil
cdef mask with_low_aces(mask cards, mask above_king) noexcept nogil
cdef mask three_in_a_row(mask cards) noexcept nogil
cdef mask two_of_three_in_a_row(mask cards) noexcept nogil
cdef mask runs_from(mask starts) noexcept nogil
cdef mask within_two(mask cards) noexcept nogil
cdef mask within_reach(mask cards, int steps, mask above_king) noexcept nogil
cdef mask completing_runs(mask cards, mask above_king) noexcept nogil
cdef mask turned(mask cards, int lanes) noexcept nogil
cdef mask with_one_mate(mask cards) noexcept nogil
cdef mask with_two_mates(mask cards) noexcept nogil
cdef mask below_one_mate(mask cards) noexcept nogil
cdef mask below_two_mates(mask cards) noexcept nogil
cdef mask ranks_of(mask cards) noexcept nogil
cdef int sum_by_suit(const short *by_ranks, mask cards) noexcept nogil
