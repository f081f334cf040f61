"""The one reader of a group: its kind and the place of each card, or else its exact fault.

With fives wild, ``4H 5H 6H`` is pure, since all its faces fit a run. ``4H 5C 6H`` is impure, since
only its natural cards do. ``4H 5C 4S`` is a set. ``4H 5C 8H`` is two cards short of a sequence.
"""

from rummy13._cards.card import CARDS
from rummy13._cards.meld import Meld, MeldKind
from rummy13._cards.notation import CARD_TEXTS
from rummy13._codes import ProblemCode
from rummy13._core import shim as cython
from rummy13._core.shim import count_cards, items_at, lowest_place, set_field
from rummy13._search.bits import (
    CARD_WITH,
    EVERY_CARD,
    EVERY_RANK,
    PRINTED_JOKER,
    Mask,
    bit_at,
    lane_at,
    lowest_card,
    lowest_code,
    of_rank,
    of_suit,
    rank_at,
    without_lowest,
)
from rummy13._search.hand import BitHand
from rummy13._search.layouts import IMPURE, NO_MELD, PURE, SET
from rummy13._sizes import CARD_CODES, LONGEST_SEQUENCE, RANKS, SHORTEST_MELD, TUNNELA_SIZE

NO_RUN = -1
NO_ROLE = CARD_CODES  # in place of a code, for a joker that pads a set beyond four
ROLES = (*CARDS, None)
MELD_KINDS = tuple(MeldKind)
MIXED = (ProblemCode.MIXED, ())  # the commonest fault, so it is made once


def kind_of(hand: BitHand, faces: Mask, size: int, naturals: int, printed: int) -> int:
    """The strongest reading of a group in a hand's deal. ``faces`` has all but printed jokers."""
    if not SHORTEST_MELD <= size <= LONGEST_SEQUENCE:
        return NO_MELD
    if size == printed == TUNNELA_SIZE and hand.lookups.joker_tunnela:
        return PURE
    if not printed and not faces & hand.never_pure:
        if (
            count_cards(faces) == size
            and run_through(faces, size, hand.lookups.after_king) != NO_RUN
        ):
            return PURE
        if hand.lookups.tunnela and size == TUNNELA_SIZE and not without_lowest(faces):
            return PURE
    plain = faces & ~hand.wilds
    if count_cards(plain) < naturals:  # it has a natural card twice
        return NO_MELD
    run = run_of(hand, faces, size)
    if run != NO_RUN and stand_ins(hand, faces, size, run) <= hand.lookups.sequence_jokers:
        return IMPURE
    is_set = is_one_rank(plain) and not plain & ~hand.lookups.set_cards
    return SET if is_set and size <= hand.lookups.max_set_size else NO_MELD


def run_of(hand: BitHand, faces: Mask, size: int) -> int:
    """Where a run starts that has a place for each natural card, and for wild ones if it can."""
    plain, after_king = faces & ~hand.wilds, hand.lookups.after_king
    run = run_through(faces, size, after_king)
    run = run_through(plain, size, after_king) if run == NO_RUN else run
    if run == NO_RUN or (not plain and hand.lookups.jokers_are_sets):
        return NO_RUN
    # Only a limit makes it worth looking for the run with most wild cards in their own places.
    others = EVERY_CARD if stand_ins(hand, faces, size, run) > hand.lookups.sequence_jokers else 0
    while others:
        other, cards = lowest_place(others), run_at(hand, lowest_place(others), size)
        is_better = stand_ins(hand, faces, size, other) < stand_ins(hand, faces, size, run)
        run = other if is_better and not plain & ~cards else run
        others = without_lowest(others)
    return run


def run_through(cards: Mask, size: int, after_king: Mask) -> int:
    """The first place of a run of this size with a place for each of some cards, or ``NO_RUN``."""
    lane = lane_at(lowest_place(cards)) if cards else 0
    ranks = starts = cards >> lane or 1
    # Start on each card in turn. Those below it must then come round after the king.
    while starts and ranks <= EVERY_RANK and not (ranks ^ starts) & ~after_king:
        start = lowest_place(starts)
        from_start = (ranks >> start | ranks << RANKS - start) & EVERY_RANK
        if not from_start >> size:
            past_king = 0 if starts == ranks else count_cards(after_king)
            return lane + min(start, RANKS + past_king - size)
        starts = without_lowest(starts)
    return NO_RUN


def shortest_run(cards: Mask, after_king: Mask) -> int:
    """The size of the shortest run with a place for each of some cards of one suit."""
    size = 1
    while size < RANKS and run_through(cards, size, after_king) == NO_RUN:
        size += 1
    return size


