"""The bots. Those that search leave their choice to a ``Policy``, which is compiled."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from numbers import Real
from typing import Any, Protocol, TypeVar

import attrs

from rummy13._cards.hand import Hand
from rummy13._codes import Code
from rummy13._errors import RulesError, quote
from rummy13._game.actions import Action, Declare, Discard, DrawClosed, DrawOpen
from rummy13._game.game import IN_PLAY, Phase
from rummy13._game.legality import finish_cards, has_allows, legal_actions, not_asked
from rummy13._game.views import View
from rummy13._hands.best import arrange, best_discard
from rummy13._hands.wild_cards import value_of
from rummy13._immutable import Immutable
from rummy13._players import Policy
from rummy13._players.adviser import expert_at, observing
from rummy13._players.encoding import ACTIONS
from rummy13._rules.options import Number, typed
from rummy13._search import solver_for
from rummy13._secret import scrub_traceback
from rummy13._shuffle import Seed, Stream, check_seed, derive

_Throw = TypeVar("_Throw", Discard, Declare)


class Bot(Protocol):
    """Anything that can be called like this is a bot, a plain function included."""

    def __call__(self, seen: View, seed: Seed, /) -> Action:
        """The move to make, given the view of a seat that must act."""


@attrs.frozen
class RandomBot(Immutable):
    """Picks any legal action with equal chance, drops included."""

    @scrub_traceback
    def __call__(self, seen: View, seed: Seed = 0) -> Action:
        """The move to make. One seed may serve for a whole match."""
        choices = _choices(seen)
        return choices[Stream(check_seed(seed), f"bot/{seen.seat}/{seen.seq}").below(len(choices))]


class _Sensible(Immutable, ABC):
    """What any sensible bot does: declare when it can, keep value cards, and re-enter."""

    @scrub_traceback
    def __call__(self, seen: View, seed: Seed = 0) -> Action:
        """The move to make. One seed may serve for a whole match."""
        choices = _choices(seen)
        action = self._preferred(seen, choices, seed)
        return choices[0] if has_allows(seen.rules) and action not in choices else action

    def _preferred(self, seen: View, choices: Sequence[Action], seed: Seed) -> Action:
        if seen.phase not in IN_PLAY:  # the first is to re-enter, or to lay the best groups
            return choices[0]
        if seen.phase is Phase.DISCARD:
            cards = finish_cards(seen) if isinstance(choices[-1], Declare) else ()
            if finishes := [each for each in map(Declare, cards) if each in choices]:
                return _least_valued(seen, finishes)[-1]
            discards = [choice for choice in choices if isinstance(choice, Discard)]
            return (
                self._choose(seen, _least_valued(seen, discards), seed) if discards else choices[0]
            )
        if DrawOpen() in choices and _value(seen, seen.hand + seen.open_pile[-1]) > _value(
            seen, seen.hand
        ):
            return DrawOpen()
        return self._choose(seen, choices, seed)

    @abstractmethod
    def _choose(self, seen: View, choices: Sequence[Action], seed: Seed) -> Action:
        """One of some draws and a drop, or of some discards."""


@attrs.frozen
class PointsBot(_Sensible):
    """Keeps the hand that would cost least if it were caught now. It never drops."""

    def _choose(self, seen: View, choices: Sequence[Action], seed: Seed) -> Action:
        hand, wild, rules = seen.hand, seen.cut_card, seen.rules
        if cards := [choice.card for choice in choices if isinstance(choice, Discard)]:
            return Discard(solver_for(rules).cheapest_discard(hand, wild, cards))
        if DrawOpen() in choices:
            now = arrange(hand, wild=wild, rules=rules)
            then = best_discard(hand + seen.open_pile[-1], wild=wild, rules=rules).arrangement
            # Taking the card on a mere tie could pass it round the table for ever.
            if then.can_declare or (then.points, then.raw_points) < (now.points, now.raw_points):
                return DrawOpen()
        return DrawClosed()


@attrs.frozen(kw_only=True)
class DistanceBot(_Sensible):
    """Keeps the hand nearest to a show, and among those, the one with most outs still unseen."""

    drop_distance: int | None = attrs.field(default=5, validator=Number(1))
    """It takes a first drop from this distance on, unless that costs more than the hand would,
    gives up a value card or puts it out of a pool. ``None`` means never."""

    def _choose(self, seen: View, choices: Sequence[Action], seed: Seed) -> Action:
        drop_from = self.drop_distance if self.drop_distance and _can_afford_drop(seen) else 0
        return _asked(seen, choices, drop_from=drop_from)


@attrs.frozen(kw_only=True)
class CasualBot(_Sensible):
    """An easy opponent: a :class:`DistanceBot` that never drops, and often slips.

    In a slip it overlooks the open card, or throws any card but a joker. It never misses a show.
    """

    mistakes: float = attrs.field(default=0.3)
    """The chance of a slip in each move, from 0 to 1."""

    @mistakes.validator
    def _check_mistakes(self, _field: object, chance: object) -> None:
        if (
            isinstance(chance, bool)
            or not isinstance(chance, Real)
            or not (chance <= 1 and not chance < 0)
        ):
            raise RulesError(
                f"CasualBot.mistakes must be a number from 0 to 1, not {quote(chance)}",
                Code.OUT_OF_RANGE,
            )

    def _choose(self, seen: View, choices: Sequence[Action], seed: Seed) -> Action:
        key = int.from_bytes(derive(check_seed(seed), f"bot/{seen.seat}/{seen.seq}", 8))
        return _asked(seen, choices, mistakes=float(self.mistakes), seed=key)


@attrs.frozen(kw_only=True)
class ExpertBot(Immutable):
    """Plays to win the match in Pool and Deals, and otherwise for the most points.

    It takes the action that :func:`~rummy13.analysis.evaluate` puts first.
    """

    drops: bool = attrs.field(default=True, validator=typed)
    """Whether it drops when that looks better than playing on."""

    @scrub_traceback
    def __call__(self, seen: View, seed: Seed = 0) -> Action:
        """The move to make. It has no use for the seed."""
        choices = _choices(seen)
        if seen.phase not in IN_PLAY:  # the first is to re-enter, or to lay the best groups
            return choices[0]
        return ACTIONS[expert_at(seen, choices, self.drops).choose()]


def _asked(seen: View, choices: Sequence[Action], **style: Any) -> Action:
    return ACTIONS[observing(Policy(seen.rules, len(seen.seats), **style), seen, choices).choose()]


def _can_afford_drop(seen: View) -> bool:
    """Whether a drop would leave the seat in a pool, and give up no value card."""
    board, seat = seen.scoreboard, seen.turn
    price, limit = seen.rules.format.drops.penalty(seen.seats[seat].drop), board.standings.limit
    stays_in = limit is None or board.totals[seat] + (price or 0) < limit
    return stays_in and not _value(seen, seen.hand)


def _choices(seen: View) -> tuple[Action, ...]:
    choices = legal_actions(seen)
    if not choices and seen.seat in seen.to_act:
        name = type(seen.rules.format).__name__
        raise RulesError(f"{name}.allows leaves seat {seen.seat} no move", Code.BAD_FORMAT)
    if not choices:
        raise not_asked(seen, seen.seat)
    return choices


def _value(seen: View, hand: Hand) -> int:
    if seen.rules.scoring.value_cards is None:
        return 0
    return value_of(hand, wild=seen.cut_card, rules=seen.rules)


def _least_valued(seen: View, actions: list[_Throw]) -> list[_Throw]:
    """Those of the actions whose card leaves the hand's value highest."""
    if seen.rules.scoring.value_cards is None:
        return actions
    kept = [_value(seen, seen.hand - action.card) for action in actions]
    return [action for action, value in zip(actions, kept, strict=True) if value == max(kept)]
