"""Rows from CSV, TSV and JSON Lines files, one at a time, and back out with their points."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import TextIO

from rummy13._cli.sheets.columns import Row
from rummy13._cli.sheets.delimited import delimited_rows, find_header
from rummy13._cli.sheets.json_lines import json_rows
from rummy13._cli.sheets.lines import LONGEST_LINE, Lines
from rummy13._errors import RummyError

_MOST_TITLE_LINES = 100


def read_rows(source: TextIO, sink: TextIO, *, needs_wild: bool, keep_tabs: bool) -> Iterator[Row]:
    """The rows of a file of any of the three kinds."""
    lines = Lines(source)
    start = _first_lines(lines)
    lines.put_back(start)
    first = next((line.strip() for line in start if line.strip()), "")
    if re.match(r"\[\s*(\{|$)", first):
        raise RummyError("this is a JSON list; write JSON Lines, an object to a line")
    if header := find_header(start, needs_wild):
        return delimited_rows(lines, sink, *header, keep_tabs=keep_tabs)
    if any(line.lstrip().startswith("{") for line in start):
        return json_rows(lines, sink)
    if sum(map(len, start)) >= LONGEST_LINE:
        raise RummyError(f"no header was found in the first {LONGEST_LINE:,} characters")
    raise RummyError(
        f"no header in the first {_MOST_TITLE_LINES} lines names the column hand, or the columns "
        "card1, card2 and so on"
    )


def _first_lines(lines: Lines) -> list[str]:
    """Those among which to look for the header."""
    start, size = [], 0
    for line in islice(lines, _MOST_TITLE_LINES):
        start.append(line)
        if (size := size + len(line)) >= LONGEST_LINE:
            break
    return start
