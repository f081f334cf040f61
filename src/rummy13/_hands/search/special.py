"""How far a hand is from a show of dublees, of tunnelas or of jokers. None needs a search."""

from rummy13._hands.search.lookups import Lookups
from rummy13._hands.search.masks import UNLIMITED, weigh_once


def special_distance(
    lookups: Lookups, one: int, two: int, three: int, impure: int, jokers: int, printed: int
) -> int:
    """The fewest cards to draw for the nearest special show. ``impure`` cards make no tunnela."""
    least = max(0, lookups.joker_show - jokers) if lookups.joker_show else UNLIMITED
    if lookups.dublee_show:
        pairs = weigh_once(lookups.sizes, two) + (printed >> 1)
        singles = weigh_once(lookups.sizes, one & ~two | three) + (printed & 1)
        least = min(least, cards_lacking(lookups.dublee_show, 2, pairs, singles, 0))
    if lookups.tunnela_show:
        whole = weigh_once(lookups.sizes, three & ~impure)
        pairs = weigh_once(lookups.sizes, two & ~three & ~impure)
        singles = weigh_once(lookups.sizes, one & ~two & ~impure)
        if lookups.joker_tunnela:
            whole += printed // 3
            pairs += printed % 3 == 2
            singles += printed % 3 == 1
        least = min(least, cards_lacking(lookups.tunnela_show, 3, whole, pairs, singles))
    return least


def cards_lacking(wanted: int, size: int, whole: int, one_short: int, two_short: int) -> int:
    """What it takes to have so many groups of a size, if the nearest are completed first."""
    wanted = max(0, wanted - whole)
    one_short = min(one_short, wanted)
    two_short = min(two_short, wanted - one_short)
    return one_short + 2 * two_short + size * (wanted - one_short - two_short)
