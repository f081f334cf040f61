# Declared here, these imported names need no look-up on each use.
cdef object Card
cdef dict PLAIN_CODES
cdef tuple CARDS

cdef mask[WORD_SLOTS] SLOT_WORDS
cdef signed char[WORD_SLOTS] SLOT_CODES

@cython.locals(items=list, code=int)
cdef bint read_plain(cards, byte *codes, int size) except -1
@cython.locals(encoded=bytes, letters=cython.p_const_uchar, word=mask, letter=int)
cdef int read_text(str part, str whole, byte *codes, int most) except -2
@cython.locals(codes="unsigned char[PLACES]", found=list)
cpdef plain_groups(groups)
cdef int code_of_word(mask word) noexcept nogil
@cython.locals(codes="unsigned char[PLACES]")
cdef tuple cards_in(mask cards)
@cython.locals(codes="unsigned char[BYTE_VALUES]", count=int)
cpdef tuple sorted_cards(bytes given)
