"""``to_dict`` and ``from_dict``: the version, the type, and the last checks on what is loaded."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

import attrs

from rummy13 import presets
from rummy13._cards.card import Card
from rummy13._cards.hand import Hand
from rummy13._errors import HandError, RecordError, RulesError, quote
from rummy13._game.actions import Action
from rummy13._game.dealing import unstacked
from rummy13._game.invariants import game_faults, result_faults, view_faults
from rummy13._game.state import Game, Setup
from rummy13._game.views import View
from rummy13._match.result import DealResult
from rummy13._match.scoreboard import History
from rummy13._rules.format import Format, Standings
from rummy13._rules.options import Replaceable
from rummy13._rules.rules import Rules
from rummy13._storage.record import Record

VERSION = 1

_Value = TypeVar("_Value")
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

    _check_storable(type(value))
    data = codec().unstructure(value)
    box = _BOXES.get(type(value))
    return tagged(value, {box: data} if box else data, version=VERSION)


def from_dict(cls: type[_Value], data: object, *, formats: Iterable[type[Format]] = ()) -> _Value:
    """Read back what :func:`to_dict` wrote, and check it all. List any formats of your own.

    Bad data is a :class:`RecordError`. Rules may leave out what they do not change, and may name a
    preset as their ``base``. Bad ones are a :class:`RulesError` as well.

    >>> rules = rm.from_dict(rm.Rules, {"base": "pool_101", "format": {"limit": 151}})
    >>> rm.from_dict(rm.Rules, rm.to_dict(rules)) == rules
    True
    """
    from rummy13._storage.codec import codec, formats_by_name
    from rummy13._storage.shapes import explain

    _check_storable(cls)
    own = tuple(formats)
    is_rule = (issubclass(cls, Replaceable) and cls is not Standings) or hasattr(cls, "settle")
    formats_by_name(own)
    converter = codec(own, complete=not is_rule)
    try:
        value = converter.structure(_contents(cls, data, is_rule), cls)
    except Exception as error:  # cattrs, or a user's format, may raise anything at all
        # The cause is left off, because its text could hold hidden cards.
        raise (_StoredRulesError if is_rule else RecordError)(*explain(error)) from None
    for fault in _faults(value):
        raise RecordError(f"this {cls.__name__} is impossible: {fault}", "impossible")
    return value


def _check_storable(cls: object) -> None:
    if not isinstance(cls, type) or not attrs.has(cls) or cls is History:
        name = cls.__name__ if isinstance(cls, type) else quote(cls)
        raise RecordError(
            f"{name} is not a type that is stored; use one such as Rules, Scoreboard or Game",
            "bad_type",
        )


def _contents(cls: type, data: object, is_rule: bool) -> Any:
    """Check the version and the type, and return what they wrap."""
    from rummy13._storage.codec import type_name
    from rummy13._storage.shapes import ShapeError, check_keys, check_mapping

    fields = dict(check_mapping(data))
    by_hand = is_rule or issubclass(cls, Action)
    version = fields.pop("version", 1 if by_hand else None)
    if type(version) is int and version > VERSION:
        raise RecordError(
            f"the data has format version {quote(version)}, and this release reads up to "
            f"{VERSION}; upgrade rummy13",
            "newer_version",
        )
    if type(version) is not int or version < 1:
        raise ShapeError("expected the number of a format version", "bad_version", "version")
    if cls is Action:
        return fields
    name = fields.pop("type", type_name(cls) if by_hand else None)
    if not isinstance(name, str) or name.lower() != type_name(cls):
        raise ShapeError(f"expected {type_name(cls)!r}, not {quote(name)}", "wrong_type", "type")
    if box := _BOXES.get(cls):
        return check_keys(fields, [box], [box])[box]
    if cls is Rules:
        base = to_dict(presets.named(fields.pop("base", "points")))
        del base["type"], base["version"]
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
            if (value._setup.rules, value._setup.players) != (
                value.rules,
                value.scoreboard.players,
            ):
                yield "its setup and its scoreboard differ in rules or players"
            yield from _faults(value._setup)
            yield from game_faults(value)
        case View():
            yield from view_faults(value)
        case DealResult():
            yield from result_faults(value)
        case Record():
            yield from _faults(value.setup)
        case Setup():
            try:
                unstacked(value.rules.pack, value.stacked or ())
            except HandError as error:
                yield str(error)
