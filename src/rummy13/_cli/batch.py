"""``rummy13 batch``."""

import os
import stat
import sys
from argparse import Namespace
from contextlib import ExitStack, suppress
from typing import BinaryIO

from rummy13._cli.options import as_typed, chosen_rules
from rummy13._cli.sheets import score_sheet
from rummy13._cli.sheets.scorer import Scorer
from rummy13._cli.terminal import text_output, wants_progress
from rummy13._errors import RummyError
from rummy13._files.compression import plain_name
from rummy13._files.text import reading
from rummy13._rules.wilds import wilds_at

_SOME_ROWS_BAD = 1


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
        source, bar = stack.enter_context(reading(file, arguments.file)), None
        # Rows that go to the same screen are progress enough, and would tear a bar.
        if not sys.stdout.isatty() and wants_progress():
            from tqdm import tqdm

            bar = stack.enter_context(tqdm(unit=" rows", unit_scale=True, leave=False))
        scorer = Scorer(rules, usual_wild, bar)
        is_csv = plain_name(arguments.file).lower().endswith(".csv")
        score_sheet(source, text_output(), scorer, keep_tabs=not is_csv)
    return _SOME_ROWS_BAD if scorer.has_failed else 0


def _check_is_not_written(file: BinaryIO, name: str) -> None:
    """A run that read its own output would go on until the disk was full."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):  # the stream is no file
            if os.path.sameopenfile(file.fileno(), stream.fileno()) and _is_on_disk(file):
                raise RummyError(f"{name} is both read and written; send the output to a new file")


def _is_on_disk(file: BinaryIO) -> bool:
    return stat.S_ISREG(os.fstat(file.fileno()).st_mode)
