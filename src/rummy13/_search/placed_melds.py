"""The meld search's melds at a table where it matters just where each joker lies.

Say that a sequence may have one joker, and fives are wild. ``4H 5H JK 7H`` is a sequence only since
``5H`` lies in its own place, so jokers cannot simply be counted. And if a show needs a sequence of
four, ``9D 10D JD`` must be given a joker that it has no gap for.

So this tries every window round a card, with jokers on its ends too, and every choice of the held
cards in it. That is slower than the meld search's usual way, and assumes far less.

Here ``spare`` is the jokers that are left.
"""

from rummy13._core.shim import lowest_place
from rummy13._search.bits import (
    RANK_COUNTS,
    Mask,
    below_one_mate,
    below_two_mates,
    count_suits,
    from_card_up,
    lane_at,
    lowest_card,
    next_subset,
    of_rank,
    rank_at,
    ranks_in,
    ranks_of,
    with_high_aces,
)
from rummy13._search.lookups import UNLIMITED
from rummy13._search.state import JOKERS_FOR_ANY_CARD, SearchState
from rummy13._sizes import RANKS, SHORTEST_MELD


def must_place_jokers(hand: SearchState, jokers: int) -> bool:
    """Whether merely counting the ``jokers`` might give a wrong answer."""
    return jokers > hand.lookups.sequence_jokers or hand.lookups.long_sequence > SHORTEST_MELD


def place_melds(hand: SearchState, jokers: int, owed: int, has_long: bool) -> None:
    """Go on from the pure sequences, one of which may be the long one."""
    is_limited = jokers > hand.lookups.sequence_jokers
    # A joker need not stand in for a held card, unless that card could save another sequence.
    may_leave_out = is_limited or hand.lookups.jokers_are_sets
    hand.most_left_out = min(jokers, hand.lookups.sequence_jokers) if may_leave_out else 0
    hand.owed, hand.room = owed, UNLIMITED if hand.lookups.loose_jokers else 0
    hand.lacks_long = hand.lookups.long_sequence > SHORTEST_MELD and not has_long
    place_next(hand, ~hand.never_pure if is_limited else ~hand.wilds, jokers)


def place_next(hand: SearchState, undecided: Mask, spare: int) -> None:
    """Try the groups so far with jokers alone, and then with each meld of a held card."""
    place_jokers_alone(hand, spare)
    leaders = undecided = undecided & hand.held_once
    if spare < JOKERS_FOR_ANY_CARD:
        leaders = hand.run_leaders(undecided, spare)
        if (hand.owed > 0 and not leaders) or (
            hand.lacks_long and not may_be_long(hand, undecided, spare)
        ):
            return
        leaders |= below_one_mate(undecided) if spare else below_two_mates(undecided)
        undecided = hand.playable(undecided, spare)
    while leaders and hand.best and hand.slots >= SHORTEST_MELD:
        card = lowest_card(leaders)
        undecided = from_card_up(undecided, card)
        if hand.loose - hand.weigh(undecided & ~hand.wilds) >= hand.best:
            return
        if card & undecided:
            place_in_sequences(hand, card, undecided, spare)
        if card & undecided & ~hand.wilds & hand.lookups.set_cards:
            place_in_sets(hand, card, undecided, spare)
        leaders ^= card


def place_in_sequences(hand: SearchState, card: Mask, undecided: Mask, spare: int) -> None:
    rank, lane = rank_at(lowest_place(card)), lane_at(lowest_place(card))
    suit, wilds = ranks_in(undecided, lane), ranks_in(hand.wilds, lane)
    longest = min(hand.lookups.longest_window, hand.slots, RANK_COUNTS[suit] + spare)
    for size in range(longest, SHORTEST_MELD - 1, -1):
        # Jokers on its ends are of use only to make it long, or to give each joker a place.
        may_pad = hand.lacks_long and size == hand.lookups.long_sequence
        may_pad |= hand.must_show and hand.room < spare
        tried = 0  # the held ranks and the wild places of the last window
        for below in range(size):
            start = (rank - below + RANKS) % RANKS
            window = hand.lookups.run_from(start, size)
            if not window or window & (suit | wilds) == tried:
                continue
            needed = 0 if may_pad else hand.lookups.run_ends(start, size)
            if not needed & ~suit:
                tried = window & (suit | wilds) if may_pad or size == SHORTEST_MELD else 0
                must_take = card | needed << lane
                fill_window(hand, window << lane, must_take, undecided, spare)


