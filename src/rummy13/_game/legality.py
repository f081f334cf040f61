"""Which actions are open to a seat. The same checks stand behind the list and ``apply``."""

from collections.abc import Callable
from itertools import chain
from typing import Any

from rummy13._cards.card import CARDS, Card
from rummy13._cards.hand import CardGroups, Hand, sorted_codes
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, RulesError
from rummy13._game.actions import (
    CHOICES,
    DECISIONS,
    SPECS,
    WORDS,
    Action,
    Declare,
    Discard,
    DrawClosed,
    DrawOpen,
    Drop,
    Reenter,
    SubmitGroups,
)
from rummy13._game.game import Phase, PublicState
from rummy13._game.views import View, check_is_view, wilds_in
from rummy13._hands.best import arrange
from rummy13._rules.format import has_method
from rummy13._rules.play import DeclareRule, OpenJoker
from rummy13._rules.rules import Rules
from rummy13._search import solver_for

_ANY_OPEN_JOKER, _TWO_STEPS = OpenJoker.ALLOWED, DeclareRule.TWO_STEPS
_DISCARDS: list[Action] = [Discard(card) for card in CARDS]
_ALWAYS_THE_SAME: dict[type[Action], list[Action]] = {
    DrawClosed: [DrawClosed()],
    DrawOpen: [DrawOpen()],
    Drop: [Drop()],
    Reenter: [Reenter(accept=True), Reenter(accept=False)],
}


def legal_actions(seen: View) -> tuple[Action, ...]:
    """What the seat may do now. Empty when it is not this seat's move.

    A :class:`Declare` is listed only for finish cards that win, unless the table declares in two
    steps. Where groups are owed, any grouping may be submitted, and the best one is listed.

    >>> print(*rm.legal_actions(rm.view(rm.new_game(players=2, seed=1), 0)))
    draw_closed draw_open drop
    """
    check_is_view(seen)
    progress = seen._progress
    actions: list[Action] = []
    if seen.seat in progress.to_act:
        for kind in CHOICES[progress.phase]:
            if kind not in _HOUSE_RULES or _HOUSE_RULES[kind](seen) is None:
                actions += _ALWAYS_THE_SAME.get(kind) or _actions_of(seen, kind)
    if has_allows(progress.scoreboard.rules):
        return tuple(action for action in actions if format_allows(seen, action))
    return tuple(actions)


def has_allows(rules: Rules) -> bool:
    """Whether the table's format may forbid a decision."""
    return hasattr(rules.format, "allows") and has_method(rules.format, "allows")


def format_allows(seen: View, action: Action) -> bool:
    """What a format that has a say makes of a decision that is otherwise legal."""
    format: Any = seen.rules.format
    answer = format.allows(seen, action)
    if answer not in (True, False):
        raise RulesError(
            f"{type(format).__name__}.allows must return True or False, not a "
            f"{type(answer).__name__}",
            Code.BAD_FORMAT,
        )
    return bool(answer)


def check_format_allows(seen: View, action: Action) -> None:
    if type(action) in DECISIONS and not format_allows(seen, action):
        word = WORDS[type(action)]
        raise IllegalActionError(
            f"this table's own rules forbid that {word.replace('_', ' ')} now; make another move",
            Code.FORMAT_FORBIDS,
            action=word,
        )


def _actions_of(seen: View, kind: type[Action]) -> list[Action]:
    if kind is Discard:
        codes = dict.fromkeys(sorted_codes(seen.hand))
        if barred := barred_discard(seen):
            del codes[barred.code]
        return list(map(_DISCARDS.__getitem__, codes))
    if kind is Declare:
        is_blind = seen.rules.play.declare is _TWO_STEPS
        return list(map(Declare, dict.fromkeys(seen.hand) if is_blind else finish_cards(seen)))
    return [SubmitGroups(arrange(seen.hand, wild=seen.cut_card, rules=seen.rules).groups)]


def finish_cards(seen: View) -> tuple[Card, ...]:
    """The cards without which a hand that has drawn is a valid show, as far as its seat knows."""
    return solver_for(seen.rules).finishes(seen.hand, seen._deal.cut_card)


