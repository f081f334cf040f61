"""The best card to throw from a hand that has just drawn one.

With eights wild, ``4S 5S 6S 9D JK JD 7S 7H 7D 7C KC KH KS 2H`` is a show without ``2H``, so that is
its one *finish card*. A hand with none throws the card that leaves fewest points.
"""

from rummy13._search.bits import Mask, lowest_card, lowest_code
from rummy13._search.lookups import UNLIMITED
from rummy13._search.meld_search import MeldSearch
from rummy13._search.points import capped, least_points


def finish_cards(hand: MeldSearch) -> Mask:
    """The cards that leave a valid show."""
    found, rest = 0, hand.cards() if hand.can_show() else 0
    while rest:
        card = lowest_card(rest)
        hand.remove(card)
        found |= card if hand.can_show() else 0
        hand.add(card)
        rest ^= card
    return found


def cheapest_of(hand: MeldSearch, cards: Mask) -> int:
    """The code of the first of some cards that leaves fewest points. A tie keeps a joker."""
    least, best = UNLIMITED * (UNLIMITED + 1), lowest_card(cards)
    while cards:
        card = lowest_card(cards)
        hand.remove(card)
        points = least_points(hand, UNLIMITED)
        points += UNLIMITED * capped(hand, points)  # what it pays comes first
        hand.add(card)
        spares_joker = (best & hand.any_joker()) != 0 and not card & hand.any_joker()
        if points < least or (points == least and spares_joker):
            least, best = points, card
        cards ^= card
    return lowest_code(best)


def best_discard_of(hand: MeldSearch) -> int:
    """The code of the cheapest card that wins, or else of the cheapest of all."""
    return cheapest_of(hand, finish_cards(hand) or hand.cards())
