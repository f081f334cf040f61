"""The shape of each action that a client may send, and of each kind of event that it is told."""

from collections.abc import Iterable
from string import Formatter
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import attrs

from rummy13._game.actions import PLAYER_ACTIONS
from rummy13._game.events import SECRET_CARDS, EventKind
from rummy13._version import MESSAGE_VERSION
from rummy13.wire._deriving import (
    WORD,
    Card,
    Pattern,
    any_of,
    keys_of,
    literal,
    not_required,
    shape,
)
from rummy13.wire._views import Offer, Problem, Result, Show

_NUMBERS: dict[str, Any] = {"number": int, "seq": int}
_NAMED_IN_SENTENCES = {"seat": int, "card": Card, "chips": int, "deal": int, "result": Result}
_NOT_IN_SENTENCES: dict[EventKind, dict[str, Any]] = {
    EventKind.DEALT: {"deal": int, "hand": list[Card]},
    EventKind.AMENDED: {"deal_id": int},
    EventKind.CUT: {"wild_cards": list[Card]},
    EventKind.DECLARED: {"show": Show},
    EventKind.WRONG_SHOW: {"problems": list[Problem]},
    EventKind.REENTRY_OFFERED: {"offer": Offer},
    EventKind.REENTERED: {"total": int},
    **{kind: {"card": any_of([Card, None])} for kind in SECRET_CARDS},
}


def _action(word: str, kind: type) -> Any:
    # A client with one flat class for all actions sends null in the keys that an action lacks.
    keys = {"type": literal[word], "version": not_required[literal[MESSAGE_VERSION] | None]}
    keys |= {key: not_required[None] for other in PLAYER_ACTIONS.values() for key in keys_of(other)}
    for key, held in keys_of(kind).items():
        is_needed = attrs.fields_dict(kind)[key].default is attrs.NOTHING
        keys[key] = held if is_needed else not_required[held | None]
    return shape(kind.__name__, kind.__doc__, keys, extra="forbid")  # as parse_action does


def _event(kind: EventKind) -> Any:
    named = {
        key: _NAMED_IN_SENTENCES[key] for _, key, *_ in Formatter().parse(kind._sentence) if key
    }
    keys = _NUMBERS | {"kind": literal[kind.value]} | named | _NOT_IN_SENTENCES.get(kind, {})
    return shape(kind.title().replace("_", "") + "Event", kind._sentence, keys)


def _later(name: str, tag: str, known: Iterable[str], keys: dict[str, Any]) -> Any:
    word = Annotated[str, Pattern(WORD, tuple(map(str, known)))]
    return shape(name, "One of a kind that a later release has added.", keys | {tag: word})


if TYPE_CHECKING:
    from rummy13.wire._static import Action as Action, Event as Event

    LegalAction: TypeAlias = Action
    ToldEvent: TypeAlias = Event
else:
    Action = any_of(map(_action, PLAYER_ACTIONS, PLAYER_ACTIONS.values()))
    Event = any_of(map(_event, EventKind))
    LegalAction = Action | _later("LaterAction", "type", PLAYER_ACTIONS, {})
    ToldEvent = Event | _later("LaterEvent", "kind", EventKind, _NUMBERS)
