"""``rummy13 play``: a practice table. The person has seat 0."""

import json
import os
import secrets
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rummy13 import analysis, bots
from rummy13._cards.wild import name_wilds
from rummy13._cli.options import chosen_bots, chosen_rules, chosen_seed
from rummy13._codes import Code
from rummy13._drawing.grids import text_grid
from rummy13._errors import ParseError, RummyError, quote
from rummy13._files.text import check_writable, write_whole
from rummy13._game.actions import ACTIONS, Action, Declare, Discard, NextDeal, VoidDeal
from rummy13._game.events import EventKind
from rummy13._game.game import Game, Phase, trim_history
from rummy13._game.legality import finish_cards
from rummy13._game.machine import apply, new_game
from rummy13._game.parsing import parse_action
from rummy13._game.record import Record
from rummy13._game.step import Move, Step
from rummy13._game.views import View, view
from rummy13._hands.sorting import sort_hand
from rummy13._rules.rules import STANDARD
from rummy13._shuffle import derive
from rummy13._storage.dicts import to_dict
from rummy13.analysis._report import worst

_YOU = 0
_BY_SIGNAL = 128  # plus its number, is the exit status
_MOST_TURNS = 1_000  # after which a deal is voided, since bots alone may never finish it
_UNTOLD = EventKind.TURN, EventKind.DEALT, EventKind.CUT, EventKind.TURNED_UP
_SHORT_FORMS = {"c": "draw_closed", "o": "draw_open", "y": "reenter yes", "n": "reenter no"}
_HELP = """\
c or o   draw from the closed deck, or take the open card
7h       discard that card
show     declare, or lay down your groups, as well as can be done
drop     give up the deal
hint     ask the expert
quit     stop
Full forms work too, such as: declare 7H: AS 2S 3S | ..."""
_PROMPTS = {
    Phase.DRAW: "c, o or drop",
    Phase.DISCARD: "a card to discard",
    Phase.SUBMIT: "show",
    Phase.REENTRY: "re-enter? y or n",
}


def run_play(arguments: Namespace) -> None:
    if sys.stdin is None:
        raise OSError("stdin is closed")
    rivals = chosen_bots(arguments)
    rules = chosen_rules(arguments) if arguments.rules else STANDARD.replace_format(deals=None)
    seed = secrets.token_bytes(32) if arguments.seed is None else chosen_seed(arguments)
    game = new_game(rules, players=1 + len(rivals), seed=seed)
    session = _Session(game, arguments.save)
    print(f"You are seat {_YOU}.\n{_HELP}")
    try:
        with _exiting_on_signals(), suppress(EOFError):
            _play(game, rivals, derive(seed, "bots"), session)
    except BaseException:
        if session.moves:
            session.save()
        raise
    session.save()
    print()


class _Session:
    """The moves so far, and the new file in which to keep them, if there is one."""

    def __init__(self, game: Game, path: str | None) -> None:
        self.moves: list[Move] = []
        self._setup, self._path, self._is_ours = game.setup, path, False
        if path is not None:
            self._check_is_free(path)
            check_writable(path)

    def save(self) -> None:
        if self._path is not None:
            self._check_is_free(self._path)  # another run may have taken the name since
            record = Record(setup=self._setup, moves=self.moves)
            write_whole(self._path, json.dumps(to_dict(record)) + "\n")
            self._is_ours = True

    def _check_is_free(self, path: str) -> None:
        if not self._is_ours and os.path.exists(path) and os.path.getsize(path):
            raise RummyError(f"{path} already exists; give --save a new name")


