"""The expert's move, with a reason for a player."""

import attrs

from rummy13._cards.card import Card
from rummy13._errors import plural
from rummy13._game.actions import Action, Declare, Discard, DrawOpen, Drop, Reenter, SubmitGroups
from rummy13._game.game import IN_PLAY
from rummy13._game.legality import finish_cards, has_allows, legal_actions
from rummy13._game.views import View
from rummy13._hands.judging import judge
from rummy13._hands.sorting import sort_hand
from rummy13._hands.wild_cards import value_of
from rummy13._immutable import Immutable
from rummy13._players.adviser import Adviser
from rummy13._rules.format import has_method
from rummy13._search import solver_for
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

    >>> from rummy13 import bots
    >>> cards = "AS 2S 3S 4S 5H 6H 7H 9D 10D JD KS KH 2C".split()
    >>> game = rm.new_game(players=2, seed=1, stacked=[*cards, *[None] * 13, "8S", "KD"])
    >>> print(bots.hint(rm.view(game, 0)).reason)
    KD completes a valid show.
    """
    action, estimate = ExpertBot()(seen), None
    is_show = isinstance(action, Declare) and action.card in finish_cards(seen)
    if is_show and seen.scoreboard.chips is not None:
        adviser = Adviser(seen, [action])
        estimate = round(adviser.after(action).value * adviser.expert.match.point_value)
    return Hint(action, reason_for(seen, action), estimate)


def reason_for(seen: View, action: Action) -> str:
    """Why the expert takes an action."""
    solver, hand, cut = solver_for(seen.rules), seen.hand, seen.cut_card
    if has_allows(seen.rules) and seen.phase in IN_PLAY and len(legal_actions(seen)) == 1:
        return "This table's rules allow no other move."
    match action:
        case Declare(card) if card not in finish_cards(seen):
            return "At this table a wrong show is likely to cost less than playing on."
        case Declare(card):
            return f"Without {card}, your hand is a valid show."
        case Discard(card):
            far, points = solver.distance(hand - card, cut), solver.score(hand - card, cut)
            risk = f"with {plural(points, 'point')} {at_risk(seen)}"
            return f"Without {card} you are {plural(far, 'card')} from a show, {risk}."
        case SubmitGroups():
            points = solver.score(hand, cut)
            return f"These groups count {plural(points, 'point')}, and none count less."
        case Reenter(False):
            return "This table's rules do not let you re-enter."
        case Reenter():
            return "Only by re-entering can you still win the match."
        case Drop() if (chance := Adviser(seen, [action]).after(action).match_chance) is not None:
            if chance == 1:
                return "A drop keeps enough of your lead to win the match."
            return f"A drop leaves your best chance of winning the match, about {chance:.0%}."
        case Drop():
            cards = plural(solver.distance(hand, cut), "card")
            return f"You are {cards} from a show, and playing on is likely to cost more."
    top = seen.open_pile[-1]
    if solver.can_declare(hand, cut):
        return "Your hand is already a valid show, so draw any card, and then declare."
    if not isinstance(action, DrawOpen):
        if DrawOpen() not in legal_actions(seen):
            return f"{top} may not be taken, so draw from the closed deck."
        return f"A card from the closed deck is likely to do more for you than {top}."
    if (after := solver.distance(hand + top, cut)) == 0:
        return f"{top} completes a valid show."
    if after < solver.distance(hand, cut):
        nearer = f"brings you to {plural(after, 'card')} from a show"
        kind = _meld_made(seen, top)
        return f"Taking {top} makes {kind}, and {nearer}." if kind else f"{top} {nearer}."
    if value_of(hand + top, wild=cut, rules=seen.rules) > value_of(
        hand, wild=cut, rules=seen.rules
    ):
        return f"{top} is a value card."
    taken = hand + top
    points, now = (
        solver.score(taken - solver.best_discard(taken, cut), cut),
        solver.score(hand, cut),
    )
    if points < now:
        return f"With {top} you can have {plural(points, 'point')} {at_risk(seen)}, not {now}."
    return f"{top} is likely to do more for you than a card from the closed deck."


def at_risk(seen: View) -> str:
    """The words that follow a hand's points."""
    return "at risk" + " before the format's own price" * has_method(seen.rules.format, "price")


def _meld_made(seen: View, card: Card) -> str | None:
    """The kind of meld in which a card would lie, once the hand was sorted."""
    cut, rules = seen.cut_card, seen.rules
    for group in sort_hand(seen.hand + card, wild=cut, rules=rules):
        if card in group and (meld := judge([group], wild=cut, rules=rules).verdicts[0].meld):
            kind = meld.kind.replace("_", " ")
            return f"{'an' if kind.startswith('i') else 'a'} {kind}"
    return None
