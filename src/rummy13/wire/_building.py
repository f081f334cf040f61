"""A message, built from one seat's view and events and from nothing else."""

import pickle
from collections.abc import Iterable
from copy import deepcopy
from typing import Any, cast

from typing_extensions import TypedDict

from rummy13._arguments import listed, wrong_class
from rummy13._cards.hand import texts
from rummy13._cards.notation import CARD_TEXTS
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, RummyError, quote
from rummy13._game import actions, events, views
from rummy13._game.game import Game
from rummy13._game.legality import legal_actions
from rummy13._game.step import Step
from rummy13._hands.arrangement import Arrangement
from rummy13.wire._moves import LegalAction, ToldEvent
from rummy13.wire._screen import (
    differences,
    offer_data,
    problem_data,
    result_data,
    seat_changes,
    show_data,
    text,
    view_changes,
    view_data,
)
from rummy13.wire._views import Error, SeatChanges, Verdict, View, ViewChanges


class Message(TypedDict):
    """What a server sends to one client."""

    view: View
    events: list[ToldEvent]
    """What the move made happen, in order."""
    legal: list[LegalAction]
    """The decisions open to the seat. It may also leave, sit out or sit in at any moment."""


class Update(TypedDict):
    """A message, less all that is as it was in the one before."""

    after: int
    """The seq of the view that it follows. If that is not the client's, it has missed one."""
    view: ViewChanges
    seats: list[SeatChanges]
    events: list[ToldEvent]
    legal: list[LegalAction]


def message(step_or_game: Step | Game, seat: int | None) -> Message:
    """What to send a seat after a step, or with no events, on connecting.

    >>> from rummy13 import wire
    >>> sent = wire.message(rm.apply(rm.new_game(players=2, seed=1), 0, rm.DrawClosed()), 1)
    >>> sent["events"]
    [{'number': 1, 'seq': 1, 'kind': 'drew_closed', 'seat': 0, 'card': None}]
    >>> [seat["drop_price"] for seat in sent["view"]["seats"]]
    [40, 20]

    :param step_or_game: the step, or on connecting, the game.
    :param seat: a seat's number, or ``None`` for a spectator.
    :raises ~rummy13.IllegalActionError: if the table has no such seat.
    """
    if isinstance(step_or_game, Step):
        seen, told = views.view(step_or_game.game, seat), step_or_game.events_for(seat)
    elif isinstance(step_or_game, Game):
        seen, told = views.view(step_or_game, seat), ()
    else:
        raise wrong_class(step_or_game, "a Step or a Game")
    return {
        "view": view_data(seen),
        "events": [_event(event, seen) for event in told],
        "legal": list(map(_action, legal_actions(seen))),
    }


def update(step: Step, seat: int | None) -> Update:
    """What to send in place of a message, to a client that has the one before.

    >>> from rummy13 import wire
    >>> sent = wire.update(rm.apply(rm.new_game(players=2, seed=1), 0, rm.DrawClosed()), 1)
    >>> sent["after"], sent["view"]["closed_size"], sent["seats"]
    (0, 77, [{'seat': 0, 'card_count': 14, 'drop_price': 40}])

    :param step: what :func:`~rummy13.apply` returned.
    :param seat: as for :func:`message`.
    """
    return updates(step, [seat])[0]


def updates(step: Step, seats: Iterable[int | None]) -> list[Update]:
    """The :func:`update` of each seat, in less time than one by one. No two share a list or a dict.

    >>> from rummy13 import wire
    >>> step = rm.apply(rm.new_game(players=2, seed=1), 0, rm.DrawClosed())
    >>> [sent["events"][0]["card"] for sent in wire.updates(step, [0, 1, None])]
    ['5C', None, None]

    :param step: what :func:`~rummy13.apply` returned.
    :param seats: each as for :func:`message`.
    :returns: a list in the same order.
    """
    if not isinstance(step, Step):
        raise wrong_class(step, "a Step")
    public, found = step._public_events(), list[Update]()
    # Seats that learn the same are sent the same, and most seats learn only what a spectator does.
    news: list[object] = []
    copies: dict[int, bytes] = {}
    for seat in listed(seats, "seats"):
        old, new = views.view(step._before, seat), views.view(step.game, seat)
        told, legal = step._with_secrets(public, new.seat), legal_actions(new)
        learnt = told, legal, differences(old, new)
        news.append(learnt)
        if (first := news.index(learnt)) == len(found):
            found.append(_update(old, new, told, legal))
            continue
        if first not in copies:
            copies[first] = pickle.dumps(found[first])
        found.append(pickle.loads(copies[first]))
    return found


