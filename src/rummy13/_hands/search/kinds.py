"""The kind of a group, read from masks. The tests hold it to ``read_meld``, which names melds."""

from rummy13._hands.search.masks import ACES, SUIT, lowest_place, weigh_once
from rummy13._hands.search.walk import Search

# Places in MeldKind.
NO_MELD = -1
PURE = 0
IMPURE = 1
SET = 2
DUBLEE = 3
JOKERS = 4


def kind_of(search: Search, faces: int, size: int, naturals: int, printed: int) -> int:
    """The strongest reading of so many cards. ``faces`` has all but the printed jokers."""
    plain, different = faces & ~search.wilds, weigh_once(search.lookups.sizes, faces)
    if not 3 <= size <= 13:
        return NO_MELD
    if size == 3 and printed == 3 and search.lookups.joker_tunnela:
        return PURE
    if not printed and not faces & search.impure:
        if different == size and fits_run(faces, size, search.lookups.after_king):
            return PURE
        if different == 1 and size == 3 and search.lookups.tunnela:
            return PURE
    if weigh_once(search.lookups.sizes, plain) < naturals:
        return NO_MELD
    if not plain:
        if not search.lookups.jokers_are_sets:
            return IMPURE
    elif fits_run(plain, size, search.lookups.after_king):
        return IMPURE
    elif plain & ~(ACES << (lowest_place(plain) & 15)):
        return NO_MELD
    return SET if size <= search.lookups.max_set_size else NO_MELD


def fits_run(cards: int, size: int, after_king: int) -> bool:
    """Whether a run of this size has a place for each of some cards."""
    ranks = starts = cards >> (lowest_place(cards) & 48)
    while starts and ranks <= SUIT and not (ranks ^ starts) & ~after_king:
        start = lowest_place(starts)
        if not ((ranks >> start | ranks << (13 - start)) & SUIT) >> size:
            return True
        starts &= starts - 1
    return False
