"""The commands and their flags."""

import argparse
from collections.abc import Callable
from typing import NoReturn

from rummy13 import __version__
from rummy13._cli.answers import run_judge, run_rules, run_schema, run_score
from rummy13._cli.batch import run_batch
from rummy13._cli.options import BOTS
from rummy13._cli.play import run_play
from rummy13._cli.replay import run_replay, run_review
from rummy13._cli.simulate import run_simulate
from rummy13._core import BACKEND
from rummy13._errors import RummyError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise RummyError(f"{message}; see {self.prog} --help")


def build_parser() -> argparse.ArgumentParser:
    """The parser. Each command sets ``run`` to its function."""
    # No abbreviated flags: a later flag could make one ambiguous, and break a script.
    parser = _Parser(prog="rummy13", description="13-card Indian Rummy.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"rummy13 {__version__} ({BACKEND})")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        name: str, run: Callable[[argparse.Namespace], int | None], summary: str
    ) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(run=run)
        sub.add_argument("--rules", metavar="NAME_OR_FILE", help="a preset, or a TOML or JSON file")
        sub.add_argument(
            "--formats",
            action="append",
            default=[],
            metavar="MODULE:CLASS",
            help="import a format of your own; may be repeated",
        )
        return sub

    wild = "the wild rank, the cut card, or none"
    score = command("score", run_score, "arrange a hand as cheaply as can be")
    score.add_argument("cards", nargs="+", metavar="HAND", help='such as "4s 5s 6s 9d JK ..."')
    judge = command("judge", run_judge, "explain a show, as it is grouped")
    judge.add_argument("cards", nargs="+", metavar="GROUPS", help='such as "4s 5s 6s | 9d JK ..."')
    for sub in (score, judge):
        sub.add_argument("--wild", metavar="R", help=wild)

    rules = command("rules", run_rules, "list the presets, or print rules as a TOML file")
    rules.add_argument("name", nargs="?", metavar="NAME_OR_FILE")

    replay = command("replay", run_replay, "tell a recorded match, move by move")
    replay.add_argument("file", metavar="FILE", help="a record, as JSON")

    review = command("review", run_review, "grade each move of a recorded match")
    review.add_argument("file", metavar="FILE", help="a record, as JSON")
    review.add_argument("--html", metavar="FILE", help="also write a page that stands alone")

    play = command("play", run_play, "practise against bots")
    play.add_argument(
        "bots",
        nargs="*",
        default=["casual", "distance"],
        metavar="BOT",
        help=f"your rivals, from {', '.join(BOTS)} (default: casual distance)",
    )
    play.add_argument("--seed", help="a number or any text (default: a new one)")
    play.add_argument("--save", metavar="FILE", help="write the record to this new file")

    batch = command("batch", run_batch, "add points to a CSV, TSV or JSON Lines file")
    batch.add_argument("file", nargs="?", default="-", metavar="FILE", help="stdin by default")
    batch.add_argument("--wild", metavar="R", help=f"for rows that give none: {wild}")

    simulate = command("simulate", run_simulate, "play matches between bots")
    simulate.add_argument(
        "bots",
        nargs="*",
        default=["distance", "points"],
        metavar="BOT",
        help=f"one for each seat, from {', '.join(BOTS)} (default: distance points)",
    )
    simulate.add_argument("--seed", default="0", help="a number or any text (default: 0)")
    simulate.add_argument(
        "--duplicate", action="store_true", help="play the same cards with each bot in each seat"
    )
    for flag, default, meaning in [
        ("--matches", 1000, "how many matches to play"),
        ("--jobs", 1, "how many processes to use"),
        ("--max-turns", 1000, "cut a match short when a deal takes more turns"),
        ("--max-deals", 100, "cut a match short when it takes more deals"),
    ]:
        simulate.add_argument(
            flag, type=int, default=default, metavar="N", help=f"{meaning} (default: {default})"
        )

    summary = "print the JSON Schema of a message to a client"
    schema = commands.add_parser("schema", help=summary, description=summary, allow_abbrev=False)
    schema.set_defaults(run=run_schema)

    for sub in (score, judge, simulate):
        sub.add_argument("--json", action="store_true", help="print JSON")
    return parser
