"""CSV, TSV and JSON Lines files, copied with the points of each row."""

import re
from typing import TextIO

from rummy13._cli.sheets.columns import HANDS
from rummy13._cli.sheets.delimited import score_table
from rummy13._cli.sheets.json_lines import score_json
from rummy13._cli.sheets.scorer import Scorer
from rummy13._errors import RummyError
from rummy13._files.csv_tables import find_table, no_header
from rummy13._files.lines import Lines


def score_sheet(source: TextIO, sink: TextIO, scorer: Scorer, *, keep_tabs: bool) -> None:
    """For a file of any of the three kinds."""
    start = (lines := Lines(source)).start()
    first = next((line.strip() for line in start if line.strip()), "")
    if re.match(r"\[\s*(\{|$)", first):
        raise RummyError("this is a JSON list; write JSON Lines, an object to a line")
    if table := find_table(lines, HANDS):
        score_table(table, sink, scorer, "\t" if keep_tabs and table.delimiter == "\t" else ",")
    elif any(line.lstrip().startswith("{") for line in start):
        score_json(lines, sink, scorer)
    else:
        raise no_header(lines, HANDS)
