"""What everyone at the table knows about a seat."""

from enum import StrEnum

import attrs

from rummy13._cards.card import Card
from rummy13._cards.hand import NO_CARDS, Hand
from rummy13._immutable import Immutable
from rummy13._rules.drops import DropTable, Outcome, penalty_for
from rummy13._version import since


class Status(StrEnum):
    """Where a seat stands in the deal."""

    PLAYING = "playing"
    SUBMITTED = "submitted"
    """Its groups are in, and others are still owed."""
    WON = "won"
    SCORED = "scored"
    FIRST_DROP = "first_drop"
    MIDDLE_DROP = "middle_drop"
    FORFEIT = "forfeit"
    WRONG_SHOW = "wrong_show"
    OUT = "out"
    """It was not dealt in."""

    @property
    def outcome(self) -> Outcome | None:
        """How the seat left the deal, once that is known."""
        return _OUTCOMES.get(self)


_OUTCOMES = {Status(outcome): outcome for outcome in Outcome}


@attrs.frozen(slots=False)  # see draft.changed
class Seat(Immutable):
    """What everyone knows about one seat in the current deal.

    >>> game = rm.new_game(players=2, seed=1)
    >>> top = rm.view(game, None).open_card
    >>> game = rm.apply(game, 0, rm.DrawOpen()).game
    >>> rm.view(game, 1).seats[0].took == (top,)
    True
    """

    status: Status
    card_count: int = 0
    """How many cards it holds."""
    has_left: bool = False
    """Whether its player has left. If they were dealt in, this stays true until the next deal."""
    has_drawn: bool = False
    """Whether it has drawn a card."""
    missed_turns: int = 0
    """How many turns it has missed in a row."""
    took: tuple[Card, ...] = ()
    """The cards that it took from the open pile, oldest first. The last 52 are kept."""
    threw: tuple[Card, ...] = ()
    """The cards that it put on the open pile, likewise."""
    known: Hand = NO_CARDS
    """The cards that it is known to hold: taken and not thrown since, or shown."""
    redraw_count: int = 0
    """How many cards it has drawn from the closed deck since the last reshuffle, if any."""
    turns: int = 0
    """How many of its own turns have ended, missed ones included."""
    draws: int = 0
    """How many cards it has drawn, from either pile."""
    round: int = 0
    """The round of turns, from 1, in which it left the deal or play stopped. Until then, 0."""
    joined_seq: int = 0
    """The ``seq`` at which its player joined an open table. A message from before is stale."""
    saw_cut: bool = attrs.field(default=False, metadata=since(3))
    """Under ``closed_joker``, whether it has earned a sight of the cut card in this deal."""
    # Under first_drop="first_turn", whether it has missed its first turn.
    _lost_first_drop: bool = attrs.field(default=False, metadata=since(3))
    # Whether its forfeit of this deal was its leaving the match.
    _forfeited_by_leaving: bool = attrs.field(default=False, metadata=since(3))
    # The chips that it added while the deal was played, which are no part of its table stakes.
    _chips_added: int = attrs.field(default=0, metadata=since(5))

    @property
    def drop(self) -> Outcome:
        """Which drop it would take now: the first or the middle one."""
        is_late = self.has_drawn or self._lost_first_drop
        return Outcome.MIDDLE_DROP if is_late else Outcome.FIRST_DROP


def fixed_penalty(seat: Seat, drops: DropTable) -> int | None:
    """What a seat pays for the way in which it left the deal, unless that depends on its hand."""
    outcome = seat.status.outcome
    if outcome is None:
        return None
    return penalty_for(
        drops, outcome, has_drawn=seat.has_drawn, by_leaving=seat._forfeited_by_leaving
    )
