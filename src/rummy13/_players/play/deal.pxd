@cython.final
@cython.no_gc
cdef class FastDeal:
    cdef DealConfig _config
    cdef MeldSearch _hand  # for any hand that must be searched; the deals of a batch share it
    cdef SplitMix64 _seeds, _rng  # the first gives a seed for each deal, and the second is that deal's
    cdef SplitMix64 bots_rng  # for the slips of its built-in players
    cdef Py_ssize_t row  # its place in the arrays of a batch
    cdef int learner  # the seat that the built-in opponent does not play

    cdef int turn  # the seat to act
    cdef int _turns, _playing  # how many turns have ended, and how many seats have not dropped
    cdef int _cut, _barred  # the codes of the cut card, and of one that may not be thrown back
    cdef bint _must_discard, _has_anyone_thrown, is_over, is_cut_short
    cdef int winner

    # The piles, as card codes with the top last.
    cdef byte[LARGEST_PACK] _closed, _open
    cdef int _closed_size, _open_size
    cdef byte[CARD_CODES] _open_counts  # the copies of each card in the open pile

    # By seat:
    cdef byte[MOST_SEATS][MOST_HELD] _hands  # a card just drawn comes last
    cdef byte[MOST_SEATS][SEAT_SIZE] _records  # its public record, as an observation has it
    cdef byte[MOST_SEATS][REMEMBERED_CARDS] _threw  # its latest discards, in a ring
    cdef bint[MOST_SEATS] _sees_cut
    cdef int[MOST_SEATS] _throws  # how many discards it has made
    cdef double[MOST_SEATS] _gains  # in points, and negative for a loser

    cdef inline double gain_of(self, int seat) noexcept nogil
    cdef void deal(self) noexcept nogil
    cdef void play(self, int action) noexcept nogil
    @cython.locals(count=int, must_act=bint, sees_cut=bint, is_thrown_joker=bint)
    cdef void observe(self, int seat, Observation seen) noexcept nogil
    cdef inline bint _earns_cut(self, int seat, int count) noexcept nogil
    cdef inline bint _wins_without(self, int code) noexcept nogil
    cdef inline void _leave_deal(self, double price) noexcept nogil
    cdef inline int _take_closed(self) noexcept nogil
    cdef inline int _take_open(self) noexcept nogil
    @cython.locals(hand=cython.p_uchar, record=cython.p_uchar, ring=cython.p_uchar)
    cdef inline void _discard(self, int code) noexcept nogil
    cdef void _pass_turn(self) noexcept nogil
    @cython.locals(has_drawn=bint)
    cdef void _settle(self, int winner) noexcept nogil
    cdef inline double _drop_price(self) noexcept nogil
    cdef inline void _start_open_pile(self, int code) noexcept nogil
