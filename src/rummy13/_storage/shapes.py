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
from rummy13._game.actions import Declare, Forfeit, Join, NextDeal, Reenter, Timeout
from rummy13._game.events import Event
from rummy13._game.game import Game
from rummy13._game.phase import Phase
from rummy13._game.record import DealEnd, Record, Witness, deal_ends
from rummy13._game.seat import Seat
from rummy13._game.setup import Setup
from rummy13._game.state import Deal, Hidden, Marks, Progress
from rummy13._game.step import Move
from rummy13._game.views import View, view
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.problems import Problem
from rummy13._match.invariants import board_faults
from rummy13._match.log import Log
from rummy13._match.result import DealResult, SeatResult
from rummy13._match.scoreboard import Scoreboard
from rummy13._match.sheet import Change
from rummy13._rules.deals import Deals
from rummy13._rules.drops import DropTable
from rummy13._rules.melds import MeldRules
from rummy13._rules.pack import Pack
from rummy13._rules.play import PlayRules
from rummy13._rules.points import Points
from rummy13._rules.pool import Pool, Reentry
from rummy13._rules.rules import Rules
from rummy13._rules.scoring import ScoringRules, ValueCards
from rummy13._rules.standings import DealScore, Offer, Standings
from rummy13._shuffle import Seed
from rummy13._storage.strict import ShapeError
from rummy13._storage.sums import checksum, sum_faults, with_chips
from rummy13._version import __version__

# The keys that must be there although their fields have defaults: if one is missing, it was lost.
# A field that is not yet listed takes its default, so adding one never stops old data from opening.
NEEDED_KEYS: dict[type, list[str]] = {
    cls: keys.split()
    for cls, keys in {
        Rules: "pack melds scoring play format",
        Pack: "decks printed_jokers wild_joker wild_cards joker_cut always_wild",
        MeldRules: "hand_size sequences pure_sequences wild_in_pure ace max_set_size tunnela "
        "joker_tunnela jokers_alone dublee_show tunnela_show joker_show",
        ScoringRules: "values cap short_of_sequences grouping loser_minimum deal_show value_cards",
        ValueCards: "copies marriages",
        PlayRules: "max_players wrong_show open_joker throw_back missed_turns turn_limit",
        Points: "deals chips point_value drops open_seats min_chips",
        Pool: "limit reentry drops",
        Reentry: "times offset max_total min_players",
        Deals: "deals chips tie drops",
        DropTable: "first middle wrong_show forfeit first_forfeit",
        Standings: "left winners chips limit offers state open_seats min_chips sitting_out "
        "chips_brought chips_taken",
        DealScore: "left side chips",
        Offer: "chips",
        Problem: "group",
        Arrangement: "verdicts",
        SeatResult: "hand arrangement has_left side turns draws round",
        Seat: "card_count has_left has_drawn missed_turns took threw known redraw_count "
        "turns draws round joined_seq",
        Event: "seat card hand result chips problems",
        Setup: "stacked chips starter deal_seed",
        Declare: "groups",
        Reenter: "accept",
        Timeout: "groups",
        Forfeit: "groups",
        NextDeal: "stacked seed",
        Join: "chips",
    }.items()
}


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
