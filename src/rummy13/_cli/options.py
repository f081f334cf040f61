"""The values of the flags that several commands share."""

import os
import re
import sys
from argparse import Namespace
from importlib import import_module

from rummy13 import bots, presets
from rummy13._codes import Code
from rummy13._errors import RulesError, RummyError, quote, suggest
from rummy13._files.loading import load_rules
from rummy13._rules.format import Format
from rummy13._rules.rules import STANDARD, Rules
from rummy13._shuffle import Seed

BOTS: dict[str, bots.Bot] = {
    "expert": bots.ExpertBot(),
    "distance": bots.DistanceBot(),
    "points": bots.PointsBot(),
    "casual": bots.CasualBot(),
    "random": bots.RandomBot(),
}


def chosen_bots(arguments: Namespace) -> list[bots.Bot]:
    for name in arguments.bots:
        if name.lower() not in BOTS:
            raise RummyError(f"there is no bot {quote(name)}: {suggest(name, BOTS)}")
    return [BOTS[name.lower()] for name in arguments.bots]


def chosen_seed(arguments: Namespace) -> Seed:
    """A number if it reads as one, and otherwise the text."""
    seed: str = arguments.seed
    return int(seed) if re.fullmatch("-?[0-9]{1,100}", seed) else seed


def chosen_rules(arguments: Namespace) -> Rules:
    """The preset of that name if there is one, and otherwise the file."""
    name = arguments.rules
    if name is None:
        return STANDARD
    try:
        return presets.named(name)
    except RulesError:
        if not (os.path.exists(name) or "." in name or os.sep in name):
            raise
    return load_rules(name, formats=chosen_formats(arguments))


def chosen_formats(arguments: Namespace) -> list[type[Format]]:
    """The user's formats, from modules that are installed or in the current folder."""
    formats = []
    for spec in arguments.formats:
        module, _, name = spec.partition(":")
        if os.getcwd() not in sys.path:
            sys.path.append(os.getcwd())
        try:
            formats.append(getattr(import_module(module), name))
        except Exception as error:  # importing runs the user's code
            raise RulesError(
                f"cannot import {quote(spec)}, which should be MODULE:CLASS: {error}",
                Code.BAD_FORMAT,
            ) from None
    return formats


def as_typed(text: str) -> str:
    """An argument as UTF-8, if an ASCII locale left its bytes undecoded."""
    if any("\udc80" <= character <= "\udcff" for character in text):
        return os.fsencode(text).decode(errors="replace")
    return text
