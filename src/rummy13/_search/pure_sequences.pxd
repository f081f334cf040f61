cdef bint holds_pure_sequences(BitHand hand, int count) noexcept nogil
@cython.locals(found=bint)
cdef bint holds_more(BitHand hand, int count, mask starts, mask triples) noexcept nogil