def refusal(state: PublicState, seat: int | None, kind: type[Action]) -> IllegalActionError | None:
    """Why the seat may take no action of this kind now. It reads only what the seat knows."""
    progress = state._progress
    if seat not in progress.to_act:
        return not_asked(state, seat)
    if progress.phase not in SPECS[kind].phases:
        choices = " or ".join(WORDS[choice] for choice in CHOICES[state.phase])
        return IllegalActionError(
            f"seat {seat} cannot {WORDS[kind]} now; it may {choices}",
            Code.WRONG_PHASE,
            phase=str(state.phase),
        )
    return _HOUSE_RULES[kind](state) if kind in _HOUSE_RULES else None


def _drop_refusal(state: PublicState) -> IllegalActionError | None:
    drop = state._deal.seats[state._deal.turn].drop
    if state.rules.format.drops.penalty(drop) is not None:
        return None
    name = drop.replace("_", " ")
    return IllegalActionError(
        f"this table forbids a {name}; draw a card", Code.DROP_FORBIDDEN, drop=str(drop)
    )


def _open_card_refusal(state: PublicState) -> IllegalActionError | None:
    if (
        state.rules.play.open_joker is _ANY_OPEN_JOKER
        or state._deal.is_first_open_card
        or not wilds_in(state).is_joker(state._deal.open_pile[-1])
    ):
        return None
    return IllegalActionError(
        "at this table a discarded joker cannot be taken; draw from the closed deck",
        Code.JOKER_FORBIDDEN,
        card=str(state._deal.open_pile[-1]),
    )


_HOUSE_RULES: dict[type[Action], Callable[[PublicState], IllegalActionError | None]] = {
    Drop: _drop_refusal,
    DrawOpen: _open_card_refusal,
}
"""The kinds of action that some tables forbid, even in their phase."""


def barred_discard(state: PublicState) -> Card | None:
    """The card that may not be thrown back in this turn, if there is one."""
    deal = state._deal
    if not deal.drew_open or state.rules.play.throw_back:
        return None
    return deal.seats[deal.turn].took[-1]


def not_asked(state: PublicState, seat: int | None) -> IllegalActionError:
    """The error for a seat that owes no decision."""
    if state.phase is Phase.OVER:
        return IllegalActionError("the match is over", Code.MATCH_OVER)
    if not state.to_act:
        return IllegalActionError(
            "no deal is being played; wait for the next", Code.WRONG_PHASE, phase=str(state.phase)
        )
    waiting = " and ".join(f"seat {other}" for other in state.to_act)
    return IllegalActionError(
        f"it is not seat {seat}'s move; the game is waiting for {waiting}",
        Code.NOT_YOUR_TURN,
        to_act=list(state.to_act),
    )


def check_cards(state: PublicState, seat: int, hand: Hand, action: Action) -> None:
    """Refuse a player's action that names cards that the seat does not hold, or may not play."""
    if (type(action) is Discard or type(action) is Declare) and action.card not in hand:
        raise IllegalActionError(
            f"seat {seat} does not hold {action.card}", Code.CARD_NOT_HELD, card=str(action.card)
        )
    if type(action) is Discard and (barred := barred_discard(state)) and action.card == barred:
        raise IllegalActionError(
            f"at this table {action.card} cannot go back on the open pile in the turn in which "
            "it was taken; discard another card",
            Code.THROW_BACK_FORBIDDEN,
            card=str(barred),
        )
    if type(action) is Declare:
        _check_groups(action.groups, hand - action.card, ", less the finish card")
    elif type(action) is SubmitGroups:
        _check_groups(action.groups, hand, "")


def _check_groups(groups: CardGroups | None, hand: Hand, note: str) -> None:
    if groups is not None and Hand(chain.from_iterable(groups)) != hand:
        raise IllegalActionError(
            f"the groups must hold exactly the {len(hand)} cards of the hand{note}",
            Code.GROUPS_MISMATCH,
            needed=len(hand),
        )
