"""A whole game that agrees with a view, in which rivals have been improving their hands."""

from collections.abc import Sequence
from operator import mul

import attrs

from rummy13._cards.card import CARDS
from rummy13._cards.hand import hand_of, sorted_codes
from rummy13._game.dealing import earns_cut
from rummy13._game.draft import changed
from rummy13._game.game import UNSETTLED, Game
from rummy13._game.sampling import possible_game
from rummy13._game.seat import Status
from rummy13._game.views import View, check_is_view, view
from rummy13._secret import Secret
from rummy13._shuffle import Seed, Stream
from rummy13.analysis._fitted import entry, fitted
from rummy13.analysis._swaps import sorted_out
from rummy13.bots._model import expert_at

_HUNDREDTHS = 100


def sample_game(seen: View, *, seed: Seed) -> Game:
    """A whole game that would give the seat this very view, for a bot that searches.

    It respects all that is known for certain, and each rival's hand is about as good as its draws
    would have made it. A closed joker is sampled too.

    >>> from rummy13 import analysis
    >>> seen = rm.view(rm.new_game(players=3, seed=1), 0)
    >>> rm.view(analysis.sample_game(seen, seed=2), 0) == seen
    True
    """
    check_is_view(seen)
    # A rival who could have dropped, and did not, had a head start. It grows with the table.
    rivals = sum(seat.status is not Status.OUT for seat in seen.seats) - 1
    may_drop = seen.rules.format.drops.first is not None
    head_start = entry(fitted()["head_start"], max(0, rivals - 1)) if may_drop else 0
    return rehearsed(seen, seed, [head_start, *fitted()["rehearsals"]])


def rehearsed(seen: View, seed: Seed, rates: Sequence[float]) -> Game:
    """``rates`` are the draws to rehearse for not dropping, for a closed draw, and for an open one.

    A rival gets a random hand, and then draws unseen cards, keeping what an expert would.
    A card from the open pile is worth more than one from the deck, since it was chosen as useful.
    """
    world = possible_game(seen, seed=seed)
    if seen.phase not in UNSETTLED:
        return world
    rules, hidden, stream = seen.rules, world._hidden, Stream(seed, "rehearsal")
    if seen.reshuffles:
        return attrs.evolve(world, secrets=Secret(sorted_out(seen, hidden, stream)))
    hands, closed = list(hidden.hands), list(hidden.closed)
    for number, seat in enumerate(seen.seats):
        is_declaring = seen.is_declaring and number == seen.turn
        if (
            number == seen.seat
            or seat.status is not Status.PLAYING
            or is_declaring
            or not seat.draws
        ):
            continue
        due = sum(map(mul, rates, (1, max(0, seat.draws - len(seat.took)), len(seat.took))))
        draws = closed[: int(due + stream.below(_HUNDREDTHS) / _HUNDREDTHS)]
        theirs = view(world, number)
        held = theirs.hand - theirs.drawn if theirs.drawn and number == seen.turn else theirs.hand
        expert = expert_at(theirs, [])
        expert.look()
        thrown = expert.rehearse(
            sorted_codes(held), sorted_codes(seat.known), bytes([card.code for card in draws])
        )
        better = theirs.hand + draws - hand_of(thrown)
        if earns_cut(better, rules) == earns_cut(theirs.hand, rules):
            hands[number], closed = better, closed[len(draws) :]
            for code in thrown:
                closed.insert(stream.below(len(closed) + 1), CARDS[code])
    hidden = changed(hidden, hands=tuple(hands), closed=tuple(closed))
    return attrs.evolve(world, secrets=Secret(hidden))