@contextmanager
def _exiting_on_signals() -> Iterator[None]:
    """Leave by an exception if the terminal is closed, so that the deal under way is saved too."""
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [each for each in signal.Signals if is_main and each.name in ("SIGHUP", "SIGTERM")]
    before = {n: signal.signal(n, lambda number, _: sys.exit(_BY_SIGNAL + number)) for n in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _play(game: Game, rivals: list[bots.Bot], seed: bytes, session: _Session) -> None:
    """Play until the match is over for the person, and save each deal as it ends."""
    start, first_move, reviews, moves = game, 0, [], session.moves
    while game.to_act or (game.needs_deal and _YOU in game.scoreboard.active):
        if game.needs_deal:
            start, first_move, step = game, len(moves), apply(game, None, NextDeal())
            print("\nThe next deal begins.")
        elif game.phase is Phase.DRAW and game._deal.turns >= _MOST_TURNS:
            step = apply(game, None, VoidDeal())
        elif (seat := game.to_act[0]) == _YOU:
            step = _asked(game)
        else:
            step = apply(game, seat, rivals[seat - 1](view(game, seat), seed))
        game = step.game
        moves.append(step.move)
        if not game.to_act:
            session.save()
        for event in step.events_for(_YOU):
            if event.kind not in _UNTOLD:
                print(f"  {event}")
            if event.kind is EventKind.DEAL_ENDED:
                reviews.append(analysis.review(Record(start=start, moves=moves[first_move:])))
                _sum_up(game, reviews)
    if not game.is_over:
        print("\nYou cannot be dealt in again, so the session ends.")


def _asked(game: Game) -> Step:
    """The person's move. They are asked until it is a legal one."""
    seen = view(game, _YOU)
    wilds = "the joker is closed" if seen.cut_is_closed else f"wild: {name_wilds(seen.wild_cards)}"
    print(f"\nDeal {seen.deal}; {wilds}; open: {seen.open_card or 'none'}")
    groups = sort_hand(seen.hand, wild=seen.cut_card, rules=seen.rules)
    print(" | ".join(" ".join(map(str, group)) for group in groups))
    if seen.phase is Phase.DISCARD and finish_cards(seen):
        print("You can declare: type show.")
    while True:
        text = input(f"{_PROMPTS[seen.phase]}> ").strip().lower()
        if text in ("q", "quit"):
            raise EOFError
        if text in ("h", "hint"):
            hint = bots.hint(seen)
            print(f"{hint.action}. {hint.reason}")
        elif text in ("", "?", "help"):
            print(_HELP)
        else:
            try:
                return apply(game, _YOU, _action(text, seen))
            except RummyError as error:
                print(f"{error}. Type help for the moves.")


def _action(text: str, seen: View) -> Action:
    if text in ("show", "declare"):
        best = bots.PointsBot()(seen)
        if not (isinstance(best, Declare) or seen.phase is Phase.SUBMIT):
            raise ParseError("you have no valid show to make now", Code.BAD_ACTION)
        return best
    with suppress(ParseError):
        return Discard(text)
    text = _SHORT_FORMS.get(text, text)
    if text.isalnum() and text not in ACTIONS:  # a slip of the finger, and no try at a full form
        raise ParseError(f"{quote(text)} is no card and no move", Code.BAD_ACTION)
    return parse_action(text)


def _sum_up(game: Game, reviews: list[analysis.Review]) -> None:
    for number, seat in enumerate(game.last_result.seats if game.last_result else ()):
        if seat and seat.arrangement:
            print(f"  seat {number} shows {seat.arrangement}")
    yours = [review.seats[_YOU] for review in reviews]
    rows = [
        [
            name,
            f"{sum(each.result for each in part):+}",
            f"{sum(each.luck for each in part):+.1f}",
            f"{sum(each.loss for each in part):.1f}",
        ]
        for name, part in (("this deal", yours[-1:]), ("the session", yours))
    ]
    figures = text_grid([["you", "result", "luck", "lost by choices"], *rows])
    print(f"\n{trim_history(game.scoreboard)}\n\n{figures}")
    for slip in worst([each for each in reviews[-1]._decisions if each.seen.seat == _YOU]):
        print(
            f"{slip.made.action} lost {slip.loss:.1f} against {slip.best.action}, "
            f"with {slip.seen.hand}"
        )
