"""The shape of each kind of event. A client should pass over a kind that it does not know."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from rummy13.wire._cards import Card
from rummy13.wire._views import Offer, Problem, Result, Show


class _Event(TypedDict):
    number: int
    seq: int


class _SeatEvent(_Event):
    seat: int


class DealtEvent(_SeatEvent):
    """A deal began, and the seat starts it."""

    kind: Literal["dealt"]
    deal: int
    hand: list[Card]
    """The cards of whoever is being told."""


class CutEvent(_Event):
    """A card was cut, to decide the wild cards. A closed joker is told when play stops."""

    kind: Literal["cut"]
    card: Card
    wild_cards: list[Card]


class TurnedUpEvent(_Event):
    """A card started the open pile."""

    kind: Literal["turned_up"]
    card: Card


class TurnEvent(_SeatEvent):
    """It is the seat's turn."""

    kind: Literal["turn"]


class DrewClosedEvent(_SeatEvent):
    """The seat drew from the closed deck."""

    kind: Literal["drew_closed"]
    card: Card | None
    """Null for everyone but that seat."""


class DrewOpenEvent(_SeatEvent):
    """The seat took the open card."""

    kind: Literal["drew_open"]
    card: Card


class DiscardedEvent(_SeatEvent):
    """A card went on the open pile, by choice or not."""

    kind: Literal["discarded"]
    card: Card


class FirstDropEvent(_SeatEvent):
    """The seat dropped before drawing any card."""

    kind: Literal["first_drop"]


class MiddleDropEvent(_SeatEvent):
    """The seat dropped later in the deal."""

    kind: Literal["middle_drop"]


class TimedOutEvent(_SeatEvent):
    """The seat ran out of time."""

    kind: Literal["timed_out"]


class ForfeitedEvent(_SeatEvent):
    """The seat forfeited the deal."""

    kind: Literal["forfeited"]


class DeclaredEvent(_SeatEvent):
    """The seat put a card on the finish slot, and made a valid show."""

    kind: Literal["declared"]
    card: Card
    show: Show


class WrongShowEvent(_SeatEvent):
    """The seat made a wrong show, and its finish card went on the open pile."""

    kind: Literal["wrong_show"]
    card: Card
    problems: list[Problem]
    """Why it was wrong. Empty for everyone but that seat."""


class ReshuffledEvent(_Event):
    """The open pile, less its top card, became the closed deck."""

    kind: Literal["reshuffled"]


class GroupsOwedEvent(_SeatEvent):
    """The seat must submit its groups."""

    kind: Literal["groups_owed"]


class SubmittedEvent(_SeatEvent):
    """The seat's groups are in."""

    kind: Literal["submitted"]


class DealEndedEvent(_Event):
    """The deal was settled."""

    kind: Literal["deal_ended"]
    result: Result


class KnockedOutEvent(_SeatEvent):
    """The seat is out of the match."""

    kind: Literal["knocked_out"]


class ReentryOfferedEvent(_SeatEvent):
    """The seat may re-enter."""

    kind: Literal["reentry_offered"]
    offer: Offer


class ReenteredEvent(_SeatEvent):
    """The seat took its offer."""

    kind: Literal["reentered"]
    total: int


class DeclinedEvent(_SeatEvent):
    """The seat stays out."""

    kind: Literal["declined"]


class LeftEvent(_SeatEvent):
    """The seat's player left."""

    kind: Literal["left"]


class WonMatchEvent(_SeatEvent):
    """The match is over. There is one of these for each winner."""

    kind: Literal["won_match"]


class AutoPlayedEvent(_SeatEvent):
    """The server made the seat's decision, which the next event tells."""

    kind: Literal["auto_played"]


class JoinedEvent(_SeatEvent):
    """A newcomer took the seat."""

    kind: Literal["joined"]
    chips: int


class AddedChipsEvent(_SeatEvent):
    """The seat brought more chips."""

    kind: Literal["added_chips"]
    chips: int


class SatOutEvent(_SeatEvent):
    """The seat will not be dealt in."""

    kind: Literal["sat_out"]


class SatInEvent(_SeatEvent):
    """The seat will be dealt in again."""

    kind: Literal["sat_in"]


class EmptiedEvent(_SeatEvent):
    """The seat is free, and its last player took their chips away."""

    kind: Literal["emptied"]
    chips: int


class SawCutEvent(_SeatEvent):
    """The seat has the pure sequences to see a closed joker."""

    kind: Literal["saw_cut"]
    card: Card | None
    """Null for everyone but that seat."""


class FinishedEvent(_SeatEvent):
    """The seat put a card face down on the finish slot, and now owes its show."""

    kind: Literal["finished"]
    card: Card | None
    """Null for everyone but that seat."""


class VoidedEvent(_Event):
    """The deal was called off."""

    kind: Literal["voided"]


Event: TypeAlias = (
    DealtEvent
    | CutEvent
    | TurnedUpEvent
    | TurnEvent
    | DrewClosedEvent
    | DrewOpenEvent
    | DiscardedEvent
    | FirstDropEvent
    | MiddleDropEvent
    | TimedOutEvent
    | ForfeitedEvent
    | DeclaredEvent
    | WrongShowEvent
    | ReshuffledEvent
    | GroupsOwedEvent
    | SubmittedEvent
    | DealEndedEvent
    | KnockedOutEvent
    | ReentryOfferedEvent
    | ReenteredEvent
    | DeclinedEvent
    | LeftEvent
    | WonMatchEvent
    | AutoPlayedEvent
    | JoinedEvent
    | AddedChipsEvent
    | SatOutEvent
    | SatInEvent
    | EmptiedEvent
    | SawCutEvent
    | FinishedEvent
    | VoidedEvent
)