def fill_window(
    hand: SearchState, window: Mask, must_take: Mask, undecided: Mask, spare: int
) -> None:
    """Lay a sequence with each choice of the held cards in a window."""
    size, held = RANK_COUNTS[ranks_of(window)], window & undecided
    others = chosen = held & ~must_take
    while hand.best:
        cards = must_take | chosen
        gaps, wild = size - count_in_suit(cards), count_in_suit(cards & hand.wilds)
        is_useful = count_in_suit(held & ~cards & ~hand.wilds) <= hand.most_left_out
        if is_useful and gaps + wild <= spare and is_allowed(hand, cards, gaps):
            weight = hand.weights[ranks_of(cards & ~hand.wilds)]
            hand.lay(cards, gaps, size, weight)
            lacked = count_sequence(hand, size)
            place_next(hand, undecided, spare - gaps - wild)
            hand.owed, hand.lacks_long = hand.owed + 1, lacked
            hand.lift(cards, size, weight)
        if not chosen or not hand.most_left_out:
            return
        chosen = next_subset(chosen, others)


def is_allowed(hand: SearchState, cards: Mask, gaps: int) -> bool:
    """Whether these cards, in their own places, and ``gaps`` jokers may be a sequence."""
    is_a_set = hand.lookups.jokers_are_sets and not cards & ~hand.wilds
    return gaps <= hand.lookups.sequence_jokers and not is_a_set


def place_in_sets(hand: SearchState, card: Mask, undecided: Mask, spare: int) -> None:
    rank, room = rank_at(lowest_place(card)), hand.room
    mates = chosen = of_rank(undecided & ~hand.wilds, rank) ^ card
    while hand.best:
        count = 1 + count_suits(chosen, rank)
        size = max(SHORTEST_MELD, count)
        if size - count <= spare and size <= hand.slots:
            weight = count * hand.weights[ranks_of(card)]
            hand.lay(card | chosen, size - count, size, weight)
            hand.room = room + hand.lookups.max_set_size - size
            place_next(hand, undecided, spare - (size - count))
            hand.room = room
            hand.lift(card | chosen, size, weight)
        if not chosen:
            return
        chosen = next_subset(chosen, mates)


def place_jokers_alone(hand: SearchState, spare: int) -> None:
    """Finish with groups that have no held card in its own place, if they beat the best."""
    if hand.loose >= hand.best or (hand.must_show and hand.slots > spare):
        return
    has_sequences, room = hand.owed <= 0 and not hand.lacks_long, hand.room
    if has_sequences and (not hand.must_show or hand.slots <= room):
        hand.keep_as_best()
        return
    spare = min(spare, hand.slots)
    for size in range(SHORTEST_MELD, min(hand.lookups.longest_window, spare) + 1):
        if is_allowed(hand, 0, size):
            hand.lay(0, size, size, 0)
            lacked = count_sequence(hand, size)
            place_jokers_alone(hand, spare - size)
            hand.owed, hand.lacks_long = hand.owed + 1, lacked
            hand.lift(0, size, 0)
    if has_sequences and spare >= SHORTEST_MELD:  # a set
        hand.lay(0, SHORTEST_MELD, SHORTEST_MELD, 0)
        hand.room = room + hand.lookups.max_set_size - SHORTEST_MELD
        place_jokers_alone(hand, spare - SHORTEST_MELD)
        hand.room = room
        hand.lift(0, SHORTEST_MELD, 0)


def may_be_long(hand: SearchState, cards: Mask, spare: int) -> bool:
    """False only if these cards and one joker, or none, cannot make a long sequence."""
    wide = whole = with_high_aces(cards, hand.lookups.above_king)
    with_a_gap = wide | wide >> 1  # as with ``whole``, these are the places that start one
    whole &= wide >> 1
    for step in range(2, hand.lookups.long_sequence):
        with_a_gap, whole = with_a_gap & wide >> step | whole, whole & wide >> step
    return ((with_a_gap if spare else whole) | cards & hand.lookups.wrapping_leaders) != 0


def count_sequence(hand: SearchState, size: int) -> bool:
    """Note one more sequence, and return whether a long one was lacking before it."""
    lacked = hand.lacks_long
    hand.owed, hand.lacks_long = hand.owed - 1, lacked and size < hand.lookups.long_sequence
    return lacked


def count_in_suit(cards: Mask) -> int:
    """How many cards a mask has, all of one suit."""
    return RANK_COUNTS[ranks_of(cards)]
