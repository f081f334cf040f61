@cython.final
@cython.no_gc
cdef class Stakes:
    cdef Model _model
    cdef Prices _prices
    cdef Observation _seen
    cdef Match match
    cdef double[STAKE_COUNT] values, chances
    cdef double value, chance  # as ``paying`` set them
    cdef double _at_stake, _match_in_points  # the points that stand for this deal, and for a match
    cdef int _unsettled  # how many rivals have yet to pay

    # For a deal with no winner, and with one: the chance at each price, and how many are known.
    cdef double[2][PRICES] _by_price
    cdef int[2] _priced

    cdef void weigh(self) noexcept nogil
    cdef void weigh_wins(self, int first) noexcept nogil
    cdef void paying(self, double points, bint has_winner) noexcept nogil
    cdef inline double worth(self, double value, double chance) noexcept nogil
    cdef double appeal_of_drop(self, int seat, bint is_middle) noexcept nogil
    cdef inline double _worth_to(self, int seat) noexcept nogil
    cdef inline void _keep(self, int outcome, double value, double chance) noexcept nogil
    @cython.locals(chances=cython.p_double, top=int, price=int)
    cdef double _chance_paying(self, double points, bint has_winner) noexcept nogil
    @cython.locals(is_known=bint, count=int)
    cdef double _mean_chance(self, double points, bint has_winner) noexcept nogil
    cdef void _lose(self, int seat, double points, int scenario, bint has_winner) noexcept nogil
    @cython.locals(has_drawn=bint)
    cdef void _win(self, int seat, int ending, int scenario, bint is_show) noexcept nogil
    @cython.locals(rivals=int, passed=int)
    cdef inline int _rival_of(self, int seat, int scenario) noexcept nogil
    @cython.locals(may_drop=bint)
    cdef inline double _usual_price(self, int seat, int scenario) noexcept nogil
    cdef inline double _price(self, int ending, int scenario, bint has_drawn) noexcept nogil
    cdef inline double _in_bin(self, int bin, int scenario, bint has_drawn) noexcept nogil
