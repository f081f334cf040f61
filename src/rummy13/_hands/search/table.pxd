@cython.final
@cython.no_gc
cdef class Terms:
    cdef int players, size, fixed, pack_size, turn_limit, max_turns
    cdef double first, middle, minimum
    cdef bint has_cut, deal_show, takes_jokers, throw_back
    cdef int[162] pack
    cdef int[53] wild_of, rank_of, may_cut


@cython.final
cdef class Table:
    cdef Terms terms
    cdef Dice deals, dice
    cdef Table left, right
    cdef int turn, turns, playing, barred, cut, closed_size, pile_size, winner, learner
    cdef bint has_drawn, is_over, is_cut_short, pile_is_used
    cdef int[10] throws
    cdef unsigned char[53] in_pile
    cdef unsigned char[162] closed, pile
    cdef unsigned char[10 * 22] hands
    cdef unsigned char[10 * 108] shown
    cdef unsigned char[10 * 52] threw
    cdef double[10] gains

    @cython.locals(size=int, free=int, place=int, cut_at=int, seat=int)
    cdef void _deal(self) noexcept nogil

    @cython.locals(seat=int, at=int, code=int)
    cdef void _play(self, Search search, int action) noexcept nogil

    @cython.locals(code=int)
    cdef inline int _take_open(self) noexcept nogil

    @cython.locals(seat=int, at=int, place=int, ring=int)
    cdef inline void _discard(self, int code) noexcept nogil

    @cython.locals(seat=int, points=int)
    cdef void _settle(self, Search search, int winner) noexcept nogil

    @cython.locals(
        acts=bint, count=int, place=int, top=int, before=int, onward=int, code=int,
        finishes=mask, is_joker=bint,
    )
    cdef void _show(self, Search search, Sight sight, int seat) noexcept nogil

    @cython.locals(has_drawn=bint)
    cdef inline double _drop_price(self) noexcept nogil
    cdef inline int _top_card(self) noexcept nogil

    cdef inline void _start_pile(self, int code) noexcept nogil

    @cython.locals(place=int)
    cdef inline void _shuffle(self, int count) noexcept nogil
    cdef inline void _swap(self, int place, int other) noexcept nogil
