@cython.no_gc
cdef class Walk(BitHand):
    cdef mask effort  # how many groups all its walks have laid

    # What this walk looks for.
    cdef bint _must_show  # a valid show, and not the fewest points
    cdef short *_weights  # of each mask of ranks: how many they are, or their points
    cdef int _enough  # a grouping that leaves no more weight loose than this ends the walk
    cdef int _exempt  # how many pure sequences may be exempt in a hand short of a show's

    # The groups that are down. Their cards are out of the hand's masks.
    cdef int _depth  # how many there are
    cdef mask[MOST_GROUPS] _cards
    cdef int[MOST_GROUPS] _gaps  # how many jokers stand in within each
    cdef int _slots  # how many more cards a show needs
    cdef int _loose  # the weight of the natural cards in no group
    cdef int _joker_sequences  # how many sequences the spare jokers may make

    # The best grouping so far.
    cdef bint _has_found
    cdef int best  # the weight that another must leave less than
    cdef int found  # how many groups it has
    cdef mask[MOST_GROUPS] _best_cards
    cdef int[MOST_GROUPS] _best_gaps

    cdef inline void start_walks(self, Lookups lookups) noexcept
    cdef inline int walk_for_points(self, int cap) noexcept nogil
    cdef inline int unmelded_points(self) noexcept nogil
    cdef inline bint can_show(self, int blanks) noexcept nogil
    cdef inline bint find_show(self, int blanks) noexcept nogil
    cdef inline bint find_grouping(self, int enough, int below, int exempt) noexcept nogil
    cdef inline mask found_cards(self, int group) noexcept nogil
    cdef inline int found_gaps(self, int group) noexcept nogil
    cdef inline void _begin(self, bint must_show, int enough, int below, int exempt) noexcept nogil
    cdef inline bint _walk(self, int blanks) noexcept nogil
    cdef inline void _lay_pure(self, mask starts, mask triples, int jokers, int blanks) noexcept nogil
    cdef inline void _try_tunnelas(self, mask starts, mask triples, int jokers, int blanks) noexcept nogil
    @cython.locals(trims=bint)
    cdef inline void _try_runs(self, mask starts, int jokers, int blanks) noexcept nogil
    cdef inline void _lay_lone_cards(self, mask choices, int jokers, int owed, int room) noexcept nogil
    @cython.locals(takes_pairs=bint)
    cdef inline void _lay_melds(self, mask undecided, int jokers, int owed, int room) noexcept nogil
    cdef inline void _try_sequences(self, int place, mask undecided, int jokers, int owed) noexcept nogil
    cdef inline void _try_sets(self, int place, mask undecided, int jokers, int owed, int room) noexcept nogil
    cdef inline bint _is_complete(self, int jokers, int owed, int room) noexcept nogil
    cdef inline mask _run_leaders(self, mask cards, int jokers) noexcept nogil
    cdef inline mask _playable(self, mask cards, int jokers) noexcept nogil
    cdef inline int _weigh(self, mask cards) noexcept nogil
    cdef inline void _lay(self, mask cards, int gaps, int size, int weight) noexcept nogil
    cdef inline void _lift(self, mask cards, int size, int weight) noexcept nogil
    cdef inline void _keep_as_best(self) noexcept nogil
