"""Determinize a view: a whole game that agrees with it, in which rivals have been playing well."""

from collections.abc import Sequence
from math import log
from operator import mul

import attrs

from rummy13._cards.card import CARDS, Card
from rummy13._cards.hand import sorted_codes
from rummy13._game.draft import changed
from rummy13._game.game import UNSETTLED, Game
from rummy13._game.seat import Status
from rummy13._game.views import View, view, wilds_in
from rummy13._players import HiddenHand, resample
from rummy13._players.encoding import table_seeds
from rummy13._players.sampling import less, possible_game
from rummy13._secret import Secret
from rummy13._shuffle import Seed
from rummy13.analysis._fitted import fitted

_HALFWAY = 3  # the draws after which a hand has made half of all the progress that it will
_MOST_TAKEN = 4  # any more cards from the open pile tell nothing new


def sample_game(seen: View, *, seed: Seed) -> Game:
    """A whole game that would give the seat this very view, for a bot that searches.

    It respects all that is known for certain, and each rival's hand is about as good as its draws
    would have made it. A closed joker is sampled too.

    >>> from rummy13 import analysis
    >>> seen = rm.view(rm.new_game(players=3, seed=1), 0)
    >>> rm.view(analysis.sample_game(seen, seed=2), 0) == seen
    True

    :param seen: any view.
    :param seed: each gives another game.
    :raises ~rummy13.RulesError: for a bad seed.
    """
    world = possible_game(seen, seed=seed)
    if seen.phase not in UNSETTLED:
        return world
    hidden = world._hidden
    hands, redrawn, closed = list(hidden.hands), list(hidden.redrawn), list(hidden.closed)
    rivals = {n: _weighted(world, n) for n, hand in enumerate(hands) if hand and n != seen.seat}
    # After a reshuffle, the closed deck holds only reshuffled cards, and the others are in hands.
    # So the two kinds are resampled apart. Until then, all the hidden cards are of one kind.
    for is_redrawn, key in zip((False, True), table_seeds(seed, 2), strict=True):
        places = [(n, card) for n in rivals for card in _hidden_cards(world, n, is_redrawn)]
        deck = closed if is_redrawn == bool(seen.reshuffles) else []
        codes = bytearray([card.code for card in [*(card for _, card in places), *deck]])
        resample(codes, [rivals[n] for n, _ in places], key)
        cards = [CARDS[code] for code in codes]
        deck[:] = cards[len(places) :]
        for n in rivals:
            lost = [card for seat, card in places if seat == n]
            gained = [card for (seat, _), card in zip(places, cards, strict=False) if seat == n]
            hands[n] = hands[n] - lost + gained
            redrawn[n] = redrawn[n] - lost + gained if is_redrawn else redrawn[n]
    hidden = changed(hidden, hands=tuple(hands), closed=tuple(closed), redrawn=tuple(redrawn))
    return attrs.evolve(world, secrets=Secret(hidden))


def progress_of(world: Game, seat: int) -> list[float]:
    """What tells how good a seat's hand has become. A change here needs `make fit`.

    A seat that could have dropped, and did not, had a head start, which grows with the table
    and fades with its draws.
    """
    seats, may_drop = world._deal.seats, world.rules.format.drops.first is not None
    rivals = sum(each.status is not Status.OUT for each in seats) - 1
    early = _HALFWAY / (_HALFWAY + seats[seat].draws)
    taken = min(len(seats[seat].took), _MOST_TAKEN)
    return [1.0, 1 - early, taken, may_drop * early, may_drop * early * log(rivals)]


def _weighted(world: Game, seat: int) -> HiddenHand:
    """A seat that has yet to draw, or is not playing on, may hold anything."""
    deal = world._deal
    player, is_declaring = deal.seats[seat], deal.is_declaring and seat == deal.turn
    weights: Sequence[float] = 0.0, 0.0
    if player.status is Status.PLAYING and player.draws and not is_declaring:
        progress = progress_of(world, seat)
        weights = [max(0.0, sum(map(mul, each, progress))) for each in fitted()["energy"]]
    codes, wilds = sorted_codes(world._hidden.hands[seat]), wilds_in(view(world, seat))
    return HiddenHand(world.rules, codes, wilds.code, *weights)


def _hidden_cards(world: Game, seat: int, is_redrawn: bool) -> list[Card]:
    """Those of a seat's cards that could be others: drawn since a reshuffle, or not."""
    hidden, player = world._hidden, world._deal.seats[seat]
    if hidden.groups[seat]:
        return []
    drawn = [hidden.drawn] if hidden.drawn and seat == world._deal.turn else []
    unknown = less(less(hidden.hands[seat], player.known), drawn)
    older = less(unknown, hidden.redrawn[seat])
    return less(unknown, older) if is_redrawn else older
