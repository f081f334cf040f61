"""How far a hand is from a show of dublees, of tunnelas or of jokers. It takes only counting.

Say that three dublees are a show. A hand with ``4S 4S`` and no other pair has one whole dublee, and
any two of its single cards are each one short of another. So it is two cards from that show.
"""

from rummy13._core.shim import count_cards
from rummy13._search.hand import BitHand
from rummy13._search.lookups import UNLIMITED
from rummy13._sizes import DUBLEE_SIZE, TUNNELA_SIZE


def special_distance(hand: BitHand) -> int:
    """The fewest cards to draw for the nearest special show."""
    if not hand.lookups.has_special_shows:
        return UNLIMITED
    least = max(0, hand.lookups.joker_show - hand.jokers) if hand.lookups.joker_show else UNLIMITED
    singles, pairs = hand.held_once & ~hand.held_twice, hand.held_twice & ~hand.held_thrice
    if hand.lookups.dublee_show:
        wanted = hand.lookups.dublee_show - dublees_in(hand)
        odd = count_cards(singles | hand.held_thrice) + hand.printed % DUBLEE_SIZE
        least = min(least, cards_lacking(wanted, DUBLEE_SIZE, odd, 0))
    if hand.lookups.tunnela_show:
        wanted = hand.lookups.tunnela_show - tunnelas_in(hand)
        spare_printed = hand.printed % TUNNELA_SIZE if hand.lookups.joker_tunnela else 0
        one_short = count_cards(pairs & ~hand.never_pure) + (spare_printed == 2)
        two_short = count_cards(singles & ~hand.never_pure) + (spare_printed == 1)
        least = min(least, cards_lacking(wanted, TUNNELA_SIZE, one_short, two_short))
    return least


def dublees_in(hand: BitHand) -> int:
    return count_cards(hand.held_twice) + hand.printed // DUBLEE_SIZE


def tunnelas_in(hand: BitHand) -> int:
    of_printed = hand.printed // TUNNELA_SIZE if hand.lookups.joker_tunnela else 0
    return count_cards(hand.held_thrice & ~hand.never_pure) + of_printed


def cards_lacking(wanted: int, size: int, one_short: int, two_short: int) -> int:
    """What it takes to make ``wanted`` more groups of a size, completing the nearest first."""
    wanted = max(0, wanted)
    one_short = min(one_short, wanted)
    two_short = min(two_short, wanted - one_short)
    return one_short + 2 * two_short + size * (wanted - one_short - two_short)
