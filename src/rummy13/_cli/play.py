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

import rummy13 as rm
from rummy13 import analysis, bots
from rummy13._cli.asking import HELP, asked, get_ready_to_ask
from rummy13._cli.options import chosen_bots, chosen_rules, chosen_seed
from rummy13._cli.telling import YOU, happened, names_of, say, standing, summed_up
from rummy13._files.text import check_writable, write_whole
from rummy13._shuffle import derive

_BY_SIGNAL = 128  # plus its number, is the exit status
_MOST_TURNS = 1_000  # after which a deal is voided, since bots alone may never finish it


def run_play(arguments: Namespace) -> None:
    if sys.stdin is None:
        raise OSError("stdin is closed")
    rivals, rules = chosen_bots(arguments), chosen_rules(arguments)
    if isinstance(rules.format, rm.Points) and rules.format.deals == 1:
        rules = rules.replace_format(deals=None)
    seed = secrets.token_bytes() if arguments.seed is None else chosen_seed(arguments)
    game = rm.new_game(rules, players=1 + len(rivals), seed=seed)
    session = _Session(game, arguments.save)
    get_ready_to_ask()
    print(HELP)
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

    def __init__(self, game: rm.Game, path: str | None) -> None:
        self.moves: list[rm.Move] = []
        self._setup, self._path, self._is_ours = game.setup, path, False
        if path is not None:
            self._check_is_free(path)
            check_writable(path)

    def save(self) -> None:
        if self._path is not None:
            self._check_is_free(self._path)  # another run may have taken the name since
            record = rm.Record(setup=self._setup, moves=self.moves)
            write_whole(self._path, json.dumps(rm.to_dict(record)) + "\n")
            self._is_ours = True

    def _check_is_free(self, path: str) -> None:
        if not self._is_ours and os.path.exists(path) and os.path.getsize(path):
            raise rm.RummyError(f"{path} already exists; give --save a new name")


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


def _play(game: rm.Game, rivals: list[bots.Bot], seed: bytes, session: _Session) -> None:
    """Play until the match is over for the person, and save each deal as it ends."""
    start, first_move, reviews, moves, names = game, 0, [], session.moves, names_of(rivals)
    while game.to_act or (game.needs_deal and YOU in game.scoreboard.active):
        if game.needs_deal:
            start, first_move, step = game, len(moves), rm.apply(game, None, rm.NextDeal())
            print("\nThe next deal begins.")
        elif game.phase == "draw" and rm.view(game, None).turns >= _MOST_TURNS:
            step = rm.apply(game, None, rm.VoidDeal())
        elif (seat := game.to_act[0]) == YOU:
            step = asked(game, names)
        else:
            step = rm.apply(game, seat, rivals[seat - 1](rm.view(game, seat), seed))
        has_ended, game = step.game.last_result is not game.last_result, step.game
        moves.append(step.move)
        if not game.to_act:
            session.save()
        for line in happened(step, names):
            say(line)
        if has_ended:
            reviews.append(analysis.review(rm.Record(start=start, moves=moves[first_move:])))
            say("\n".join(["", *summed_up(reviews), standing(game.scoreboard, names)]))
    if not game.is_over:
        print("\nYou cannot be dealt in again, so the session ends.")
