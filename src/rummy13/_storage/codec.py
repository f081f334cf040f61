"""How each of the library's own types is written as plain data, and read back."""

import json
import marshal
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Any, TypeAlias, get_args, get_origin

import attrs
import cattrs
from attrs.converters import optional

from rummy13._arguments import MOST_ITEMS, items_of
from rummy13._cards.card import CARDS, Card, Rank
from rummy13._cards.hand import Hand, hand_of, texts
from rummy13._cards.notation import RANK_NUMBERS
from rummy13._codes import Code, type_name
from rummy13._errors import RulesError, quote, suggest
from rummy13._game.actions import ACTIONS, Action, Correction, to_correction
from rummy13._game.tags import Tags, to_tags
from rummy13._game.views import View
from rummy13._hands.arrangement import Arrangement, ByRank
from rummy13._match.result import DealResult
from rummy13._rules.deals import Deals
from rummy13._rules.format import Format
from rummy13._rules.points import Points
from rummy13._rules.pool import Pool
from rummy13._rules.rules import Rules
from rummy13._secret import Secret
from rummy13._shuffle import LONGEST_SEED, Seed, plain_seed
from rummy13._storage.old_shapes import old_shapes
from rummy13._storage.shapes import SHAPES, StoredRules
from rummy13._storage.strict import (
    ShapeError,
    check_keys,
    check_mapping,
    explain,
    mismatch,
    read_list,
    strict_converter,
)
from rummy13._storage.upgrades import needed_keys, upgraded
from rummy13._version import STORAGE_VERSION

_Hooks: TypeAlias = tuple[Callable[[Any], Any], Callable[[Any], Any]]  # to read, and to write

_MOST_REMEMBERED = 256
_CARDS = {str(card): card for card in CARDS}

# Properties that are written too, since a client in another language cannot work them out.
# A class comes before those that hold it.
_DERIVED: dict[type, tuple[str, ...]] = {
    Arrangement: ("can_declare",),
    DealResult: ("winner",),
    View: ("wild", "open_card"),
}


def formats_by_name(formats: Iterable[type[Format]]) -> dict[str, type]:
    """The three formats and the user's own."""
    known: dict[str, type] = {type_name(cls): cls for cls in (Points, Pool, Deals)}
    listed = items_of(formats, MOST_ITEMS)
    for cls in [None] if listed is None else listed:
        if not isinstance(cls, type) or not attrs.has(cls):
            raise RulesError("formats must list attrs classes, as in [MyFormat]", Code.BAD_FORMAT)
        if known.setdefault(type_name(cls), cls) is not cls:
            raise RulesError(
                f"two formats would be stored as {type_name(cls)!r}; rename one", Code.BAD_FORMAT
            )
    return known


