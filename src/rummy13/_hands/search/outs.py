"""The cards whose draw brings a show nearer.

Where ``keeping.py`` gives the distance, an out is a joker, or fills a gap in one of its best
choices. It is sure to be one if that choice then has a pure run. The walk tries any card in doubt.
"""

from rummy13._hands.search.distance import distance_from, least_blanks
from rummy13._hands.search.keeping import Keeper, folded
from rummy13._hands.search.masks import ACES, SUIT, code_at, lowest_place, of_same_rank, widened
from rummy13._hands.search.walk import Search

PRINTED = 0x8000_0000_0000_0000  # in a mask of outs, the printed joker


def outs_of(search: Search, keeper: Keeper) -> int:
    """The mask of the loaded hand's outs, less those of which it holds every copy."""
    least = least_blanks(search, keeper)
    blanks = distance_from(search, keeper, least) - 1
    if blanks < 0:
        return 0
    jokers = search.wilds | PRINTED
    likely, sure = SUIT * ACES | PRINTED, 0
    if blanks == least - 1:
        keeper._collect(blanks)
        sure = gaps_of(keeper, True) & ~jokers | (jokers if keeper.has_pure else 0)
        likely = gaps_of(keeper, False) | jokers

    decks = search.lookups.decks
    left = ~(search.one if decks == 1 else search.two if decks == 2 else search.three)
    if search.printed >= search.lookups.printed_jokers:
        left ^= PRINTED
    doubtful = likely & ~sure & left
    while doubtful:
        card = doubtful & -doubtful
        doubtful ^= card
        search._change(code_at(lowest_place(card)), 1)
        sure |= card if search._shows(blanks) else 0
        search._change(code_at(lowest_place(card)), -1)
    return sure & left


def gaps_of(keeper: Keeper, only_sure: bool) -> int:
    """The cards that could join a meld of a best choice: all, or those that leave a pure run."""
    # A sequence that is down to so many gaps once the card has joined it can be the pure one.
    most_gaps = keeper.blanks if only_sure else 4
    found = of_same_rank(keeper.lone_in_set[1] | (0 if only_sure else keeper.lone_in_set[0]))
    any_parts = safe_parts = any_lone = safe_lone = 0
    for spare in range(2, -1, -1):  # a meld may grow by the slots that its choice leaves spare
        any_parts |= keeper.used[spare]
        safe_parts |= keeper.used[3 + spare if only_sure else spare]
        any_lone |= keeper.lone[spare]
        safe_lone |= keeper.lone[3 + spare]
        lone = safe_lone | (any_lone if 1 + spare <= most_gaps else 0)
        found |= within_reach(keeper, lone, 2 + spare) if lone else 0
        near_pure = keeper.lacking[min(3, most_gaps + 1 - spare)] if most_gaps + 1 >= spare else 0
        parts = safe_parts | any_parts & near_pure
        while parts:
            found |= gaps_round(keeper, lowest_place(parts), spare)
            parts &= parts - 1
    return found


def gaps_round(keeper: Keeper, index: int, spare: int) -> int:
    """The cards that could join a part, if its meld may grow by so many slots."""
    laid = keeper.laid[index]
    place = lowest_place(laid)
    if keeper.sets >> index & 1:
        return (ACES << (place & 15)) ^ laid if spare or keeper.gain[index] == 1 else 0
    size = min(5, 3 + keeper.over[index] + spare)
    ranks = laid >> (place & 48) & 0x3FFF
    low, above = place & 15, laid >> place
    high = low + 1 + (above > 3) + (above > 7) + (above > 15)
    # From the bottom of a window that ends on the part, to the top of one that starts on it.
    reach = (1 << (low + size)) - (1 << max(0, high - size + 1))
    reach &= widened(SUIT, keeper.lookups.above_king) ^ ranks
    return folded(reach << (place & 48))


def within_reach(keeper: Keeper, cards: int, steps: int) -> int:
    """The cards of the same suit that are up to so many ranks from one of these."""
    places = widened(SUIT * ACES, keeper.lookups.above_king)
    up = down = widened(cards, keeper.lookups.above_king)
    found = 0
    for _ in range(steps):
        up, down = up << 1 & places, down >> 1 & places
        found |= up | down
    return folded(found)
