"""What the cards did to each seat's result.

Luck is the value of the table after a chance event, less its exact average over all that the event
could have been. So it averages 0 however rough the values are, and whoever plays. The values here
see every hand, but read only its distance, its points and its outs.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from math import exp, log
from operator import add, itemgetter
from typing import NamedTuple

from rummy13._cards.card import CARDS, Card
from rummy13._cards.hand import Hand
from rummy13._game.game import Game
from rummy13._game.seat import Status, fixed_penalty
from rummy13._match.ledger import put
from rummy13._search import solver_for
from rummy13.analysis._fitted import entry, fitted


class HandSummary(NamedTuple):
    """How a hand stands."""

    distance: int
    points: int
    outs: int


def luck_of_the_deal(game: Game) -> dict[int, float]:
    """By seat, for a deal just dealt.

    The hands could as well have been moved round the table, and the open card could have been any
    card of the closed deck.
    """
    table = TableValues(game, is_dealing=True)
    hands, count = table.hands, len(table.hands)
    ways = [(table.values(hands[n:] + hands[:n], table.place), 1) for n in range(count)]
    of_hands = _above_average(ways[0][0], ways)
    cards = game._deal.open_pile + game._hidden.closed
    of_open_card = _luck_of_first(cards, lambda card: table.offered(card, hands, table.place))
    return dict(zip(table.seats, map(add, of_hands, of_open_card), strict=True))


def luck_of_a_draw(game: Game) -> dict[int, float]:
    """By seat, for the top card of the closed deck. It could as well have been any card there."""
    table = TableValues(game)
    return dict(zip(table.seats, _luck_of_first(game._hidden.closed, table.drawn), strict=True))


class TableValues:
    """The seats that are playing, when the one in some ``place`` among them is to draw."""

    def __init__(self, game: Game, is_dealing: bool = False) -> None:
        deal, drops, self._is_dealing = game._deal, game.rules.format.drops, is_dealing
        self._game, self.seats = game, deal.seats_with(Status.PLAYING)
        self._held = [game._hidden.hands[seat] for seat in self.seats]
        self.hands = tuple(summary_of(game, hand) for hand in self._held)
        self.place = self.seats.index(deal.turn)
        pot = sum(fixed_penalty(seat, drops) or 0 for seat in deal.seats)
        self._prices = tuple(drops.penalty(deal.seats[seat].drop) for seat in self.seats)
        self._values = cache(partial(_values, pot=pot, has_chips=game.scoreboard.chips is not None))

    def values(self, hands: tuple[HandSummary, ...], mover: int, *drawn: int) -> list[float]:
        """The values when one place is to draw, and those in some others have just drawn."""
        middle = self._game.rules.format.drops.middle
        prices = tuple(middle if n in drawn else price for n, price in enumerate(self._prices))
        dropping = self._values(hands, mover, prices)
        if self._is_dealing:
            return dropping
        # Once play is under way, a seat that sees only its own hand misses half the good drops.
        staying = self._values(hands, mover, (None,) * len(prices))
        return [(a + b) / 2 for a, b in zip(dropping, staying, strict=True)]

    def drawn(self, card: Card) -> list[float]:
        """The values once the card is drawn. If it is of no use, it may be thrown to a rival."""
        after = summary_of(self._game, self._held[self.place] + card)
        hands, follower = put(self.hands, self.place, after), self._after(self.place)
        kept = self.values(hands, follower, self.place)
        if after.distance < self.hands[self.place].distance:
            return kept
        thrown, chance = self.offered(card, hands, follower, self.place), fitted()["thrown_at_once"]
        return [a + chance * (b - a) for a, b in zip(kept, thrown, strict=True)]

    def offered(
        self, card: Card, hands: tuple[HandSummary, ...], place: int, *drawn: int
    ) -> list[float]:
        """The values when the card lies open for a seat, which takes it if it gains by that."""
        hand, passed = self._held[place] + card, self.values(hands, place, *drawn)
        if solver_for(self._game.rules).distance(hand, _cut(self._game)) >= hands[place].distance:
            return passed
        hands = put(hands, place, summary_of(self._game, hand))
        taken = self.values(hands, self._after(place), place, *drawn)
        return max(taken, passed, key=itemgetter(place))

    def _after(self, place: int) -> int:
        return (place + 1) % len(self.seats)


def _luck_of_first(cards: Sequence[Card], values: Callable[[Card], list[float]]) -> list[float]:
    copies = Counter([card.code for card in cards])
    ways = [(values(CARDS[code]), count) for code, count in copies.items()]
    return _above_average(ways[0][0], ways)


def _cut(game: Game) -> Card | None:
    return game._hidden.closed_cut or game._deal.cut_card


def summary_of(game: Game, hand: Hand) -> HandSummary:
    """A hand that has drawn throws its dearest card, unless that puts a show further off."""
    solver, cut = solver_for(game.rules), _cut(game)
    distance = solver.distance(hand, cut)
    if len(hand) > game.rules.melds.hand_size:
        cheapest = hand - solver.best_discard(hand, cut)
        if solver.distance(cheapest, cut) > distance:
            nearest = [card for card in hand if solver.distance(hand - card, cut) == distance]
            cheapest = hand - solver.cheapest_discard(hand, cut, nearest)
        hand = cheapest
    return HandSummary(distance, solver.score(hand, cut), len(solver.outs(hand, cut)))


def _above_average(real: list[float], ways: Sequence[tuple[list[float], int]]) -> list[float]:
    """Given each way that the values could have been, and how often it comes."""
    total = sum(count for _, count in ways)
    return [
        value - sum([values[place] * count for values, count in ways]) / total
        for place, value in enumerate(real)
    ]


def _values(
    hands: tuple[HandSummary, ...],
    mover: int,
    prices: tuple[int | None, ...],
    pot: int,
    has_chips: bool,
) -> list[float]:
    """The points that each hand can expect, when the one in place ``mover`` is to draw.

    In turn, each hand drops if playing on would cost more than its price. Where nobody collects,
    a hand's value is how much less it pays than the average one.
    """
    places = [(mover + step) % len(hands) for step in range(len(hands))]
    paid, ahead = [0.0] * len(hands), _playing_on(hands, places, pot)
    for place in list(places):
        price = prices[place]
        if price is not None and len(places) > 1 and ahead[place][0] < -price:
            places.remove(place)
            paid[place], pot = price, pot + price
            ahead = _playing_on(hands, places, pot)
    if has_chips:
        return [ahead[n][0] if n in ahead else -price for n, price in enumerate(paid)]
    paid = [ahead[n][1] if n in ahead else price for n, price in enumerate(paid)]
    return [sum(paid) / len(paid) - price for price in paid]


def _playing_on(
    table: tuple[HandSummary, ...], places: list[int], pot: int
) -> dict[int, tuple[float, float]]:
    """The net points of the hands in some places, and what each pays. The first is to draw.

    A hand wins in proportion to ``exp`` of its fitted ``strength``, which goes by its distance
    and, by ``per_outs``, its outs. The first has the ``tempo`` too. The nearer the winner is now,
    the greater the share of their present points that the losers are ``still_paying`` at the end.
    """
    hands = [table[place] for place in places]
    numbers = fitted()
    weights = [
        exp(
            entry(numbers["strength"], hand.distance)
            + entry(numbers["per_outs"], hand.distance) * log(1 + hand.outs)
        )
        for hand in hands
    ]
    weights[0] *= exp(numbers["tempo"])
    chances = [weight / sum(weights) for weight in weights]
    shares = [
        c * entry(numbers["still_paying"], h.distance) for c, h in zip(chances, hands, strict=True)
    ]
    all_points, all_shares = sum([hand.points for hand in hands]), sum(shares)
    found = {}
    for place, hand, chance, share in zip(places, hands, chances, shares, strict=True):
        pays = (all_shares - share) * hand.points
        found[place] = chance * pot + share * (all_points - hand.points) - pays, pays
    return found