def _update(
    old: views.View, new: views.View, told: Iterable[events.Event], legal: Iterable[actions.Action]
) -> Update:
    return {
        "after": old.seq,
        "view": cast("ViewChanges", view_changes(old, new)),
        "seats": cast("list[SeatChanges]", seat_changes(old, new)),
        "events": [_event(event, new) for event in told],
        "legal": list(map(_action, legal)),
    }


def merge(message: Message, update: Update) -> Message:
    """The whole message, from the one before and an update. Neither of those is changed.

    >>> from rummy13 import wire
    >>> game = rm.new_game(players=2, seed=1)
    >>> step = rm.apply(game, 0, rm.DrawClosed())
    >>> wire.merge(wire.message(game, 1), wire.update(step, 1)) == wire.message(step, 1)
    True

    :param message: the last whole message.
    :param update: the one that follows it.
    :raises ~rummy13.IllegalActionError: with the code ``missed_update``, if one was missed. Ask for
        a whole message.
    """
    try:
        view: Any = {**message["view"], **update["view"]}
        view["seats"], seq, after = list(view["seats"]), message["view"]["seq"], update["after"]
        for changes in update["seats"] if seq == after else ():
            seat = view["seats"][changes["seat"]] = {**view["seats"][changes["seat"]], **changes}
            del seat["seat"]
        merged: Message = {"view": view, "events": update["events"], "legal": update["legal"]}
    except (LookupError, TypeError):
        raise wrong_class(update, "a message, and an update from wire.update") from None
    if seq != after:
        raise IllegalActionError(
            f"the update follows seq {quote(after)}, but the message has seq {quote(seq)}; ask for "
            "a whole message",
            Code.MISSED_UPDATE,
        )
    return merged


def verdicts(judged: Arrangement) -> list[Verdict]:
    """The label of each group that :func:`~rummy13.judge` was given, in order.

    >>> from rummy13 import wire
    >>> [each["kind"] for each in wire.verdicts(rm.judge("4S 5S 6S | 7S 7H", wild=None))]
    ['pure_sequence', None]
    """
    if not isinstance(judged, Arrangement) or (judged.groups and not judged.verdicts):
        raise wrong_class(judged, "what judge returns")
    return [
        {
            "cards": texts(verdict.cards),
            "kind": verdict.meld.kind._value_ if verdict.meld else None,
            "problem": problem_data(verdict.problem) if verdict.problem else None,
            "points": verdict.points,
        }
        for verdict in judged.verdicts
    ]


def error(refusal: RummyError) -> Error:
    """What to send the client whose action was refused.

    >>> from rummy13 import wire
    >>> try:
    ...     rm.apply(rm.new_game(players=2, seed=1), 1, rm.Drop())
    ... except rm.RummyError as refusal:
    ...     wire.error(refusal)["code"]
    'not_your_turn'
    """
    if not isinstance(refusal, RummyError):  # any other error's text might hold a secret
        raise wrong_class(refusal, "a RummyError")
    sent: Any = {"code": refusal.code, "message": str(refusal), "params": deepcopy(refusal.params)}
    return cast("Error", sent)


def _event(event: events.Event, seen: views.View) -> Any:
    """What an event lacks is in the view, since nothing later in its move can change that."""
    kind, seat = event.kind._value_, event.seat
    sent: dict[str, Any] = {"number": event.number, "seq": event.seq, "kind": kind}
    if kind == "deal_ended":
        return sent | {"result": result_data(seen)}
    if seat is not None:
        sent["seat"] = seat
    if event.card or event.kind in events.SECRET_CARDS:
        sent["card"] = text(event.card)
    if event.chips is not None:
        sent["chips"] = event.chips
    match kind:
        case "amended":
            sent |= {"deal": event.deal, "deal_id": event.deal_id}
        case "dealt":
            sent |= {"deal": seen.deal, "hand": texts(event.hand or ())}
        case "cut":
            sent["wild_cards"] = texts(seen.wild_cards)
        case "declared" if seen.show:
            sent["show"] = show_data(seen.show)
        case "wrong_show":
            sent["problems"] = list(map(problem_data, event.problems))
        case "reentry_offered" if seat is not None:
            sent["offer"] = offer_data(seen.scoreboard.standings, seat)
        case "reentered" if seat is not None:
            sent["total"] = seen.scoreboard.totals[seat]
    return sent


def _action(action: actions.Action) -> Any:
    word = actions.WORDS[type(action)]
    if isinstance(action, actions.Discard | actions.Declare):
        return {"type": word, "card": CARD_TEXTS[action.card.code]}
    if isinstance(action, actions.SubmitGroups):
        return {"type": word, "groups": list(map(texts, action.groups))}
    if isinstance(action, actions.Reenter):
        return {"type": word, "accept": action.accept}
    return {"type": word}
