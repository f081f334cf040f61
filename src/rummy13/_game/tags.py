"""An operator's own facts about a move or a record, which the library keeps and never reads."""

import json
from collections.abc import Mapping
from itertools import islice
from typing import TypeAlias

from rummy13._arguments import LARGEST, whole_number
from rummy13._codes import Code
from rummy13._errors import RecordError, quote
from rummy13._immutable import FrozenMapping

Tag: TypeAlias = str | int | bool
LONGEST_TAGS = 2_000  # characters, as JSON


class Tags(FrozenMapping[str, Tag]):
    """Tags that have been checked."""

    __slots__ = ()


NO_TAGS = Tags({})


def to_tags(given: Mapping[str, Tag | None] | None) -> Tags:
    """The tags, checked and copied. One whose value is ``None`` is left out."""
    if given is None or type(given) is Tags:
        return given or NO_TAGS
    if not isinstance(given, Mapping):
        raise RecordError(f"tags are a mapping, not {quote(given)}", Code.BAD_TYPE)
    items = {}
    for name, value in islice(given.items(), LONGEST_TAGS):
        if not isinstance(name, str):
            raise RecordError(f"the name of a tag is text, not {quote(name)}", Code.BAD_TYPE)
        if value is not None:
            items[str.__str__(name)] = _plain(name, value)
    text = json.dumps(items, ensure_ascii=False, separators=(",", ":"))
    if len(text) > LONGEST_TAGS or len(given) > LONGEST_TAGS:
        raise RecordError(f"tags take at most {LONGEST_TAGS:,} characters as JSON", Code.TOO_LONG)
    return Tags(items)


def _plain(name: str, value: object) -> Tag:
    if isinstance(value, str | bool):
        return str.__str__(value) if isinstance(value, str) else value
    number = whole_number(value)
    if number is None or abs(number) > LARGEST:
        raise RecordError(
            f"the tag {quote(name)} must be text, a whole number or a flag, not {quote(value)}",
            Code.BAD_TYPE,
        )
    return number
