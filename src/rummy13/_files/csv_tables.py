"""A table in a CSV or TSV file, as people save it: its header, and the rows under it."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from operator import indexOf
from typing import NamedTuple

from rummy13._errors import RummyError
from rummy13._files.csv_records import CsvReader, CsvRecord
from rummy13._files.lines import LONGEST_LINE, MOST_TITLE_LINES, Lines


class Columns(NamedTuple):
    """The *key* columns, by which a kind of table is known."""

    described: str  # as in "no header names ..."
    places: Callable[[Sequence[str]], list[int]]  # among some names; none if any is missing
    heading: re.Pattern[str]  # every header has this in it, in lower case
    are_data: Callable[[list[str]], bool]  # whether a row's key cells are no headings or scraps
    optional: tuple[str, ...] = ()  # other columns that are read

    def named_twice(self, names: Sequence[str]) -> str | None:
        read = [*self.optional, *(names[place] for place in self.places(names))]
        return next((name for name in read if names.count(name) > 1), None)


def name_of(heading: str) -> str:
    return heading.strip().strip('\ufeff\u200b"').lower()


def find_table(lines: Lines, columns: Columns) -> "CsvTable | None":
    """Under the first header that has the optional columns too, or else the first that has not."""
    partial = None
    for skipped, line in enumerate(lines.start()):
        for delimiter in ",;\t|":
            try:
                names = list(map(name_of, next(csv.reader([line], delimiter=delimiter), [])))
            except csv.Error:
                continue
            if columns.places(names):
                if set(columns.optional) <= set(names):
                    return CsvTable(lines, columns, skipped, delimiter)
                partial = partial or (skipped, delimiter)
    return partial and CsvTable(lines, columns, *partial)


def no_header(lines: Lines, columns: Columns) -> RummyError:
    if sum(map(len, lines.start())) >= LONGEST_LINE:
        return RummyError(f"no header was found in the first {LONGEST_LINE:,} characters")
    return RummyError(f"no header in the first {MOST_TITLE_LINES} lines names {columns.described}")


class CsvTable:
    """It iterates over the rows, with their cells in the header's order. A row may stop short.

    Files that were joined have a header each, and a later one may order its columns otherwise.
    """

    def __init__(self, lines: Lines, columns: Columns, skipped: int, delimiter: str) -> None:
        *_, heading = islice(lines, skipped + 1)
        lines.put_back([heading])
        self.delimiter, self.names, self._columns = delimiter, list[str](), columns
        self._reader = CsvReader(
            lines, delimiter, spaced=f"{delimiter} " in heading, is_row=self._is_row
        )
        self._records = iter(self._reader)
        number, self.header, _ = next(self._records)
        self.names += map(name_of, self.header)
        if twice := columns.named_twice(self.names):
            raise RummyError(f"line {number}: name the columns once each, and not {twice} twice")
        if not columns.places(self.names):
            raise RummyError(f"line {number}: the header must name {columns.described}")
        self._first = self._current = _numbered(self.names)
        self._fault_of_header = ""

    def offer(self, accepts: Callable[[list[str]], bool]) -> int:
        """As ``CsvReader.offer``. Refuse a row that is not as wide as the header, or is no data."""
        is_usual = self._current is self._first and not self._fault_of_header
        return self._reader.offer(accepts) if is_usual else 0

    def __iter__(self) -> Iterator[CsvRecord]:
        for number, cells, fault in self._records:
            if not (used := trimmed(cells)):
                continue
            if later := self._header_in(used):
                self._current, self._fault_of_header = _numbered(later), ""
                new = {column for column in self._current if column[0]} - set(self._first)
                if self._current == self._first:
                    self._current = self._first
                if not (new or self._columns.named_twice(later)):
                    continue
                fault = f"the header on line {number} has columns that the first lacks"
                self._current, self._fault_of_header = self._first, fault
            fault = fault or self._fault_of_header
            if self._current is self._first and len(used) <= len(self.names):
                yield CsvRecord(number, cells[: len(self.names)], fault)
            else:
                yield self._laid_out(CsvRecord(number, used, fault))

    def _header_in(self, cells: list[str]) -> list[str] | None:
        if not self._columns.heading.search("|".join(cells).lower()):
            return None
        later, named = list(map(name_of, cells)), set(self.names) - {""}
        is_alike = len(named.intersection(later)) >= min(2, len(named))
        if not (is_alike and self._columns.places(later)):
            return None
        return None if self._has_data(cells, [name for name, _ in self._current]) else later

    def _laid_out(self, record: CsvRecord) -> CsvRecord:
        """In the first header's order, with any extra cells in the last."""
        number, cells, fault = record
        by_column = dict(zip(self._current, cells, strict=False))
        laid = [by_column.pop(column, "") for column in self._first]
        if extra := trimmed([*by_column.values(), *cells[len(self._current) :]]):
            laid[-1] = self.delimiter.join([laid[-1], *extra])
            fault = fault or (
                "it has more cells than the header; put quotes round any that hold a separator"
            )
        return CsvRecord(number, laid, fault)

    def _is_row(self, cells: list[str]) -> bool:
        return len(cells) >= len(trimmed(self.names)) > 0 and (
            self._has_data(cells, self.names) or (len(cells) == len(self.names) and '"' in cells)
        )

    def _has_data(self, cells: list[str], names: list[str]) -> bool:
        try:
            return self._columns.are_data([cells[place] for place in self._columns.places(names)])
        except (RummyError, IndexError):
            return False


def _numbered(names: list[str]) -> list[tuple[str, int]]:
    """Each name, with how often it came before."""
    counts = {name: count() for name in set(names)}
    return [(name, next(counts[name])) for name in names]


def trimmed(cells: list[str]) -> list[str]:
    """The cells, less any blank ones at the end, of which a line may have a million."""
    last = next(filter(str.strip, filter(None, reversed(cells))), None)
    return [] if last is None else cells[: len(cells) - indexOf(reversed(cells), last)]
