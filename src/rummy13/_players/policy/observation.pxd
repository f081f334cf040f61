cdef int seat_at(int seat) noexcept nogil
@cython.locals(counts="unsigned char[CARD_CODES]", code=cython.uint)
cpdef bytes card_counts(cards)


@cython.final
@cython.no_gc
cdef class Observation:
    cdef int players, wild_code, turns, winner
    cdef double[MOST_SEATS] paid
    cdef int width  # how many numbers it has at this table
    cdef byte[WIDEST_OBSERVATION] _seen
    cdef byte[ACTION_COUNT] _legal
    cdef CardCounts _unseen  # these three are set by load_hand
    cdef int _unseen_printed, unseen_count

    cdef void read_from(self, bytes seen, bytes legal, int wild_code)
    cdef inline void copy_seen(self, byte *rows, Py_ssize_t row) noexcept nogil
    cdef inline void copy_legal(self, byte *rows, Py_ssize_t row) noexcept nogil
    cdef inline void show_hand(self, const byte *codes, int count) noexcept nogil
    cdef inline void show_piles(self, const byte *open_counts, int open_card, int closed_size) noexcept nogil
    cdef inline void show_cut(self, bint has_cut, int cut_card, int wild_rank, int wild_code) noexcept nogil
    cdef inline void show_turn(self, bint must_act, bint must_discard, int turns) noexcept nogil
    cdef inline void show_seat(self, int seat, const byte *record, double paid) noexcept nogil
    cdef inline void allow(self, int action, bint is_legal) noexcept nogil
    cdef void load_hand(self, BitHand hand) noexcept nogil
    cdef inline int unseen_among(self, mask cards) noexcept nogil
    cdef inline bint allows(self, int action) noexcept nogil
    cdef inline bint must_discard(self) noexcept nogil
    cdef inline bint is_playing(self, int seat) noexcept nogil
    cdef inline bint has_drawn(self, int seat) noexcept nogil
    cdef mask cards_at(self, int first) noexcept nogil
    cdef int count_at(self, int first) noexcept nogil
    cdef mask discards(self) noexcept nogil
