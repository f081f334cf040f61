cdef int distance_to_show(Search hand, KeptCards kept) noexcept nogil
cdef int least_blanks(Search hand, KeptCards kept) noexcept nogil
cdef int distance_from(Search hand, KeptCards kept, int blanks) noexcept nogil
cdef mask outs_of(Search hand, KeptCards kept) noexcept nogil
