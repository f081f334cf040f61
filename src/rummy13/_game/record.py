"""A match, or a part of one, as its start and its moves."""

import json
from collections.abc import Iterable, Iterator
from typing import cast

import attrs

from rummy13._arguments import items_of
from rummy13._codes import Code
from rummy13._errors import RecordError, RummyError, quote
from rummy13._game.events import EventKind
from rummy13._game.game import Game
from rummy13._game.machine import first_game
from rummy13._game.old_rules import played_under
from rummy13._game.setup import Setup
from rummy13._game.step import Move, Step
from rummy13._game.tags import NO_TAGS, Tags, to_tags
from rummy13._immutable import ShortRepr
from rummy13._rules.drops import Outcome
from rummy13._secret import Secret, hide
from rummy13._version import STORAGE_VERSION, __version__


def _hidden_moves(moves: Iterable[Move]) -> Secret[tuple[Move, ...]]:
    return hide(moves, _to_moves)


def _to_moves(moves: Iterable[Move]) -> tuple[Move, ...]:
    listed = items_of(moves)
    if listed is None or not all(isinstance(move, Move) for move in listed):
        raise RecordError("a record's moves are a list of each step.move", Code.BAD_TYPE)
    return tuple(listed)


@attrs.frozen
class DealEnd:
    """The move that ended a deal, counted from 1, and the score after it. The fields are stored."""

    move: int
    outcomes: tuple[Outcome | None, ...]
    points: tuple[int, ...]
    side: tuple[int, ...]
    totals: tuple[int, ...]
    chips: tuple[int, ...] | None
    active: tuple[int, ...]
    winners: tuple[int, ...]


@attrs.frozen
class Witness:
    """The release that first stored a record, and how each deal ended under it."""

    library: str
    version: int  # of the stored format, by whose rules the moves were played
    ends: tuple[DealEnd, ...]


@attrs.frozen(kw_only=True, repr=False)
class Record(ShortRepr):
    """A match, or a part of one, as its start and its moves. Keep it secret during play.

    Give either the ``setup``, to start from the first deal, or any game as the ``start``. Storing a
    record adds each deal's result and the library's version, for :func:`replay` to check.
    """

    setup: Setup | None = None
    """With a ``start``, this is that game's setup, which the moves may not follow at once."""
    start: Game | None = None
    """The game before the first move, if it is not the one that the setup deals."""
    _moves: Secret[tuple[Move, ...]] = attrs.field(default=(), converter=_hidden_moves)
    tags: Tags = attrs.field(default=NO_TAGS, converter=to_tags)
    """Facts of your own, as for a :class:`Move`."""
    _witness: Witness | None = attrs.field(default=None, init=False, eq=False)

    @property
    def moves(self) -> tuple[Move, ...]:
        """Each move, in order."""
        return self._moves.reveal()

    def __attrs_post_init__(self) -> None:
        if self.start is None and not isinstance(self.setup, Setup):
            raise RecordError(
                "a record needs game.setup, or a game as its start; a sampled game has no setup",
                Code.NO_SETUP,
            )
        if self.start is not None:
            is_setup = isinstance(self.setup, Setup | None)
            if not (
                isinstance(self.start, Game) and is_setup and self.setup in (None, self.start.setup)
            ):
                raise RecordError(
                    "a record's start is a Game, and then it needs no setup", Code.BAD_TYPE
                )
            object.__setattr__(self, "setup", self.start.setup)

    def _facts(self) -> dict[str, object]:
        players = self.start.scoreboard.players if self.start else self.setup and self.setup.players
        return {"players": players, "moves": len(self.moves)}


def replay(record: Record) -> Game:
    """The game after a record's last move.

    A move that does not apply is a :class:`RecordError`, and so is a deal that ends otherwise than
    it did when the record was stored.

    >>> step = rm.apply(rm.new_game(players=2, seed=1), 0, rm.DrawClosed())
    >>> rm.replay(rm.Record(setup=step.game.setup, moves=[step.move])) == step.game
    True
    """
    game = start_of(record)
    for step in steps(record, game):
        game = step.game
    return game


def replay_steps(record: Record) -> Iterator[Step]:
    """The step of each move in turn, checked as by :func:`replay`, for a viewer or an audit.

    The game before the first move is ``replay(Record(setup=record.setup, start=record.start))``.

    >>> setup = rm.new_game(players=2, seed=1).setup
    >>> record = rm.Record(setup=setup, moves=[rm.Move(0, rm.Drop())])
    >>> [str(step.events_for(None)[0]) for step in rm.replay_steps(record)]
    ['seat 0 takes a first drop']
    """
    return steps(record, start_of(record))


def start_of(record: Record) -> Game:
    """The game before a record's first move."""
    if not isinstance(record, Record):
        raise RecordError("expected a Record; from_dict(Record, data) reads one", Code.BAD_TYPE)
    return record.start or first_game(cast("Setup", record.setup))


def steps(record: Record, game: Game) -> Iterator[Step]:
    """Apply a record's moves to its first game, and hold each deal to its stored result."""
    witness = record._witness or Witness(__version__, STORAGE_VERSION, ())
    stored = {end.move: end for end in witness.ends}
    last = max(stored, default=0)  # moves after this may have been added since
    stored_by = f"rummy13 {quote(witness.library)} stored it, and this is {__version__}"
    for number, move in enumerate(record.moves, 1):
        try:
            step = played_under(witness.version, game, move.seat, move.action)
        except RummyError as error:
            note = "" if witness.library == __version__ else f" ({stored_by})"
            raise RecordError(
                f"move {number} cannot be replayed: {error}{note}", Code.ILLEGAL_MOVE
            ) from None
        if number <= last and (then := stored.get(number)) != (now := _end(number, step)):
            raise RecordError(
                f"at move {number}, in deal {game._deal.number}, {_difference(then, now)} "
                f"({stored_by}); to score the match anew, replay "
                "Record(setup=record.setup, start=record.start, moves=record.moves)",
                Code.OTHER_RESULT,
            )
        game = step.game
        yield step


def deal_ends(record: Record) -> Iterator[DealEnd]:
    """How each deal ends. It is an error if the record cannot be replayed."""
    for number, step in enumerate(replay_steps(record), 1):
        if end := _end(number, step):
            yield end


def _end(number: int, step: Step) -> DealEnd | None:
    if not any(told[0] is EventKind.DEAL_ENDED for told in step._told):
        return None
    board = step.game.scoreboard
    deal = board.history[-1]
    return DealEnd(
        number,
        deal.outcomes,
        deal.points,
        deal.side,
        board.totals,
        board.chips,
        board.active,
        board.winners,
    )


def _difference(then: DealEnd | None, now: DealEnd | None) -> str:
    if then is None or now is None:
        return "the deal ended, but now goes on" if then else "the deal went on, but now ends"
    old, new = attrs.asdict(then), attrs.asdict(now)
    key = next(key for key in old if old[key] != new[key])
    return f"the {key} were {json.dumps(old[key])[:200]}, but are now {json.dumps(new[key])}"
