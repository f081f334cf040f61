"""Strict cattrs converters: nothing is coerced, and every fault has a path."""

import re
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, IntEnum, StrEnum
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import attrs
import cattrs
from cattrs.errors import AttributeValidationNote, IterableValidationNote
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn
from cattrs.strategies import configure_union_passthrough

from rummy13._codes import Code
from rummy13._errors import RulesError, RummyError, quote, suggest

Hook = Callable[[Any, Any], Any]

_LONGEST_NUMBER = 1024  # bits: far beyond any product of two options
_NAMES = {int: "a whole number", bool: "true or false", str: "text", float: "a decimal number"}


class ShapeError(RummyError):
    """Data of the wrong shape, at ``key`` below the place where it was raised."""

    def __init__(self, message: str, code: str = Code.BAD_TYPE, key: str = "") -> None:
        super().__init__(message, code)
        self.key = key


def strict_converter(
    needed: Callable[[type], Iterable[str]] | None,
    upgrade: Callable[[type, Mapping[str, Any]], Any] | None,
) -> cattrs.Converter:
    """A converter of attrs classes.

    The keys of each class pass through ``upgrade`` as they are read. A key may then be missing
    only if its field has a default, and it is not listed as ``needed``. That is ``None`` for data
    written by hand, in which an unknown key is a slip even if its value is null.
    """
    converter = cattrs.Converter(unstruct_collection_overrides={tuple: list, frozenset: sorted})

    def read_class(cls: type) -> Hook:
        attrs.resolve_types(cls)
        fields = {field.alias: field for field in attrs.fields(cls) if field.init}
        read = make_dict_structure_fn(cls, converter, _cattrs_use_alias=True)  # type: ignore[var-annotated]
        listed = needed(cls) if needed else ()
        keys = [key for key, f in fields.items() if key in listed or f.default is attrs.NOTHING]

        def hook(data: Any, _: Any) -> Any:
            given = upgrade(cls, check_mapping(data)) if upgrade else check_mapping(data)
            if given.keys() == fields.keys():
                return read(given, cls)
            if needed is not None and not given.keys() <= fields.keys():
                # A data frame gives each object the keys of all its neighbours, as nulls.
                given = {k: value for k, value in given.items() if k in fields or value is not None}
            return read(check_keys(given, fields, keys), cls)

        return hook

    def write_class(cls: type) -> Callable[[Any], Any]:
        write = make_dict_unstructure_fn(
            attrs.resolve_types(cls), converter, _cattrs_use_alias=True
        )  # type: ignore[var-annotated]

        def hook(value: Any) -> Any:
            if type(value) is not cls:
                raise RulesError(
                    f"a {type(value).__name__} cannot be stored in the place of a {cls.__name__}, "
                    f"since it would come back as one; use a plain {cls.__name__}, and keep fields "
                    "of your own in a format",
                    Code.BAD_TYPE,
                )
            return write(value)

        return hook

    def read_collection(kind: Any) -> Hook:
        inner = get_args(kind)[0]
        read = converter.get_structure_hook(inner)
        make = get_origin(kind)

        def hook(data: Any, _: Any) -> Any:
            if inner is int and type(data) is list and _are_small_numbers(data):
                return make(data)
            return make(read_list(data, read, inner))

        return hook

    def read_optional(kind: Any) -> Hook:
        (inner,) = (part for part in get_args(kind) if part is not NoneType)
        read = converter.get_structure_hook(inner)
        takes_word = inner is not str and not (_is_enum(inner) and "none" in list(inner))

        def hook(data: Any, _: Any) -> Any:
            # TOML has no null, so the word stands for it.
            if data is None or (takes_word and isinstance(data, str) and data.lower() == "none"):
                return None
            return read(data, inner)

        return hook

    configure_union_passthrough(int | float | str | bool | None, converter)
    for plain in _NAMES:
        converter.register_structure_hook(plain, _read_plain)
    for enum in (Enum, IntEnum, StrEnum):
        converter.register_structure_hook(enum, _read_enum)
        converter.register_unstructure_hook(enum, attrgetter("_value_"))
    converter.register_structure_hook_factory(_is_collection, read_collection)
    converter.register_structure_hook_factory(_is_optional, read_optional)
    converter.register_structure_hook_factory(attrs.has, read_class)
    converter.register_unstructure_hook_factory(attrs.has, write_class)
    return converter


