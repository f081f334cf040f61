"""The records of a CSV or TSV file, read so that a stray quote spoils its own line and no more."""

import csv
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from rummy13._files.lines import LONGEST_LINE, TOO_LONG, Lines


class CsvRecord(NamedTuple):
    line: int
    cells: list[str]
    fault: str = ""


class CsvReader:
    """The records of some lines. ``is_row`` says whether cells look like a whole row."""

    def __init__(
        self, lines: Lines, delimiter: str, *, spaced: bool, is_row: Callable[[list[str]], bool]
    ) -> None:
        self._lines, self._delimiter, self._spaced, self._is_row = lines, delimiter, spaced, is_row
        self._taken: list[str] = []  # the lines of the record that is being read
        self._taken_size = 0
        self._searched_to = 0  # the lines before this one are known to have no closing quote

    def __iter__(self) -> Iterator[CsvRecord]:
        csv.field_size_limit(LONGEST_LINE)
        while True:
            self._taken, self._taken_size = [], 0
            try:
                cells = next(self._parse(iter(self._take_line, None)), None)
            except csv.Error as error:
                yield self._first_line_alone(error)
                continue
            if cells is None:
                return
            if self._delimiter in cells and not self._is_row(cells):  # two dittos side by side
                cells = self._with_dittos(self._taken[0]) or cells
            yield CsvRecord(self._lines.number - len(self._taken) + 1, cells)

    def offer(self, accepts: Callable[[list[str]], bool]) -> int:
        """Offer the next records that lie on a line each, until one is refused. Count the others.

        This is the csv module's own loop, so only an odd record pays for the care that is above.
        """
        reader, count = self._parse(self._lines.ahead()), 0
        with suppress(csv.Error):
            for cells in reader:
                if reader.line_num > count + 1 or self._delimiter in cells or not accepts(cells):
                    break
                count += 1
        self._lines.skip(count)
        return count

    def _take_line(self) -> str:
        """The next line, unless an open quote would carry the record further than is likely."""
        is_in_quote = bool(self._taken)
        if is_in_quote and self._lines.number < self._searched_to:
            raise csv.Error("a quote is never closed")
        line = next(self._lines)
        self._taken.append(line)
        self._taken_size += len(line)
        if self._taken_size >= LONGEST_LINE:
            raise csv.Error("a quote is never closed")
        if is_in_quote and all(self._is_row(self._split(text)) for text in (line, self._taken[0])):
            raise csv.Error("a quote would swallow the next row")
        return line

    def _first_line_alone(self, error: csv.Error) -> CsvRecord:
        """Give up on a record. Its first line stands alone, and the rest are read again."""
        first, *others = self._taken
        self._searched_to = max(self._searched_to, self._lines.number)
        self._lines.put_back(others)
        if cells := self._with_dittos(first):
            return CsvRecord(self._lines.number, cells)
        fault = TOO_LONG if len(first) == LONGEST_LINE else f"its quotes are wrong: {error}"
        return CsvRecord(self._lines.number, self._split(first), fault)

    def _with_dittos(self, line: str) -> list[str] | None:
        """The cells of a line whose only stray quotes are ditto marks, each alone in its cell."""
        cells = self._split(line)
        escaped = ['""""' if cell.strip() == '"' else cell for cell in cells]
        with suppress(csv.Error):
            found: list[str] = next(self._parse([self._delimiter.join(escaped)]))
            if escaped != cells and self._is_row(found):
                return found
        return None

    def _split(self, line: str) -> list[str]:
        """The cells of a line, with no regard to quotes."""
        return line.rstrip("\r\n").split(self._delimiter)

    def _parse(self, lines: Iterable[str]) -> Any:
        return csv.reader(
            lines, delimiter=self._delimiter, skipinitialspace=self._spaced, strict=True
        )
