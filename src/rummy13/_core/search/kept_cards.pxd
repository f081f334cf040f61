@cython.final
@cython.no_gc
cdef class KeptCards(CardCounts):
    cdef Lookups _lookups
    cdef Needs needs
    cdef Fillers fillers
    cdef int _count  # of the cards that it took up
    cdef mask _twins  # the cards whose copies make a tunnela: all, or none

    cdef int _most_kept  # by the whole hand, as least_blanks found

    # What the search looks for.
    cdef bint _is_collecting  # every best choice, and not just one
    cdef int _enough  # the cards to keep, for the jokers to fill every gap
    cdef int _blanks  # how many blanks there are anyway
    cdef int _wanted  # the fewest cards that a choice must keep to be of interest

    # The best choice so far.
    cdef int _kept  # or -1, if there is none
    cdef bint is_enough  # whether the blanks that it lacks, or has anyway, surely make it a show
    cdef int _doubts  # how many choices were not

    cdef inline void start(self, Lookups lookups)
    cdef int least_blanks(self, BitHand hand) noexcept nogil
    @cython.locals(is_long=bint)
    cdef inline void _take_up_hand(self, BitHand hand) noexcept nogil
    cdef inline void take_up(self, BitHand hand, mask cards, bint makes_tunnelas) noexcept nogil
    cdef int verdict(self, int slots, int jokers, int blanks) noexcept nogil
    cdef void find_fillers(self, BitHand hand, int blanks) noexcept nogil
    cdef inline void _search(self, int slots, int enough, int blanks, int wanted) noexcept nogil
    cdef int _try_large(self, mask leaders, int slots, int kept, mask tally) noexcept nogil
    cdef int _try_pairs(self, mask leaders, int slots, int kept, mask tally) noexcept nogil
    @cython.locals(is_of_use=bint, may_be_set=bint)
    cdef inline int _try_led(self, mask leaders, int widest, bint is_large, int slots, int kept, mask tally) noexcept nogil
    cdef inline int _go_on(self, mask leaders, bint is_large, int slots, int kept, mask tally) noexcept nogil
    cdef inline int _try_choice(self, int slots, int kept, mask tally) noexcept nogil
    cdef inline mask _pair_leaders(self, int widest) noexcept nogil
    cdef inline mask _large_leaders(self) noexcept nogil
    cdef inline int _most_with_large(self, mask leaders, int slots) noexcept nogil
