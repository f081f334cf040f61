"""The next game while a move is being worked out. It lives only inside one call of ``apply``."""

from typing import TYPE_CHECKING

from rummy13._cards.card import Card
from rummy13._cards.hand import Hand
from rummy13._game.actions import Action
from rummy13._game.events import EventKind
from rummy13._game.game import Game, Phase, Progress
from rummy13._game.seat import Seat, Status
from rummy13._game.step import Step, Told
from rummy13._match.ledger import put
from rummy13._match.result import DealResult
from rummy13._match.scoreboard import Scoreboard
from rummy13._secret import Secret

if TYPE_CHECKING:  # mypy checks the name and the type of each keyword given to evolve
    from attrs import evolve as changed
else:
    _new, _set = object.__new__, object.__setattr__

    def changed(part, /, **changes):
        """As ``attrs.evolve``, for classes with no slots and no checks, in a sixth of the time."""
        old, new = part.__dict__, _new(type(part))
        _set(new, "__dict__", fields := old | changes)
        if len(fields) > len(old):
            raise TypeError(f"{type(part).__name__} has no {fields.keys() - old.keys()}")
        return new


__all__ = ["Draft", "changed"]


class Draft:
    """The parts of a game, to be replaced one by one, and the events so far."""

    def __init__(self, game: Game) -> None:
        progress = game._progress
        self._before = game
        self._told: list[Told] = []
        self.seq = progress.seq + 1
        self._decision_seq = progress.decision_seq
        self.setup = game._setup
        self.rules = progress.scoreboard.rules
        self.phase = progress.phase
        self.to_act = progress.to_act
        self.board = progress.scoreboard
        self.last_result = progress.last_result
        self.markers = progress.markers
        self.deal = game._deal
        self.hidden = game._secrets.reveal()

    @property
    def round(self) -> int:
        """The round of turns in which this move is made. Each seat in play has one turn a round."""
        deal = self._before._deal
        return deal.seats[deal.turn].turns + 1

    @property
    def first_board(self) -> Scoreboard:
        """The scoreboard as it was before this move."""
        return self._before.scoreboard

    def put_seat(self, seat: int, player: Seat) -> None:
        """Replace what is known of a seat."""
        self.deal = changed(self.deal, seats=put(self.deal.seats, seat, player))

    def set_status(self, seat: int, status: Status) -> None:
        """Change where a seat stands in the deal."""
        player = self.deal.seats[seat]
        self.put_seat(seat, changed(player, status=status, round=player.round or self.round))

    def ask(self, phase: Phase, seats: tuple[int, ...] = ()) -> None:
        """Start a new decision, which makes every earlier ``expect_seq`` stale."""
        self.phase, self.to_act, self._decision_seq = phase, seats, self.seq

    def tell(
        self,
        kind: EventKind,
        seat: int | None = None,
        card: Card | None = None,
        hand: Hand | None = None,
        result: DealResult | None = None,
        chips: int | None = None,
        deal: int | None = None,
        deal_id: int | None = None,
    ) -> None:
        """Add an event. Give only what a spectator may know: ``Step`` adds each seat's secrets."""
        self._told.append((kind, seat, card, hand, result, chips, deal, deal_id))

    def step(self, seat: int | None, action: Action) -> Step:
        """The finished move. One that told of nothing changed nothing."""
        before = self._before
        if not self._told:
            return Step(before, seat, Secret(action), (), before)
        progress = Progress(
            self.seq,
            self._decision_seq,
            before._progress.event_count + len(self._told),
            self.phase,
            self.to_act,
            self.board,
            self.last_result,
            self.markers,
        )
        game = Game(progress, self.deal, Secret(self.hidden), before._setup, before._is_sampled)
        return Step(game, seat, Secret(action), tuple(self._told), before)
