cdef int PATIENCE


@cython.final
cdef class Player:
    cdef Search search
    cdef Keeper keeper
    cdef Sight sight
    cdef Dice dice
    cdef Network network
    cdef Features features
    cdef int first, middle, drop_from, stake, headroom
    cdef double share, mistakes, noise, worth, wins, pays
    cdef int[53] distances
    cdef double[42] chosen

    cpdef int choose(self, bytes observation, bytes allowed, int wild) except -1

    @cython.locals(action=int, slips=bint, is_expert=bint, cards=mask)
    cdef int _choose(self, Sight sight) noexcept nogil

    @cython.locals(distance=int, top=int, after=int, takes=bint, others=mask)
    cdef int _draw(self, Sight sight, bint is_expert) noexcept nogil

    @cython.locals(
        has_drawn=bint, price=int, points=int, loses=double, worst=double, beyond=double,
        relief=double,
    )
    cdef bint _drops(self, Sight sight, int distance, bint is_expert) noexcept nogil

    @cython.locals(plain=mask, _=int)
    cdef int _any(self, mask cards) noexcept nogil

    @cython.locals(least=int, code=int)
    cdef int _measure(self, mask cards) noexcept nogil

    @cython.locals(least=int, best=int, found=int, code=int, jokers=int, merit=int)
    cdef int _nearest(self, Sight sight, mask cards) noexcept nogil

    @cython.locals(
        least=int, found=int, fewest=int, turn=int, code=int, points=int, jokers=mask, rest=mask
    )
    cdef int _dearest(self, Sight sight, mask cards) noexcept nogil

    @cython.locals(pays=double, worth=double, index=int)
    cdef bint _consider(self, Sight sight, int distance, int discard) noexcept nogil
