"""A value for each legal action."""

from math import prod

import attrs

from rummy13._cards.hand import Hand, hand_of
from rummy13._core import Appraiser
from rummy13._game.actions import Action, Declare, Discard, DrawOpen, Drop, SubmitGroups
from rummy13._game.game import IN_PLAY
from rummy13._game.legality import legal_actions
from rummy13._game.numbers import action_mask, observation
from rummy13._game.seat import Status
from rummy13._game.views import View, wilds_in
from rummy13._hands.best import as_shown
from rummy13._immutable import Immutable
from rummy13.analysis._fitted import entry, fitted
from rummy13.bots import ExpertBot
from rummy13.bots._fitted import network
from rummy13.bots._hints import points_for_a_show

_EXPERT = ExpertBot()


@attrs.frozen
class Choice(Immutable):
    """One legal action, and what :func:`evaluate` makes of it."""

    action: Action
    value: float
    """The net points that the seat can then expect from this deal."""
    win_chance: float
    """Its chance then of winning this deal, from 0 to 1."""
    distance: int | None = None
    """For a discard, the distance of the hand that it leaves."""
    outs: Hand | None = None
    """For a discard, that hand's outs among the unseen cards, with every copy."""
    points: int | None = None
    """For a discard, what that hand would pay."""


def evaluate(seen: View) -> tuple[Choice, ...]:
    """A :class:`Choice` for each legal action, best first, from the seat's view alone.

    :class:`~rummy13.bots.ExpertBot` plays the first. No action is valued above the expert's, so one
    that it rules out for a reason of its own, such as a pool's totals, may have an equal value.
    Where groups are owed, the one choice is the best grouping. A seat that is not to act has none.

    >>> from rummy13 import analysis
    >>> cards = "AS 2S 3S 4S 5H 6H 7H 9D 10D JD KS KH 2C".split()
    >>> game = rm.new_game(players=2, seed=1, stacked=[*cards, *[None] * 13, "8S", "KD"])
    >>> best = analysis.evaluate(rm.view(game, 0))[0]
    >>> print(best.action, best.win_chance)
    draw_open 1.0
    """
    actions = legal_actions(seen)
    if not actions:
        return ()
    played = _EXPERT(seen)
    if seen.phase in IN_PLAY:
        choices = _in_play(seen, actions)
    else:
        choices = [of_any_groups(seen, action) for action in actions]
    first = choices.pop(actions.index(played))
    choices.sort(key=lambda choice: -choice.value)
    rest = [c if c.value <= first.value else attrs.evolve(c, value=first.value) for c in choices]
    return (first, *rest)


def of_any_groups(seen: View, action: Action) -> Choice:
    """The value of a show or of a caught hand, however it is grouped. Any other action has none."""
    if not isinstance(action, Declare | SubmitGroups):
        return Choice(action, 0.0, 0.0)
    hand = seen.hand - action.card if isinstance(action, Declare) else seen.hand
    shown = as_shown(hand, action.groups, seen.cut_card, seen.rules)
    if isinstance(action, SubmitGroups) and not seen.is_declaring:
        return Choice(action, -float(shown.points), 0.0)
    if shown.can_declare:
        return Choice(action, points_for_a_show(seen), 1.0)
    return Choice(action, -float(seen.rules.format.drops.wrong_show), 0.0)


def appraiser_of(seen: View, actions: tuple[Action, ...]) -> Appraiser:
    numbers = bytes(observation(seen, seen.turn)), bytes(action_mask(actions)), wilds_in(seen).code
    return Appraiser(seen.rules, len(seen.seats), network(), *numbers)


def _in_play(seen: View, actions: tuple[Action, ...]) -> list[Choice]:
    seat, appraiser = seen.turn, appraiser_of(seen, actions)
    discards = appraiser.after_each_discard()
    # The network learnt against weaker rivals, so a line corrects its chances, by number of rivals.
    slope, intercept = entry(fitted()["win_chance"], len(seen._deal.seats_with(Status.PLAYING)) - 2)

    def calibrated(chance: float) -> float:
        return min(1.0, max(0.0, slope * chance + intercept))

    choices = []
    for action in actions:
        if isinstance(action, Discard):
            value, chance, distance, outs, points = discards[action.card.code]
            value, chance = (value, calibrated(chance)) if distance else _of_a_show_held_back(seen)
            choices.append(Choice(action, value, chance, distance, hand_of(outs), points))
        elif isinstance(action, Declare):
            choices.append(of_any_groups(seen, action))
        elif isinstance(action, Drop):
            price = seen.rules.format.drops.penalty(seen.seats[seat].drop) or 0
            choices.append(Choice(action, -float(price), 0.0))
        else:
            is_open = isinstance(action, DrawOpen)
            after = (
                appraiser.after_open_draw().values()
                if is_open
                else [appraiser.before_closed_draw()]
            )
            if all(distance for _, _, distance, _, _ in after):
                value, chance, *_ = max(after)
                choices.append(Choice(action, value, calibrated(chance)))
            else:  # the seat can declare in this turn
                choices.append(Choice(action, points_for_a_show(seen), 1.0))
    return choices


def _of_a_show_held_back(seen: View) -> tuple[float, float]:
    """The value and the chance of a valid show that waits a turn. It wins unless a rival does."""
    shows_next = fitted()["shows_next"]  # the chance of a show in a turn, by the draws before it
    rivals = [s for n, s in enumerate(seen.seats) if n != seen.seat and s.status is Status.PLAYING]
    chance = prod(1 - entry(shows_next, rival.draws) for rival in rivals)
    return chance * points_for_a_show(seen), chance
