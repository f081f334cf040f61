"""The chance that a rival holds each card, from what it took, threw and passed over."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import comb, exp, log
from operator import mul

from rummy13._arguments import check_seat
from rummy13._cards.card import CARDS, Card
from rummy13._game.views import View, check_is_view, shows_hand, wilds_in
from rummy13._players.sampling import hides_finish
from rummy13._sizes import JOKER_CODE, RANKS, SUITS
from rummy13.analysis._fitted import fitted

_MOST_DRAWS = 12  # later draws tell no more


def holdings(seen: View, seat: int) -> dict[Card, float]:
    """For each card, the chance that a seat holds at least one copy, as far as this view can tell.

    >>> from rummy13 import analysis
    >>> game = rm.new_game(players=2, seed=1)
    >>> taken = rm.view(game, 1).open_card
    >>> analysis.holdings(rm.view(rm.apply(game, 0, rm.DrawOpen()).game, 1), 0)[taken]
    1.0

    :param seen: any view.
    :param seat: the seat whose cards are guessed.
    :raises ~rummy13.IllegalActionError: if the table has no such seat.
    """
    check_is_view(seen)
    seat = check_seat(seat, len(seen.seats))
    chances = evenly_spread(seen, seat)
    if seen.seats[seat].draws:  # until then, its hand is as it was dealt
        for card, inputs in clues(seen, seat, chances):
            chances[card] = 1 / (1 + exp(-_log_odds(inputs)))
    if hides_finish(seen, seat):  # and that card may have been the only copy
        known, size = seen.seats[seat].known, seen.seats[seat].card_count
        return {c: n * (1 if known.count(c) > 1 else size / (size + 1)) for c, n in chances.items()}
    return chances


def evenly_spread(seen: View, seat: int) -> dict[Card, float]:
    """The chances if a seat's unknown cards were any of the unseen ones."""
    player, unseen = seen.seats[seat], seen.unseen
    known = seen.hand if seat == seen.seat and shows_hand(seen, seat) else player.known
    unknown = player.card_count + hides_finish(seen, seat) - len(known)
    hands = comb(len(unseen), unknown)
    return {
        card: 1.0 if card in known else 1 - comb(len(unseen) - unseen.count(card), unknown) / hands
        for card in CARDS
    }


def clues(seen: View, seat: int, even: dict[Card, float]) -> Iterator[tuple[Card, list[float]]]:
    """The network's inputs for each card that is in doubt. A change here needs `make fit`."""
    player, wilds = seen.seats[seat], wilds_in(seen)
    draws = min(player.draws, _MOST_DRAWS) / _MOST_DRAWS
    kinds = player.known, player.threw, _passed(seen, seat), seen.unseen
    counts = [_counted(card for card in kind if not wilds.is_joker(card)) for kind in kinds]
    for card, chance in even.items():
        if 0 < chance < 1:
            is_joker = wilds.is_joker(card)
            points = 0 if is_joker else seen.rules.scoring.values[card.code % RANKS]
            inputs = [
                log(chance / (1 - chance)),
                draws,
                is_joker,
                points / max(1, *seen.rules.scoring.values),
            ]
            inputs.append(len(player.known) / SUITS)
            for count in counts:
                near = ((),) * len(_RELATIVES[0]) if is_joker else _RELATIVES[card.code]
                inputs += [sum([count[code] for code in codes]) / 2 for codes in near]
            yield card, inputs


def _counted(cards: Iterable[Card]) -> Counter[int]:
    return Counter(card.code for card in cards)


def _relatives(code: int) -> tuple[tuple[int, ...], ...]:
    """The codes of the card's twin, its neighbours, those two away, and its rank in other suits."""
    suit, rank = divmod(code, RANKS)

    def away(steps: int) -> tuple[int, ...]:
        places = (rank - steps, rank + steps) if rank else (steps, RANKS - steps)  # an ace's ends
        return tuple(suit * RANKS + place % RANKS for place in places if 0 <= place <= RANKS)

    return (code,), away(1), away(2), tuple(s * RANKS + rank for s in range(SUITS) if s != suit)


_RELATIVES = [_relatives(code) for code in range(JOKER_CODE)]
_BY_TEXT = {str(card): card for card in CARDS}


def _passed(seen: View, seat: int) -> list[Card]:
    """The discards that lay open when the seat drew from the closed deck."""
    pairs = pairwise(seen._deal.trail.split())
    return [_BY_TEXT[word] for word, draw in pairs if draw == f"{seat}c" and word in _BY_TEXT]


def _log_odds(inputs: list[float]) -> float:
    """One hidden layer of rectified units. Each unit's weights start with its bias."""
    *hidden, output = fitted()["holdings"]
    levels = [max(0.0, sum(map(mul, weights, [1.0, *inputs]))) for weights in hidden]
    return float(sum(map(mul, output, [1.0, *levels])))
