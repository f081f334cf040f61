"""A match as its setup and its moves."""

from collections.abc import Iterable, Iterator

import attrs

from rummy13._codes import Code
from rummy13._errors import RecordError, RummyError
from rummy13._game.machine import apply, new_game
from rummy13._game.setup import Setup
from rummy13._game.state import Game
from rummy13._game.step import Move, Step


def _setup(setup: Setup | None) -> Setup:
    if not isinstance(setup, Setup):
        raise RecordError(
            "a record needs game.setup, and a sampled game has none to replay", Code.NO_SETUP
        )
    return setup


def _moves(moves: Iterable[Move]) -> tuple[Move, ...]:
    listed = tuple(moves) if isinstance(moves, Iterable) else (moves,)
    if not all(isinstance(move, Move) for move in listed):
        raise RecordError("a record's moves are a list of each step.move", Code.BAD_TYPE)
    return listed


@attrs.frozen(kw_only=True, repr=False)
class Record:
    """A match as its setup and its moves. It holds the seed: keep it secret during play."""

    setup: Setup = attrs.field(converter=_setup)
    moves: tuple[Move, ...] = attrs.field(default=(), converter=_moves)

    def __repr__(self) -> str:
        return f"<Record players={self.setup.players} moves={len(self.moves)}>"


def replay(record: Record) -> Game:
    """The game after a record's last move. A move that does not apply is a :class:`RecordError`.

    >>> step = rm.apply(rm.new_game(players=2, seed=1), 0, rm.DrawClosed())
    >>> rm.replay(rm.Record(setup=step.game.setup, moves=[step.move])) == step.game
    True
    """
    if not isinstance(record, Record):
        raise RecordError("expected a Record; from_dict(Record, data) reads one", Code.BAD_TYPE)
    game = first_game(record)
    for step in steps(game, record.moves):
        game = step.game
    return game


def first_game(record: Record) -> Game:
    """The game before a record's first move."""
    setup = record.setup
    return new_game(setup.rules, players=setup.players, seed=setup.seed, stacked=setup.stacked)


def steps(game: Game, moves: Iterable[Move]) -> Iterator[Step]:
    """Apply a record's moves one by one."""
    for number, move in enumerate(moves, 1):
        try:
            step = apply(game, move.seat, move.action)
        except RummyError as error:
            raise RecordError(
                f"move {number} cannot be replayed: {error}", Code.ILLEGAL_MOVE
            ) from None
        game = step.game
        yield step
