"""The shape of what a screen shows. A card is text, such as "10H" or "JK".

pydantic takes the standard library's TypedDict only from Python 3.12 on.
"""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from rummy13._match.sheet import Standing
from rummy13.wire._later import LaterWord

Outcome: TypeAlias = Literal["won", "scored", "first_drop", "middle_drop", "forfeit", "wrong_show"]
Phase: TypeAlias = Literal[
    "draw", "discard", "submit", "reentry", "between_deals", "over", "waiting"
]


class Meld(TypedDict):
    """A valid group, as a player would lay it out."""

    kind: Literal["pure_sequence", "impure_sequence", "set", "dublee", "jokers"] | LaterWord
    cards: list[str]


class Show(TypedDict):
    """A hand that was shown."""

    melds: list[Meld]
    """The groups that do not count."""
    loose: list[str]
    """Every other card."""


class Problem(TypedDict):
    """One reason why a show was wrong."""

    code: str
    message: str
    group: list[str]


class Offer(TypedDict):
    """An offer of re-entry."""

    total: int
    """The total on which the seat would return."""
    chips: int | None
    """Its chips on returning, if those change too."""


class Row(TypedDict):
    """A row of the score sheet. Each list is by seat."""

    deal: int
    outcomes: list[Outcome | LaterWord | None]
    """Null for a seat that was not dealt in."""
    points: list[int]
    side: list[int]
    """Net side payments, in points."""
    chips: list[int] | None
    """Gains and losses, if the format keeps chips."""


class Result(Row):
    """How a deal ended: its row of the score sheet, and the hands that were shown."""

    winner: int | None
    shows: list[Show | None]


class Seat(TypedDict):
    """What everyone knows of one seat."""

    standing: Standing | LaterWord
    """Where it stands in the match."""
    status: Literal["playing", "submitted", "out", Outcome] | LaterWord
    """Where it stands in the deal. "out" is not dealt in."""
    joined_seq: int
    """It changes when a newcomer takes the seat."""
    card_count: int
    missed_turns: int
    took: list[str]
    """The last 52 cards that it took from the open pile, oldest first."""
    threw: list[str]
    """Its last 52 discards, likewise."""
    total: int
    wins: int
    chips: int | None
    drop_price: int | None
    """The points that a drop would cost it now. Null if it has none to take."""
    drops_left: int | None
    """How many first drops it can take and stay in. Null if they never run out."""
    offer: Offer | None
    saw_cut: bool
    """At a table with a closed joker, whether it has seen that."""


class Table(TypedDict):
    """The rules that a screen shows, or that checking the shuffle needs."""

    decks: int
    printed_jokers: int
    hand_size: int
    missed_turns: int
    """So many in a row forfeit the deal."""
    limit: int | None
    """The total at which a seat goes out."""
    open_seats: bool
    min_chips: int | None


class View(TypedDict):
    """All that one seat may see. Between deals, it shows the last."""

    seat: int | None
    """Null for a spectator."""
    seq: int
    """Send it back with an action."""
    decision_seq: int
    """It changes when a new decision, and so a new timer, starts."""
    event_count: int
    """The number of the last event that this view takes in."""
    phase: Phase | LaterWord
    to_act: list[int]
    deal: int
    starter: int
    turn: int
    hand: list[str]
    drawn: str | None
    """The card just drawn, if this seat drew it or it came from the open pile."""
    groups: list[list[str]] | None
    """The groups that this seat has submitted."""
    cut_card: str | None
    cut_is_closed: bool
    """Whether the cut card is hidden from this seat, and so null."""
    wild_cards: list[str]
    """Those that this seat knows of. Printed jokers are not listed."""
    open_card: str | None
    open_pile: list[str]
    """The top card is last."""
    closed_size: int
    finish_card: str | None
    show: Show | None
    """The winner's, after a valid show."""
    result: Result | None
    """How this deal ended, once it is settled."""
    seats: list[Seat]
    sheet: list[Row]
    """The last five rows of the score sheet."""
    winners: list[int]
    table: Table
