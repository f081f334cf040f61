"""``to_dict`` and ``from_dict``: the version, the type, and the last checks on what is loaded."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

import attrs

from rummy13._cards.card import Card
from rummy13._cards.hand import Hand
from rummy13._cards.meld import Meld
from rummy13._codes import Code, type_name
from rummy13._errors import RecordError, RulesError, quote
from rummy13._game.actions import Action
from rummy13._game.dealing import Toss
from rummy13._game.events import Event
from rummy13._game.game import Game
from rummy13._game.invariants import game_faults, view_faults
from rummy13._game.record import Record
from rummy13._game.seat import Seat
from rummy13._game.setup import Setup
from rummy13._game.step import Move
from rummy13._game.views import View
from rummy13._hands.arrangement import Arrangement, Verdict
from rummy13._hands.best import BestDiscard
from rummy13._hands.charges import Charge
from rummy13._hands.problems import Problem
from rummy13._match.invariants import result_faults
from rummy13._match.result import DealResult, SeatResult
from rummy13._match.scoreboard import Scoreboard
from rummy13._match.transfers import Transfer
from rummy13._rules.format import Format
from rummy13._rules.options import Replaceable
from rummy13._rules.rules import Rules
from rummy13._rules.standings import DealScore, Offer, Standings
from rummy13._secret import scrub_traceback
from rummy13._version import MESSAGE_VERSION, STORAGE_VERSION

_Value = TypeVar("_Value")
# Each of these, and each rule object, is a format kept for good. A Step is left out on purpose:
# it looks like something to broadcast, and it holds the whole game.
_STORED = (
    *(Card, Hand, Meld, Problem, Charge, Verdict, Arrangement, BestDiscard),
    *(Scoreboard, Standings, DealScore, Offer, DealResult, SeatResult, Toss, Transfer),
    *(Game, View, Seat, Event, Action, Move, Setup, Record),
)
# Inside other values these are bare text and lists, so alone they need a key.
_BOXES: dict[type, str] = {Card: "card", Hand: "cards"}


class _StoredRulesError(RulesError, RecordError):
    """Rules that will not load are both bad rules and bad data, so either ``except`` takes this."""


@scrub_traceback
def to_dict(value: object) -> dict[str, Any]:
    """Rules, a scoreboard, a game, a view, an event, a record or any part of one, as JSON data.

    A new :class:`Record` is replayed first, and is a :class:`RecordError` if that fails.

    >>> rm.to_dict(rm.Discard("10h"))
    {'type': 'discard', 'version': 1, 'card': '10H'}
    """
    from rummy13._storage.codec import check_format, codec, tagged  # cattrs is slow to import

    _check_stored(type(value))
    if isinstance(value, Format):
        check_format(value)
    data = codec().unstructure(value)
    box = _BOXES.get(type(value))
    return tagged(value, {box: data} if box else data, version=_newest(type(value)))


@scrub_traceback
def from_dict(cls: type[_Value], data: object, *, formats: Iterable[type[Format]] = ()) -> _Value:
    """Read back what :func:`to_dict` wrote, and check it all.

    Rules written by hand, with no ``type``, may leave out what they do not change from the preset
    that is their ``base``.

    >>> rules = rm.from_dict(rm.Rules, {"base": "pool_101", "format": {"limit": 151}})
    >>> rm.from_dict(rm.Rules, rm.to_dict(rules)) == rules
    True

    :param cls: the class that is expected, such as :class:`Game`.
    :param data: the JSON data.
    :param formats: any format classes of your own that it may hold.
    :raises RecordError: for bad data. Bad rules are a :class:`RulesError` as well.
    """
    from rummy13._storage.codec import codec, formats_by_name
    from rummy13._storage.handwritten import laid_over
    from rummy13._storage.strict import check_mapping, explain

    _check_stored(cls)
    known_formats = formats_by_name(formats)
    try:
        keys = dict(check_mapping(data))
        is_handwritten = _is_handwritten(cls, keys)
        if is_handwritten or issubclass(cls, Action):
            keys = _labels_of(cls) | keys  # people and clients may leave these out
        version = _check_version(cls, keys.pop("version", None))
        contents = keys if cls is Action else _check_type(cls, keys)
        if is_handwritten and cls is Rules:
            contents = laid_over(contents, known_formats)
        converter = codec(tuple(known_formats.values()), version, is_handwritten=is_handwritten)
        value = converter.structure(contents, cls)
    except Exception as error:  # cattrs, or a user's format, may raise anything at all
        # The cause is left off, because its text could hold hidden cards.
        raise (_StoredRulesError if _is_rule(cls) else RecordError)(*explain(error)) from None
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


def _is_handwritten(cls: type, keys: Mapping[str, Any]) -> bool:
    """Whether options may be left out. If rules from ``to_dict`` lack one, it was lost."""
    is_from_to_dict = keys.get("type") == "rules" and keys.get("base") is None
    return _is_rule(cls) and not is_from_to_dict


def _labels_of(cls: type) -> dict[str, Any]:
    """The version and the type that ``to_dict`` writes. ``Action`` itself is no type."""
    return {"version": _newest(cls)} | ({} if cls is Action else {"type": type_name(cls)})


def _check_version(cls: type, version: object) -> int:
    from rummy13._storage.strict import ShapeError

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


def _check_type(cls: type, keys: dict[str, Any]) -> Any:
    """Check the key ``type``, and return the value that it labels."""
    from rummy13._storage.strict import ShapeError, check_keys

    name = keys.pop("type", None)
    if not isinstance(name, str) or name.lower() != type_name(cls):
        raise ShapeError(f"expected {type_name(cls)!r}, not {quote(name)}", Code.WRONG_TYPE, "type")
    box = _BOXES.get(cls)
    return check_keys(keys, [box], [box])[box] if box else keys


def _faults(value: object) -> Iterator[str]:
    match value:
        case Game():
            yield from game_faults(value)
        case View():
            yield from view_faults(value)
        case DealResult():
            yield from result_faults(value)