@lru_cache(maxsize=32)
def codec(
    formats: tuple[type[Format], ...] = (),
    version: int = STORAGE_VERSION,
    *,
    is_handwritten: bool = False,
) -> cattrs.Converter:
    """The converter for every stored type. cattrs makes one slowly, so the last few are kept.

    It reads data of the given version. Handwritten rules may leave any option out.
    """
    converter = strict_converter(
        None if is_handwritten else partial(needed_keys, version),
        partial(upgraded, version) if version < STORAGE_VERSION else None,
    )

    def register(kind: Any, read: Callable[[Any], Any], write: Callable[[Any], Any]) -> None:
        converter.register_structure_hook_func(lambda t: t == kind, lambda data, _: read(data))
        converter.register_unstructure_hook_func(lambda t: t == kind, write)

    def write_tagged(value: Any) -> dict[str, Any]:
        if not isinstance(value, Action):
            check_format(value)
        return tagged(value, converter.unstructure(value))

    def is_secret(kind: Any) -> bool:
        return get_origin(kind) is Secret

    def write_secret(kind: Any) -> Callable[[Any], Any]:
        write = converter.get_unstructure_hook(get_args(kind)[0])
        return lambda secret: write(secret.reveal())

    def read_secret(kind: Any) -> Callable[[Any, Any], Any]:
        # Its field's converter checks it and hides it. A seed is hidden here, and so passes that
        # check, since earlier releases took seeds that a new game may not have.
        (inner,) = get_args(kind)
        if inner in (Seed, Seed | None):
            return lambda data, _: Secret(converter.structure(data, inner))
        return lambda data, _: converter.structure(data, inner)

    converter.register_structure_hook_factory(is_secret, read_secret)
    converter.register_unstructure_hook_factory(is_secret, write_secret)
    converter.register_structure_hook(Rank, lambda data, _: _read_rank(data))
    converter.register_unstructure_hook(Rank, str)
    register(Card, _read_card, str)
    register(tuple[Card, ...], _read_cards, texts)
    register(Hand, lambda data: hand_of([card.code for card in _read_cards(data)]), texts)
    register(ByRank, partial(_read_by_rank, converter), list)
    register(Tags, to_tags, lambda tags: dict(tags) or None)
    register(Correction, to_correction, _write_correction)
    register(Seed, _read_seed, _write_seed)
    register(Seed | None, optional(_read_seed), optional(_write_seed))
    register(Action, lambda data: _read_tagged(converter, data, ACTIONS), write_tagged)
    known = formats_by_name(formats)
    register(Format, lambda data: _read_tagged(converter, data, known), write_tagged)
    if not is_handwritten:
        read_rules, _ = _in_shape(converter, StoredRules)
        register(Rules, _remembered(read_rules), converter.get_unstructure_hook(Rules))
    for cls, shape in (SHAPES | old_shapes(version)).items():
        register(cls, *_in_shape(converter, shape))
    for cls, names in _DERIVED.items():
        register(cls, *_with_derived(converter, cls, names))
    return converter


def check_format(format: Any) -> None:
    """Refuse to write a format that could not be read, while there is still time to mend it."""
    _check_comes_back(format, repr(attrs.astuple(format)))


@lru_cache(maxsize=32)
def _check_comes_back(format: Format, _spelling: str) -> None:
    """The cache goes by the spelling of the values too, since 3 equals 3.0, and 1 equals True."""
    cls = type(format)
    formats_by_name([cls])  # one named like ours would be read back as ours
    try:
        data = json.loads(json.dumps(codec().unstructure(format), allow_nan=False))
        fault = "" if codec().structure(data, cls) == format else "it would come back changed"
    except Exception as error:
        fault = explain(error)[0]
    if fault:
        raise RulesError(
            f"the format {cls.__name__} cannot be stored ({fault}); annotate each field, and keep "
            "to numbers, flags, text, enums, tuples, None and attrs classes",
            Code.BAD_FORMAT,
        )


def tagged(value: object, fields: dict[str, Any], **extra: Any) -> dict[str, Any]:
    """The fields of a value, after the name of its type."""
    tags = {"type": type_name(type(value)), **extra}
    for key in tags.keys() & fields.keys():
        raise RulesError(
            f"{type(value).__name__} cannot be stored with a field called {key}; rename it",
            Code.BAD_FORMAT,
        )
    return tags | fields


def _read_tagged(converter: cattrs.Converter, data: Any, kinds: Mapping[str, type]) -> Any:
    fields = dict(check_mapping(data))
    if "type" not in fields:
        raise ShapeError(f"this key is missing: {suggest(None, kinds)}", Code.MISSING_KEY, "type")
    name = fields.pop("type")
    kind = kinds.get(name.lower()) if isinstance(name, str) else None
    if kind is None:
        own = (
            "" if kinds is ACTIONS else " (give a format of your own as formats=[...] or --formats)"
        )
        message = f"cannot be {quote(name)}: {suggest(name, kinds)}{own}"
        raise ShapeError(message, Code.UNKNOWN_WORD, "type")
    for key in list(fields):
        owners = [word for word, cls in kinds.items() if key in _keys_of(cls)]
        if owners and name.lower() not in owners:
            if fields.pop(key) is None:
                continue
            message = f"no such key with the type {name!r}: it belongs to {' and '.join(owners)}"
            raise ShapeError(message, Code.UNKNOWN_KEY, key)
    return converter.structure(fields, kind)


