"""A table that is written back as CSV or TSV, with a column of points."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from tempfile import SpooledTemporaryFile
from types import SimpleNamespace
from typing import TextIO

from rummy13._cli.sheets.columns import hand_columns, read_hand, spare_name
from rummy13._cli.sheets.scorer import Scorer
from rummy13._errors import RummyError
from rummy13._files.csv_records import CsvRecord
from rummy13._files.csv_tables import CsvTable, name_of, trimmed
from rummy13._files.lines import LONGEST_LINE

_SIGNS = "-=+@\uff0d\uff1d\uff0b\uff20"  # that start a formula, and their full-width forms
_RISKS = f"{_SIGNS}\t\r"
_RISKY = re.compile(f"[{_RISKS}]")
_FORMULA = re.compile(rf"""[\t\r]|["\s]*[{_SIGNS}]""")
_NUMBER = re.compile(r"[-+]?([0-9]++[.,]?[0-9]*+|\.[0-9]++)([eE][-+]?[0-9]++)?")


def score_table(table: CsvTable, sink: TextIO, scorer: Scorer, delimiter: str) -> None:
    """Every row that is written has as many cells as the header."""
    names, records, write = table.names, iter(table), _writer(sink, delimiter)
    if "wild" not in names and scorer.usual_wild is None:
        raise RummyError("the header has no column called wild; add one, or pass --wild")
    places, wild_at = hand_columns(names), names.index("wild") if "wild" in names else None
    width, spooled = _used_width(table.header, records)
    renamed = {"hand": "hand", "wild": "wild", "points": spare_name(names)}
    header = [renamed.get(name_of(cell), cell.strip()) for cell in table.header[:width]]
    write([[*header, "points"]])

    def score_with_care(record: CsvRecord) -> None:
        cells = record.cells + [""] * (width - len(record.cells))
        wild = "" if wild_at is None else cells[wild_at].strip()
        points = scorer.points(record.line, [cells[place] for place in places], wild, record.fault)
        write([[*cells[:width], "" if points is None else str(points)]])

    usual: list[list[str]] = []
    score, wild_in, cards_in = scorer.score, scorer.wild_in_text, _picker(places)

    def accepts(cells: list[str]) -> bool:
        """A row whose hand can be scored is neither blank nor a header."""
        if len(cells) != width:
            return False
        try:
            wild = wild_in("" if wild_at is None else cells[wild_at])
            cells.append(str(score(read_hand(cards_in(cells)), wild)))
        except RummyError:
            return False
        usual.append(cells)
        return True

    for record in spooled:
        score_with_care(record)
    for record in records:
        score_with_care(record)
        while table.offer(accepts):
            scorer.count(len(usual))
            write(usual)
            usual.clear()


def _picker(places: list[int]) -> Callable[[list[str]], Sequence[str]]:
    """It gives the cells at some places, even if there is only one."""
    return itemgetter(*places) if places[1:] else itemgetter(slice(places[0], places[0] + 1))


def _used_width(header: list[str], records: Iterator[CsvRecord]) -> tuple[int, Iterable[CsvRecord]]:
    """How many columns to keep, and the records that were read to find that out.

    Unnamed columns at the end go, unless some row has a cell there.
    """
    width = len(trimmed(header))
    if width == len(header):
        return width, ()
    spool = SpooledTemporaryFile(LONGEST_LINE, "w+")  # noqa: SIM115 (closed below)
    for record in records:
        width = max(width, len(trimmed(record.cells)))
        print(json.dumps(record), file=spool)
        if width == len(header):
            break

    def again() -> Iterator[CsvRecord]:
        with spool:
            spool.seek(0)
            yield from (CsvRecord(*json.loads(line)) for line in spool)

    return width, again()


def _writer(sink: TextIO, delimiter: str) -> Callable[[list[list[str]]], None]:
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

    def write(rows: list[list[str]]) -> None:
        """Most columns have nothing to defuse, and most rows nothing to quote."""
        columns: list[Sequence[str]] = list(zip(*rows, strict=True))
        texts = list(map("".join, columns))
        for place, text in enumerate(texts):
            if any(map(text.__contains__, _RISKS)):  # on a long text, far quicker than the pattern
                columns[place] = list(map(defused, columns[place]))
        if any(map("".join(texts).__contains__, f'{delimiter}"\r\n')):
            writer.writerows(zip(*columns, strict=True))
        else:
            sink.write("\n".join(map(delimiter.join, zip(*columns, strict=True))) + "\n")

    return write


def _is_formula(text: str) -> bool:
    return bool(_FORMULA.match(text)) and not _NUMBER.fullmatch(text)
