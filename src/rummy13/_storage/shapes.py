"""The shapes of stored data. A change here is a change of format, and needs an upgrade.

A value with private parts has a class here, whose fields are its keys. Any other value is stored
under the names of its attributes, which are public and so never change.
"""

from collections.abc import Iterator
from typing import Any, Self, TypeVar

import attrs

from rummy13._cards.card import Card
from rummy13._cards.hand import CardGroups, Hand
from rummy13._codes import Code
from rummy13._game.game import Deal, Game, Hidden, Marks, Phase, Progress
from rummy13._game.record import DealEnd, Record, Witness, deal_ends
from rummy13._game.seat import Seat
from rummy13._game.setup import Setup
from rummy13._game.step import Move
from rummy13._game.tags import Tags
from rummy13._game.views import View
from rummy13._hands.arrangement import Arrangement
from rummy13._match.invariants import board_faults
from rummy13._match.log import Log
from rummy13._match.result import DealResult
from rummy13._match.scoreboard import Scoreboard, added_up
from rummy13._match.sheet import Change
from rummy13._match.sums import Sums
from rummy13._rules.deals import Deals
from rummy13._rules.points import Points
from rummy13._rules.rules import Rules
from rummy13._rules.standings import DealScore, Standings
from rummy13._secret import Secret
from rummy13._shuffle import Seed
from rummy13._storage.strict import ShapeError
from rummy13._storage.sums import checksum, sum_faults
from rummy13._version import __version__

_Value = TypeVar("_Value")


@attrs.frozen
class StoredBoard:
    rules: Rules
    standings: Standings
    deals: tuple[DealScore, ...]
    changes: tuple[Change, ...]
    carried: Sums | None
    checksum: int | None

    @classmethod
    def of(cls, board: Scoreboard) -> Self:
        deals, changes = tuple(board._deals), tuple(board._changes)
        return cls(
            board.rules,
            board.standings,
            deals,
            changes,
            board._carried,
            checksum(board, added_up(board)),
        )

    def load(self) -> Scoreboard:
        deals, changes = Log.of(self.deals), Log.of(self.changes)
        board = Scoreboard(self.rules, self.standings, deals, changes, self.carried)
        _refuse(board_faults(board))
        added = added_up(board)
        _refuse(sum_faults(board, added, self.checksum))
        if type(self.rules.format) not in (Points, Deals) or all(deal.chips for deal in self.deals):
            return board
        # Version 1 kept no chips for a deal, but these formats' payments are known.
        pairs = zip(self.deals, added.payments, strict=True)
        return attrs.evolve(board, deals=Log.of(tuple(attrs.evolve(d, chips=c) for d, c in pairs)))


def _refuse(faults: Iterator[str]) -> None:
    for fault in faults:
        key, _, message = fault.partition(": ")
        raise ShapeError(message, Code.IMPOSSIBLE, key)


def _copied(cls: type[_Value], *sources: object, **others: Any) -> _Value:
    """An object whose fields are taken from those of the same names, in the first that has each."""
    for source in sources:
        others = vars(source) | others
    return cls(**{field.name: others[field.name] for field in attrs.fields(cls)})  # type: ignore[arg-type]


@attrs.frozen(slots=False)
class _StoredProgress:
    """The keys that a game and a view both have."""

    seq: int
    decision_seq: int
    event_count: int
    phase: Phase
    to_act: tuple[int, ...]
    scoreboard: Scoreboard
    last_result: DealResult | None
    marks: Marks | None

    def _progress(self) -> Progress:
        marks = self.marks or Marks.unknown(self.scoreboard.players, self.decision_seq)
        return _copied(Progress, self, marks=marks)


@attrs.frozen(slots=False)
class _StoredPublicDeal:
    """The keys that a game's deal and a view both have."""

    starter: int
    turn: int
    turns: int
    seats: tuple[Seat, ...]
    cut_card: Card | None
    open_pile: tuple[Card, ...]
    is_first_open_card: bool
    drew_open: bool
    finish_card: Card | None
    reshuffles: int
    reshuffled: Hand
    show: Arrangement | None
    trail: str
    is_declaring: bool
    voids: int


@attrs.frozen(slots=False)
class StoredView(_StoredPublicDeal, _StoredProgress):
    seat: int | None
    deal: int
    closed_size: int
    drawn: Card | None
    hand: Hand
    redrawn: Hand
    groups: CardGroups | None

    @classmethod
    def of(cls, seen: View) -> Self:
        return _copied(cls, seen, seen._progress, seen._deal, deal=seen.deal)

    def load(self) -> View:
        public = self._progress(), _copied(Deal, self, number=self.deal)
        return View(*public, self.seat, self.drawn, self.hand, self.redrawn, self.groups)


@attrs.frozen(slots=False)
class StoredDeal(_StoredPublicDeal):
    number: int
    closed: tuple[Card, ...]
    hands: tuple[Hand, ...]
    drawn: Card | None
    redrawn: tuple[Hand, ...]
    groups: tuple[CardGroups | None, ...]
    seed: Seed | None
    closed_cut: Card | None
    closed_finish: Card | None


@attrs.frozen(slots=False)
class StoredGame(_StoredProgress):
    deal: StoredDeal
    setup: Setup
    is_sampled: bool

    @classmethod
    def of(cls, game: Game) -> Self:
        deal = _copied(StoredDeal, game._deal, game._hidden)
        return _copied(
            cls, game._progress, deal=deal, setup=game._setup, is_sampled=game._is_sampled
        )

    def load(self) -> Game:
        deal = _copied(Deal, self.deal, closed_size=len(self.deal.closed))
        hidden = Secret(_copied(Hidden, self.deal))
        return Game(self._progress(), deal, hidden, self.setup, self.is_sampled)


@attrs.frozen
class StoredRecord:
    library: str
    setup: Setup | None
    start: Game | None
    moves: tuple[Move, ...]
    tags: Tags
    results: tuple[DealEnd, ...]

    @classmethod
    def of(cls, record: Record) -> Self:
        witness = record._witness or Witness(__version__, tuple(deal_ends(record)))
        setup = None if record.start else record.setup
        return cls(witness.library, setup, record.start, record.moves, record.tags, witness.ends)

    def load(self) -> Record:
        record = Record(setup=self.setup, start=self.start, moves=self.moves, tags=self.tags)
        object.__setattr__(record, "_witness", Witness(self.library, self.results))
        return record


SHAPES: dict[type, type[StoredBoard | StoredView | StoredGame | StoredRecord]] = {
    Scoreboard: StoredBoard,
    View: StoredView,
    Game: StoredGame,
    Record: StoredRecord,
}
