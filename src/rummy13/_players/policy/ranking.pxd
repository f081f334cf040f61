@cython.final
@cython.no_gc
cdef class Ranking:
    cdef int count
    cdef int[ACTION_COUNT] _actions  # those that have been added, and not taken

    # By action:
    cdef double[ACTION_COUNT] values, chances, win_chances
    cdef double[ACTION_COUNT] sides  # the side payments that it can expect, which are in its value
    cdef int[ACTION_COUNT] tiers
    cdef int[ACTION_COUNT] distances, points  # these three are of the hand that a discard leaves
    cdef mask[ACTION_COUNT] outs

    cdef inline void add(self, int action, double value, double chance, double win_chance, int tier) noexcept nogil
    cdef void make_sound(self, mask jokers) noexcept nogil
    @cython.locals(best=int, place=int)
    cdef int take_best(self) noexcept nogil
    cdef inline bint _dominates(self, int action, int other, mask jokers) noexcept nogil
    cdef inline bint _is_likelier(self, int action, int other) noexcept nogil
    cdef inline bint _is_richer(self, int action, int other) noexcept nogil
