@cython.locals(points=int)
cdef object best_groups(Search search)

@cython.locals(
    held=mask, choices=mask, suit=mask, card=mask, index=int, own_suit=int, _=int, melds=list,
    codes=list,
)
cdef list take_melds(Search search)

cdef void take(Search search, mask cards) noexcept

@cython.locals(rest=mask, place=int, copies=int, _=int, found=list)
cdef tuple loose_cards(Search search)
