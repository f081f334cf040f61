"""Which actions are open to a seat. ``refusal`` stands behind both the list and ``apply``."""

from itertools import chain

from rummy13._arguments import wrong_class
from rummy13._cards.card import CARDS, Card
from rummy13._cards.hand import Hand
from rummy13._codes import Code
from rummy13._errors import IllegalActionError
from rummy13._game.actions import (
    WORDS,
    Action,
    Declare,
    Discard,
    DrawClosed,
    DrawOpen,
    Drop,
    Reenter,
    SubmitGroups,
    Timeout,
)
from rummy13._game.phase import Phase
from rummy13._game.views import View, wilds_in
from rummy13._hands.search import solver_for
from rummy13._rules.play import OpenJoker

CHOICES: dict[Phase, tuple[type[Action], ...]] = {
    Phase.DRAW: (DrawClosed, DrawOpen, Drop),
    Phase.DISCARD: (Discard, Declare),
    Phase.SUBMIT: (SubmitGroups,),
    Phase.REENTRY: (Reenter,),
    Phase.BETWEEN_DEALS: (),
    Phase.OVER: (),
}
"""The kinds of action from which a seat chooses in each phase."""

_DISCARDS = tuple(Discard(card) for card in CARDS)
_ALWAYS_THE_SAME: dict[type[Action], list[Action]] = {
    DrawClosed: [DrawClosed()],
    DrawOpen: [DrawOpen()],
    Drop: [Drop()],
    Reenter: [Reenter(accept=True), Reenter(accept=False)],
}


def legal_actions(seen: View) -> tuple[Action, ...]:
    """What the seat may do now. Empty when it is not this seat's move.

    A :class:`Declare` is listed only for finish cards that win. Where groups are owed, one
    :class:`SubmitGroups` of the ungrouped hand stands for every grouping.

    >>> print(*rm.legal_actions(rm.view(rm.new_game(players=2, seed=1), 0)))
    draw_closed draw_open drop
    """
    if not isinstance(seen, View):
        raise wrong_class(seen, "a View, from view(game, seat)")
    actions: list[Action] = []
    if seen.seat in seen.to_act:
        for kind in CHOICES[seen.phase]:
            if refusal(seen, kind) is None:
                actions += _actions_of(seen, kind)
    return tuple(actions)


def _actions_of(seen: View, kind: type[Action]) -> list[Action]:
    if kind is Discard:
        barred = barred_discard(seen)
        codes = dict.fromkeys(seen.hand.codes)
        return [_DISCARDS[code] for code in codes if barred is None or code != barred.code]
    if kind is Declare:
        finishes = solver_for(seen.rules).discards(seen.hand, wilds_in(seen), 0)
        return [Declare(card) for card in finishes]
    return [SubmitGroups([seen.hand])] if kind is SubmitGroups else _ALWAYS_THE_SAME[kind]


def refusal(seen: View, kind: type[Action]) -> IllegalActionError | None:
    """Why the seat may take no action of this kind now. It reads a view, so it cannot leak."""
    progress = seen._progress
    if seen.seat not in progress.to_act:
        return not_asked(seen)
    if kind not in CHOICES[progress.phase] and kind is not Timeout:
        choices = " or ".join(WORDS[choice] for choice in CHOICES[seen.phase])
        return IllegalActionError(
            f"seat {seen.seat} cannot {WORDS[kind]} now; it may {choices}", Code.WRONG_PHASE
        )
    if kind is Drop:
        assert seen.seat is not None
        drop = seen.seats[seen.seat].drop
        if seen.rules.format.drops.penalty(drop) is None:
            name = drop.replace("_", " ")
            return IllegalActionError(
                f"this table forbids a {name}; draw a card", Code.DROP_FORBIDDEN
            )
    if (
        kind is DrawOpen
        and seen.rules.play.open_joker is OpenJoker.FIRST_CARD_ONLY
        and not seen.is_first_open_card
        and wilds_in(seen).is_joker(seen.open_pile[-1])
    ):
        return IllegalActionError(
            "at this table a discarded joker cannot be taken; draw from the closed deck",
            Code.JOKER_FORBIDDEN,
        )
    return None


def barred_discard(seen: View) -> Card | None:
    """The card that may not be thrown back in this turn, if there is one."""
    return seen.drawn if seen.drew_open and not seen.rules.play.throw_back else None


def not_asked(seen: View) -> IllegalActionError:
    """The error for a seat that owes no decision."""
    if seen.phase is Phase.OVER:
        return IllegalActionError("the match is over", Code.MATCH_OVER)
    if seen.phase is Phase.BETWEEN_DEALS:
        return IllegalActionError("the deal is over; wait for the next one", Code.WRONG_PHASE)
    waiting = " and ".join(f"seat {seat}" for seat in seen.to_act)
    return IllegalActionError(
        f"it is not seat {seen.seat}'s move; the game is waiting for {waiting}", Code.NOT_YOUR_TURN
    )


def check_cards(seen: View, action: Action) -> None:
    """Refuse a player's action that names cards that the seat does not hold, or may not play."""
    if isinstance(action, Discard | Declare) and action.card not in seen.hand:
        raise IllegalActionError(
            f"seat {seen.seat} does not hold {action.card}", Code.CARD_NOT_HELD
        )
    if isinstance(action, Discard) and seen.drew_open and action.card == barred_discard(seen):
        raise IllegalActionError(
            f"at this table {action.card} cannot go back on the open pile in the turn in which it "
            "was taken; discard another card",
            Code.THROW_BACK_FORBIDDEN,
        )
    if isinstance(action, Declare | SubmitGroups) and action.groups is not None:
        kept = seen.hand - action.card if isinstance(action, Declare) else seen.hand
        if Hand(chain.from_iterable(action.groups)) != kept:
            less = ", less the finish card" if isinstance(action, Declare) else ""
            raise IllegalActionError(
                f"the groups must hold exactly the {len(kept)} cards of the hand{less}",
                Code.GROUPS_MISMATCH,
            )