def check_keys(data: Any, known: Iterable[str], needed: Iterable[str] = ()) -> Mapping[str, Any]:
    """The data, if it is a mapping with no unknown key and every needed one."""
    for key in check_mapping(data):
        if not isinstance(key, str) or key not in known:
            name = key if isinstance(key, str) and re.fullmatch(r"[\w-]{1,40}", key) else quote(key)
            raise ShapeError(f"no such key: {suggest(key, known)}", Code.UNKNOWN_KEY, name)
    for key in needed:
        if key not in data:
            raise ShapeError("this key is missing", Code.MISSING_KEY, key)
    return check_mapping(data)


def check_mapping(data: Any) -> Mapping[str, Any]:
    if type(data) is not dict and not isinstance(data, Mapping):
        raise mismatch("keys and values", data)
    return data


def read_list(data: Any, read: Hook, kind: Any) -> list[Any]:
    """Read each item. Unlike cattrs, stop at the first bad one, and take no text for a list."""
    if not isinstance(data, (list, tuple)):
        raise mismatch("a list", data)
    items = []
    try:
        for item in data:
            items.append(read(item, kind))
    except Exception as error:
        error.add_note(IterableValidationNote("in a list", len(items), kind))
        raise
    return items


def mismatch(wanted: str, data: object) -> ShapeError:
    """The error for a value of the wrong type. It may be a seed, so only its type is given."""
    return ShapeError(f"expected {wanted}, not {_NAMES.get(type(data)) or quote(data)}")


def explain(error: BaseException) -> tuple[str, str]:
    """The first fault in what cattrs raised, as a message that starts with its path, and a code."""
    path = ""
    while True:
        for note in reversed(getattr(error, "__notes__", ())):
            if isinstance(note, AttributeValidationNote):
                path += f".{note.name.lstrip('_')}"
            elif isinstance(note, IterableValidationNote):
                path += f"[{note.index}]"
        if not isinstance(error, ExceptionGroup):
            break
        error = error.exceptions[0]
    message = str(error)
    if isinstance(error, ShapeError) and error.key:
        path += f".{error.key}"
    elif path and (option := re.match(r"[A-Z]\w*(\.\w+(?:\[\d+\])?) (.*)", message)):
        # A rule object names its own option, as in "Pool.limit must be", which completes the path.
        path, message = path + option[1], option[2]
    code = error.code if isinstance(error, RummyError) else Code.INVALID
    return (f"{path.lstrip('.')}: {message}" if path else message), code


def _read_plain(data: Any, kind: type) -> Any:
    if type(data) is not kind and not (kind is float and type(data) is int):
        raise mismatch(_NAMES[kind], data)
    if type(data) is int and data.bit_length() > _LONGEST_NUMBER:
        raise ShapeError("the number is too large", Code.OUT_OF_RANGE)
    return data


def _are_small_numbers(items: list[Any]) -> bool:
    for item in items:  # noqa: SIM110 (quicker than all)
        if type(item) is not int or item.bit_length() > _LONGEST_NUMBER:
            return False
    return True


def _read_enum(data: Any, kind: type[Enum]) -> Enum:
    if type(data) is str and data in kind._value2member_map_:
        return kind._value2member_map_[data]
    for member in kind:
        if isinstance(data, str) and isinstance(member.value, str):
            if data.lower() == member.value.lower():
                return member
        elif type(data) is type(member.value) and data == member.value:
            return member
    words = [str(member.value) for member in kind]
    raise ShapeError(f"cannot be {quote(data)}: {suggest(data, words)}", Code.UNKNOWN_WORD)


def _is_enum(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Enum)


def _is_collection(kind: Any) -> bool:
    origin = get_origin(kind)
    return origin is frozenset or (origin is tuple and get_args(kind)[-1:] == (...,))


def _is_optional(kind: Any) -> bool:
    parts = get_args(kind)
    return get_origin(kind) in (Union, UnionType) and len(parts) == 2 and NoneType in parts