def run_at(hand: BitHand, place: int, size: int) -> Mask:
    return hand.lookups.run_from(rank_at(place), size) << lane_at(place)


def stand_ins(hand: BitHand, faces: Mask, size: int, run: int) -> int:
    """How many cards of a run are not in their own places."""
    return size - count_cards(faces & ~hand.never_pure & run_at(hand, run, size))


def is_one_rank(cards: Mask) -> bool:
    return not cards or cards == of_rank(cards, rank_at(lowest_place(cards)))


def is_sequence(kind: int) -> bool:
    return PURE <= kind <= IMPURE


def loaded_kind(group: BitHand) -> int:
    return kind_of(group, group.held_once, group.count, group.count - group.jokers, group.printed)


def meld_of(group: BitHand, kind: int) -> Meld | None:
    """The meld that a loaded group of this kind is. Its cards are then taken out of the masks."""
    size = group.count
    if kind == NO_MELD:
        return None
    if not cython.compiled:  # compiled, these are arrays
        roles, codes = bytearray(LONGEST_SEQUENCE), bytearray(LONGEST_SEQUENCE)
    write_roles(group, kind, roles)
    # Each card goes on its own place, and what is left, which are jokers, on the others.
    for index in range(size):
        codes[index] = roles[index] if CARD_WITH[roles[index]] & group.held_once else NO_ROLE
        group.take(CARD_WITH[roles[index]])
    for index in range(size):
        if codes[index] == NO_ROLE:
            codes[index] = lowest_code(group.held_once | PRINTED_JOKER)
            group.take(lowest_card(group.held_once))
    meld = Meld.__new__(Meld)  # in a third of the time of its __init__
    set_field(meld, "kind", MELD_KINDS[kind])
    set_field(meld, "cards", items_at(CARDS, codes, size))
    set_field(meld, "stands_for", items_at(ROLES, roles, size))
    return meld


def write_roles(group: BitHand, kind: int, roles: bytearray) -> None:
    """The code of the card that each place of a meld stands for."""
    faces, size, plain = group.held_once, group.count, group.held_once & ~group.wilds
    if kind == SET:  # the natural cards, and then the suits that they lack
        allowed = group.lookups.set_cards
        lacking = of_rank(allowed, rank_at(lowest_place(plain or faces & allowed or allowed)))
        lacking ^= plain
        for index in range(size):
            card = lowest_card(plain or lacking)
            roles[index] = lowest_code(card) if card else NO_ROLE
            plain, lacking = plain & ~card, lacking & ~card
    elif kind == PURE and count_cards(faces) < size:  # a tunnela
        for index in range(size):
            roles[index] = lowest_code(faces | PRINTED_JOKER)
    else:
        run = (
            run_through(faces, size, group.lookups.after_king)
            if kind == PURE
            else run_of(group, faces, size)
        )
        for index in range(size):
            roles[index] = lowest_code(bit_at(lane_at(run) + (rank_at(run) + index) % RANKS))


def fault_of(group: BitHand) -> tuple[str, tuple[int | str, ...]]:
    """Why a loaded group is no meld: a problem's code, and the facts of its sentence."""
    faces, size, plain = group.held_once, group.count, group.held_once & ~group.wilds
    if size < SHORTEST_MELD:
        return (
            (ProblemCode.TOO_SHORT, (SHORTEST_MELD,)) if size > 1 else (ProblemCode.UNGROUPED, ())
        )
    if size > LONGEST_SEQUENCE:
        return ProblemCode.TOO_LONG, ("meld", LONGEST_SEQUENCE)
    if not is_one_rank(plain) and plain != of_suit(plain, lane_at(lowest_place(plain))):
        return MIXED
    if plain & group.held_twice:
        card = lowest_card(plain & group.held_thrice or plain & group.held_twice)
        facts = CARD_TEXTS[lowest_code(card)], group.copies_of(card)
        if is_one_rank(plain):
            return ProblemCode.DUPLICATE_IN_SET, facts
        return ProblemCode.DUPLICATE_IN_SEQUENCE, facts
    run = run_of(group, faces, size)
    if run != NO_RUN:
        found = stand_ins(group, faces, size, run)
        return ProblemCode.TOO_MANY_JOKERS, (found, group.lookups.sequence_jokers)
    if is_one_rank(plain):
        return ProblemCode.TOO_LONG, ("set", group.lookups.max_set_size)
    if run_through(plain, size, EVERY_RANK) != NO_RUN:
        return ProblemCode.ACE_OUT_OF_PLACE, ("high_or_low" if group.lookups.after_king else "low",)
    return ProblemCode.GAP, (shortest_run(plain, group.lookups.after_king) - size,)
