"""The toss, by which players choose their seats or who starts."""

import attrs

from rummy13._arguments import check_number
from rummy13._cards.card import CARDS, Card
from rummy13._immutable import Immutable
from rummy13._shuffle import Seed, Stream, check_seed


@attrs.frozen
class Toss(Immutable):
    """What :func:`toss` returns."""

    cards: tuple[Card, ...]
    """The card that each seat drew."""

    @property
    def order(self) -> tuple[int, ...]:
        """The seats, highest card first. Aces are high, and a tie goes by suit: S, H, D, C."""
        keys = [(-card.code % 13, card.code) for card in self.cards]  # ace 0, king 1, queen 2
        return tuple(sorted(range(len(keys)), key=keys.__getitem__))


def toss(*, players: int, seed: Seed) -> Toss:
    """A card for each seat, from one deck with no jokers. It tells nothing of the seed's deals.

    >>> drawn = rm.toss(players=4, seed=1)
    >>> rm.new_game(players=4, seed=1, starter=drawn.order[0]).to_act == drawn.order[:1]
    True
    """
    count = check_number("players", players, 2, 10)
    return Toss(tuple(Stream(check_seed(seed), "toss").shuffled(CARDS[:-1])[:count]))
