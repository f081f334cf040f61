cdef mask PRINTED

@cython.locals(
    jokers=mask, likely=mask, sure=mask, left=mask, doubtful=mask, card=mask, least=int, blanks=int,
    decks=int,
)
cdef mask outs_of(Search search, Keeper keeper) noexcept nogil

@cython.locals(
    found=mask, any_parts=mask, safe_parts=mask, any_lone=mask, safe_lone=mask, lone=mask,
    near_pure=mask, parts=mask, most_gaps=int, spare=int,
)
cdef mask gaps_of(Keeper keeper, bint only_sure) noexcept nogil

@cython.locals(laid=mask, ranks=mask, above=mask, reach=mask, place=int, size=int, low=int, high=int)
cdef mask gaps_round(Keeper keeper, int index, int spare) noexcept nogil

@cython.locals(places=mask, up=mask, down=mask, found=mask, _=int)
cdef mask within_reach(Keeper keeper, mask cards, int steps) noexcept nogil
