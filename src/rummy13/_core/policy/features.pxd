@cython.final
@cython.no_gc
cdef class Features:
    cdef Walk _hand
    cdef Observation _seen
    cdef double full_count
    cdef bint _reads_purity
    cdef int turns  # how many the seat has taken
    cdef mask _known, _threw  # the natural cards that the next player holds, and all that they threw
    cdef mask _passed  # this seat's discards that still lie in the open pile
    cdef double[INPUT_COUNT] _inputs
    cdef double[INPUT_COUNT] _chosen  # the inputs of the best position of the move, for fitting
    cdef double[OUTPUT_COUNT] _outputs
    cdef mask outs  # of the hand that was last valued
    cdef double win_chance, pays, full_counts_collected  # what the seat expects from the deal

    cdef void read_table(self, int first_drop, int middle_drop) noexcept nogil
    cdef void evaluate(self, Network network, int distance, mask discard) noexcept nogil
    cdef inline void keep_as_chosen(self) noexcept nogil
    cdef list chosen_inputs(self)
    cdef mask _read_distance(self, int distance) noexcept nogil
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
