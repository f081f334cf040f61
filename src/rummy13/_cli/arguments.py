"""The commands and their flags."""

import argparse
from functools import partial
from importlib import import_module
from typing import NoReturn

from rummy13 import __version__
from rummy13._cli.options import BOTS
from rummy13._core import BACKEND
from rummy13._errors import RummyError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise RummyError(f"{message}; see {self.prog} --help")


def _run(module: str, name: str, arguments: argparse.Namespace) -> object:
    """A command's module is imported only now, so that no command waits for the others'."""
    return getattr(import_module(f"rummy13._cli.{module}"), f"run_{name}")(arguments)


def build_parser() -> argparse.ArgumentParser:
    """The parser. Each command sets ``run`` to its function."""
    # No abbreviated flags: a later flag could make one ambiguous, and break a script.
    parser = _Parser(prog="rummy13", description="13-card Indian Rummy.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"rummy13 {__version__} ({BACKEND})")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, module: str, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(run=partial(_run, module, name))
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
    score = command("score", "answers", "arrange a hand as cheaply as can be")
    score.add_argument("cards", nargs="+", metavar="HAND", help='such as "4s 5s 6s 9d JK ..."')
    judge = command("judge", "answers", "explain a show, as it is grouped")
    judge.add_argument("cards", nargs="+", metavar="GROUPS", help='such as "4s 5s 6s | 9d JK ..."')
    hint = command("hint", "hint", "list the choices of your own hand, best first")
    hint.add_argument("cards", nargs="+", metavar="HAND", help="with any card just drawn")
    for sub in (score, judge, hint):
        sub.add_argument("--wild", metavar="R", help=wild)
    hint.add_argument("--pile", default="", metavar="CARDS", help="the open pile, top card last")
    hint.add_argument("--players", type=int, metavar="N", help="how many are playing (default: 2)")
    hint.add_argument(
        "--took",
        action="append",
        default=[],
        metavar="SEAT:CARDS",
        help="what a seat holds from the open pile; seat 1 plays after you; may be repeated",
    )
    for flag, meaning in [("--totals", "points so far in a pool"), ("--chips", "chips")]:
        hint.add_argument(flag, nargs="+", metavar="N", help=f"each seat's {meaning}, yours first")

    rules = command("rules", "answers", "list the presets, or print rules as a TOML file")
    rules.add_argument("name", nargs="?", metavar="NAME_OR_FILE")

    replay = command("replay", "replay", "tell a recorded match, move by move")
    replay.add_argument("file", metavar="FILE", help="a record, as JSON")

    review = command("review", "replay", "grade each move of a record or a log")
    review.add_argument("file", metavar="FILE", help="a record as JSON, or a deal's log as CSV")
    review.add_argument("--html", metavar="FILE", help="also write a page that stands alone")

    play = command("play", "play", "practise against bots")
    play.add_argument(
        "bots",
        nargs="*",
        default=["casual", "distance"],
        metavar="BOT",
        help=f"your rivals, from {', '.join(BOTS)} (default: casual distance)",
    )
    play.add_argument("--seed", help="a number or any text (default: a new one)")
    play.add_argument("--save", metavar="FILE", help="write the record to this new file")

    batch = command("batch", "batch", "add points to a CSV, TSV or JSON Lines file")
    batch.add_argument("file", nargs="?", default="-", metavar="FILE", help="stdin by default")
    batch.add_argument("--wild", metavar="R", help=f"for rows that give none: {wild}")

    simulate = command("simulate", "simulate", "play matches between bots")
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
    schema.set_defaults(run=partial(_run, "answers", "schema"))

    for sub in (score, judge, hint, simulate):
        sub.add_argument("--json", action="store_true", help="print JSON")
    return parser
