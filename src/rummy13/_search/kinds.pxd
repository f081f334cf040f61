# Declared here, these names need no look-up on each use.
cdef object Meld
cdef tuple ROLES, MELD_KINDS, MIXED

@cython.locals(is_set=bint)
cdef int kind_of(BitHand hand, mask faces, int size, int naturals, int printed) noexcept nogil
@cython.locals(is_better=bint, others=mask)
cdef int run_of(BitHand hand, mask faces, int size) noexcept nogil
@cython.locals(ranks=mask, starts=mask)
cdef int run_through(mask cards, int size, mask after_king) noexcept nogil
cdef int shortest_run(mask cards, mask after_king) noexcept nogil
cdef mask run_at(BitHand hand, int place, int size) noexcept nogil
cdef int stand_ins(BitHand hand, mask faces, int size, int run) noexcept nogil
cdef bint is_one_rank(mask cards) noexcept nogil
cdef bint is_sequence(int kind) noexcept nogil
@cython.locals(roles="unsigned char[LONGEST_SEQUENCE]", codes="unsigned char[LONGEST_SEQUENCE]")
cdef meld_of(BitHand group, int kind)
cdef int loaded_kind(BitHand group) noexcept nogil
cdef void write_roles(BitHand group, int kind, byte *roles) noexcept nogil
cdef tuple fault_of(BitHand group)
