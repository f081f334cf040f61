"""The expert's move, with a reason for a player."""

import attrs

from rummy13._core import full_count, solver_for
from rummy13._errors import plural
from rummy13._game.actions import Action, Declare, Discard, DrawOpen, Drop, Reenter, SubmitGroups
from rummy13._game.legality import legal_actions
from rummy13._game.seat import Status, fixed_penalty
from rummy13._game.views import View
from rummy13._hands.wild_cards import value_of
from rummy13._immutable import Immutable
from rummy13.bots._fitted import fitted
from rummy13.bots._playing import ExpertBot


@attrs.frozen
class Hint(Immutable):
    """What :func:`hint` advises."""

    action: Action
    reason: str
    """One sentence for the player."""
    estimated_win: int | None = None
    """With a :class:`~rummy13.Declare`, about how many chips it will win, if there are any."""


def hint(seen: View) -> Hint:
    """What :class:`ExpertBot` would do with the view of a seat that must act, and why.

    The estimate of a win adds what the seats that left will pay to what a hand usually costs after
    so many draws. It leaves out other seats' value cards, and a format's own methods.

    >>> from rummy13 import bots
    >>> cards = "AS 2S 3S 4S 5H 6H 7H 9D 10D JD KS KH 2C".split()
    >>> game = rm.new_game(players=2, seed=1, stacked=[*cards, *[None] * 13, "8S", "KD"])
    >>> print(bots.hint(rm.view(game, 0)).reason)
    KD completes a valid show.
    """
    action = ExpertBot()(seen)
    has_chips = seen.scoreboard.chips is not None
    estimate = _estimated_win(seen, action) if isinstance(action, Declare) and has_chips else None
    return Hint(action, _reason(seen, action), estimate)


def _reason(seen: View, action: Action) -> str:
    solver, hand, cut = solver_for(seen.rules), seen.hand, seen.cut_card
    match action:
        case Declare(card):
            return f"Without {card}, your hand is a valid show."
        case Discard(card):
            far, points = solver.distance(hand - card, cut), solver.score(hand - card, cut)
            risk = f"with {plural(points, 'point')} at risk"
            return f"Without {card} you are {plural(far, 'card')} from a show, {risk}."
        case SubmitGroups():
            return (
                f"These groups cost {plural(solver.score(hand, cut), 'point')}, and none cost less."
            )
        case Reenter():
            return "Only by re-entering can you still win the match."
        case Drop():
            cards = plural(solver.distance(hand, cut), "card")
            return f"You are {cards} from a show, and playing on is likely to cost more."
    top = seen.open_pile[-1]
    if not isinstance(action, DrawOpen):
        if DrawOpen() not in legal_actions(seen):
            return f"{top} may not be taken, so draw from the closed deck."
        return f"A card from the closed deck is likely to do more for you than {top}."
    if (after := solver.distance(hand + top, cut)) == 0:
        return f"{top} completes a valid show."
    if after < solver.distance(hand, cut):
        return f"{top} brings you to {plural(after, 'card')} from a show."
    if value_of(hand + top, wild=cut, rules=seen.rules) > value_of(
        hand, wild=cut, rules=seen.rules
    ):
        return f"{top} is a value card."
    return f"{top} brings a show no nearer, but improves your chances or your points."


def _estimated_win(seen: View, action: Declare) -> int:
    rules = seen.rules
    value = value_of(seen.hand - action.card, wild=seen.cut_card, rules=rules)
    return round(points_for_a_show(seen, value) * getattr(rules.format, "point_value", 1))


def points_for_a_show(seen: View, value: int = 0) -> float:
    """About what the others would pay for a show now, whose value cards are worth so much."""
    rules, caught, points = seen.rules, fitted()["caught"], 0.0
    for number, seat in enumerate(seen.seats):
        if seat.status is Status.PLAYING and number != seen.seat:
            draws = seat.draws * 13 // max(13, rules.melds.hand_size)
            usual = caught[min(draws, len(caught) - 1)] * full_count(rules)
            halved = rules.scoring.deal_show and not seat.has_drawn
            points += max(usual / 2 if halved else usual, rules.scoring.loser_minimum) + value
        else:
            points += fixed_penalty(seat, rules.format.drops) or 0
            points += value if seat.status is Status.WRONG_SHOW else 0
    return points
