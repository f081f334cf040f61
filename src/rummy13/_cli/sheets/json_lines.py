"""JSON Lines. A line is copied as it was written, since its numbers may not survive Python's."""

import json
import re
from typing import Any, TextIO

from rummy13._cli.sheets.columns import HANDS, hand_columns, spare_name
from rummy13._cli.sheets.scorer import Scorer
from rummy13._errors import RummyError
from rummy13._files.csv_tables import name_of
from rummy13._files.lines import LONGEST_LINE, TOO_LONG, Lines

_ADVICE = 'write JSON Lines, an object to a line, as with to_json(orient="records", lines=True)'
_STRING_OR_BRACKET = re.compile(r'("(?:[^"\\]|\\.)*+")(\s*:)?|[\[\]{}]')


class _Pairs(tuple[tuple[str, Any], ...]):
    """A JSON object, with any key that it has twice."""


def score_json(lines: Lines, sink: TextIO, scorer: Scorer) -> None:
    """A line that is no object is reported, and has no place in the output."""
    is_first = True
    for line in lines:
        text = line.strip().lstrip("\ufeff")
        if not text:
            continue
        pairs = _parsed(text)
        if is_first and _is_whole_document(text, pairs):
            raise RummyError(f"this is one JSON document that holds every row; {_ADVICE}")
        is_first = False
        if pairs is not None:
            sink.write(_with_points(text, pairs, _points(lines.number, pairs, scorer)))
        else:
            fault = (
                f"{TOO_LONG}; {_ADVICE}" if len(line) == LONGEST_LINE else "it is not a JSON object"
            )
            scorer.points(lines.number, (), "", fault)


def _parsed(text: str) -> _Pairs | None:
    try:
        value = json.loads(text, object_pairs_hook=_Pairs, parse_int=_integer)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, _Pairs) else None


def _integer(digits: str) -> int | float:
    return int(digits) if len(digits) < 100 else float(digits)  # Python refuses very long ones


def _is_whole_document(text: str, pairs: _Pairs | None) -> bool:
    """Whether the first line starts an indented object, or has whole columns or whole rows."""
    if pairs is None:
        return text == "{"
    named = {name_of(key): value for key, value in pairs}
    hand, wild = named.get("hand"), named.get("wild")
    if "hand" in named:
        return isinstance(hand, _Pairs) or (isinstance(hand, list) and isinstance(wild, list))
    nested = [isinstance(value, list | _Pairs) for value in named.values()]
    return bool(nested) and all(nested)


def _points(line: int, pairs: _Pairs, scorer: Scorer) -> int | None:
    names = [name_of(key) for key, _ in pairs]
    if not (places := hand_columns(names)):
        return scorer.points(line, (), "", "it has no key called hand")
    if HANDS.named_twice(names):
        return scorer.points(line, (), "", "it gives its hand or its wild twice")
    cards = [dict(pairs[n][1]) if isinstance(pairs[n][1], _Pairs) else pairs[n][1] for n in places]
    return scorer.points(line, cards, pairs[names.index("wild")][1] if "wild" in names else "")


def _with_points(text: str, pairs: _Pairs, points: int | None) -> str:
    if "points" in (keys := [key for key, _ in pairs]):
        text = _renamed(text, "points", spare_name(keys))
    return f'{text[:-1]}{", " if pairs else ""}"points": {json.dumps(points)}}}\n'


def _renamed(text: str, old: str, new: str) -> str:
    """The text of an object, with one of its own keys renamed and all else untouched."""
    depth = 0

    def rename(token: re.Match[str]) -> str:
        nonlocal depth
        depth += (token[0] in "[{") - (token[0] in "]}")
        is_old = depth == 1 and token[2] and json.loads(token[1]) == old
        return json.dumps(new) + token[2] if is_old else token[0]

    return _STRING_OR_BRACKET.sub(rename, text)
