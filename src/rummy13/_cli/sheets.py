"""Rows from CSV, TSV and JSON Lines files, one at a time, and back out with their points."""

import csv
import json
import re
from collections import deque
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import Any, NamedTuple, TextIO

from rummy13._errors import RummyError

_LONGEST_LINE = 1_000_000
_MOST_TITLE_LINES = 100
_FORMULA = re.compile(r"[\t\r]|\s*[-=+@\uff0d\uff1d\uff0b\uff20]")
_NUMBER = re.compile(r"[-+]?([0-9]+[.,]?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")

_Record = tuple[int, list[str], str]


class Row(NamedTuple):
    """A row as it was read. ``write`` puts it out again, with its points or with none."""

    line: int
    write: Callable[[int | None], None]
    hand: Any = None
    wild: Any = ""  # empty if the row gives none
    fault: str = ""


def read_rows(source: TextIO, sink: TextIO, *, needs_wild: bool, keep_tabs: bool) -> Iterator[Row]:
    """The rows of a file of any of the three kinds. A table's header is written at once."""
    lines = _Lines(source)
    start = list(islice(lines, _MOST_TITLE_LINES))
    first = next((line.lstrip() for line in start if line.strip()), "")
    if re.match(r"\[\s*(\{|$)", first):
        raise RummyError("this is a JSON list; write JSON Lines, an object to a line")
    if first.startswith(("PK\x03\x04", "PAR1", "\x1f", "\xd0\xcf")):
        raise RummyError("this is not a text file; save or unpack it as CSV")
    lines.put_back(start)
    header = _find_header(start, needs_wild)
    if header is None:
        if any(line.lstrip().startswith("{") for line in start):
            return _json_rows(lines, sink)
        raise RummyError(
            f"no header names the columns hand and wild in the first {_MOST_TITLE_LINES} lines",
        )
    skipped, delimiter = header
    deque(islice(lines, skipped), maxlen=0)
    tabs = keep_tabs and delimiter == "\t"
    writer = csv.writer(_UnixLines(sink), delimiter="\t" if tabs else ",")
    records = _records(lines, delimiter, spaced=f"{delimiter} " in start[skipped])
    return _table_rows(records, lambda cells: writer.writerow(map(_defused, cells)))


class _Lines:
    """Numbered lines of bounded length, some of which can be read again."""

    def __init__(self, source: TextIO) -> None:
        self._source = source
        self._again: deque[str] = deque()
        self.number = 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line = self._again.popleft() if self._again else self._read()
        self.number += 1
        return line

    def put_back(self, lines: list[str]) -> None:
        self._again.extendleft(reversed(lines))
        self.number -= len(lines)

    def _read(self) -> str:
        line = rest = self._source.readline(_LONGEST_LINE)
        if not line:
            raise StopIteration
        while len(rest) == _LONGEST_LINE and not rest.endswith(("\n", "\r")):
            rest = self._source.readline(_LONGEST_LINE)  # what is kept is refused as too long
        return line


class _UnixLines:
    """Ends rows with LF. Asking the csv module for that would stop it quoting a lone CR."""

    def __init__(self, sink: TextIO) -> None:
        self._sink = sink

    def write(self, row: str) -> None:
        self._sink.write(row[:-2] + "\n")


def _name(heading: str) -> str:
    return heading.strip().strip('\ufeff\u200b"').lower()


def _find_header(start: list[str], needs_wild: bool) -> tuple[int, str] | None:
    """How many lines come before the header, and what divides its cells."""
    partial = None
    for index, line in enumerate(start):
        for delimiter in ",;\t|":
            try:
                names = set(map(_name, next(csv.reader([line], delimiter=delimiter), [])))
            except csv.Error:
                continue
            if {"hand", "wild"} <= names:
                return index, delimiter
            if "hand" in names:
                partial = partial or (index, delimiter)
    if partial and needs_wild:
        raise RummyError("the header has no column called wild; add one, or pass --wild")
    return partial


def _records(lines: _Lines, delimiter: str, *, spaced: bool) -> Iterator[_Record]:
    """Each record's first line, cells and fault. A stray quote spoils its own line and no more."""
    taken: list[str] = []

    def take() -> str:
        taken.append(next(lines))
        if len(taken[-1]) == _LONGEST_LINE:
            raise csv.Error(f"a line has {_LONGEST_LINE:,} characters or more")
        return taken[-1]

    csv.field_size_limit(_LONGEST_LINE)
    while True:
        reader = csv.reader(
            iter(take, None), delimiter=delimiter, skipinitialspace=spaced, strict=True
        )
        try:
            for cells in reader:
                yield lines.number - len(taken) + 1, cells, ""
                taken.clear()
            return
        except csv.Error as error:
            lines.put_back(taken[1:])
            cells = taken[0].rstrip("\r\n").split(delimiter)
            yield lines.number, cells, f"its quotes or its length are wrong ({error})"
            taken.clear()


def _table_rows(records: Iterator[_Record], put: Callable[[list[str]], object]) -> Iterator[Row]:
    number, header, _ = next(records)
    names = [_name(cell) for cell in header]
    if "hand" not in names or max(names.count("hand"), names.count("wild")) > 1:
        raise RummyError(f"line {number}: the header must name hand and wild once each")
    width = len(_trimmed(header))
    renamed = {"hand": "hand", "wild": "wild", "points": _spare_name(names)}
    put([*(renamed.get(_name(cell), cell.strip()) for cell in header[:width]), "points"])

    for number, cells, fault in records:
        if not _trimmed(cells) or [_name(cell) for cell in cells] == names:
            continue
        if len(_trimmed(cells)) > len(header) and not fault:
            fault = "it has more cells than the header; put quotes round any that hold a separator"
        padded = cells + [""] * (len(header) - len(cells))

        def write(points: int | None, cells: list[str] = padded) -> None:
            put([*cells[:width], "" if points is None else str(points), *_trimmed(cells[width:])])

        wild = padded[names.index("wild")].strip() if "wild" in names else ""
        yield Row(number, write, padded[names.index("hand")], wild, fault)


def _json_rows(lines: _Lines, sink: TextIO) -> Iterator[Row]:
    for line in lines:
        if not line.strip():
            continue
        try:
            fields = json.loads(line.lstrip("\ufeff"))
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            yield Row(lines.number, lambda _: None, fault="it is not a JSON object")
            continue
        named = {_name(key): value for key, value in fields.items()}
        # The line is kept as it was written, since JSON's numbers may not survive Python's.
        text = line.strip().lstrip("\ufeff")
        if "points" in fields:
            fields[_spare_name(fields)] = fields.pop("points")
            text = json.dumps(fields, ensure_ascii=False)

        def write(points: int | None, start: str = text[:-1] + (", " if fields else "")) -> None:
            sink.write(f'{start}"points": {json.dumps(points)}}}\n')

        fault = "" if "hand" in named else "it has no key called hand"
        yield Row(lines.number, write, named.get("hand"), named.get("wild", ""), fault)


def _spare_name(names: Collection[str]) -> str:
    """A new name for the points that a file already has, so that they are not lost."""
    name = "old_points"
    while name in names:
        name = f"old_{name}"
    return name


def _trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def _defused(cell: str) -> str:
    """A cell that a spreadsheet would run as a formula, marked as text. A number is left alone."""
    if ";" in cell:  # in some countries a spreadsheet starts a new cell here
        return ";".join(map(_defused, cell.split(";")))
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
