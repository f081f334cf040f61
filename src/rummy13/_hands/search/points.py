"""The least points of a hand. At most tables the walk is not needed.

Below the pure run, only sets join one suit to another. So this branches on sets alone, and looks up
what sequences can save in each suit. docs/algorithm.md has the argument.
"""

from rummy13._hands.search.lookups import Lookups
from rummy13._hands.search.masks import (
    ACES,
    SUIT,
    UNLIMITED,
    count_of_rank,
    lowest_place,
    two_of,
    widened,
)
from rummy13._hands.search.walk import Search

SAVINGS = 0xF_FFFF_FFFF  # four numbers of 9 bits: what is saved with 0, 1, 2 and 3 jokers


def least_points(search: Search, cap: int) -> int:
    """The least that the loaded hand can cost, or ``cap`` if that is less."""
    if not search.lookups.scores_by_suit:
        return search._least_points(cap)
    starts = search._run_starts(search.one, 0)
    if not starts:
        return min(cap, search.total)
    if search.three or search.jokers > 3:
        return search._least_points(cap)
    return min(cap, search.total - most_saved(search, search.lookups, starts))


def most_saved(search: Search, lookups: Lookups, starts: int) -> int:
    """The most points that any grouping exempts, given where the hand's pure runs start."""
    best = 0
    naturals = ~search.wilds
    lacking = ~search.one | search.impure
    while starts:
        place = lowest_place(starts)
        rank = place & 15
        shift = place - rank
        for index in range(3 * rank, 3 * rank + 3):  # runs of three, four and five
            run = lookups.runs[index] << shift
            if not run or run & lacking:
                break
            jokers = search.jokers - lookups.sizes[(run & search.wilds) >> shift]
            one = (search.one & ~run | search.two) & naturals
            more = saved_by_melds(lookups, one, search.two & ~run & naturals, jokers, SUIT)
            if more >= 0 or lookups.exempt_sequences:
                best = max(best, lookups.points[(run & naturals) >> shift] + max(more, 0))
        starts &= starts - 1
    return best


def saved_by_melds(lookups: Lookups, one: int, two: int, jokers: int, ranks: int) -> int:
    """The most that sets of these ranks save, with sequences. Negative if a show lacks one."""
    if not jokers and lookups.sequences == 2 and not has_run(one, lookups.above_king):
        return -UNLIMITED
    spades, hearts = suit_savings(lookups, one, two), suit_savings(lookups, one >> 16, two >> 16)
    diamonds = suit_savings(lookups, one >> 32, two >> 32)
    clubs = suit_savings(lookups, one >> 48, two >> 48)
    if jokers > 1:
        best = shared(joined(spades, hearts), joined(diamonds, clubs), jokers)
    else:  # the usual case, in which one suit gets the joker, if there is one
        gain = max(first_gain(spades), first_gain(hearts), first_gain(diamonds), first_gain(clubs))
        best = ((spades + hearts + diamonds + clubs) & 511) + jokers * gain
    needs_sequence = lookups.sequences == 2 and jokers < 3
    if needs_sequence and not best:
        return -UNLIMITED  # and taking cards for a set could not help
    in_any_suit = spades | hearts | diamonds | clubs
    first, second, third, fourth = one & SUIT, one >> 16 & SUIT, one >> 32 & SUIT, one >> 48
    # A pair makes a set only with a joker that the sequence can do without.
    if jokers and (not needs_sequence or in_any_suit >> 9 * (jokers - 1) & 511):
        ranks &= two_of(first, second, third) | fourth & (first | second | third)
    else:
        ranks &= first & second & third | fourth & two_of(first, second, third)
    while ranks:
        rank = lowest_place(ranks)
        # A set is all the held cards of a rank or, when those are four, any three.
        held = mates = one & (ACES << rank)
        count = count_of_rank(mates, rank)
        spared = mates if count == 4 else 0
        while True:
            more = saved_by_melds(
                lookups, one & ~held | two, two & ~held, jokers - (count == 2), ranks
            )
            best = max(best, more + count * lookups.points[1 << rank])
            if not spared:
                break
            held, spared, count = mates ^ (spared & -spared), spared & (spared - 1), 3
        ranks &= ranks - 1
    return best


def has_run(cards: int, above_king: int) -> bool:
    """Whether three of the cards are in a row."""
    wide = widened(cards, above_king)
    return (wide & wide >> 1 & wide >> 2 & SUIT * ACES) != 0


def first_gain(savings: int) -> int:
    """What one joker adds to some savings."""
    return (savings >> 9 & 511) - (savings & 511)


def shared(first: int, second: int, jokers: int) -> int:
    """The most that two sets of savings give together, with the jokers split in the best way."""
    first &= SAVINGS >> 9 * (3 - jokers)
    second <<= 9 * (3 - jokers)
    return max(
        (first & 511) + (second >> 27 & 511),
        (first >> 9 & 511) + (second >> 18 & 511),
        (first >> 18 & 511) + (second >> 9 & 511),
        (first >> 27 & 511) + (second & 511),
    )


def joined(first: int, second: int) -> int:
    """The savings of two suits together."""
    return (
        shared(first, second, 0)
        | shared(first, second, 1) << 9
        | shared(first, second, 2) << 18
        | shared(first, second, 3) << 27
    )


def suit_savings(lookups: Lookups, one: int, two: int) -> int:
    """The savings of the lowest suit of a hand, which are worked out on first use.

    An entry holds its suit's cards above their savings, so one that was overwritten is never
    mistaken. It is one word, so threads need no lock. An entry of 0 is right for an empty suit.
    """
    one, two = one & SUIT, two & SUIT
    slot = (one ^ (two * 0x61C8_8647 >> 12)) & 32767
    word = lookups.savings[slot]
    if word >> 36 != one | two << 13:
        word = (one | two << 13) << 36 | new_savings(lookups, one, two)
        lookups.savings[slot] = word
    return word


def new_savings(lookups: Lookups, one: int, two: int) -> int:
    """The best of leaving a suit's lowest card loose, and of each sequence that could hold it."""
    if not one:
        return 0
    rank = lowest_place(one)
    found = suit_savings(lookups, one & (one - 1), two & (one - 1)) & SAVINGS
    for index in range(lookups.first_window[rank], lookups.first_window[rank + 1]):
        held = lookups.windows[index] & one
        gaps = max(3, lookups.sizes[lookups.windows[index]]) - lookups.sizes[held]
        if lookups.window_ends[index] & ~one:
            continue
        rest = suit_savings(lookups, one & ~held | two, two & ~held)
        for shift in range(9 * gaps, 36, 9):
            saved, before = lookups.points[held] + (rest & 511), found >> shift & 511
            found += (max(saved, before) - before) << shift
            rest >>= 9
    return found
