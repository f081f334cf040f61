cimport cython

ctypedef unsigned long long mask
ctypedef unsigned short entry

cdef extern from * nogil:
    """
    #if defined(_MSC_VER)
    #include <intrin.h>
    static int lowest_place(unsigned long long cards) {
        unsigned long place;
    #if defined(_WIN64)
        _BitScanForward64(&place, cards);
    #else
        if (!_BitScanForward(&place, (unsigned long) (cards & 0xFFFFFFFF))) {
            _BitScanForward(&place, (unsigned long) (cards >> 32));
            place += 32;
        }
    #endif
        return (int) place;
    }
    #else
    #define lowest_place __builtin_ctzll
    #endif
    """
    int lowest_place(mask cards)

cdef mask SUIT, ACES
cdef int UNLIMITED

cdef mask two_of(mask first, mask second, mask third) noexcept nogil

@cython.locals(total=int)
cdef int weigh(entry *weights, mask one, mask two, mask three) noexcept nogil
cdef int weigh_once(entry *weights, mask cards) noexcept nogil

cdef int code_at(int place) noexcept nogil

cdef mask widened(mask cards, mask above_king) noexcept nogil

@cython.locals(turned=mask)
cdef mask of_same_rank(mask cards) noexcept nogil
cdef int count_of_rank(mask cards, int rank) noexcept nogil
