"""The values of the flags that several commands share."""

import os
import re
import sys
from argparse import Namespace
from importlib import import_module
from typing import Any

import rummy13 as rm
from rummy13._codes import Code
from rummy13._errors import RulesError, RummyError, quote, suggest
from rummy13._rules.format import Format
from rummy13._rules.rules import STANDARD, Rules

BOTS = "expert", "distance", "points", "casual", "random"


def chosen_bots(arguments: Namespace) -> list[Any]:
    for name in arguments.bots:
        if name.lower() not in BOTS:
            raise RummyError(f"there is no bot {quote(name)}: {suggest(name, BOTS)}")
    return [
        getattr(import_module("rummy13.bots"), f"{name.title()}Bot")() for name in arguments.bots
    ]


def table_keywords(arguments: Namespace) -> dict[str, Any]:
    """``rules`` and ``wild``."""
    rules = chosen_rules(arguments)
    if arguments.wild is None and rules.pack.wild_joker:
        raise RummyError("--wild is required: give a rank, the cut card, or none")
    return {"rules": rules, "wild": arguments.wild and as_typed(arguments.wild)}


def chosen_seed(arguments: Namespace) -> int | str:
    """A number if it reads as one, and otherwise the text."""
    seed: str = arguments.seed
    return int(seed) if re.fullmatch("-?[0-9]{1,100}", seed) else seed


def chosen_rules(arguments: Namespace) -> Rules:
    """The preset of that name if there is one, and otherwise the file."""
    name = arguments.rules
    if name is None:
        return STANDARD
    try:
        return rm.presets.named(name)
    except RulesError:
        if not (os.path.exists(name) or "." in name or os.sep in name):
            raise
    return rm.load_rules(name, formats=chosen_formats(arguments))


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
