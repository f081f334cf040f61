@cython.locals(least=int, whole=int, pairs=int, singles=int)
cdef int special_distance(
    Lookups lookups, mask one, mask two, mask three, mask impure, int jokers, int printed
) noexcept nogil

cdef int cards_lacking(int wanted, int size, int whole, int one_short, int two_short) noexcept nogil
