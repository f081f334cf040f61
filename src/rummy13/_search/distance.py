"""How many cards a hand is from a show, and its *outs*: the cards whose draw brings one nearer.

With no wild rank, ``4S 5S 6S 7S 9D 10D JD 7H 7C 7D QC KC 3D`` can keep all but ``3D``. So it lacks
one card at least, and as it has a pure run already, its distance is 1. The one gap in that
decomposition is beside ``QC KC``. So ``JC``, ``AC`` and a joker are its outs, and no other search
is needed.
"""

from rummy13._search.bits import EVERY_CARD, PRINTED_JOKER, Mask, lowest_card
from rummy13._search.meld_search import MeldSearch
from rummy13._search.special_shows import special_distance

SLOW_EFFORT = 2_000


def distance_to_show(hand: MeldSearch) -> int:
    """The fewest blanks that make the hand a valid show."""
    least = least_blanks(hand)
    return distance_from(hand, least, hand.bound is not None and hand.bound.is_show)


def least_blanks(hand: MeldSearch) -> int:
    """A lower bound on the distance to an ordinary show. It is 0 for a search with no bound."""
    return 0 if hand.bound is None else hand.bound.least_blanks(hand)


def distance_from(hand: MeldSearch, blanks: int, is_show: bool) -> int:
    """The distance, given ``least_blanks``. It goes on from there, unless that surely is a show."""
    special = special_distance(hand)
    if not is_show:
        while blanks < special and not hand.can_meld_all(blanks, 0):
            blanks += 1
    return min(blanks, special)


def outs_of(hand: MeldSearch) -> Mask:
    """The hand's outs, less those of which it holds every copy. It notes the distance too."""
    least, effort = 0 if hand.bound is None else hand.candidates.find(hand), hand.effort
    distance = distance_from(hand, least, hand.bound is not None and hand.candidates.is_show)
    hand.distance, hand.is_above_bound = distance, 0 < least < distance
    # If the hand alone was slow to fail, no card's search should repeat that one.
    laid_first = EVERY_CARD if hand.effort - effort > SLOW_EFFORT else 0
    if not distance:
        return 0
    possible, sure = (0 if distance < least else EVERY_CARD | PRINTED_JOKER), 0
    # If the bound is the distance, an out is a joker or lets one more card be kept.
    if distance == least:
        possible, sure = hand.candidates.possible, hand.candidates.sure

    in_pack = ~hand.held_at_least(hand.lookups.decks)
    if hand.printed >= hand.lookups.printed_jokers:
        in_pack ^= PRINTED_JOKER
    is_special = special_distance(hand) == distance
    doubtful = (EVERY_CARD | PRINTED_JOKER if is_special else possible) & ~sure & in_pack
    while doubtful:
        card = lowest_card(doubtful)
        hand.add(card)
        if special_distance(hand) < distance or (
            card & possible and hand.can_meld_all(distance - 1, card & laid_first)
        ):
            sure |= card
        hand.remove(card)
        doubtful ^= card
    return sure & in_pack
