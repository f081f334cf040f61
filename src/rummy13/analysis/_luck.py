"""What the cards did to each seat's result.

Luck is the value of the table after a chance event, less its exact average over all that the event
could have been. So it averages 0 however rough the values are, and whoever plays.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from operator import add, mul

from rummy13._cards.card import Card
from rummy13._cards.hand import sorted_codes
from rummy13._game.game import Game
from rummy13._game.seat import Status, fixed_penalty
from rummy13._players import TableValues
from rummy13._search import solver_for
from rummy13.analysis._fitted import fitted


def luck_of_the_deal(game: Game) -> dict[int, float]:
    """By seat, for a deal just dealt.

    The hands could as well have been moved round the table, and the open card could have been any
    card of the closed deck.
    """
    seats, table = _table(game, is_dealing=True)
    of_hands = _above_average(list(map(table.rotated, range(len(seats)))), [1] * len(seats))
    of_open_card = _luck_of_first(game._deal.open_pile + game._hidden.closed, table.turned_up)
    return dict(zip(seats, map(add, of_hands, of_open_card), strict=True))


def luck_of_a_draw(game: Game) -> dict[int, float]:
    """By seat, for the top card of the closed deck. It could as well have been any card there."""
    seats, table = _table(game, is_dealing=False)
    return dict(zip(seats, _luck_of_first(game._hidden.closed, table.drawn), strict=True))


def _table(game: Game, *, is_dealing: bool) -> tuple[tuple[int, ...], TableValues]:
    """The seats that are playing, and their values."""
    deal, hidden, drops = game._deal, game._hidden, game.rules.format.drops
    seats = deal.seats_with(Status.PLAYING)
    return seats, TableValues(
        game.rules,
        hands=[sorted_codes(hidden.hands[seat]) for seat in seats],
        wild_code=solver_for(game.rules).wilds(hidden.closed_cut or deal.cut_card).code,
        place=seats.index(deal.turn),
        prices=[drops.penalty(deal.seats[seat].drop) for seat in seats],
        pot=sum(fixed_penalty(seat, drops) or 0 for seat in deal.seats),
        has_chips=game.scoreboard.chips is not None,
        is_dealing=is_dealing,
        numbers=fitted(),
    )


def _luck_of_first(cards: Sequence[Card], values: Callable[[int], list[float]]) -> list[float]:
    copies = Counter([card.code for card in cards])
    return _above_average(list(map(values, copies)), list(copies.values()))


def _above_average(ways: Sequence[list[float]], counts: Sequence[int]) -> list[float]:
    """Given each way that the values could have been, the real one first, and its count."""
    total = sum(counts)
    return [own[0] - sum(map(mul, own, counts)) / total for own in zip(*ways, strict=True)]
