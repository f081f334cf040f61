"""The shapes of stored data. A change here is a change of format, and needs an upgrade.

A value with private parts has a class here, whose fields are its keys. Any other value is stored
under the names of its attributes, which are public and so never change.
"""

import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from operator import attrgetter
from typing import Any, Self, TypeVar

import attrs

from rummy13._cards.card import Card
from rummy13._cards.hand import CardGroups, Hand
from rummy13._codes import Code
from rummy13._game.game import Deal, Game, Hidden, Phase, Progress, SequenceMarkers
from rummy13._game.record import DealEnd, Record, Witness, deal_ends
from rummy13._game.seat import Seat
from rummy13._game.setup import Setup
from rummy13._game.step import Move
from rummy13._game.tags import Tags
from rummy13._game.views import View
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.problems import SENTENCES, Problem, params_of
from rummy13._match.invariants import board_faults
from rummy13._match.ledger import Line, LineKind, Sums, counted
from rummy13._match.result import DealResult
from rummy13._match.scoreboard import Scoreboard, board_of
from rummy13._rules.format import Format
from rummy13._rules.melds import MeldRules
from rummy13._rules.pack import Pack
from rummy13._rules.play import PlayRules
from rummy13._rules.rules import Rules, stored_rules
from rummy13._rules.scoring import ScoringRules
from rummy13._rules.standings import DealScore, Standings
from rummy13._secret import Secret
from rummy13._shuffle import Seed
from rummy13._storage.strict import ShapeError
from rummy13._version import STORAGE_VERSION, __version__, since

_Value = TypeVar("_Value")
_DEAL = attrgetter("outcomes", "points", "left", "side", "chips")
_MORE_OF_DEAL = attrgetter("deal_id", "_quit", "_chips_added")
_STANDINGS = attrgetter(
    *(
        "deals",
        "totals",
        "wins",
        "reentries",
        "chips",
        "chips_brought",
        "chips_taken",
        "chips_kept",
    ),
    *("active", "left", "winners", "finished", "offers", "state", "limit", "min_chips"),
    *("open_seats", "all_in", "ranks_by_totals"),
)


@attrs.frozen
class StoredRules:
    pack: Pack
    melds: MeldRules
    scoring: ScoringRules
    play: PlayRules
    format: Format

    def load(self) -> Rules:
        return stored_rules(**attrs.asdict(self, recurse=False))


@attrs.frozen
class StoredLine:
    kind: LineKind
    standings: Standings | None  # None if they are those before it, plus its deal's columns
    deal: DealScore | None
    seat: int | None
    chips: int


@attrs.frozen
class StoredBoard:
    rules: Rules
    standings: Standings
    lines: tuple[StoredLine, ...]
    carried: Sums | None
    last_deal_id: int
    checksum: int | None

    @classmethod
    def of(cls, board: Scoreboard) -> Self:
        lines, before = [], board._lines[0].standings
        for line in board._lines:
            adds_up = line.deal is not None and counted(before, line.deal) == line.standings
            standings, before = None if adds_up else line.standings, line.standings
            lines.append(StoredLine(line.kind, standings, line.deal, line.seat, line.chips))
        stored = cls(
            board.rules, board.standings, tuple(lines), board._carried, board._last_deal_id, None
        )
        return attrs.evolve(stored, checksum=stored._checksum())

    def load(self) -> Scoreboard:
        board = board_of(self.rules, self._lines(), self.carried, self.last_deal_id)
        board = checked_board(attrs.evolve(board, standings=self.standings))
        if self.checksum not in (None, self._checksum()):
            raise ShapeError(
                "the sheet has changed since it was stored", Code.IMPOSSIBLE, "checksum"
            )
        return board

    def _lines(self) -> list[Line]:
        lines: list[Line] = []
        for line in self.lines:
            standings = line.standings
            if standings is None and lines and line.deal:
                with suppress(ValueError):  # a column is too short or too long
                    standings = counted(lines[-1].standings, line.deal)
            if standings is None:
                raise ShapeError("it does not add up", Code.IMPOSSIBLE, f"lines[{len(lines)}]")
            lines.append(Line(line.kind, standings, line.deal, line.seat, line.chips))
        if not lines:
            raise ShapeError("a sheet has at least its opening line", Code.IMPOSSIBLE, "lines")
        return lines

    def _checksum(self) -> int:
        """Stored data holds it, so it must go on covering just these fields."""
        lines = [
            (
                n.kind,
                n.standings and _STANDINGS(n.standings),
                n.deal and _DEAL(n.deal),
                n.seat,
                n.chips,
            )
            for n in self.lines
        ]
        sums = self.carried and (self.carried.gains, self.carried.last_in)
        covered = [lines, self.standings.sitting_out, sums, self._also_covered()]
        return zlib.crc32(json.dumps(covered, default=attrs.astuple).encode())

    def _also_covered(self) -> object:
        trimmed = self.carried.rows if self.carried else ()
        rows = [*trimmed, *(line.deal for line in self.lines if line.deal)]
        return list(map(_DEAL, trimmed)), list(map(_MORE_OF_DEAL, rows)), self.last_deal_id


