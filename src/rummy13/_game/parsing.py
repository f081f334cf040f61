"""A player's action, from a message that nobody has vouched for."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from rummy13._arguments import unique
from rummy13._cards.card import Card
from rummy13._cards.hand import CardGroups, to_groups
from rummy13._codes import Code
from rummy13._errors import ParseError, quote, suggest
from rummy13._game.actions import ACTIONS, PLAYER_ACTIONS, Action, Reenter
from rummy13._sizes import LARGEST_HAND
from rummy13._version import MESSAGE_VERSION

_LONGEST_MESSAGE = 1_000
_MOST_CARDS = LARGEST_HAND + 1
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}


def parse_action(message: object) -> Action:
    """Read a player's action from a client's dict, from JSON text, or from ``str(action)``.

    Anything else is a :class:`ParseError`, and so are the actions that only a server may take.

    >>> rm.parse_action({"type": "discard", "card": "10h"}) == rm.parse_action("discard 10♥")
    True
    """
    if isinstance(message, bytes | bytearray):
        message = _short(message[: 4 * _LONGEST_MESSAGE + 1].decode("utf-8-sig", "replace"))
    if isinstance(message, str):
        text = _short(message).strip()
        message = _from_json(text) if text.startswith("{") else _from_words(text)
    if not isinstance(message, Mapping):
        raise _refusal(f"an action is text or a mapping with a 'type', not {quote(message)}")

    # A flat message class has a key for every action's fields, and null in those it does not use.
    message = {
        key: value for key, value in _once_each(message.items()).items() if value is not None
    }
    version = message.get("version", MESSAGE_VERSION)  # as to_dict writes it
    if type(version) is not int or not 1 <= version <= MESSAGE_VERSION:
        raise _refusal(f"an action's version is at most {MESSAGE_VERSION}, not {quote(version)}")
    kind = _kind(message.get("type"))
    fields = attrs.fields_dict(kind)
    values = {}
    for key, value in message.items():
        if not isinstance(key, str) or key not in ("type", "version", *fields):
            raise _refusal(f"{message['type']} has no key {quote(key)}: {suggest(key, fields)}")
        if key in fields:
            values[key] = _READERS[key](value)
    for name, field in fields.items():
        if field.default is attrs.NOTHING and name not in values:
            raise _refusal(f"{message['type']} needs its {name}")
    return kind(**values)


def _kind(word: object) -> type[Action]:
    if not isinstance(word, str):
        raise _refusal(f"an action needs a 'type': {suggest(None, PLAYER_ACTIONS)}")
    key = _short(word).lower()
    if key in ACTIONS and key not in PLAYER_ACTIONS:
        raise ParseError(
            f"{key} is for the server to decide, not a player", Code.SERVER_ACTION, action=key
        )
    if key not in PLAYER_ACTIONS:
        raise _refusal(f"there is no action {quote(word)}: {suggest(word, PLAYER_ACTIONS)}")
    return PLAYER_ACTIONS[key]


def _from_json(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_once_each)
    except ParseError:
        raise
    except (ValueError, RecursionError):
        raise _refusal("the message starts like JSON, but is not valid JSON") from None


def _once_each(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    return unique(pairs, _refusal)


def _from_words(text: str) -> dict[str, object]:
    """Turn ``word [argument] [: groups]`` into the dict that a client might have sent."""
    head, colon, groups = text.partition(":")
    word, *rest = head.split() or [""]
    if rest and f"{word}_{rest[0]}".lower() in PLAYER_ACTIONS:
        word += "_" + rest.pop(0)
    message: dict[str, object] = {"type": word}
    if colon:
        message["groups"] = groups
    if argument := " ".join(rest):
        kind = _kind(word)
        fields = list(attrs.fields_dict(kind))
        if not fields or fields[0] in message:
            raise _refusal(f"{quote(argument)} does not belong after {word}")
        message[fields[0]] = (
            _ANSWERS.get(argument.lower(), argument) if kind is Reenter else argument
        )
    return message


def _card(value: object) -> Card:
    if not isinstance(value, str):
        raise _refusal(f"a card is text, such as '10H', not {quote(value)}")
    return Card.parse(_short(value))


def _groups(value: object) -> CardGroups:
    if isinstance(value, str):
        groups = to_groups(_short(value))
    else:
        groups = to_groups(
            _short(group) if isinstance(group, str) else map(_card, _few(group))
            for group in _few(value)
        )
    if sum(map(len, groups)) > _MOST_CARDS:
        raise _refusal(f"the groups hold more than {_MOST_CARDS} cards")
    return groups


def _few(value: object) -> list[object]:
    if not isinstance(value, list | tuple):
        raise _refusal(f"groups are text, or lists of cards in a list, not {quote(value)}")
    if len(value) > 2 * _MOST_CARDS:  # a client may send its empty slots too
        raise _refusal(f"the groups hold more than {_MOST_CARDS} cards")
    return list(value)


def _short(text: str) -> str:
    if len(text) > _LONGEST_MESSAGE:
        raise ParseError(
            f"an action has at most {_LONGEST_MESSAGE:,} characters",
            Code.TOO_LONG,
            most=_LONGEST_MESSAGE,
        )
    return text


def _refusal(message: str) -> ParseError:
    return ParseError(message, Code.BAD_ACTION)


_READERS: dict[str, Any] = {"card": _card, "groups": _groups, "accept": lambda value: value}
