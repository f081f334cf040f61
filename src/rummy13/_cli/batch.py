"""``rummy13 batch``."""

import os
import stat
import sys
from argparse import Namespace
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from typing import BinaryIO

from rummy13._cli.options import as_typed, chosen_rules
from rummy13._cli.sheets import read_rows
from rummy13._cli.sheets.columns import Row, read_hand, whole
from rummy13._cli.terminal import complain, text_output, wants_progress
from rummy13._errors import RummyError
from rummy13._files.compression import plain_name
from rummy13._files.text import reading
from rummy13._hands.best import score
from rummy13._rules.rules import Rules
from rummy13._rules.wilds import wilds_at

_SOME_ROWS_BAD = 1
_ERASE_LINE = "\r\x1b[K"


def run_batch(arguments: Namespace) -> int:
    rules, usual_wild = chosen_rules(arguments), None
    if arguments.wild is not None or not rules.pack.wild_joker:
        usual_wild = wilds_at(rules.pack, arguments.wild and as_typed(arguments.wild)).code

    with ExitStack() as stack:
        is_stdin = arguments.file == "-"
        if is_stdin and (sys.stdin is None or sys.stdin.isatty()):
            raise RummyError("give a FILE, or pipe one in")
        path = sys.stdin.fileno() if is_stdin else arguments.file
        file = stack.enter_context(open(path, "rb", closefd=not is_stdin))
        _check_is_not_written(file, "stdin" if is_stdin else arguments.file)
        rows: Iterable[Row] = read_rows(
            stack.enter_context(reading(file, arguments.file)),
            text_output(),
            needs_wild=usual_wild is None,
            keep_tabs=not plain_name(arguments.file).lower().endswith(".csv"),
        )
        # Rows that go to the same screen are progress enough, and would tear a bar.
        if has_bar := not sys.stdout.isatty() and wants_progress():
            from tqdm import tqdm

            rows = stack.enter_context(tqdm(rows, unit=" rows", unit_scale=True, leave=False))

        status = 0
        for row in rows:
            try:
                points = _points(row, usual_wild, rules)
            except RummyError as error:
                points, status = None, _SOME_ROWS_BAD
                if has_bar:
                    print(end=_ERASE_LINE, file=sys.stderr)
                complain(f"line {row.line}: {error}")
            row.write(points)
    return status


def _check_is_not_written(file: BinaryIO, name: str) -> None:
    """A run that read its own output would go on until the disk was full."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):  # the stream is no file
            if os.path.sameopenfile(file.fileno(), stream.fileno()) and _is_on_disk(file):
                raise RummyError(f"{name} is both read and written; send the output to a new file")


def _is_on_disk(file: BinaryIO) -> bool:
    return stat.S_ISREG(os.fstat(file.fileno()).st_mode)


def _points(row: Row, usual_wild: int | None, rules: Rules) -> int:
    if row.fault:
        raise RummyError(row.fault)
    wild = whole(row.wild)
    if wild in ("", None):
        if usual_wild is None:
            raise RummyError("it gives no wild; write a rank or none, or pass --wild")
        wild = usual_wild
    return score(read_hand(row.cards), wild=wild, rules=rules)
