"""The least points of a hand. At most tables a short cut gives them, with no meld search.

Below the pure run, only sets join one suit to another. So this branches on sets alone, and looks up
what sequences can save in each suit. Take ``4S 5S 6S 7H 8H 7D 7C JK``, with ``4S 5S 6S`` laid. With
no set, the joker goes to the hearts and saves 15. With the set ``7H 7D 7C``, no second sequence is
left, so that branch is dropped. docs/algorithm.md has the argument.
"""

import sys

from rummy13._core.shim import lowest_place
from rummy13._rules.melds import JokersAlone, has_special_shows
from rummy13._rules.rules import Rules
from rummy13._search.bits import (
    CLUBS,
    DIAMONDS,
    EVERY_RANK,
    HEARTS,
    RANK_COUNTS,
    SPADES,
    Mask,
    below_one_mate,
    below_two_mates,
    count_suits,
    lane_at,
    lowest_card,
    of_rank,
    rank_at,
    ranks_of,
    three_in_a_row,
    with_high_aces,
    without_lowest,
)
from rummy13._search.lookups import LONGEST_WINDOW, UNLIMITED
from rummy13._search.meld_search import MeldSearch
from rummy13._search.pure_sequences import holds_pure_sequences
from rummy13._search.savings import (
    MOST_SAVED,
    MOST_SHARED_JOKERS,
    joker_gain,
    merged,
    saved_together,
    saved_with,
)
from rummy13._search.special_shows import special_distance
from rummy13._sizes import SHORTEST_MELD, STANDARD_HAND, SUITS


def can_score_by_suit(rules: Rules) -> bool:
    """Whether the short cut is proved for this table."""
    melds, values = rules.melds, rules.scoring.values
    return (
        melds.pure_sequences == 1
        and melds.sequences <= 2
        and melds.long_sequence == SHORTEST_MELD
        and melds.hand_size <= STANDARD_HAND
        and melds.jokers_alone is JokersAlone.SEQUENCE
        and not (melds.tunnela or has_special_shows(melds))
        and 1 <= min(values) <= max(values) <= MOST_SAVED // STANDARD_HAND
        and sys.maxsize > 2**32  # so that a thread writes a whole entry of the memo at once
    )


def score_of(hand: MeldSearch) -> int:
    """What the hand pays."""
    return capped(hand, least_points(hand, hand.lookups.cap))


def capped(hand: MeldSearch, raw_points: int) -> int:
    """What the hand pays, given its least points."""
    pays_cap = hand.lookups.caps_without_pure and not holds_pure_sequences(hand, 1)
    if pays_cap and special_distance(hand) > 0:
        return hand.lookups.cap
    return min(raw_points, hand.lookups.cap)


def least_points(hand: MeldSearch, cap: int) -> int:
    """The least raw points of any grouping, or ``cap`` if that is less."""
    if hand.savings is None:
        return hand.search_for_points(cap)
    starts = hand.pure_run_starts()
    if not starts:
        return min(cap, hand.face_value)
    if hand.held_thrice or hand.jokers > min(MOST_SHARED_JOKERS, hand.lookups.sequence_jokers):
        return hand.search_for_points(cap)
    return min(cap, hand.face_value - most_saved(hand, starts))


def most_saved(hand: MeldSearch, starts: Mask) -> int:
    """The most points that any grouping exempts, given where the hand's pure runs start."""
    best, naturals, lacking = 0, ~hand.wilds, ~hand.held_once | hand.never_pure
    set_ranks = hand.lookups.set_cards & EVERY_RANK
    while starts and best < hand.face_value:
        rank, lane = rank_at(lowest_place(starts)), lane_at(lowest_place(starts))
        for size in range(SHORTEST_MELD, LONGEST_WINDOW + 1):
            run = hand.lookups.run_from(rank, size) << lane
            if not run or run & lacking:
                break
            once, twice = hand.held_once & ~run | hand.held_twice, hand.held_twice & ~run
            jokers = hand.jokers - RANK_COUNTS[(run & hand.wilds) >> lane]
            more = saved_by_melds(hand, once & naturals, twice & naturals, jokers, set_ranks)
            if more >= 0 or hand.lookups.exempt_sequences:
                saved = hand.lookups.points_of_ranks((run & naturals) >> lane)
                best = max(best, saved + max(more, 0))
        starts = without_lowest(starts)
    return best


def saved_by_melds(hand: MeldSearch, once: Mask, twice: Mask, jokers: int, set_ranks: Mask) -> int:
    """The most that sequences and sets of these ranks save. Negative if a show lacks one."""
    owes_sequence = hand.lookups.sequences > 1 and jokers < SHORTEST_MELD
    wide = with_high_aces(once, hand.lookups.above_king)
    if owes_sequence and not jokers and not three_in_a_row(wide):
        return -UNLIMITED
    spades = hand.savings.of_suit(once, twice, SPADES)
    hearts = hand.savings.of_suit(once, twice, HEARTS)
    diamonds = hand.savings.of_suit(once, twice, DIAMONDS)
    clubs = hand.savings.of_suit(once, twice, CLUBS)
    if jokers > 1:
        first, second = merged(spades, hearts, jokers), merged(diamonds, clubs, jokers)
        best = saved_together(first, second, jokers)
    else:  # the usual case, in which one suit gets the joker, if there is one
        best = saved_with(spades + hearts + diamonds + clubs, 0)
        if jokers:
            best += max(
                joker_gain(spades), joker_gain(hearts), joker_gain(diamonds), joker_gain(clubs)
            )
    if owes_sequence and not best:
        return -UNLIMITED  # and taking cards for a set could not help

    # A pair makes a set only with a joker that the sequence can do without.
    in_any_suit = spades | hearts | diamonds | clubs
    can_spare_joker = jokers > 0 and (not owes_sequence or saved_with(in_any_suit, jokers - 1) > 0)
    set_ranks &= ranks_of(below_one_mate(once) if can_spare_joker else below_two_mates(once))
    while set_ranks:
        # A set is all the held cards of a rank or, when those are four, any three.
        rank = lowest_place(set_ranks)
        cards = mates = of_rank(once, rank)
        count = count_suits(mates, rank)
        may_leave_out = mates if count == SUITS else 0
        while True:
            left = jokers - (count < SHORTEST_MELD)
            more = saved_by_melds(hand, once & ~cards | twice, twice & ~cards, left, set_ranks)
            best = max(best, more + count * hand.lookups.points_of_ranks(lowest_card(set_ranks)))
            if not may_leave_out:
                break
            cards, count = mates ^ lowest_card(may_leave_out), SUITS - 1
            may_leave_out = without_lowest(may_leave_out)
        set_ranks = without_lowest(set_ranks)
    return best
