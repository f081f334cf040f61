"""``rummy13 rules`` and ``rummy13 schema``."""

import json
from argparse import Namespace

from rummy13 import presets
from rummy13._cli.options import chosen_rules
from rummy13._errors import RummyError
from rummy13._files.loading import rules_as_toml


def run_rules(arguments: Namespace) -> None:
    if arguments.name is not None and arguments.rules is not None:
        raise RummyError("give the rules once, with --rules or without it")
    if arguments.name is not None:
        arguments.rules = arguments.name
    if arguments.rules is None:
        print(*presets.ALL, sep="\n")
    else:
        print(rules_as_toml(chosen_rules(arguments)), end="")


def run_schema(_arguments: Namespace) -> None:
    from rummy13 import wire  # its types are slow to import, and no other command needs them

    print(json.dumps(wire.schema(), indent=2))
