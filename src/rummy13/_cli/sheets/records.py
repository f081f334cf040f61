"""The records of a CSV or TSV file, read so that a stray quote spoils its own line and no more."""

import csv
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from rummy13._cli.sheets.lines import LONGEST_LINE, TOO_LONG, Lines


class CsvRecord(NamedTuple):
    line: int
    cells: list[str]
    fault: str = ""


def read_records(
    lines: Lines, delimiter: str, *, spaced: bool, is_row: Callable[[list[str]], bool]
) -> Iterator[CsvRecord]:
    """Each record. ``is_row`` says whether some cells look like a whole row of this file."""
    taken: list[str] = []
    size = 0
    alone_until = 0  # the lines before this one were searched for a closing quote, and have none

    def take() -> str:
        nonlocal size
        if taken and lines.number < alone_until:
            raise csv.Error("a quote is never closed")
        taken.append(next(lines))
        size = len(taken[-1]) + (size if taken[1:] else 0)
        if size >= LONGEST_LINE:
            raise csv.Error("a quote is never closed")
        if taken[1:] and is_row(plain(taken[-1])) and is_row(plain(taken[0])):
            raise csv.Error("a quote would swallow the next row")
        return taken[-1]

    def plain(line: str) -> list[str]:
        return line.rstrip("\r\n").split(delimiter)

    def parse(source: Iterable[str]) -> Iterator[list[str]]:
        return csv.reader(source, delimiter=delimiter, skipinitialspace=spaced, strict=True)

    def with_dittos(line: str) -> list[str] | None:
        """The cells of a line whose only stray quotes are ditto marks, each alone in its cell."""
        cells = plain(line)
        escaped = ['""""' if cell.strip() == '"' else cell for cell in cells]
        with suppress(csv.Error):
            if escaped != cells and is_row(found := next(parse([delimiter.join(escaped)]))):
                return found
        return None

    csv.field_size_limit(LONGEST_LINE)
    while True:
        try:
            for cells in parse(iter(take, None)):
                if delimiter in cells and not is_row(cells):  # two dittos side by side
                    cells = with_dittos(taken[0]) or cells
                yield CsvRecord(lines.number - len(taken) + 1, cells)
                taken.clear()
            return
        except csv.Error as error:
            alone_until = max(alone_until, lines.number)
            lines.put_back(taken[1:])
            if dittoed := with_dittos(taken[0]):
                yield CsvRecord(lines.number, dittoed)
            else:
                fault = (
                    TOO_LONG if len(taken[0]) == LONGEST_LINE else f"its quotes are wrong: {error}"
                )
                yield CsvRecord(lines.number, plain(taken[0]), fault)
            taken.clear()
