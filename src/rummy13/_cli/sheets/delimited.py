"""CSV and TSV files: the header, the rows under it, and the sheet that is written back."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from itertools import chain, count, islice
from operator import indexOf
from tempfile import SpooledTemporaryFile
from types import SimpleNamespace
from typing import TextIO

from rummy13._cli.sheets.columns import (
    Row,
    hand_columns,
    is_named_twice,
    name_of,
    read_hand,
    spare_name,
)
from rummy13._cli.sheets.lines import LONGEST_LINE, Lines
from rummy13._cli.sheets.records import CsvReader, CsvRecord
from rummy13._errors import RummyError

_HEADING = re.compile("hand|card|c[ _-]?1")
_RISKY = re.compile(r"[-=+@\uff0d\uff1d\uff0b\uff20\t\r]")
_SIGN = r"""["\s]*[-=+@\uff0d\uff1d\uff0b\uff20]"""
_FORMULA = re.compile(rf"[\t\r]|{_SIGN}")
_NUMBER = re.compile(r"[-+]?([0-9]++[.,]?[0-9]*+|\.[0-9]++)([eE][-+]?[0-9]++)?")


def find_header(start: list[str], needs_wild: bool) -> tuple[int, str] | None:
    """How many lines come before the header, and what divides its cells."""
    partial = None
    for index, line in enumerate(start):
        for delimiter in ",;\t|":
            try:
                names = list(map(name_of, next(csv.reader([line], delimiter=delimiter), [])))
            except csv.Error:
                continue
            if hand_columns(names):
                if "wild" in names:
                    return index, delimiter
                partial = partial or (index, delimiter)
    if partial and needs_wild:
        raise RummyError("the header has no column called wild; add one, or pass --wild")
    return partial


def delimited_rows(
    lines: Lines, sink: TextIO, skipped: int, delimiter: str, *, keep_tabs: bool
) -> Iterator[Row]:
    """The rows under a header. Every row that is written has as many cells as the header."""
    *_, heading = islice(lines, skipped + 1)
    lines.put_back([heading])
    names: list[str] = []

    def is_row(cells: list[str]) -> bool:
        return len(cells) >= len(_trimmed(names)) > 0 and (
            _has_hand(cells, names) or (len(cells) == len(names) and '"' in cells)
        )

    records = iter(CsvReader(lines, delimiter, spaced=f"{delimiter} " in heading, is_row=is_row))
    number, header, _ = next(records)
    names += map(name_of, header)
    if not hand_columns(names) or is_named_twice(names):
        raise RummyError(f"line {number}: the header must name hand and wild once each")
    width, records = _used_width(header, _under_header(records, names, delimiter))

    put = _writer(sink, "\t" if keep_tabs and delimiter == "\t" else ",")
    renamed = {"hand": "hand", "wild": "wild", "points": spare_name(names)}
    put([*(renamed.get(name_of(cell), cell.strip()) for cell in header[:width]), "points"])
    places = hand_columns(names)
    for number, used, fault in records:
        cells = used + [""] * (width - len(used))

        def write(points: int | None, cells: list[str] = cells) -> None:
            put([*cells[:width], "" if points is None else str(points)])

        wild = cells[names.index("wild")].strip() if "wild" in names else ""
        yield Row(number, write, [cells[place] for place in places], wild, fault)


def _under_header(
    records: Iterator[CsvRecord], names: list[str], delimiter: str
) -> Iterator[CsvRecord]:
    """The rows, with their cells in the order of the first header. A row may stop short.

    Files that were joined have a header each, and a later one may order its columns otherwise.
    """
    columns = current = _numbered(names)
    named, fault_of_header = set(names) - {""}, ""
    for number, cells, fault in records:
        if not (used := _trimmed(cells)):
            continue
        may_be_header = _HEADING.search("|".join(used).lower())
        if current is columns and len(used) <= len(names) and not may_be_header:
            yield CsvRecord(number, cells[: len(names)], fault or fault_of_header)  # the usual row
            continue
        later = [name_of(cell) for cell in used] if may_be_header else []
        is_header = len(named.intersection(later)) >= min(2, len(named)) and hand_columns(later)
        if is_header and not _has_hand(used, [name for name, _ in current]):
            current, fault_of_header = _numbered(later), ""
            if is_named_twice(later) or {c for c in current if c[0]} - set(columns):
                current = columns
                fault_of_header = f"the header on line {number} has columns that the first lacks"
                fault = fault_of_header
            else:
                continue
        by_column = dict(zip(current, used, strict=False))
        laid = [by_column.pop(column, "") for column in columns]
        if extra := _trimmed([*by_column.values(), *used[len(current) :]]):
            laid[-1] = delimiter.join([laid[-1], *extra])
            fault = (
                fault
                or fault_of_header
                or ("it has more cells than the header; put quotes round any that hold a separator")
            )
        yield CsvRecord(number, laid, fault or fault_of_header)


def _numbered(names: list[str]) -> list[tuple[str, int]]:
    """Each name, with how often it came before."""
    counts = {name: count() for name in set(names)}
    return [(name, next(counts[name])) for name in names]


def _has_hand(cells: list[str], names: list[str]) -> bool:
    try:
        return len(read_hand([cells[place] for place in hand_columns(names)])) > 1
    except (RummyError, IndexError):
        return False


def _used_width(header: list[str], records: Iterator[CsvRecord]) -> tuple[int, Iterator[CsvRecord]]:
    """How many columns to keep. Unnamed ones at the end go, unless some row has a cell there."""
    width = len(_trimmed(header))
    if width == len(header):
        return width, records
    spool = SpooledTemporaryFile(LONGEST_LINE, "w+")  # noqa: SIM115 (closed below)
    for record in records:
        width = max(width, len(_trimmed(record.cells)))
        print(json.dumps(record), file=spool)
        if width == len(header):
            break

    def again() -> Iterator[CsvRecord]:
        with spool:
            spool.seek(0)
            yield from (CsvRecord(*json.loads(line)) for line in spool)

    return width, chain(again(), records)


def _trimmed(cells: list[str]) -> list[str]:
    """The cells, less any blank ones at the end, of which a line may have a million."""
    last = next(filter(str.strip, filter(None, reversed(cells))), None)
    return [] if last is None else cells[: len(cells) - indexOf(reversed(cells), last)]


def _writer(sink: TextIO, delimiter: str) -> Callable[[list[str]], object]:
    """Writes rows that end in LF, and in which no spreadsheet will find a formula."""
    # Asking the csv module for LF would stop it quoting a lone CR.
    unix = SimpleNamespace(write=lambda row: sink.write(row[:-2] + "\n"))
    writer = csv.writer(unix, delimiter=delimiter)
    # A spreadsheet that expects another separator starts cells at these, and ignores our quotes.
    others = "[;,]" if delimiter == "\t" else "[;\t]"
    starts = re.compile(rf"({others}|[\r\n]+(?=[^\r\n]*?(?:{others}|[\r\n])))")

    def defused(cell: str) -> str:
        if not _RISKY.search(cell) or _NUMBER.fullmatch(cell):
            return cell
        parts = starts.split(cell)
        parts[::2] = [f"'{part}" if _is_formula(part) else part for part in parts[::2]]
        return ("'" if not parts[0] and _FORMULA.match(cell) else "") + "".join(parts)

    return lambda cells: writer.writerow(map(defused, cells))


def _is_formula(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not _NUMBER.fullmatch(text)
