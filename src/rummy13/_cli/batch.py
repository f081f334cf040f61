"""``rummy13 batch``."""

import io
import re
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterable
from contextlib import ExitStack

from rummy13._cli.options import as_typed, chosen_rules
from rummy13._cli.sheets import read_rows
from rummy13._cli.sheets.columns import Row, read_hand, whole
from rummy13._cli.sheets.lines import unpacked
from rummy13._cli.terminal import complain, wants_progress
from rummy13._codes import Code
from rummy13._errors import RummyError, RummyWarning, warn
from rummy13._files.text import decoded
from rummy13._hands.best import score
from rummy13._rules.rules import Rules
from rummy13._rules.wilds import wilds_at

_SOME_ROWS_BAD = 1


def run_batch(arguments: Namespace) -> int:
    rules, usual_wild = chosen_rules(arguments), None
    if arguments.wild is not None or not rules.pack.wild_joker:
        usual_wild = wilds_at(rules.pack, arguments.wild and as_typed(arguments.wild)).code
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")

    with ExitStack() as stack:
        is_stdin = arguments.file == "-"
        if is_stdin and (sys.stdin is None or sys.stdin.isatty()):
            raise RummyError("give a FILE, or pipe one in")
        path = sys.stdin.fileno() if is_stdin else arguments.file
        file = stack.enter_context(open(path, "rb", closefd=not is_stdin))
        rows: Iterable[Row] = read_rows(
            stack.enter_context(decoded(stack.enter_context(unpacked(file)), newline="")),
            sys.stdout,
            needs_wild=usual_wild is None,
            keep_tabs=not re.search(r"\.csv(\.(gz|bz2|xz|zip))?$", arguments.file.lower()),
        )
        # Rows that go to the same screen are progress enough, and would tear a bar.
        if has_bar := not sys.stdout.isatty() and wants_progress():
            from tqdm import tqdm

            rows = stack.enter_context(tqdm(rows, unit=" rows", unit_scale=True, leave=False))

        status, told = 0, set()

        def tell(row: Row, message: object) -> None:
            if has_bar:
                print(end="\r\x1b[K", file=sys.stderr)
            complain(f"line {row.line}: {message}")

        doubts = stack.enter_context(warnings.catch_warnings(record=True))
        warnings.simplefilter("always", RummyWarning)
        for row in rows:
            doubts.clear()
            try:
                points = _points(row, usual_wild, rules)
            except RummyError as error:
                points, status = None, _SOME_ROWS_BAD
                tell(row, error)
            for doubt in (str(doubt.message) for doubt in doubts):
                if doubt not in told:
                    told.add(doubt)
                    tell(row, f"{doubt} (later rows like this are not reported)")
            row.write(points)
    return status


def _points(row: Row, usual_wild: int | None, rules: Rules) -> int:
    if row.fault:
        raise RummyError(row.fault)
    wild = whole(row.wild)
    if wild in ("", None) and usual_wild is not None:
        wild = usual_wild
    elif wild == "":
        raise RummyError("it gives no wild; write a rank or none, or pass --wild")
    elif wild is None:
        warn(
            'its wild is null, which is scored as no wild rank; write "none" if that is meant, or '
            "pass --wild",
            Code.BAD_WILD,
        )
    return score(read_hand(row.cards), wild=wild, rules=rules)
