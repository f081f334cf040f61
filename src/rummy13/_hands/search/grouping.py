"""The groups of a best arrangement, with a joker chosen for each gap."""

from typing import TypeAlias

from rummy13._cards.card import CARDS, Card
from rummy13._hands.search.masks import SUIT, UNLIMITED, codes_in, lowest_place, weigh_once
from rummy13._hands.search.points import least_points
from rummy13._hands.search.walk import Search

Grouped: TypeAlias = tuple[list[bytes] | None, tuple[Card, ...], int, int, int]
"""The codes of each meld, the loose cards, how many of those are jokers, the points and the raw
points. A special show that is no ordinary one has ``None`` for melds, and all its cards loose."""


def best_groups(search: Search) -> Grouped:
    """A best grouping of the loaded hand."""
    points = least_points(search, UNLIMITED)
    # Of the groupings that cost the same, prefer a show, then one with the sequences of a show.
    if points > 0 or not search._melds_all(0):
        if search._special_distance() == 0:
            return None, loose_cards(search), 0, 0, 0
        search._aim_for_points(points + 1, 0)
        if not search._walk(0):
            search._aim_for_points(points + 1, search.lookups.exempt_sequences)
            if not search._walk(0):
                search.found = search.found_printed = 0
    melds = take_melds(search) if search.found or search.found_printed else []
    return melds, loose_cards(search), search.jokers, min(points, search.lookups.cap), points


def take_melds(search: Search) -> list[bytes]:
    """Take the cards of the groups that were found out of the hand, jokers and all."""
    melds = []
    for index in range(search.found):
        held = search.found_cards[index]
        for _ in range(search.found_copies[index]):
            take(search, held)
        melds.append(codes_in(held) * search.found_copies[index])
    for _ in range(search.found_printed):
        melds.append([52, 52, 52])
        search.printed -= 3
        search.jokers -= 3

    # A wild card looks right in a sequence of its own suit, and may be in its own place there.
    for own_suit in range(1, -1, -1):
        for index in range(search.found - 1, -1, -1):
            held, choices = search.found_cards[index], search.wilds
            if own_suit:
                suit = SUIT << (lowest_place(held) & 48)
                choices &= 0 if held & ~suit else suit
            while search.found_jokers[index] and (search.one & choices or not own_suit):
                card = search.one & choices
                card &= -card
                take(search, card)
                melds[index].append(codes_in(card)[0] if card else 52)
                search.printed -= card == 0
                search.jokers -= card == 0
                search.found_jokers[index] -= 1
    found = []
    for codes in melds:
        codes.sort()
        found.append(bytes(codes))
    return found


def take(search: Search, cards: int) -> None:
    """Take one copy of each of these cards out of the hand."""
    search.one = (search.one & ~cards) | search.two
    search.two = (search.two & ~cards) | search.three
    search.three &= ~cards
    search.jokers -= weigh_once(search.lookups.sizes, cards & search.wilds)


def loose_cards(search: Search) -> tuple[Card, ...]:
    """The cards that are left in the hand, sorted."""
    found, rest = [], search.one
    while rest:
        place = lowest_place(rest)
        card = CARDS[13 * (place >> 4) + (place & 15)]
        copies = 1 + (search.two >> place & 1) + (search.three >> place & 1)
        for _ in range(copies):
            found.append(card)
        rest &= rest - 1
    for _ in range(search.printed):
        found.append(CARDS[52])
    return tuple(found)
