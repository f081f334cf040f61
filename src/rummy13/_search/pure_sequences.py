"""Whether a hand holds ``count`` pure sequences at once, whatever becomes of its other cards.

``4S 5S 6S 7S 8S 9S`` holds two, and ``4S 5S 6S 7S 8S`` only one. Three cards are enough for each.
"""

from rummy13._core.shim import lowest_place
from rummy13._search.bits import Mask, lane_at, lowest_card, rank_at, without_lowest
from rummy13._search.hand import BitHand
from rummy13._sizes import SHORTEST_MELD, TUNNELA_SIZE


def holds_pure_sequences(hand: BitHand, count: int) -> bool:
    """It leaves the hand as it found it."""
    if hand.lookups.joker_tunnela:
        count -= hand.printed // TUNNELA_SIZE
    triples = hand.held_thrice & ~hand.never_pure if hand.lookups.tunnela else 0
    return holds_more(hand, count, hand.pure_run_starts(), triples)


def holds_more(hand: BitHand, count: int, starts: Mask, triples: Mask) -> bool:
    """The same, with tunnelas of some cards, and then runs that start on some places."""
    if count <= 1:
        return count <= 0 or (starts | triples) != 0
    once, twice, thrice, found = hand.held_once, hand.held_twice, hand.held_thrice, False
    while (starts or triples) and not found:
        if triples:
            card = lowest_card(triples)
            triples ^= card
            hand.hold(once & ~card, twice & ~card, thrice & ~card)
            found = holds_more(hand, count - 1, starts & hand.pure_run_starts(), triples)
        else:
            place = lowest_place(starts)
            hand.take(hand.lookups.run_from(rank_at(place), SHORTEST_MELD) << lane_at(place))
            found = holds_more(hand, count - 1, starts & hand.pure_run_starts(), 0)
            starts = without_lowest(starts)
        hand.hold(once, twice, thrice)
    return found
