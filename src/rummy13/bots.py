"""Computer players. Each is a pure function of a view and a seed, so none can cheat.

>>> from rummy13 import bots
>>> game, bot = rm.new_game(players=2, seed=1), bots.DistanceBot()
>>> while not game.is_over:
...     seat = game.to_act[0]
...     game = rm.apply(game, seat, bot(rm.view(game, seat), 0)).game
>>> len(game.scoreboard.winners)
1
"""

from abc import ABC, abstractmethod
from collections import Counter
from typing import Protocol

import attrs

from rummy13._cards.card import CARDS, Card
from rummy13._cards.hand import Hand
from rummy13._game.actions import (
    Action,
    Declare,
    Discard,
    DrawClosed,
    DrawOpen,
    Drop,
    Reenter,
    SubmitGroups,
)
from rummy13._game.legality import legal_actions, not_asked
from rummy13._game.phase import Phase
from rummy13._game.views import View, wilds_in
from rummy13._hands.best import best_discard, score
from rummy13._hands.distance import distance
from rummy13._hands.laying import arrange
from rummy13._hands.search import solver_for
from rummy13._hands.wild_cards import value_of
from rummy13._immutable import Immutable
from rummy13._rules.drops import Outcome
from rummy13._rules.options import number
from rummy13._shuffle import Seed, Stream, check_seed

__all__ = ["Bot", "DistanceBot", "PointsBot", "RandomBot"]


class Bot(Protocol):
    """Anything that can be called like this is a bot, a plain function included."""

    def __call__(self, seen: View, seed: Seed, /) -> Action:
        """The move to make, given the view of a seat that must act."""


@attrs.frozen
class RandomBot(Immutable):
    """Picks any legal action with equal chance, drops included."""

    def __call__(self, seen: View, seed: Seed = 0) -> Action:
        """The move to make. One seed may serve for a whole match."""
        choices = _choices(seen)
        return choices[Stream(check_seed(seed), f"bot/{seen.seat}/{seen.seq}").below(len(choices))]


class _Player(Immutable, ABC):
    """What any sensible bot does: declare when it can, keep value cards, and re-enter."""

    def __call__(self, seen: View, seed: Seed = 0) -> Action:
        """The move to make. It leaves nothing to chance, so the seed is not used."""
        choices = _choices(seen)
        if seen.phase is Phase.REENTRY:
            return Reenter(accept=True)
        if seen.phase is Phase.SUBMIT:
            return SubmitGroups(arrange(seen.hand, wild=seen.cut_card, rules=seen.rules).groups)
        if seen.phase is Phase.DISCARD:
            if finishes := [choice.card for choice in choices if isinstance(choice, Declare)]:
                return Declare(_least_valued(seen, finishes)[-1])
            allowed = [choice.card for choice in choices if isinstance(choice, Discard)]
            return Discard(self._discard(seen, _least_valued(seen, allowed)))
        card = seen.open_pile[-1]
        if DrawOpen() in choices and (_adds_value(seen, card) or self._wants(seen, card)):
            return DrawOpen()
        return Drop() if Drop() in choices and self._drops(seen) else DrawClosed()

    @abstractmethod
    def _wants(self, seen: View, card: Card) -> bool:
        """Whether the open card helps. A mere tie could pass it round the table for ever."""

    @abstractmethod
    def _discard(self, seen: View, allowed: list[Card]) -> Card: ...

    def _drops(self, seen: View) -> bool:
        return False


@attrs.frozen
class PointsBot(_Player):
    """Keeps the hand that would cost least if it were caught now. It never drops."""

    def _wants(self, seen: View, card: Card) -> bool:
        now = arrange(seen.hand, wild=seen.cut_card, rules=seen.rules)
        then = best_discard(seen.hand + card, wild=seen.cut_card, rules=seen.rules).arrangement
        return then.can_declare or then.raw_points < now.raw_points

    def _discard(self, seen: View, allowed: list[Card]) -> Card:
        return solver_for(seen.rules).cheapest_discard(seen.hand, seen.cut_card, allowed)


@attrs.frozen(kw_only=True)
class DistanceBot(_Player):
    """Keeps the hand nearest to a show, and among those, the one with most outs still unseen."""

    drop_distance: int | None = attrs.field(default=5, validator=number(1, or_none=True))
    """It takes a first drop from this distance on, unless that costs more than the hand would or
    puts it out of a pool. ``None`` means never."""

    def _wants(self, seen: View, card: Card) -> bool:
        solver, cut = solver_for(seen.rules), seen.cut_card
        return solver.distance(seen.hand + card, cut, 1) < max(1, solver.distance(seen.hand, cut))

    def _discard(self, seen: View, allowed: list[Card]) -> Card:
        solver, wilds, hand = solver_for(seen.rules), wilds_in(seen), seen.hand
        cut, live = seen.cut_card, _live_copies(seen)

        def merit(card: Card) -> tuple[bool, int, int]:
            kept = hand - card
            outs = sum([live[out.code] for out in solver.outs(kept, cut)])
            return not wilds.is_joker(card), outs, -solver.score(kept, cut, False)

        nearest = solver.discards(hand, cut, solver.distance(hand, cut, 1))
        return max([card for card in nearest if card in allowed] or allowed, key=merit)

    def _drops(self, seen: View) -> bool:
        assert seen.seat is not None
        rules, affordable = seen.rules, seen.scoreboard.first_drops_left
        return (
            self.drop_distance is not None
            and seen.seats[seen.seat].drop is Outcome.FIRST_DROP
            and (affordable is None or affordable[seen.seat] > 0)
            and score(seen.hand, wild=seen.cut_card, rules=rules) - _value(seen, seen.hand)
            > (rules.format.drops.first or 0)
            and distance(seen.hand, wild=seen.cut_card, rules=rules) >= self.drop_distance
        )


def _choices(seen: View) -> tuple[Action, ...]:
    choices = legal_actions(seen)
    if not choices:
        raise not_asked(seen, seen.seat)
    return choices


def _value(seen: View, hand: Hand) -> int:
    return value_of(hand, wild=seen.cut_card, rules=seen.rules)


def _adds_value(seen: View, card: Card) -> bool:
    has_values = seen.rules.scoring.value_cards is not None
    return has_values and _value(seen, seen.hand + card) > _value(seen, seen.hand)


def _least_valued(seen: View, cards: list[Card]) -> list[Card]:
    """Those of the cards whose loss leaves the hand's value highest."""
    if seen.rules.scoring.value_cards is None:
        return cards
    kept = [_value(seen, seen.hand - card) for card in cards]
    return [card for card, value in zip(cards, kept, strict=True) if value == max(kept)]


def _live_copies(seen: View) -> list[int]:
    """For each code, how many copies the seat could still draw, for all that it knows."""
    known = [seat.known for n, seat in enumerate(seen.seats) if n != seen.seat]
    cut = [] if seen.cut_card is None else [seen.cut_card]
    gone = Counter(
        card.code for cards in (seen.hand, seen.open_pile, cut, *known) for card in cards
    )
    return [seen.rules.pack.copies(card) - gone[card.code] for card in CARDS]
