"""Likely hands after a reshuffle, when the hidden cards are no longer free to lie anywhere.

A card that was not reshuffled is in some hand, and one that was is in the closed deck unless a seat
has drawn it since. So hidden cards swap places only with their own kind, and a swap is kept unless
it takes the rivals further from their shows.
"""

from rummy13._cards.card import Card
from rummy13._cards.hand import Hand
from rummy13._core import solver_for
from rummy13._game.dealing import earns_cut
from rummy13._game.draft import changed
from rummy13._game.game import Hidden
from rummy13._game.seat import Status
from rummy13._game.views import View
from rummy13._shuffle import Stream

_DECK = -1  # in place of a seat
_TRIES = 250  # for each rival
_GOALS = 1, 1, 2  # a rival's distance: so late in a deal, two in three are one card from a show


def sorted_out(seen: View, hidden: Hidden, stream: Stream) -> Hidden:
    """The same hidden cards, with the rivals that are playing near a show, but not yet at one."""
    hands, closed, redrawn = list(hidden.hands), list(hidden.closed), list(hidden.redrawn)
    solver, cut = solver_for(seen.rules), hidden.closed_cut or seen.cut_card
    old: list[tuple[int, Card]] = []
    fresh = [(_DECK, card) for card in closed]
    for seat, player in enumerate(seen.seats):
        unknown = list(hands[seat]) if seat != seen.seat else []
        for card in [*player.known, hidden.drawn if seat == seen.turn else None]:
            if card in unknown:
                unknown.remove(card)
        for card in redrawn[seat]:
            if card in unknown:
                unknown.remove(card)
                fresh.append((seat, card))
        old += [(seat, card) for card in unknown]

    def cost(seat: int, hand: Hand) -> int:
        if seat not in rivals:
            return 0
        distance = solver.distance(hand, cut)
        return max(distance, goals[seat]) if distance else len(hand)  # it would have declared

    rivals = [n for n in seen._deal.seats_with(Status.PLAYING) if n != seen.seat]
    goals = {seat: _GOALS[stream.below(len(_GOALS))] for seat in rivals}
    costs = {seat: cost(seat, hand) for seat, hand in enumerate(hands)} | {_DECK: 0}
    movable = [
        (kind, n) for kind in (old, fresh) for n, (seat, _) in enumerate(kind) if seat in rivals
    ]
    for _ in range(_TRIES * len(rivals) if movable else 0):
        kind, one = movable[stream.below(len(movable))]
        (seat, given), (other, taken) = kind[one], kind[two := stream.below(len(kind))]
        if seat == other or costs[seat] <= goals[seat]:
            continue
        after = {seat: hands[seat] - given + taken}
        if other != _DECK:
            after[other] = hands[other] - taken + given
        if sum(cost(n, hand) - costs[n] for n, hand in after.items()) > 0 or any(
            earns_cut(hand, seen.rules) != earns_cut(hands[n], seen.rules)
            for n, hand in after.items()
        ):
            continue
        kind[one], kind[two] = (seat, taken), (other, given)
        for n, lost, gained in ((seat, given, taken), (other, taken, given)):
            if n == _DECK:
                closed[two] = gained
            else:
                hands[n], costs[n] = after[n], cost(n, after[n])
                redrawn[n] = redrawn[n] - lost + gained if kind is fresh else redrawn[n]
    closed = stream.shuffled(closed)
    return changed(hidden, hands=tuple(hands), closed=tuple(closed), redrawn=tuple(redrawn))
