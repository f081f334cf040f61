"""The kind of a group, read from masks. The tests hold it to ``read_meld``, which names melds.

With fives wild, ``4H 5H 6H`` is pure, since all its faces fit a run. ``4H 5C 6H`` is impure, since
only its natural cards do. ``4H 5C 4S`` is a set.
"""

from rummy13._core.bits import (
    EVERY_RANK,
    LANE,
    Mask,
    lane_at,
    of_rank,
    of_suit,
    rank_at,
    without_lowest,
)
from rummy13._core.layouts import IMPURE, MIXED, NO_FAULT, NO_MELD, PURE, RARE_FAULT, SET
from rummy13._core.search.hand import BitHand
from rummy13._core.shim import count_cards, lowest_place
from rummy13._sizes import LONGEST_SEQUENCE, RANKS, SHORTEST_MELD, SUITS, TUNNELA_SIZE


def kind_of(hand: BitHand, faces: Mask, size: int, naturals: int, printed: int) -> int:
    """The strongest reading of a group in a hand's deal. ``faces`` has all but printed jokers."""
    if not SHORTEST_MELD <= size <= LONGEST_SEQUENCE:
        return NO_MELD
    if size == printed == TUNNELA_SIZE and hand.lookups.joker_tunnela:
        return PURE
    if not printed and not faces & hand.never_pure:
        if count_cards(faces) == size and fits_run(faces, size, hand.lookups.after_king):
            return PURE
        if hand.lookups.tunnela and size == TUNNELA_SIZE and not without_lowest(faces):
            return PURE
    plain = faces & ~hand.wilds
    if count_cards(plain) < naturals:  # it has a natural card twice
        return NO_MELD
    if (
        fits_run(plain, size, hand.lookups.after_king)
        if plain
        else not hand.lookups.jokers_are_sets
    ):
        at_home_needed = size - hand.lookups.sequence_jokers
        if naturals >= at_home_needed or most_at_home(hand, faces, size) >= at_home_needed:
            return IMPURE
    is_one_rank = not plain or plain == of_rank(plain, rank_at(lowest_place(plain)))
    return SET if is_one_rank and size <= hand.lookups.max_set_size else NO_MELD


def most_at_home(hand: BitHand, faces: Mask, size: int) -> int:
    """The most cards that lie in their own places, in a run with a place for each natural one."""
    most = 0
    for suit in range(SUITS):
        for rank in range(RANKS):
            run = hand.lookups.run_from(rank, size) << suit * LANE
            if not faces & ~hand.wilds & ~run:
                most = max(most, count_cards(faces & ~hand.never_pure & run))
    return most


def fits_run(cards: Mask, size: int, after_king: Mask) -> bool:
    """Whether a run of this size has a place for each of some cards."""
    ranks = starts = cards >> lane_at(lowest_place(cards))
    # Start on each card in turn. Those below it must then come round after the king.
    while starts and ranks <= EVERY_RANK and not (ranks ^ starts) & ~after_king:
        start = lowest_place(starts)
        from_start = (ranks >> start | ranks << RANKS - start) & EVERY_RANK
        if not from_start >> size:
            return True
        starts = without_lowest(starts)
    return False


def is_sequence(kind: int) -> bool:
    return PURE <= kind <= IMPURE


def fault_of(group: BitHand) -> int:
    """Whether a loaded group is a meld. If it only has gaps, how many cards it is short of one."""
    plain, size = group.held_once & ~group.wilds, group.count
    if kind_of(group, group.held_once, size, size - group.jokers, group.printed) != NO_MELD:
        return NO_FAULT
    if not plain or not SHORTEST_MELD <= size <= LONGEST_SEQUENCE:
        return RARE_FAULT
    place = lowest_place(plain)
    if plain != of_suit(plain, lane_at(place)):
        return RARE_FAULT if plain == of_rank(plain, rank_at(place)) else MIXED
    if count_cards(plain) < size - group.jokers or fits_run(plain, size, EVERY_RANK):
        return RARE_FAULT  # a card twice, an ace out of place, or too many jokers
    lacking = 1
    while not fits_run(plain, size + lacking, group.lookups.after_king):
        lacking += 1
    return lacking
