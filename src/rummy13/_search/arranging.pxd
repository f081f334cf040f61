@cython.final
@cython.no_gc
cdef class Arranger:
    cdef MeldSearch _hand
    cdef readonly int points, raw_points
    cdef readonly int count, pure, sequences  # how many melds, pure sequences and sequences
    cdef readonly int long_sequences  # how many are as long as a show needs one to be
    cdef readonly int special_kind  # in a special show, the kind of its melds; else NO_MELD
    cdef readonly tuple melds, loose  # these four are set by describe
    cdef readonly bint melds_count  # as a pure sequence may that only spares the hand the cap
    cdef readonly object wilds

    # For each meld, in the order in which they were laid:
    cdef byte[MOST_LAID][LARGEST_HAND] _members  # the codes of its cards
    cdef mask[MOST_LAID] _faces  # its different cards, less printed jokers
    cdef int[MOST_LAID] _sizes, _naturals, _printed  # how many cards, natural ones and printed ones
    cdef int[MOST_LAID] _kinds
    cdef bint[MOST_LAID] _are_long
    cdef int[MOST_LAID] _order  # the melds, as they are shown

    cdef inline void start(self, MeldSearch hand)
    cdef void arrange(self) noexcept nogil
    @cython.locals(has_sequences=bint)
    cdef inline bint can_declare(self) noexcept nogil
    cdef inline int kind_at(self, int position) noexcept nogil
    cdef inline int size_at(self, int position) noexcept nogil
    cdef inline int code_at(self, int position, int index) noexcept nogil
    @cython.locals(melds=list, group=BitHand, codes=cython.p_uchar, loose="unsigned char[LARGEST_HAND]")
    cdef void describe(self, wilds)
    cdef inline bint _has_sequences(self, int pure, int sequences, int long_sequences) noexcept nogil
    cdef inline void _lay_found_groups(self) noexcept nogil
    cdef inline void _fill_gaps(self, int meld, int group, mask jokers) noexcept nogil
    cdef void _lay_special_show(self) noexcept nogil
    cdef void _lay_each(self, mask cards, int melds, int copies) noexcept nogil
    cdef void _group_spare_jokers(self) noexcept nogil
    cdef void _deal_jokers(self, int groups, int jokers) noexcept nogil
    cdef void _place_spare_jokers(self) noexcept nogil
    @cython.locals(printed=int, pure=int, long_ones=int)
    cdef int _meld_to_take(self, mask joker) noexcept nogil
    cdef inline int _new_meld(self) noexcept nogil
    cdef inline void _lay_copies(self, mask cards, int copies) noexcept nogil
    cdef inline void _put(self, int meld, mask card) noexcept nogil
    cdef inline void _read_kind(self, int meld) noexcept nogil
    cdef inline bint _is_long(self, int kind, int size) noexcept nogil
    cdef inline void _sort(self) noexcept nogil
    cdef inline int _sort_key(self, int meld) noexcept nogil
