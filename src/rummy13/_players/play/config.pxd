@cython.final
@cython.no_gc
cdef class DealConfig:
    cdef int players, hand_size, pack_size
    cdef int closed_joker  # the pure sequences that earn a sight of the cut, or 0 if it lies open
    cdef int turn_limit  # the rule, after which every hand is scored
    cdef int max_turns  # the caller's limit, after which the deal is cut short with no score
    cdef Prices prices
    cdef bint two_steps  # whether any card may be the finish card, so that a show may be wrong
    cdef bint has_cut, throw_back
    cdef bint takes_jokers  # whether any joker may be taken from the open pile
    cdef int[LARGEST_PACK] _pack  # top card last
    cdef int _fixed  # how many cards on top are seat 0's given hand
    cdef mask _cuts  # the cards that may be cut after that hand
    cdef int[CARD_CODES] _wild_codes, _wild_ranks  # by the code of the cut card

    cdef inline int wild_code(self, int cut) noexcept nogil
    cdef inline int wild_rank(self, int cut) noexcept nogil
    cdef void shuffle_pack(self, byte *deck, SplitMix64 rng) noexcept nogil


cdef void shuffle(byte *deck, int count, SplitMix64 rng) noexcept nogil
cdef void swap(byte *deck, int index, int other) noexcept nogil
