"""A game as a value. Nothing here may show a hidden card or the seed in its ``repr``."""

from typing import Any

import attrs

from rummy13._cards.card import Card
from rummy13._cards.hand import CardGroups, Hand
from rummy13._game.phase import Phase
from rummy13._game.seat import Seat
from rummy13._game.setup import Setup
from rummy13._hands.arrangement import Arrangement
from rummy13._match.result import DealResult
from rummy13._match.scoreboard import Scoreboard
from rummy13._rules.rules import Rules


@attrs.frozen(repr=False, slots=False)  # see draft.changed
class Deal:
    """The cards and the seats of the current deal, or of the last one until the next is dealt."""

    # Public.
    number: int
    starter: int
    turn: int  # whose turn it is, or was when play stopped
    turns: int  # how many turns have ended
    seats: tuple[Seat, ...]
    cut_card: Card | None
    open_pile: tuple[Card, ...]  # the top card is last
    is_first_open_card: bool  # the card first turned up is still on top
    drew_open: bool  # the card just drawn came from the open pile
    finish_card: Card | None
    reshuffles: int
    reshuffled: Hand  # what went into the closed deck at the last reshuffle
    show: Arrangement | None = attrs.field(eq=False)
    # Hidden.
    closed: tuple[Card, ...]  # the top card is first
    hands: tuple[Hand, ...]
    drawn: Card | None
    redrawn: tuple[Hand, ...]  # what each seat has drawn of the reshuffled cards
    groups: tuple[CardGroups | None, ...]  # what each seat has submitted


@attrs.frozen(repr=False, slots=False)  # quicker to build, and every move builds one
class Game:
    """A whole match at one moment. It holds every secret: give players a :class:`View` of it.

    >>> rm.new_game(players=2, seed=1)
    <Game seq=0 deal=1 phase=draw to_act=(0,)>
    """

    seq: int
    """How many moves have changed the game."""
    phase: Phase
    to_act: tuple[int, ...]
    """The seats that owe a decision."""
    decision_seq: int
    """The ``seq`` at which the game began to wait for them, or for the next deal."""
    scoreboard: Scoreboard
    last_result: DealResult | None
    """How the last settled deal ended."""
    _deal: Deal
    _event_count: int
    _setup: Setup
    _is_sampled: bool

    @property
    def rules(self) -> Rules:
        """The rules of the table."""
        return self.scoreboard.rules

    @property
    def setup(self) -> Setup | None:
        """What a :class:`Record` starts from. ``None`` for a sampled game, which has no past."""
        return None if self._is_sampled else self._setup

    @property
    def needs_deal(self) -> bool:
        """Whether the game waits for the server's :class:`NextDeal`."""
        return self.phase is Phase.BETWEEN_DEALS

    @property
    def is_over(self) -> bool:
        """Whether the match has its winners."""
        return self.phase is Phase.OVER

    def __repr__(self) -> str:
        return (
            f"<Game seq={self.seq} deal={self._deal.number} phase={self.phase} "
            f"to_act={self.to_act}>"
        )

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(repr(self))  # hypothesis would otherwise print every field, secrets and all