@lru_cache(maxsize=64)
def _keys_of(cls: type) -> frozenset[str]:
    return frozenset(field.alias for field in attrs.fields(cls))


def _remembered(read_afresh: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """The reader of a value that is read far more often than it changes.

    It is remembered by its data as ``marshal`` writes that, which tells 1 from True and from 1.0.
    """
    read_bytes = lru_cache(_MOST_REMEMBERED)(lambda key: read_afresh(marshal.loads(key)))

    def read(data: Any) -> Any:
        try:
            key = marshal.dumps(data, 2)  # later versions differ by how objects are shared
        except ValueError:  # it is not plain data
            return read_afresh(data)
        return read_bytes(key)

    return read


def _in_shape(converter: cattrs.Converter, shape: Any) -> _Hooks:
    return (
        lambda data: converter.structure(data, shape).load(),
        lambda value: converter.unstructure(shape.of(value)),
    )


def _with_derived(converter: cattrs.Converter, cls: type, names: tuple[str, ...]) -> _Hooks:
    read_fields = converter.get_structure_hook(cls)
    write_fields = converter.get_unstructure_hook(cls)

    def derived(value: Any) -> dict[str, Any]:
        return {name: converter.unstructure(getattr(value, name)) for name in names}

    def read(data: Any) -> Any:
        fields = dict(check_keys(data, check_mapping(data), names))
        given = {name: fields.pop(name) for name in names}
        value = read_fields(fields, cls)
        for name, expected in derived(value).items():
            if given[name] != expected or type(given[name]) is not type(expected):
                raise ShapeError("it does not follow from the rest", Code.IMPOSSIBLE, name)
        return value

    return read, lambda value: write_fields(value) | derived(value)


def _read_by_rank(converter: cattrs.Converter, data: Any) -> tuple[int, ...]:
    if len(numbers := converter.structure(data, tuple[int, ...])) != len(Rank):
        raise ShapeError("there must be one for each rank", Code.IMPOSSIBLE)
    return numbers


def _read_cards(data: Any) -> tuple[Card, ...]:
    try:
        if type(data) is list:
            return tuple([_CARDS[text] for text in data])
    except (KeyError, TypeError):
        pass  # it is spelt in lower case, or there is a fault to name
    return tuple(read_list(data, lambda text, _: _read_card(text), Card))


def _read_card(data: Any) -> Any:
    if not isinstance(data, str) or data.upper() not in _CARDS:
        raise ShapeError("this is not a card such as '10H'", Code.BAD_CARD)
    return _CARDS[data.upper()]


def _read_rank(data: Any) -> Rank:
    """A rank as it is printed, or as a rule file might give it: ``2`` or ``"two"``."""
    number = RANK_NUMBERS.get(data.lower()) if isinstance(data, str) else data
    if type(number) is not int or not 1 <= number <= len(Rank):
        raise ShapeError("this is not a rank: A, 2 to 10, J, Q or K", Code.BAD_CARD)
    return Rank(number)


def _write_correction(deal: Correction) -> object:
    if isinstance(deal, Mapping):
        return {str(seat): entry for seat, entry in deal.items()}
    return None if deal is None else list(deal)


def _write_seed(seed: Seed) -> str:
    # As text, because JavaScript would round a long number.
    if isinstance(seed, bytes):
        return f"hex:{seed.hex()}"
    return f"int:{seed}" if isinstance(seed, int) else f"text:{seed}"


def _read_seed(data: Any) -> Seed:
    if not isinstance(data, str):
        raise mismatch("text", data)
    kind, _, value = data.partition(":")
    if data.startswith("text:"):
        return plain_seed(value)
    if kind == "int" and re.fullmatch(f"-?[0-9]{{1,{LONGEST_SEED}}}", value):
        return plain_seed(int(value))
    if data.startswith("hex:") and re.fullmatch("(?:[0-9a-fA-F]{2})*", value):
        return plain_seed(bytes.fromhex(value))
    raise ShapeError("a seed is 'int:', 'text:' or 'hex:', and then its value", Code.BAD_SEED)
