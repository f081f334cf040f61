@cython.no_gc
cdef class CandidateOuts(PartialMeldSearch):
    cdef mask possible, sure  # the cards that may be outs, and those that are, jokers included
    cdef bint _joker_is_sure
    cdef int _blanks  # how many a hand may still need after drawing an out

    # For each partial meld so far, by the slots that it leaves: the most that its meld may grow in the best
    # decompositions found since it was chosen, and the most with a candidate that is sure.
    cdef int[SLOT_COUNTS] _growth, _sure_growth

    # The cards that could be lone, and those whose candidates would then be sure.
    cdef mask[GROWTHS] _lone, _sure_lone  # in a run, by how much it may grow
    cdef mask _lone_in_set, _sure_lone_in_set, _sure_lone_twins

    cdef int find(self, BitHand hand) noexcept nogil
    cdef inline void _start_anew(self) noexcept nogil
    cdef bint on_decomposition(self, int slots, int kept) noexcept nogil
    cdef inline void _note_growth(self, int slots, int most, int sure) noexcept nogil
    cdef inline void _note_lone_cards(self, int pure_lone, int most, int free, int sure) noexcept nogil
    cdef void on_run(self, int place, int span, mask cards, int slots) noexcept nogil
    cdef void on_set(self, int rank, mask cards, int count, int slots) noexcept nogil
    cdef void on_tunnela(self, mask card, int slots) noexcept nogil
    cdef inline void _back_out(self, int slots, int size) noexcept nogil
    cdef inline void _add_beside_lone_cards(self) noexcept nogil
    cdef inline mask _beside(self, mask cards, int growth) noexcept nogil
    cdef inline mask _reach(self, int place, int span, int size) noexcept nogil
