"""``rummy13 simulate``."""

import json
import re
from argparse import Namespace
from contextlib import nullcontext

import attrs

from rummy13 import bots, simulation
from rummy13._arguments import check_number
from rummy13._cli.options import chosen_rules
from rummy13._cli.terminal import wants_progress
from rummy13._cli.workers import Workers
from rummy13._errors import RummyError, quote, suggest

BOTS: dict[str, bots.Bot] = {
    "expert": bots.ExpertBot(),
    "distance": bots.DistanceBot(),
    "points": bots.PointsBot(),
    "casual": bots.CasualBot(),
    "random": bots.RandomBot(),
}


def run_simulate(arguments: Namespace) -> None:
    for name in arguments.bots:
        if name.lower() not in BOTS:
            raise RummyError(f"there is no bot {quote(name)}: {suggest(name, BOTS)}")
    if len(arguments.bots) < 2:
        raise RummyError("name a bot for each seat, and so at least two")
    check_number("--jobs", arguments.jobs, 1, 1024)
    table, seed = chosen_rules(arguments), arguments.seed
    with Workers(arguments.jobs) if arguments.jobs > 1 else nullcontext() as executor:
        report = simulation.run(
            table,
            [BOTS[name.lower()] for name in arguments.bots],
            matches=arguments.matches,
            seed=int(seed) if re.fullmatch("-?[0-9]{1,100}", seed) else seed,
            executor=executor,
            max_turns=arguments.max_turns,
            max_deals=arguments.max_deals,
            duplicate=arguments.duplicate,
            progress=wants_progress(),
        )
    as_data = attrs.asdict(report, filter=attrs.filters.exclude("rows"))
    print(json.dumps(as_data) if arguments.json else report)
