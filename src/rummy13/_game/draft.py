"""The next game while a move is being worked out. It lives only inside one call of ``apply``."""

from typing import Any, TypeVar

from rummy13._cards.card import Card
from rummy13._cards.hand import Hand
from rummy13._game.events import Event, EventKind
from rummy13._game.phase import Phase
from rummy13._game.seat import Seat, Status
from rummy13._game.state import Deal, Game
from rummy13._game.step import Move, Step
from rummy13._match.result import DealResult
from rummy13._match.settling import put

_Part = TypeVar("_Part", Deal, Seat)


def changed(part: _Part, changes: dict[str, Any]) -> _Part:
    """As ``attrs.evolve``, for classes with no slots and no checks, in a sixth of the time."""
    new = object.__new__(type(part))
    object.__setattr__(new, "__dict__", part.__dict__ | changes)
    return new


class Draft:
    """The parts of a game, to be replaced one by one, and the events so far."""

    def __init__(self, game: Game) -> None:
        self._before = game
        self._events: list[Event] = []
        self.decision_seq = game.decision_seq
        self.seed = game._setup.seed
        self.rules = game.rules
        self.phase = game.phase
        self.to_act = game.to_act
        self.board = game.scoreboard
        self.last_result = game.last_result
        self.deal = game._deal

    def update(self, **changes: Any) -> None:
        """Change fields of the deal."""
        self.deal = changed(self.deal, changes)

    def update_seat(self, seat: int, **changes: Any) -> None:
        """Change what is known of a seat."""
        seats = self.deal.seats
        self.deal = changed(self.deal, {"seats": put(seats, seat, changed(seats[seat], changes))})

    def seats_with(self, status: Status) -> tuple[int, ...]:
        """The seats that have a status."""
        return tuple([n for n, seat in enumerate(self.deal.seats) if seat.status is status])

    def ask(self, phase: Phase, seats: tuple[int, ...] = ()) -> None:
        """Start a new decision, which makes every earlier ``expect_seq`` stale."""
        self.phase, self.to_act, self.decision_seq = phase, seats, self._before.seq + 1

    def tell(
        self,
        kind: EventKind,
        seat: int | None = None,
        card: Card | None = None,
        hand: Hand | None = None,
        result: DealResult | None = None,
    ) -> None:
        """Add an event. Give only what a spectator may know: ``Step`` adds each seat's secrets."""
        number = self._before._event_count + len(self._events) + 1
        self._events.append(Event(number, self._before.seq + 1, kind, seat, card, hand, result))

    def step(self, move: Move) -> Step:
        """The finished move. One that told of nothing changed nothing."""
        before = self._before
        if not self._events:
            return Step(before, move, ())
        game = Game(
            before.seq + 1,
            self.phase,
            self.to_act,
            self.decision_seq,
            self.board,
            self.last_result,
            self.deal,
            before._event_count + len(self._events),
            before._setup,
            before._is_sampled,
        )
        return Step(game, move, tuple(self._events))
