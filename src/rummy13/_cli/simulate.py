"""``rummy13 simulate``."""

import json
from argparse import Namespace
from contextlib import nullcontext

import attrs

from rummy13 import simulation
from rummy13._arguments import check_number
from rummy13._cli.options import chosen_bots, chosen_rules, chosen_seed
from rummy13._cli.terminal import wants_progress
from rummy13._cli.workers import Workers
from rummy13._errors import RummyError


def run_simulate(arguments: Namespace) -> None:
    players = chosen_bots(arguments)
    if len(players) < 2:
        raise RummyError("name a bot for each seat, and so at least two")
    check_number("--jobs", arguments.jobs, 1, 1024)
    table = chosen_rules(arguments)
    with Workers(arguments.jobs) if arguments.jobs > 1 else nullcontext() as executor:
        report = simulation.run(
            table,
            players,
            matches=arguments.matches,
            seed=chosen_seed(arguments),
            executor=executor,
            max_turns=arguments.max_turns,
            max_deals=arguments.max_deals,
            duplicate=arguments.duplicate,
            progress=wants_progress(),
        )
    as_data = attrs.asdict(report, filter=attrs.filters.exclude("rows", "records"))
    print(json.dumps(as_data) if arguments.json else report)
