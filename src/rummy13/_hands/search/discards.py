"""The best card to throw from a hand with one over."""

from rummy13._hands.search.masks import UNLIMITED, code_at, lowest_place
from rummy13._hands.search.outs import PRINTED
from rummy13._hands.search.points import least_points
from rummy13._hands.search.walk import Search


def held_cards(search: Search) -> int:
    """The mask of the loaded hand, with the printed joker if it has one."""
    return search.one | (PRINTED if search.printed else 0)


def leaving_show(search: Search) -> int:
    """The mask of the cards that could be the finish card of a valid show."""
    found, rest = 0, held_cards(search) if search._shows(0) else 0
    while rest:
        search._change(code_at(lowest_place(rest)), -1)
        found |= rest & -rest if search._shows(0) else 0
        search._change(code_at(lowest_place(rest)), 1)
        rest &= rest - 1
    return found


def cheapest_of(search: Search, cards: int) -> int:
    """The code of the first of some cards that leaves fewest raw points. A tie keeps a joker."""
    least, found = 2 * UNLIMITED, 52
    while cards:
        code, jokers = code_at(lowest_place(cards)), search.jokers
        search._change(code, -1)
        cost = 2 * least_points(search, UNLIMITED) + jokers - search.jokers
        search._change(code, 1)
        if cost < least:
            least, found = cost, code
        cards &= cards - 1
    return found


def best_discard_of(search: Search) -> int:
    """The code of the cheapest card that wins, or else of the cheapest of all."""
    finishes = leaving_show(search)
    return cheapest_of(search, finishes if finishes else held_cards(search))
