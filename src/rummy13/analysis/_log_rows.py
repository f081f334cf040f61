"""The rows of a log of one deal, from a file or from a caller."""

import io
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from rummy13._arguments import is_missing, items_of, not_a_list
from rummy13._cards.card import Card
from rummy13._cards.hand import to_cards
from rummy13._codes import Code
from rummy13._errors import RecordError, RummyError, blaming, quote, suggest
from rummy13._files.csv_tables import Columns, find_table, name_of, no_header
from rummy13._files.lines import Lines
from rummy13._game.tags import Tags, to_tags

Log: TypeAlias = str | os.PathLike[str] | Iterable[Mapping[str, Any] | Sequence[Any]]

SETTING_UP = "hand", "cut", "open"
WORDS = *SETTING_UP, "draw", "take", "discard", "declare", "wrong_show", "drop"
_OTHER_WORDS = {"draw_closed": "draw", "draw_open": "take", "throw": "discard", "show": "declare"}
_KEYS = "player", "action", "cards"
_MOST_ROWS = 10_000


class Entry(NamedTuple):
    place: str  # such as "line 7"
    player: str
    word: str
    cards: tuple[Card, ...]  # none if the writer did not see them
    tags: Tags


def entries_in_text(text: str) -> Iterator[Entry]:
    lines = Lines(io.StringIO(text, newline=""))
    if (table := find_table(lines, _COLUMNS)) is None:
        raise no_header(lines, _COLUMNS)
    headings = [cell.strip() for cell in table.header]
    for count, (line, cells, fault) in enumerate(table, 1):
        with blaming(place := f"line {line}"):
            if fault:
                raise RummyError(fault, Code.BAD_SYNTAX)
            yield from _entry(place, count, zip(headings, cells, strict=False))


def entries_in_rows(rows: Any) -> Iterator[Entry]:
    """A row is a mapping, or a list in the order of a header. With none, it is that of the keys."""
    if (listed := items_of(rows, _MOST_ROWS + 1)) is None:
        raise RecordError(
            f"a log is a path or a list of rows, not {not_a_list(rows).partition(';')[0]}",
            Code.BAD_TYPE,
        )
    headings: Sequence[Any] = _KEYS
    for count, row in enumerate(listed, 1):
        with blaming(place := f"row {count}"):
            if isinstance(row, Mapping):
                yield from _entry(place, count, row.items())
            elif (cells := items_of(row, _MOST_ROWS)) is None:
                raise RummyError(f"a row is a mapping or a list, not {quote(row)}", Code.BAD_TYPE)
            elif _places([name_of(str(cell)) for cell in cells]):
                headings = cells
            else:
                yield from _entry(place, count, zip(headings, cells, strict=False))


def _entry(place: str, count: int, row: Iterable[tuple[Any, Any]]) -> Iterator[Entry]:
    """None, if the row is blank."""
    if count > _MOST_ROWS:
        raise RummyError(f"a log has at most {_MOST_ROWS:,} rows", Code.TOO_LONG)
    keys, tags = dict.fromkeys(_KEYS, ""), {}
    for heading, cell in row:
        cell = cell.strip() if isinstance(cell, str) else "" if is_missing(cell) else cell
        if name_of(str(heading)) in keys:
            keys[name_of(str(heading))] = cell
        elif heading and cell != "":
            tags[str(heading)] = cell if isinstance(cell, int) else str(cell)
    player = unicodedata.normalize("NFC", str(keys["player"]))  # an accent has two spellings
    is_unseen = isinstance(keys["cards"], str) and not keys["cards"].strip("?- ")
    word, cards = _word(str(keys["action"])), () if is_unseen else to_cards(keys["cards"])
    if not (player or word or cards):
        return
    if word not in WORDS:
        raise RummyError(
            f"there is no action {quote(str(keys['action']))}: {suggest(word, WORDS)}",
            Code.BAD_ACTION,
        )
    yield Entry(place, player, word, cards, to_tags({"player": player, **tags}))


def _word(cell: str) -> str:
    word = "_".join(cell.lower().split())
    return _OTHER_WORDS.get(word, word)


def _places(names: Sequence[str]) -> list[int]:
    return [names.index(key) for key in _KEYS] if set(_KEYS) <= set(names) else []


_COLUMNS = Columns(
    "the columns player, action and cards",
    _places,
    re.compile("action"),
    lambda cells: _word(cells[_KEYS.index("action")]) in WORDS,
)
