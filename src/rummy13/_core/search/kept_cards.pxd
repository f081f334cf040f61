@cython.final
cdef class KeptCards(PartialMelds):
    cdef bint is_usable  # whether the short cut may be taken at this table
    cdef bint _is_collecting  # every best choice, and not just the first
    cdef int _wanted  # the fewest cards that a choice must keep to be of interest
    cdef int _enough  # a choice that keeps so many ends the search

    # The best choice so far.
    cdef mask _chosen  # its parts
    cdef int _kept, _lone_melds

    # What all the best choices have in them, by how many extra slots a choice leaves for growth.
    cdef int _blanks  # how many cards a pure run may lack
    cdef bint any_can_be_pure
    cdef mask fillers, sure_fillers  # the cards that fill a gap, and those sure to leave a pure run
    cdef mask[WINDOW_SIZES] _parts, _safe_parts
    cdef mask[WINDOW_SIZES] _lone, _safe_lone  # the cards that could be alone in a sequence
    cdef mask _lone_in_set, _safe_lone_in_set

    cdef inline void start(self, bint is_usable) noexcept
    cdef inline int most_kept(self, int enough) noexcept nogil
    cdef inline bint best_can_be_pure(self, int blanks) noexcept nogil
    cdef inline void collect_best(self, int blanks) noexcept nogil
    cdef void _find_gap_fillers(self) noexcept nogil
    cdef inline int _most_gain(self, mask parts, int lone_melds) noexcept nogil
    cdef inline void _try_every_shape(self) noexcept nogil
    cdef void _choose(self, mask free, mask chosen, int lone_melds, int extra_slots, int sets, int kept) noexcept nogil
    cdef inline void _collect(self, mask chosen, int lone_melds, int growth, int sets) noexcept nogil
    @cython.locals(is_lone_enough=bint)
    cdef inline bint _can_be_pure(self, mask chosen, int lone_melds, int blanks) noexcept nogil
