@cython.final
@cython.no_gc
cdef class Features:
    cdef MeldSearch _hand
    cdef Observation _seen
    cdef double full_count
    cdef double _turn_limit
    cdef bint _has_closed_joker
    cdef int turns  # how many the seat has taken
    cdef double turns_left  # of all seats together, after this one
    cdef int rivals, choosers  # how many are in the deal, and how many of those have yet to draw
    cdef mask _known, _threw  # the natural cards that the next player holds, and all that they threw
    cdef mask _passed  # this seat's discards that still lie in the open pile
    cdef double[INPUT_COUNT] inputs
    cdef mask outs  # these two are of the hand that was last read
    cdef int points

    @cython.locals(rivals=int, gone=int, most_known=int, all_known=int, next_player=int)
    cdef void read_table(self) noexcept nogil
    cdef void read_drops(self, Stakes stakes, bint may_drop) noexcept nogil
    cdef void read_show(self) noexcept nogil
    cdef void read_hand(self, mask discard, bint is_to_draw) noexcept nogil
    cdef mask _read_distance(self) noexcept nogil
    cdef void _read_points(self, mask outs) noexcept nogil
    cdef void _read_draws(self, mask outs) noexcept nogil
    cdef void _read_discard(self, mask discard) noexcept nogil
    cdef double _mean_points_after(self, mask draws) noexcept nogil
    cdef inline void _set(self, int name, double value, double unit) noexcept nogil
    cdef inline void _set_capped(self, int name, double value, double most, double unit) noexcept nogil
    cdef inline double _as_if_standard(self, double count) noexcept nogil
    cdef inline double _chance_of(self, mask cards, int scale) noexcept nogil
    cdef inline mask _near(self, mask cards, int steps) noexcept nogil
    cdef inline mask _completing(self, mask cards) noexcept nogil
    cdef inline void _set_points(self, int name, double points) noexcept nogil
