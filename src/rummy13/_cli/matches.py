"""``rummy13 rules``, ``rummy13 replay`` and ``rummy13 simulate``."""

import json
import re
import signal
from argparse import Namespace
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext

import attrs

from rummy13 import bots, presets, simulation
from rummy13._cli.options import chosen_formats, chosen_rules
from rummy13._cli.terminal import wants_progress
from rummy13._errors import RecordError, RummyError, quote, suggest
from rummy13._game.events import Event, EventKind, Step
from rummy13._game.state import Game
from rummy13._game.views import view
from rummy13._rules.options import check_number
from rummy13._storage.files import load_record, rules_as_toml
from rummy13._storage.record import first_game, steps

BOTS: dict[str, bots.Bot] = {
    "distance": bots.DistanceBot(),
    "points": bots.PointsBot(),
    "random": bots.RandomBot(),
}
_UNTOLD = (EventKind.TURN, EventKind.DEALT, EventKind.CUT, EventKind.TURNED_UP)


def rules(arguments: Namespace) -> None:
    if arguments.name is not None and arguments.rules is not None:
        raise RummyError("give the rules once, with --rules or without it", "bad_usage")
    if arguments.name is not None:
        arguments.rules = arguments.name
    if arguments.rules is None:
        print(*presets.ALL, sep="\n")
    else:
        print(rules_as_toml(chosen_rules(arguments)))


def replay(arguments: Namespace) -> None:
    record = load_record(arguments.file, chosen_formats(arguments))
    if arguments.rules is not None and chosen_rules(arguments) != record.setup.rules:
        raise RecordError(
            f"{arguments.file} was not played under {arguments.rules}; leave out --rules, "
            "since a record holds its own",
            "other_rules",
        )
    game = first_game(record)
    _tell_deal(game)
    for number, step in enumerate(steps(game, record.moves), 1):
        game = step.game
        if step.move.seat is None:
            _tell_deal(game)
        else:
            _tell_move(number, step)
    print(f"\n{game.scoreboard}")
    if not game.is_over:
        print("\nThe record stops before the end of the match.")


def _tell_deal(game: Game) -> None:
    table = view(game, None)
    cut = f"{table.cut_card} is cut, so {table.wild} is wild" if table.wild else "no rank is wild"
    print("\n" * (table.deal > 1) + f"Deal {table.deal}: {cut}; {table.open_card} is open")
    for seat in game.scoreboard.active:
        print(f"      seat {seat} holds {view(game, seat).hand}")


def _tell_move(number: int, step: Step) -> None:
    events = [event for event in step.events_for(step.move.seat) if event.kind not in _UNTOLD]
    lines = [line for event in events for line in _lines(event)]
    print(f"{number:>4}  " + "\n      ".join(lines or [f"{step.move.action} changes nothing"]))


def _lines(event: Event) -> list[str]:
    seats = enumerate(event.result.seats if event.result else ())
    shown = [f"seat {n} shows {seat.arrangement}" for n, seat in seats if seat and seat.arrangement]
    return [*shown, str(event)]


def simulate(arguments: Namespace) -> None:
    for name in arguments.bots:
        if name.lower() not in BOTS:
            raise RummyError(f"there is no bot {quote(name)}: {suggest(name, BOTS)}", "bad_usage")
    if len(arguments.bots) < 2:
        raise RummyError("name a bot for each seat, and so at least two", "bad_usage")
    check_number("--jobs", arguments.jobs, 1, 1024)
    table, seed = chosen_rules(arguments), arguments.seed
    with _pool(arguments.jobs) if arguments.jobs > 1 else nullcontext() as executor:
        report = simulation.run(
            table,
            [BOTS[name.lower()] for name in arguments.bots],
            matches=arguments.matches,
            seed=int(seed) if re.fullmatch("-?[0-9]{1,100}", seed) else seed,
            executor=executor,
            max_turns=arguments.max_turns,
            max_deals=arguments.max_deals,
            progress=wants_progress(),
        )
    print(json.dumps(attrs.asdict(report)) if arguments.json else report)


def _pool(jobs: int) -> ProcessPoolExecutor:
    """Workers that leave Ctrl-C to the main process, so that they print no tracebacks."""
    ignore = (signal.SIGINT, signal.SIG_IGN)
    return ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=ignore)
