"""``to_dict`` and ``from_dict``: the version, the type, and the last checks on what is loaded."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

import attrs

from rummy13 import presets
from rummy13._cards.card import Card
from rummy13._cards.hand import Hand
from rummy13._codes import Code
from rummy13._errors import RecordError, RulesError, quote
from rummy13._game.actions import Action
from rummy13._game.events import Event
from rummy13._game.game import Game
from rummy13._game.invariants import game_faults, view_faults
from rummy13._game.seat import Seat
from rummy13._game.setup import Setup
from rummy13._game.step import Move
from rummy13._game.toss import Toss
from rummy13._game.views import View
from rummy13._hands.arrangement import Arrangement, Verdict
from rummy13._hands.best import BestDiscard
from rummy13._hands.meld import Meld
from rummy13._hands.problems import Problem
from rummy13._match.invariants import result_faults
from rummy13._match.result import DealResult, SeatResult
from rummy13._match.scoreboard import Scoreboard
from rummy13._names import type_name
from rummy13._rules.format import Format
from rummy13._rules.options import Replaceable
from rummy13._rules.rules import Rules
from rummy13._rules.standings import DealScore, Offer, Standings
from rummy13._storage.record import Record
from rummy13._version import MESSAGE_VERSION, STORAGE_VERSION

_Value = TypeVar("_Value")
# Each of these, and each rule object, is a format kept for good. A Step is left out on purpose:
# it looks like something to broadcast, and it holds the whole game.
_STORED = (
    *(Card, Hand, Meld, Problem, Verdict, Arrangement, BestDiscard),
    *(Scoreboard, Standings, DealScore, Offer, DealResult, SeatResult, Toss),
    *(Game, View, Seat, Event, Action, Move, Setup, Record),
)
# Inside other values these are bare text and lists, so alone they need a key.
_BOXES: dict[type, str] = {Card: "card", Hand: "cards"}


class _StoredRulesError(RulesError, RecordError):
    """Rules that will not load are both bad rules and bad data, so either ``except`` takes this."""


def to_dict(value: object) -> dict[str, Any]:
    """Rules, a scoreboard, a game, a view, an event, a record or any part of one, as JSON data.

    >>> rm.to_dict(rm.Discard("10h"))
    {'type': 'discard', 'version': 1, 'card': '10H'}
    """
    from rummy13._storage.codec import codec, tagged  # cattrs is slow to import

    _check_stored(type(value))
    data = codec().unstructure(value)
    box = _BOXES.get(type(value))
    return tagged(value, {box: data} if box else data, version=_newest(type(value)))


def from_dict(cls: type[_Value], data: object, *, formats: Iterable[type[Format]] = ()) -> _Value:
    """Read back what :func:`to_dict` wrote, and check it all. List any formats of your own.

    Bad data is a :class:`RecordError`. Rules written by hand, with no ``type``, may leave out what
    they do not change from the preset that is their ``base``. Bad rules are a
    :class:`RulesError` as well.

    >>> rules = rm.from_dict(rm.Rules, {"base": "pool_101", "format": {"limit": 151}})
    >>> rm.from_dict(rm.Rules, rm.to_dict(rules)) == rules
    True
    """
    from rummy13._storage.codec import codec, formats_by_name
    from rummy13._storage.strict import explain

    _check_stored(cls)
    own, is_rule = formats_by_name(formats), _is_rule(cls)
    # Rules with a type are as to_dict wrote them, so a key that is missing has been lost.
    stored = isinstance(data, Mapping) and data.get("type") == "rules" and data.get("base") is None
    by_hand = is_rule and not stored
    try:
        version = _version(cls, data, by_hand)
        converter = codec(tuple(own.values()), version, by_hand=by_hand)
        value = converter.structure(_contents(cls, data, by_hand), cls)
    except Exception as error:  # cattrs, or a user's format, may raise anything at all
        # The cause is left off, because its text could hold hidden cards.
        raise (_StoredRulesError if is_rule else RecordError)(*explain(error)) from None
    for fault in _faults(value):
        raise RecordError(f"this {cls.__name__} is impossible: {fault}", Code.IMPOSSIBLE)
    return value


def _check_stored(cls: object) -> None:
    if not isinstance(cls, type) or not (issubclass(cls, _STORED) or _is_rule(cls)):
        name = cls.__name__ if isinstance(cls, type) else quote(cls)
        raise RecordError(
            f"{name} is not a type that is stored; use one such as Rules, Scoreboard or Game",
            Code.BAD_TYPE,
        )


def _is_rule(cls: type) -> bool:
    is_part = issubclass(cls, Replaceable) and cls is not Standings
    return is_part or (attrs.has(cls) and hasattr(cls, "settle"))


def _newest(cls: type) -> int:
    return MESSAGE_VERSION if issubclass(cls, Action) else STORAGE_VERSION


def _version(cls: type, data: object, by_hand: bool) -> int:
    """The format version in which to read the data."""
    from rummy13._storage.strict import ShapeError, check_mapping

    may_omit = by_hand or issubclass(cls, Action)
    version = check_mapping(data).get("version", _newest(cls) if may_omit else None)
    if type(version) is not int or version < 1:
        raise ShapeError(
            "expected the number that to_dict writes here", Code.BAD_VERSION, "version"
        )
    if version > _newest(cls):
        raise RecordError(
            f"the data has format version {quote(version)}, and this release reads up to "
            f"{_newest(cls)}; upgrade rummy13",
            Code.NEWER_VERSION,
        )
    return version


def _contents(cls: type, data: object, by_hand: bool) -> Any:
    """Check the type, and return what it and the version wrap."""
    from rummy13._storage.strict import ShapeError, check_keys, check_mapping

    fields = {key: value for key, value in check_mapping(data).items() if key != "version"}
    if cls is Action:
        return fields
    name = fields.pop("type", type_name(cls) if by_hand or issubclass(cls, Action) else None)
    if not isinstance(name, str) or name.lower() != type_name(cls):
        raise ShapeError(f"expected {type_name(cls)!r}, not {quote(name)}", Code.WRONG_TYPE, "type")
    if box := _BOXES.get(cls):
        return check_keys(fields, [box], [box])[box]
    if cls is Rules and by_hand:
        base = to_dict(presets.named(fields.pop("base", "points")))
        del base["type"], base["version"]
        for key in (key for key in fields if key not in base):
            for part in (part for part, options in base.items() if key in options):
                raise ShapeError(f"no such key here: it belongs in {part!r}", Code.UNKNOWN_KEY, key)
        check_keys(fields, [*base, "base"])
        return _overlaid(base, fields)
    return fields


def _overlaid(base: object, changes: object) -> object:
    """Changes laid over a preset, key by key. Another type of format starts afresh."""
    if not isinstance(base, Mapping) or not isinstance(changes, Mapping):
        return changes
    kind = changes.get("type")
    if isinstance(kind, str) and "type" in base and kind.lower() != base["type"]:
        return changes
    return {**base, **{key: _overlaid(base.get(key), value) for key, value in changes.items()}}


def _faults(value: object) -> Iterator[str]:
    match value:
        case Game():
            yield from game_faults(value)
        case View():
            yield from view_faults(value)
        case DealResult():
            yield from result_faults(value)
