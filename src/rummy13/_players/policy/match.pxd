@cython.final
@cython.no_gc
cdef class Match:
    cdef Model _model
    cdef Prices _prices
    cdef readonly int kind
    cdef int _players
    cdef readonly double point_value
    cdef double _winners_share  # of what is paid, after the rake
    cdef double headroom  # the points that would put the observer out
    cdef bint _all_in
    cdef bint is_pool  # whether nobody collects, in any format
    cdef double _deals_left  # after this one
    cdef double _offset, _least_alive, _least_room  # the terms of a re-entry

    # By seat, before the deal:
    cdef double[MOST_SEATS] _scores
    cdef double[MOST_SEATS] _most  # the chips that it can be made to pay
    cdef double[MOST_SEATS] _stakes  # the chips that it can win from each rival
    cdef bint[MOST_SEATS] _was_in
    cdef int[MOST_SEATS] _had_lives  # a life is a re-entry that it has yet to use

    # And after the result that is being imagined:
    cdef double[MOST_SEATS] points, _gains, _after, _strengths
    cdef bint[MOST_SEATS] _is_in
    cdef int[MOST_SEATS] _lives
    cdef int _alive  # how many seats are in
    cdef double _best, _second  # scores
    cdef double[SEAT_FEATURES] _features  # of the seat that was last read

    cdef void pay(self, int winner) noexcept nogil
    cdef inline double gain_of(self, int seat) noexcept nogil
    cdef double chance_of(self, int seat) noexcept nogil
    @cython.locals(alive=int, may_go_out=bint, score=double)
    cdef int _settle(self) noexcept nogil
    cdef inline bint _offers_reentry(self, int alive, double lowest) noexcept nogil
    @cython.locals(leaders=int)
    cdef double _share_of_best(self, int seat) noexcept nogil
    cdef inline void _read_features(self, int seat) noexcept nogil
    @cython.locals(features=cython.p_double, has_life=bint)
    cdef inline void _read_pool_features(self, int seat) noexcept nogil
    @cython.locals(features=cython.p_double)
    cdef inline void _read_deals_features(self, int seat) noexcept nogil
    cdef inline double _strength_of(self, int seat, int weights_at) noexcept nogil
