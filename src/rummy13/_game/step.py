"""A move, and what it led to. This is where a seat is told its own secrets."""

import attrs

from rummy13._arguments import LARGEST, check_seat, whole_number
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, quote
from rummy13._game.actions import Action, check_action
from rummy13._game.events import Event, EventKind
from rummy13._game.game import Game
from rummy13._immutable import Immutable


@attrs.frozen(repr=False, slots=False)
class Move(Immutable):
    """An action and the seat that it was applied for. A :class:`Record` is made of these."""

    seat: int | None
    action: Action

    def __attrs_post_init__(self) -> None:
        check_action(self.action)
        if self.seat is not None and not (type(self.seat) is int and 0 <= self.seat <= LARGEST):
            seat = whole_number(self.seat)
            if seat is None or abs(seat) > LARGEST:
                raise IllegalActionError(
                    f"a move's seat is a number or None, not {quote(self.seat)}", Code.UNKNOWN_SEAT
                )
            object.__setattr__(self, "seat", seat)  # NumPy's integers become plain ones

    def __repr__(self) -> str:
        return f"<Move seat={self.seat} action={type(self.action).__name__}>"


def checked_move(seat: int | None, action: Action) -> Move:
    """A move whose parts have been checked already."""
    move = object.__new__(Move)
    object.__setattr__(move, "__dict__", {"seat": seat, "action": action})
    return move


@attrs.frozen(repr=False, slots=False)  # quicker to build, and every move builds one
class Step(Immutable):
    """What :func:`apply` returns."""

    game: Game
    """The game after the move."""
    move: Move
    """The move, for the caller to keep if it wants a record."""
    _events: tuple[Event, ...]  # as a spectator gets them

    def events_for(self, seat: int | None) -> tuple[Event, ...]:
        """What happened, with as much as this seat may know. ``None`` is a spectator."""
        if seat is None:
            return self._events
        seat = check_seat(seat, self.game.scoreboard.players)
        return tuple([self._told_to(seat, event) for event in self._events])

    def _told_to(self, seat: int, event: Event) -> Event:
        """Add the seat's own secret. A draw or a deal ends its move, so the game still has it."""
        hidden = self.game._hidden
        if event.kind is EventKind.DREW_CLOSED and event.seat == seat:
            return attrs.evolve(event, card=hidden.drawn)
        if event.kind is EventKind.DEALT:
            return attrs.evolve(event, hand=hidden.hands[seat])
        return event

    def __repr__(self) -> str:
        return f"<Step to {self.game!r}>"
