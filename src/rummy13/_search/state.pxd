@cython.no_gc
cdef class SearchState(BitHand):
    cdef mask effort  # how many groups all its searches have laid

    cdef BlankSearch blank_search

    # The short cuts. Each is None, if the meld search is to do without it.
    cdef SuitSavings savings
    cdef DistanceBound bound
    cdef CandidateOuts candidates

    # What this search looks for.
    cdef bint must_show  # a valid show, and not the fewest points
    cdef short *weights  # of each mask of ranks: how many they are, or their points
    cdef int _enough  # a grouping that leaves no more weight loose than this ends the meld search

    # The groups that are down.
    cdef int depth  # how many there are
    cdef mask[MOST_GROUPS] _cards
    cdef int[MOST_GROUPS] _gaps  # how many jokers stand in within each
    cdef int slots  # how many more cards a show needs
    cdef int loose  # the weight of the natural cards in no group

    # Where each joker is placed, what follows from those groups. Elsewhere the meld search passes it down.
    cdef int owed  # how many more sequences a show needs
    cdef bint lacks_long  # whether it still needs a long one
    cdef int room  # how many spare jokers the sets could take, or UNLIMITED if they may be loose
    cdef int most_left_out  # of the held natural cards that a sequence has a place for

    # The best grouping so far.
    cdef bint has_found
    cdef int best  # the weight that another must leave less than
    cdef int found  # how many groups it has
    cdef mask[MOST_GROUPS] _best_cards
    cdef int[MOST_GROUPS] _best_gaps

    cdef inline void start(self, Lookups lookups, SuitSavings savings) noexcept
    cdef inline void start_distances(self, bint short_cuts)
    @cython.locals(decomposition=Decomposition)
    cdef inline void _start_bound(self)
    cdef inline mask found_cards(self, int group) noexcept nogil
    cdef inline int found_gaps(self, int group) noexcept nogil
    cdef inline void begin(self, bint must_show, int enough, int below) noexcept nogil
    cdef inline mask run_leaders(self, mask cards, int jokers) noexcept nogil
    cdef inline mask playable(self, mask cards, int jokers) noexcept nogil
    cdef inline int weigh(self, mask cards) noexcept nogil
    cdef inline void lay(self, mask cards, int gaps, int size, int weight) noexcept nogil
    cdef inline void lift(self, mask cards, int size, int weight) noexcept nogil
    cdef inline void keep_as_best(self) noexcept nogil
