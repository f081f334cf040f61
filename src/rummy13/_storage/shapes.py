"""The shapes of stored data. A change here is a change of format, and needs an upgrade.

A value with private parts has a class here, whose fields are its keys. Any other value is stored
under the names of its attributes, which are public and so never change.
"""

from itertools import chain
from typing import Any, Self

import attrs

from rummy13._cards.card import Card
from rummy13._cards.hand import CardGroups, Hand
from rummy13._codes import Code
from rummy13._game.game import Game
from rummy13._game.phase import Phase
from rummy13._game.record import DealEnd, Record, Witness, deal_ends
from rummy13._game.seat import Seat
from rummy13._game.setup import Setup
from rummy13._game.state import Deal, Hidden, Marks, Progress
from rummy13._game.step import Move
from rummy13._game.views import View, view
from rummy13._hands.arrangement import Arrangement
from rummy13._match.invariants import board_faults
from rummy13._match.log import Log
from rummy13._match.result import DealResult
from rummy13._match.scoreboard import Scoreboard
from rummy13._match.sheet import Change
from rummy13._rules.rules import Rules
from rummy13._rules.standings import DealScore, Standings
from rummy13._shuffle import Seed
from rummy13._storage.strict import ShapeError
from rummy13._storage.sums import checksum, sum_faults, with_chips
from rummy13._version import __version__


@attrs.frozen
class StoredBoard:
    rules: Rules
    standings: Standings
    deals: tuple[DealScore, ...]
    changes: tuple[Change, ...]
    checksum: int | None

    @classmethod
    def of(cls, board: Scoreboard) -> Self:
        deals, changes = tuple(board._deals), tuple(board._changes)
        return cls(board.rules, board.standings, deals, changes, checksum(board))

    def load(self) -> Scoreboard:
        board = Scoreboard(self.rules, self.standings, Log.of(self.deals), Log.of(self.changes))
        for fault in chain(board_faults(board), sum_faults(board, self.checksum)):
            key, _, message = fault.partition(": ")
            raise ShapeError(message, Code.IMPOSSIBLE, key)
        deals = tuple(with_chips(deal, self.rules.format) for deal in self.deals)
        return attrs.evolve(board, deals=Log.of(deals))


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
        return Progress(
            seq=self.seq,
            decision_seq=self.decision_seq,
            event_count=self.event_count,
            phase=self.phase,
            to_act=self.to_act,
            scoreboard=self.scoreboard,
            last_result=self.last_result,
            marks=self.marks or Marks.unknown(self.scoreboard.players, self.decision_seq),
        )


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

    def _deal(self, number: int, closed_size: int) -> Deal:
        return Deal(
            number=number,
            starter=self.starter,
            turn=self.turn,
            turns=self.turns,
            seats=self.seats,
            cut_card=self.cut_card,
            open_pile=self.open_pile,
            is_first_open_card=self.is_first_open_card,
            closed_size=closed_size,
            drew_open=self.drew_open,
            reshuffles=self.reshuffles,
            reshuffled=self.reshuffled,
            finish_card=self.finish_card,
            show=self.show,
            trail=self.trail,
        )


def _attributes(seen: View, shape: type) -> dict[str, Any]:
    """The keys of a shape, filled from the view's attributes of the same names."""
    private = {"trail": seen._deal.trail, "marks": seen._progress.marks}
    keys = attrs.fields_dict(shape)
    return {key: private[key] if key in private else getattr(seen, key) for key in keys}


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
        return cls(**_attributes(seen, cls))

    def load(self) -> View:
        public = self._progress(), self._deal(self.deal, self.closed_size)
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


@attrs.frozen(slots=False)
class StoredGame(_StoredProgress):
    deal: StoredDeal
    setup: Setup
    is_sampled: bool

    @classmethod
    def of(cls, game: Game) -> Self:
        seen, hidden = view(game, None), game._hidden
        deal = StoredDeal(
            **_attributes(seen, _StoredPublicDeal),
            number=seen.deal,
            closed=hidden.closed,
            hands=hidden.hands,
            drawn=hidden.drawn,
            redrawn=hidden.redrawn,
            groups=hidden.groups,
            seed=hidden.seed,
            closed_cut=hidden.closed_cut,
        )
        progress = _attributes(seen, _StoredProgress)
        return cls(**progress, deal=deal, setup=game._setup, is_sampled=game._is_sampled)

    def load(self) -> Game:
        deal = self.deal
        hidden = Hidden(
            closed=deal.closed,
            hands=deal.hands,
            drawn=deal.drawn,
            redrawn=deal.redrawn,
            groups=deal.groups,
            seed=deal.seed,
            closed_cut=deal.closed_cut,
        )
        public = self._progress(), deal._deal(deal.number, len(deal.closed))
        return Game(*public, hidden, self.setup, self.is_sampled)


@attrs.frozen
class StoredRecord:
    library: str
    setup: Setup
    moves: tuple[Move, ...]
    results: tuple[DealEnd, ...]

    @classmethod
    def of(cls, record: Record) -> Self:
        witness = record._witness or Witness(__version__, tuple(deal_ends(record)))
        return cls(witness.library, record.setup, record.moves, witness.ends)

    def load(self) -> Record:
        record = Record(setup=self.setup, moves=self.moves)
        object.__setattr__(record, "_witness", Witness(self.library, self.results))
        return record


SHAPES: dict[type, type[StoredBoard | StoredView | StoredGame | StoredRecord]] = {
    Scoreboard: StoredBoard,
    View: StoredView,
    Game: StoredGame,
    Record: StoredRecord,
}
