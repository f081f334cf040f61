"""Rule files and record files."""

import io
import json
import os
import re
from collections.abc import Iterable
from functools import partial

from rummy13._arguments import unique
from rummy13._codes import Code
from rummy13._errors import RecordError, RulesError, RummyError, quote
from rummy13._files.text import decoded
from rummy13._game.record import Record
from rummy13._rules.format import Format
from rummy13._rules.rules import Rules
from rummy13._storage.dicts import from_dict

_MEGABYTE = 1_000_000
_DEEPEST = 32
_STRING_OR_COMMENT = r'"(?:[^"\\\n]|\\.)*+"?|\'[^\'\n]*+\'?|#.*'


def load_rules(path: str | os.PathLike[str], *, formats: Iterable[type[Format]] = ()) -> Rules:
    """Read rules from a TOML or JSON file of up to 1 MB. List any formats of your own.

    The file gives only what differs from the standard table, or from the preset named as ``base``.
    Bad contents are a :class:`RulesError`, and a file that cannot be opened is an ``OSError``.

    >>> path = tmp_path / "club.toml"
    >>> _ = path.write_text('base = "pool_201"\\nformat.limit = 151')
    >>> rm.load_rules(path).format.limit
    151
    """
    if not isinstance(path, str | bytes | os.PathLike) or "\0" in os.fsdecode(path):
        raise RulesError(
            f"load_rules takes the path of a file, not {quote(path)}; from_dict reads data",
            Code.BAD_TYPE,
        )
    try:
        data = _read_data(path, megabytes=1)
        if isinstance(data, dict) and data.get("type") == "rules":
            del data["type"]  # a file is for editing, so even one from to_dict may be trimmed
        return from_dict(Rules, data, formats=formats)
    except RummyError as error:
        raise RulesError(f"{os.fspath(path)}: {error}", error.code) from None


def load_record(path: str, formats: Iterable[type[Format]]) -> Record:
    """Read a record from a JSON file of up to 64 MB."""
    try:
        return from_dict(Record, _read_data(path, megabytes=64, only_json=True), formats=formats)
    except RummyError as error:
        raise RecordError(f"{path}: {error}", error.code) from None


def _read_data(path: str | os.PathLike[str], megabytes: int, only_json: bool = False) -> object:
    import tomllib

    with open(os.fspath(path), "rb") as file:
        content = file.read(megabytes * _MEGABYTE + 1)
    if len(content) > megabytes * _MEGABYTE:
        raise RummyError(f"the file is larger than {megabytes} MB", Code.TOO_LARGE)
    text = decoded(io.BufferedReader(io.BytesIO(content))).read()
    if not text.strip():  # valid TOML, but far likelier a failed save than the standard table
        raise RummyError("the file is empty", Code.BAD_SYNTAX)
    _check_depth(text)
    is_json = only_json or text.lstrip().startswith("{") or str(path).lower().endswith(".json")
    once_each = partial(unique, error=ValueError)
    try:
        return json.loads(text, object_pairs_hook=once_each) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        curly = "; use straight quotes" if re.search("[\u2018\u2019\u201c\u201d]", text) else ""
        message = f"not valid {'JSON' if is_json else 'TOML'}: {str(error)[:200]}{curly}"
        raise RummyError(message, Code.BAD_SYNTAX) from None


def _check_depth(text: str) -> None:
    """Refuse deep brackets, which exhaust the stack, and long dotted keys, which are slow."""
    bare = re.sub(_STRING_OR_COMMENT, "", text)
    depth = dots = 0
    for mark in re.sub(r"[^\[\]{}.,=\n]+", "", bare):
        depth += (mark in "[{") - (mark in "]}")
        dots = dots + 1 if mark == "." else 0
        if max(depth, dots) > _DEEPEST:
            raise RummyError(f"the file is nested more than {_DEEPEST} deep", Code.TOO_DEEP)
