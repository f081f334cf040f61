"""``rummy13 replay`` and ``rummy13 review``, which read a record or a log."""

import os
import re
from argparse import Namespace
from contextlib import suppress

from rummy13 import analysis
from rummy13._cards.wild import name_wilds
from rummy13._cli.options import chosen_formats, chosen_rules
from rummy13._errors import RecordError, RummyError, blaming
from rummy13._files.compression import plain_name
from rummy13._files.loading import parse_record, read_record_file
from rummy13._files.text import reading, write_whole
from rummy13._game.actions import NextDeal
from rummy13._game.events import Event, EventKind
from rummy13._game.game import Game
from rummy13._game.record import Record, start_of, steps
from rummy13._game.step import Step
from rummy13._game.views import view
from rummy13._hands.wild_cards import wild_cards
from rummy13.analysis._logs import review_text

_PAGE_START = "<!doctype html>"
_UNTOLD = (EventKind.TURN, EventKind.DEALT, EventKind.CUT, EventKind.TURNED_UP)


def _chosen_record(arguments: Namespace, text: str) -> Record:
    formats = chosen_formats(arguments)
    with blaming(arguments.file):
        record = parse_record(text, formats)
    if arguments.rules is not None and chosen_rules(arguments) != start_of(record).rules:
        raise RecordError(
            f"{arguments.file} was not played under {arguments.rules}; leave out --rules, "
            "since a record holds its own",
        )
    return record


def _chosen_text(arguments: Namespace) -> str:
    with blaming(arguments.file):
        return read_record_file(arguments.file)


def run_review(arguments: Namespace) -> None:
    text, page = _chosen_text(arguments), arguments.html
    if page is not None and os.path.isfile(page) and not _is_page(page, arguments.file):
        raise RecordError(
            f"{page} is not a page, and --html would replace it; give --html a name that ends in "
            ".html, and then the record"
        )
    if re.match(r"\s*[{\[]\s*[\"{]", text) or plain_name(arguments.file).lower().endswith(".json"):
        review = analysis.review(_chosen_record(arguments, text))
    else:
        rules = chosen_rules(arguments)
        with blaming(arguments.file):
            review = review_text(text, rules)
    if page is not None:
        write_whole(page, review.to_html())
    print(review)


def _is_page(path: str, record: str) -> bool:
    """Whether a file may be replaced: it is named as a page, starts as ours do, or is empty."""
    looks_so = not os.path.getsize(path)
    with suppress(RummyError), open(path, "rb") as file, reading(file, path) as text:
        looks_so |= text.read(len(_PAGE_START)) == _PAGE_START
    is_named_so = plain_name(path).lower().endswith((".html", ".htm"))
    return looks_so or (is_named_so and not os.path.samefile(path, record))


def run_replay(arguments: Namespace) -> None:
    record = _chosen_record(arguments, _chosen_text(arguments))
    game = start_of(record)
    if game.to_act:
        _tell_deal(game)
    for number, step in enumerate(steps(record, game), 1):
        game = step.game
        if type(step.move.action) is NextDeal:
            _tell_deal(game)
        else:
            _tell_move(number, step)
    print(f"\n{game.scoreboard}")
    if not (game.is_over or game.scoreboard.standings.open_seats):
        print("\nThe record stops before the end of the match.")


def _tell_deal(game: Game) -> None:
    table = view(game, None)
    card = game._hidden.closed_cut or table.cut_card
    cards = wild_cards(card, rules=game.rules)
    wild = name_wilds(cards)
    cut = f"{wild} {'are' if ',' in wild else 'is'} wild" if cards else "no rank is wild"
    if card is not None:
        cut = f"{card} is cut{' face down' * table.cut_is_closed}, so {cut}"
    print("\n" * (table.deal > 1) + f"Deal {table.deal}: {cut}; {table.open_card} is open")
    for seat in game.scoreboard.active:
        print(f"      seat {seat} holds {view(game, seat).hand}", end="")
        print(", and sees the cut" * table.seats[seat].saw_cut)


def _tell_move(number: int, step: Step) -> None:
    events = [event for event in step.events_for(step.move.seat) if event.kind not in _UNTOLD]
    lines = [line for event in events for line in _lines(event)]
    print(f"{number:>4}  " + "\n      ".join(lines or [f"{step.move.action} changes nothing"]))


def _lines(event: Event) -> list[str]:
    seats = enumerate(event.result.seats if event.result else ())
    shown = [f"seat {n} shows {seat.arrangement}" for n, seat in seats if seat and seat.arrangement]
    return [*shown, str(event)]
