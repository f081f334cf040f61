"""Rule files and record files."""

import json
import os
import re
from collections.abc import Iterable
from functools import partial

from rummy13._arguments import unique
from rummy13._codes import Code
from rummy13._errors import RulesError, RummyError, quote
from rummy13._files.text import read_text
from rummy13._game.record import Record
from rummy13._rules.format import Format
from rummy13._rules.rules import Rules
from rummy13._storage.dicts import from_dict, to_dict

_DEEPEST = 32
_MOST_BRACKETS = 5_000_000  # which is more than any record of 64 MB has, and takes 0.4 GB to read
_STRING_OR_COMMENT = "|".join(
    [
        r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}',
        r"'''(?:[^']|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]|\\.)*+"?',
        r"'[^'\n]*+'?",
        r"#[^\n]*",
    ]
)


def load_rules(path: str | os.PathLike[str], *, formats: Iterable[type[Format]] = ()) -> Rules:
    """Read rules from a TOML or JSON file of up to 1 MB.

    The file gives only what differs from the standard table, or from the preset named as ``base``.

    >>> path = tmp_path / "club.toml"
    >>> _ = path.write_text('base = "pool_201"\\nformat.limit = 151')
    >>> rm.load_rules(path).format.limit
    151

    :param path: the file.
    :param formats: any format classes of your own that it may name.
    :raises RulesError: for bad contents. A file that cannot be opened is an ``OSError``.
    """
    if not isinstance(path, str | bytes | os.PathLike) or "\0" in os.fsdecode(path):
        raise RulesError(
            f"load_rules takes the path of a file, not {quote(path)}; from_dict reads data",
            Code.BAD_TYPE,
        )
    try:
        text = _read_text(path, megabytes=1)
        _check_depth(text)
        is_json = text.lstrip().startswith("{") or os.fsdecode(path).lower().endswith(".json")
        data = _parsed(text, is_json=is_json)
        if isinstance(data, dict) and data.get("type") == "rules":
            del data["type"]  # a file is for editing, so even one from to_dict may be trimmed
        return from_dict(Rules, data, formats=formats)
    except RummyError as error:
        raise RulesError(f"{os.fspath(path)}: {error}", error.code) from None


def read_record_file(path: str) -> str:
    """The text of a record or a log, of up to 64 MB."""
    return _read_text(path, megabytes=64)


def parse_record(text: str, formats: Iterable[type[Format]]) -> Record:
    """Read a record from JSON."""
    if text.count("[") + text.count("{") > _MOST_BRACKETS:
        raise RummyError(
            f"it has more than {_MOST_BRACKETS:,} opening brackets, so it is no record",
            Code.TOO_LARGE,
        )
    data = _parsed(text, is_json=True)
    if isinstance(data, list):
        raise RummyError("it holds a list; give a file with just one record", Code.BAD_TYPE)
    return from_dict(Record, data, formats=formats)


def rules_as_toml(rules: Rules) -> str:
    """Every option, as a file to edit that ``load_rules`` reads back."""
    import tomli_w

    return tomli_w.dumps({k: _without_nulls(v) for k, v in to_dict(rules).items() if k != "type"})


def _without_nulls(data: object) -> object:
    """TOML has no null, so a word stands for it."""
    if isinstance(data, dict):
        return {key: _without_nulls(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(_without_nulls, data))
    return "none" if data is None else data


def _read_text(path: str | os.PathLike[str], megabytes: int) -> str:
    text = read_text(path, megabytes)
    if not text or text.isspace():  # valid TOML, but far likelier a failed save than a table
        raise RummyError("the file is empty", Code.BAD_SYNTAX)
    return text


def _parsed(text: str, *, is_json: bool) -> object:
    import tomllib

    once_each = partial(unique, error=ValueError)
    try:
        return json.loads(text, object_pairs_hook=once_each) if is_json else tomllib.loads(text)
    except RecursionError:
        raise _too_deep() from None
    except MemoryError:  # millions of tiny values take ten times the room of their text
        raise RummyError("it has too many values to fit in memory", Code.TOO_LARGE) from None
    except ValueError as error:
        message = f"not valid {'JSON' if is_json else 'TOML'}: {str(error)[:200]}"
        if isinstance(error, json.JSONDecodeError) and _starts_another(error):
            message = f"a second object starts on line {error.lineno}; give each a file of its own"
        elif re.search("[\u2018\u2019\u201c\u201d]", _bare(text)):
            message += "; use straight quotes"
        raise RummyError(message, Code.BAD_SYNTAX) from None


def _starts_another(error: json.JSONDecodeError) -> bool:
    return error.msg == "Extra data" and bool(re.compile(r",?\s*\{").match(error.doc, error.pos))


def _check_depth(text: str) -> None:
    """Refuse deep brackets, which exhaust the stack, and long dotted keys, which are slow."""
    depth = dots = 0
    for mark in re.sub(r"[^\[\]{}.,=\n]+", "", _bare(text)):
        depth += (mark in "[{") - (mark in "]}")
        dots = dots + 1 if mark == "." else 0
        if max(depth, dots) > _DEEPEST:
            raise _too_deep()


def _too_deep() -> RummyError:
    return RummyError(f"the file is nested more than {_DEEPEST} deep", Code.TOO_DEEP)


def _bare(text: str) -> str:
    """TOML or JSON without its strings and comments."""
    return re.sub(_STRING_OR_COMMENT, "", text, flags=re.DOTALL)
