cdef class CardCounts:
    cdef mask held_once, held_twice, held_thrice  # the cards held at least once, twice and thrice

    cdef inline void hold(self, mask once, mask twice, mask thrice) noexcept nogil
    cdef inline void put(self, mask cards) noexcept nogil
    cdef inline void take(self, mask cards) noexcept nogil
    cdef inline int copies_of(self, mask cards) noexcept nogil
    cdef inline mask held_at_least(self, int copies) noexcept nogil


@cython.no_gc
cdef class BitHand(CardCounts):
    cdef Lookups lookups
    cdef int wild_code
    cdef mask wilds  # the cards that are wild, held or not
    cdef mask never_pure  # the cards that no pure sequence may have, even in their own places
    cdef int count  # of all the cards
    cdef int jokers  # wild cards and printed jokers
    cdef int printed  # printed jokers alone
    cdef int face_value  # the points, if every card counts

    cdef inline bint load(self, const byte *codes, Py_ssize_t first, Py_ssize_t count, int wild_code) noexcept nogil
    cdef inline void set_wilds(self, int wild_code) noexcept nogil
    cdef inline void add(self, mask card) noexcept nogil
    cdef inline void remove(self, mask card) noexcept nogil
    cdef inline void _recount(self, mask card, int change) noexcept nogil
    cdef inline int count_of(self, mask cards) noexcept nogil
    cdef inline mask any_joker(self) noexcept nogil
    cdef inline mask cards(self) noexcept nogil
    cdef inline mask pure_run_starts(self) noexcept nogil