def checked_board(board: Scoreboard) -> Scoreboard:
    refuse(board_faults(board))
    return board


def refuse(faults: Iterator[str]) -> None:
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
    marks: SequenceMarkers | None

    def _progress(self) -> Progress:
        markers = self.marks or SequenceMarkers.unknown(self.scoreboard.players, self.decision_seq)
        return _copied(Progress, self, markers=markers)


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
    struck: int


@attrs.frozen(slots=False)
class StoredView(_StoredPublicDeal, _StoredProgress):
    seat: int | None
    deal: int
    closed_size: int
    drawn: Card | None
    hand: Hand
    redrawn: Hand
    groups: CardGroups | None
    problems: tuple[Problem, ...]

    @classmethod
    def of(cls, seen: View) -> Self:
        progress = seen._progress
        return _copied(cls, seen, progress, seen._deal, deal=seen.deal, marks=progress.markers)

    def load(self) -> View:
        deal = _copied(Deal, self, number=self.deal)
        own = self.seat, self.drawn, self.hand, self.redrawn, self.groups, self.problems
        return View(self._progress(), deal, *own)


@attrs.frozen(slots=False)
class StoredDeal(_StoredPublicDeal):
    number: int
    closed: tuple[Card, ...]
    hands: tuple[Hand, ...]
    drawn: Card | None
    redrawn: tuple[Hand, ...]
    groups: tuple[CardGroups | None, ...]
    problems: tuple[tuple[Problem, ...], ...]
    seed: Seed | None
    closed_cut: Card | None
    closed_finish: Card | None
    stacked: tuple[Card | None, ...] = attrs.field(default=(), kw_only=True, metadata=since(4))


@attrs.frozen(slots=False)
class StoredGame(_StoredProgress):
    deal: StoredDeal
    setup: Setup
    is_sampled: bool

    @classmethod
    def of(cls, game: Game) -> Self:
        deal = _copied(StoredDeal, game._deal, game._hidden)
        others = {"setup": game._setup, "is_sampled": game._is_sampled}
        return _copied(cls, game._progress, deal=deal, marks=game._progress.markers, **others)

    def load(self) -> Game:
        deal = _copied(Deal, self.deal, closed_size=len(self.deal.closed))
        hidden = Secret(_copied(Hidden, self.deal))
        return Game(self._progress(), deal, hidden, self.setup, self.is_sampled)


@attrs.frozen
class StoredRecord:
    library: str
    first_version: int
    setup: Setup | None
    start: Game | None
    moves: tuple[Move, ...]
    tags: Tags
    results: tuple[DealEnd, ...]

    @classmethod
    def of(cls, record: Record) -> Self:
        witness = record._witness or Witness(__version__, STORAGE_VERSION, tuple(deal_ends(record)))
        setup = None if record.start else record.setup
        contents = setup, record.start, record.moves, record.tags
        return cls(witness.library, witness.version, *contents, witness.ends)

    def load(self) -> Record:
        record = Record(setup=self.setup, start=self.start, moves=self.moves, tags=self.tags)
        if not 1 <= self.first_version <= STORAGE_VERSION:
            raise ShapeError("there is no such version", Code.BAD_VERSION, "first_version")
        witness = Witness(self.library, self.first_version, self.results)
        object.__setattr__(record, "_witness", witness)
        return record


@attrs.frozen
class StoredProblem:
    code: str
    message: str  # for people; it is made anew from the params
    group: tuple[Card, ...]
    params: dict[str, Any]

    @classmethod
    def of(cls, problem: Problem) -> Self:
        return cls(problem.code, problem.message, problem.group, problem.params)

    def load(self) -> Problem:
        if self.code not in SENTENCES:
            raise ShapeError("there is no such problem", Code.UNKNOWN_WORD, "code")
        given = {name: value for name, value in self.params.items() if value is not None}
        facts: list[Any] = [given.get(name) for name in params_of(self.code) if name != "cards"]
        problem = Problem(self.code, tuple(facts), self.group)
        with suppress(TypeError):  # a number is text
            if {*map(type, facts)} <= {int, str} and problem.params == given and problem.message:
                return problem
        raise ShapeError("they are not those of this problem", Code.IMPOSSIBLE, "params")


SHAPES: dict[type, Any] = {
    Problem: StoredProblem,
    Scoreboard: StoredBoard,
    View: StoredView,
    Game: StoredGame,
    Record: StoredRecord,
}
