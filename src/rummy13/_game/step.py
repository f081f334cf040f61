"""A move, and what it led to. This is where a seat is told its own secrets."""

from typing import TypeAlias

import attrs

from rummy13._arguments import LARGEST, check_seat, whole_number
from rummy13._cards.card import Card
from rummy13._cards.hand import Hand
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, quote
from rummy13._game.actions import Action, Amend, spec_of
from rummy13._game.events import SECRET_CARDS, Event, EventKind
from rummy13._game.game import Game
from rummy13._game.tags import NO_TAGS, Tags, to_tags
from rummy13._immutable import ShortRepr
from rummy13._match.result import DealResult
from rummy13._match.transfers import Transfer, correction_transfers, transfers_since
from rummy13._secret import Secret
from rummy13._version import since

Told: TypeAlias = tuple[
    EventKind,
    int | None,
    Card | None,
    Hand | None,
    DealResult | None,
    int | None,
    int | None,
    int | None,
]
"""The fields of an event as a spectator gets it, from ``kind`` on."""


@attrs.frozen(repr=False)
class Move(ShortRepr):
    """An action and the seat that it was applied for. A :class:`Record` is made of these."""

    seat: int | None
    action: Action
    tags: Tags = attrs.field(default=NO_TAGS, converter=to_tags, kw_only=True, metadata=since(3))
    """Facts of your own, such as a time and a player's id: text, whole numbers and flags, by name,
    in up to 2,000 characters of JSON. They are kept and never read, and no message has them."""

    def __attrs_post_init__(self) -> None:
        spec_of(self.action)
        if self.seat is not None and not (type(self.seat) is int and 0 <= self.seat <= LARGEST):
            seat = whole_number(self.seat)
            if seat is None or abs(seat) > LARGEST:
                raise IllegalActionError(
                    f"a move's seat is a number or None, not {quote(self.seat)}", Code.UNKNOWN_SEAT
                )
            object.__setattr__(self, "seat", seat)  # NumPy's integers become plain ones

    def _facts(self) -> dict[str, object]:
        return {"seat": self.seat, "action": type(self.action).__name__}


@attrs.frozen(repr=False, slots=False)  # quicker to build, and every move builds one
class Step(ShortRepr):
    """What :func:`apply` returns."""

    game: Game
    """The game after the move."""
    # A search makes many steps and reads only the game, so the rest is built when it is asked for.
    _seat: int | None
    _action: Secret[Action]  # its groups or its finish card may be hidden cards
    _told: tuple[Told, ...]
    _before: Game

    @property
    def move(self) -> Move:
        """The move, for the caller to keep if it wants a record."""
        return Move(self._seat, self._action.reveal())

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        """Each change that the move made to anyone's chips, in order. A wallet needs no more."""
        before, board, action = self._before.scoreboard, self.game.scoreboard, self._action.reveal()
        if isinstance(action, Amend):
            return tuple(correction_transfers(before, board, before.history[action.index].deal_id))
        return tuple(transfers_since(before, board))

    def events_for(self, seat: int | None) -> tuple[Event, ...]:
        """What happened, with as much as this seat may know. ``None`` is a spectator."""
        if seat is not None:
            seat = check_seat(seat, self.game.scoreboard.players)
        return self._with_secrets(self._public_events(), seat)

    def _public_events(self) -> tuple[Event, ...]:
        progress = self.game._progress
        numbered = enumerate(self._told, progress.event_count - len(self._told) + 1)
        return tuple([Event(number, progress.seq, *told) for number, told in numbered])

    def _with_secrets(self, events: tuple[Event, ...], seat: int | None) -> tuple[Event, ...]:
        return events if seat is None else tuple([self._told_to(seat, event) for event in events])

    def _told_to(self, seat: int, event: Event) -> Event:
        """Add the seat's own secret. The move is over, so the game still has it."""
        hidden = self.game._hidden
        if event.kind in SECRET_CARDS and event.seat == seat:
            return attrs.evolve(event, card=getattr(hidden, SECRET_CARDS[event.kind]))
        if event.kind is EventKind.DEALT:
            return attrs.evolve(event, hand=hidden.hands[seat])
        if event.kind is EventKind.WRONG_SHOW and event.seat == seat:
            return attrs.evolve(event, problems=hidden.problems[seat])
        return event

    def _facts(self) -> dict[str, object]:
        return {"game": self.game}
