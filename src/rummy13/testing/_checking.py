"""Play a variant through the engine's invariants."""

import json
import pickle
from collections.abc import Iterator

from rummy13._arguments import check_number
from rummy13._game.game import Game, Phase
from rummy13._game.invariants import game_faults
from rummy13._game.legality import legal_actions
from rummy13._game.machine import apply, new_game
from rummy13._game.record import Record, replay
from rummy13._game.setup import most_players
from rummy13._game.step import Move
from rummy13._game.views import view
from rummy13._match.format_checks import first_standings
from rummy13._rules.rules import STANDARD, Rules, check_is_rules
from rummy13._shuffle import Seed, Stream, check_seed, derive
from rummy13._storage.dicts import from_dict, to_dict
from rummy13.testing._moves import some_move

_MISHAP_RATES = (40, 10, 2)  # short matches with many deals, down to long deals with real shows


def check_rules(
    rules: Rules = STANDARD,
    *,
    players: int | None = None,
    matches: int = 12,
    max_moves: int = 300,
    seed: Seed = 0,
) -> None:
    """Play seeded matches under some rules, and raise ``AssertionError`` at the first fault.

    After each move the pack is whole, the game can go on, and listed actions apply. After each deal
    the books balance, and the game hashes, pickles and goes through JSON. At the end its record
    replays to it.

    >>> from rummy13 import testing
    >>> testing.check_rules(rm.Rules(format=rm.Pool(limit=51)), matches=2)

    :param players: the size of the table. Without it, each is tried in turn.
    :param matches: how many to play.
    :param max_moves: a match may stop unfinished here, since a format need not end.
    :param seed: for the cards and the moves.
    """
    check_is_rules(rules)
    check_number("matches", matches, 1)
    check_number("max_moves", max_moves, 1)
    sizes = range(2, max(2, most_players(rules)) + 1)
    is_all_in = first_standings(rules, sizes[0]).all_in
    for number in range(matches):
        key = derive(check_seed(seed), f"check/{number}")
        count = sizes[number % len(sizes)] if players is None else players
        # Small and unequal stacks, if nobody may pay more than they hold.
        chips = [30 * (seat + 1) for seat in range(count)] if is_all_in else None
        game, stream = new_game(rules, players=count, seed=key, chips=chips), Stream(key, "moves")
        moves: list[Move] = []
        try:
            _require(_faults_after_move(game, Stream(key, "start")))
            while not game.is_over and len(moves) < max_moves:
                moves.append(some_move(game, stream.below, _MISHAP_RATES[number % 3]))
                before, game = game, apply(game, moves[-1].seat, moves[-1].action).game
                _require(_faults_after_move(game, stream))
                if game.scoreboard is not before.scoreboard:
                    _require(_faults_as_value(game))
            _require(_faults_at_end(game, moves))
        except Exception as error:
            raise AssertionError(
                f"match {number}, with {count} players, at move {len(moves)}: {error}\n\n"
                f"{game.scoreboard}"
            ) from error


def _require(faults: Iterator[str]) -> None:
    for fault in faults:
        raise AssertionError(fault)


def _faults_after_move(game: Game, stream: Stream) -> Iterator[str]:
    yield from game_faults(game)
    if game.scoreboard.standings.all_in and min(game.scoreboard.chips or [0]) < 0:
        yield "a seat that is all in paid more than it held"
    if not (game.to_act or game.needs_deal or game.is_over or game.phase is Phase.WAITING):
        yield "nobody can move, and no deal is due"
    for seat in game.to_act:
        actions = legal_actions(view(game, seat))
        if not actions:
            yield f"seat {seat} must act, but has no legal action; allows must leave it one"
        for action in stream.shuffled(actions)[:3]:
            apply(game, seat, action, expect_seq=game.seq)


def _faults_as_value(game: Game) -> Iterator[str]:
    data = json.loads(json.dumps(to_dict(game)))
    loaded = from_dict(Game, data, formats=[type(game.rules.format)])
    if loaded != game or hash(loaded) != hash(game):
        yield "the game comes back from JSON changed; a format must be plain data"
    if pickle.loads(pickle.dumps(game)) != game:
        yield "the game comes back from pickle changed"


def _faults_at_end(game: Game, moves: list[Move]) -> Iterator[str]:
    yield from _faults_as_value(game)
    if replay(Record(setup=game.setup, moves=moves)) != game:
        yield "the record replays to another game; a format must depend on its arguments alone"
