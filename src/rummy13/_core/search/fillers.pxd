@cython.final
@cython.no_gc
cdef class Fillers:
    cdef Lookups _lookups
    cdef mask possible, sure
    cdef bint joker_is_sure

    # The cards that could be lone, and those whose fillers would then be sure.
    cdef mask[GROWTHS] _lone, _sure_lone  # in a run, by how much it may grow
    cdef mask _lone_in_set, _sure_lone_in_set, _sure_lone_twins

    cdef inline void start(self, Lookups lookups)
    cdef inline void clear(self) noexcept nogil
    cdef inline int add_choice(self, Needs needs, mask cards, mask tally, int lone, int spare_slots, int blanks) noexcept nogil
    cdef inline void _add_lone(self, Needs needs, mask cards, mask tally, int lone, int spare_slots, int blanks, int most, int free, int sure) noexcept nogil
    cdef inline int add_run(self, int place, int span, mask cards, int growth) noexcept nogil
    cdef inline int add_set(self, int rank, mask cards, int count, int growth) noexcept nogil
    cdef inline int add_tunnela(self, mask card, int growth) noexcept nogil
    cdef inline void add_lone_cards(self, mask twins) noexcept nogil
    cdef inline mask _beside(self, mask cards, int growth) noexcept nogil
    cdef inline mask _reach(self, int place, int span, int size) noexcept nogil
