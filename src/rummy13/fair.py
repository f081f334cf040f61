"""Deals that players can check. :doc:`fair` specifies each step, and says what it cannot prove.

>>> from rummy13 import fair
>>> secret, player_seeds = b"use 32 secret bytes", ["a player's text", "another's"]
>>> promise = fair.commit(secret)
>>> game = rm.new_game(players=2, seed=1, deal_seed=fair.mix(secret, player_seeds))
>>> seen = rm.view(rm.apply(game, 0, rm.Drop()).game, 1)
>>> bool(fair.verify(promise, secret, player_seeds, seen))
True
"""

from collections.abc import Iterable, Iterator, Set

import attrs

from rummy13._arguments import MOST_ITEMS, items_of, wrong_class
from rummy13._cards.card import Card
from rummy13._cards.hand import NO_CARDS, Hand
from rummy13._codes import Code
from rummy13._errors import RulesError, quote
from rummy13._game.dealing import shuffler
from rummy13._game.machine import new_game
from rummy13._game.seat import Status
from rummy13._game.state import LONGEST_TRAIL
from rummy13._game.views import View, shows_hand
from rummy13._immutable import Immutable
from rummy13._rules.points import Points
from rummy13._shuffle import Seed, check_seed, derive, tagged

__all__ = ["Audit", "commit", "mix", "verify"]


@attrs.frozen
class Audit(Immutable):
    """What :func:`verify` found. It is true if everything matches."""

    mismatches: tuple[str, ...]
    """A sentence for each thing that does not."""

    def __bool__(self) -> bool:
        return not self.mismatches

    def __str__(self) -> str:
        return "; ".join(self.mismatches) or "the deal is the one that was promised"


def commit(secret: Seed) -> str:
    """The promise of a secret, as 64 hex digits. Publish it before the players give their seeds.

    A secret that can be guessed can be found from its promise, so use ``secrets.token_bytes(32)``.
    """
    return derive(check_seed(secret), "fair/commit").hex()


def mix(secret: Seed, player_seeds: Iterable[Seed]) -> bytes:
    """The seed of a deal, from the server's secret and the players' seeds in an agreed order."""
    seeds = None if isinstance(player_seeds, Set) else items_of(player_seeds, MOST_ITEMS + 1)
    if seeds is None or len(seeds) > MOST_ITEMS:
        raise RulesError(
            f"the players' seeds must be a list, in order, of at most {MOST_ITEMS:,}", Code.BAD_SEED
        )
    fields = [tagged(check_seed(seed)) for seed in [secret, *seeds]]
    return derive(b"".join(len(field).to_bytes(4) + field for field in fields), "fair/mix")


def verify(promise: str, secret: Seed, player_seeds: Iterable[Seed], seen: View) -> Audit:
    """Check the secret against its promise, and the cards of a view against the shuffle.

    It deals again and follows every draw and discard, through any reshuffles. Each card that the
    view shows must be where that puts it. Past about 1,000 turns, it checks only those turns.
    """
    if not isinstance(promise, str):
        raise RulesError(f"a promise is the text from commit, not {quote(promise)}", Code.BAD_TYPE)
    if not isinstance(seen, View):
        raise wrong_class(seen, "a View, from view(game, seat)")
    found = (
        []
        if promise.strip().lower() == commit(secret)
        else ["the secret is not the one that was promised"]
    )
    return Audit((*found, *_mismatches(mix(secret, player_seeds), seen)))


def _mismatches(seed: Seed, seen: View) -> Iterator[str]:
    if not seen.deal:
        yield "no cards have been dealt"
        return
    table = _Redeal(seed, seen)
    if table.cut_card != seen.cut_card:
        yield "the cut card is not the one that the seeds give"
    if not table.follow(seen._deal.trail):
        yield "a seat played a card that the seeds did not give it"
    elif len(seen._deal.trail) < LONGEST_TRAIL:
        if (tuple(table.open_pile), len(table.closed)) != (seen.open_pile, seen.closed_size):
            yield "the piles are not those that the seeds give"
        for number, (seat, hand) in enumerate(zip(seen.seats, table.hands, strict=True)):
            shown = seen.hand if number == seen.seat and shows_hand(seen, number) else seat.known
            if seat.status is Status.WON and seen.finish_card:
                shown += seen.finish_card
            if any(shown.count(card) > hand.count(card) for card in shown):
                yield f"seat {number}'s cards are not those that the seeds give"


class _Redeal:
    """The cards of a deal as its seed gives them, with none hidden."""

    def __init__(self, seed: Seed, seen: View) -> None:
        dealt = [seat.status is not Status.OUT for seat in seen.seats]
        game = new_game(seen.rules.replace(format=Points()), players=sum(dealt), seed=seed)
        hands = iter(game._hidden.hands)
        self.hands: list[Hand] = [next(hands) if is_in else NO_CARDS for is_in in dealt]
        self.cut_card = game._deal.cut_card
        self.open_pile, self.closed = list(game._deal.open_pile), list(game._hidden.closed)
        self._shuffles = (shuffler(game._setup, 1, None, n + 1) for n in range(seen.reshuffles))

    def follow(self, trail: str) -> bool:
        """Make each draw and throw. False if one cannot be made."""
        seat = 0
        for word in trail.split():
            if word[-1] in "co":
                seat, pile = int(word[0]), self.closed if word[-1] == "c" else self.open_pile
                if not pile or seat >= len(self.hands):
                    return False
                self.hands[seat] += pile.pop(0 if pile is self.closed else -1)
                continue
            if (card := Card.parse(word)) not in self.hands[seat]:
                return False
            self.hands[seat] -= card
            if not self.closed and (stream := next(self._shuffles, None)):
                self.closed, self.open_pile = stream.shuffled(self.open_pile), []
            self.open_pile.append(card)
        return True
