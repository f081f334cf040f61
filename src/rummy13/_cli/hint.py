"""``rummy13 hint``."""

import json
import re
from argparse import Namespace
from typing import Any

from rummy13 import analysis, bots
from rummy13._cards.hand import Hand, sorted_codes, texts
from rummy13._cli.options import as_typed, table_keywords
from rummy13._drawing.grids import text_grid
from rummy13._errors import RummyError, plural, quote
from rummy13._game.actions import Discard
from rummy13._game.views import View
from rummy13._hands.chances import most_draws
from rummy13._search import solver_for


def run_hint(arguments: Namespace) -> None:
    seen = analysis.position(
        as_typed(" ".join(arguments.cards)),
        pile=as_typed(arguments.pile),
        players=arguments.players,
        took=_took(arguments.took),
        totals=_numbers("--totals", arguments.totals),
        chips=_numbers("--chips", arguments.chips),
        **table_keywords(arguments),
    )
    choices = [_data(seen, each) for each in analysis.evaluate(seen)]
    reason = bots.hint(seen).reason
    if arguments.json:
        print(json.dumps({"choices": choices, "reason": reason}))
        return
    rows = list(map(_cells, choices))
    headings = [*max(rows, key=len)]
    print(text_grid([headings, *([row.get(name, "") for name in headings] for row in rows)]))
    print(f"\n{reason}")


def _data(seen: View, choice: analysis.Choice) -> dict[str, Any]:
    chances = None
    if isinstance(choice.action, Discard):
        solver, kept = solver_for(seen.rules), seen.hand - choice.action.card
        left = sorted_codes(seen.unseen)
        chances = [  # the last draw that can be asked for would take too long for every card
            solver.show_chance(kept, seen.cut_card, left, draws)
            for draws in range(1, most_draws(seen.rules))
        ]
    return {
        "action": str(choice.action),
        "distance": choice.distance,
        "outs": None if choice.outs is None else texts(choice.outs),
        "points": choice.points,
        "show_chances": chances,
        "value": choice.value,
        "win_chance": choice.win_chance,
        "match_chance": choice.match_chance,
    }


def _cells(data: dict[str, Any]) -> dict[str, str]:
    cells = {"choice": data["action"]}
    if data["show_chances"] is not None:
        cells |= {"distance": str(data["distance"]), "outs": str(len(data["outs"]))}
        cells["points"] = str(data["points"])
        for draws, chance in enumerate(data["show_chances"], 1):
            cells[plural(draws, "draw")] = f"{chance:.1%}"
    cells["value"] = f"{data['value']:+.1f}"
    if data["match_chance"] is not None:
        cells["match"] = f"{data['match_chance']:.1%}"
    return cells


def _took(flags: list[str]) -> dict[int, Hand]:
    took: dict[int, Hand] = {}
    for flag in flags:
        if not (parts := re.fullmatch(r"\s*([0-9]{1,2})\s*[:=](.*)", as_typed(flag))):
            raise RummyError(f'--took takes a seat and its cards, as in "1:7H", not {quote(flag)}')
        took[int(parts[1])] = took.get(int(parts[1]), Hand()) + parts[2]
    return took


def _numbers(flag: str, words: list[str] | None) -> list[int] | None:
    if words is None:
        return None
    numbers = " ".join(words).replace(",", " ").split()
    if not all(re.fullmatch("-?[0-9]{1,30}", number) for number in numbers):
        raise RummyError(f"{flag} takes a whole number for each seat, as in 156,59")
    return list(map(int, numbers))
