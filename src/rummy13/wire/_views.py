"""The shape of what a screen shows. A card is text, such as "10H" or "JK".

pydantic takes the standard library's TypedDict only from Python 3.12 on.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from typing_extensions import TypedDict

from rummy13._cards import meld
from rummy13._codes import Code
from rummy13._game import game, seat
from rummy13._hands import charges
from rummy13._hands.problems import SENTENCES
from rummy13._match.sheet import Standing
from rummy13._rules import drops
from rummy13.wire._deriving import Card, LaterWord, not_required, shape, words
from rummy13.wire._rules import Rules

WORDS: dict[str, Iterable[object]] = {
    "ChargeKind": charges.ChargeKind,
    "ErrorCode": [code for name, code in vars(Code).items() if name.isupper()],
    "MeldKind": meld.MeldKind,
    "Outcome": drops.Outcome,
    "Phase": game.Phase,
    "ProblemCode": SENTENCES,
    "Status": seat.Status,
}
if TYPE_CHECKING:
    from rummy13.wire._static import (
        ChargeKind,
        ErrorCode,
        MeldKind,
        Outcome,
        Phase,
        ProblemCode,
        Status,
    )
else:
    globals().update({name: words(choices) for name, choices in WORDS.items()})


class Meld(TypedDict):
    """A valid group, as a player would lay it out."""

    kind: MeldKind
    cards: list[Card]


class Show(TypedDict):
    """A hand that was shown."""

    melds: list[Meld]
    """The groups that do not count."""
    loose: list[Card]
    """Every other card."""


class Params(TypedDict, total=False):
    """The facts of a problem or a refusal. The manual lists which keys each code has."""

    card: Card
    cards: list[Card]
    needed: int
    found: int
    held: int
    most: int
    lacking: int
    copies: int
    kind: str
    ace: str
    text: str
    action: str
    drop: Outcome
    phase: Phase
    seat: int
    to_act: list[int]
    seq: int


class Charge(TypedDict):
    """One line of a score. It may be negative, as the cap is."""

    kind: ChargeKind
    points: int
    card: Card | None


class Problem(TypedDict):
    """One reason why some cards are no valid show."""

    code: ProblemCode
    message: str
    params: Params
    group: list[Card]


class Verdict(TypedDict):
    """The label for one of a player's groups."""

    cards: list[Card]
    kind: MeldKind | None
    """Null if it is no meld."""
    problem: Problem | None
    """Why it is none."""
    points: int
    """What it adds to the count. A meld counts too, in a hand that lacks its sequences."""


class Error(TypedDict):
    """A refusal. It never shows a hidden card."""

    code: ErrorCode
    message: str
    params: Params


class Offer(TypedDict):
    """An offer of re-entry."""

    total: int
    """The total on which the seat would return."""
    chips: int | None
    """Its chips on returning, if those change too."""


class Row(TypedDict):
    """A row of the score sheet. Each list is by seat."""

    deal: int
    deal_id: int
    outcomes: list[Outcome | None]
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
    charges: list[list[Charge]]
    """The lines that add up to each seat's points."""


class Seat(TypedDict):
    """What everyone knows of one seat."""

    standing: Standing | LaterWord
    """Where it stands in the match."""
    status: Status
    """Where it stands in the deal. "out" is not dealt in."""
    joined_seq: int
    """It changes when a newcomer takes the seat."""
    card_count: int
    missed_turns: int
    took: list[Card]
    """The last 52 cards that it took from the open pile, oldest first."""
    threw: list[Card]
    """Its last 52 discards, likewise."""
    total: int
    wins: int
    chips: int | None
    drop_price: int | None
    """The points that a drop would cost it now. Null if it has none to take, or if the format
    sets the price only when the deal ends."""
    drops_left: int | None
    """How many first drops it can take and stay in. Null if they never run out, or if the format
    sets their price only when a deal ends."""
    offer: Offer | None
    saw_cut: bool
    """At a table with a closed joker, whether it has seen that."""


class Table(TypedDict):
    """The rules: those that a screen needs most, and then all of them."""

    decks: int
    printed_jokers: int
    hand_size: int
    missed_turns: int
    """How many missed turns in a row forfeit the deal."""
    limit: int | None
    """The total at which a seat goes out."""
    open_seats: bool
    min_chips: int | None
    format: str
    """Its name: "points", "pool", "deals", or that of a format of your own."""
    point_value: int | None
    """The chips that a point costs. Null if the format keeps none, or does not say."""
    rules: Rules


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
    phase: Phase
    to_act: list[int]
    deal: int
    """Its number, which a deal that is called off or struck out gives to the next."""
    deal_id: int
    """Its name, which no other deal of the match has."""
    starter: int
    turn: int
    turns: int
    """How many turns have ended in the deal. One clock for a whole turn runs until it changes."""
    hand: list[Card]
    drawn: Card | None
    """The card just drawn, if this seat drew it or it came from the open pile."""
    groups: list[list[Card]] | None
    """The groups that this seat has submitted."""
    problems: list[Problem]
    """Why this seat's show was wrong, if it made one in this deal."""
    cut_card: Card | None
    cut_is_closed: bool
    """Whether the cut card is hidden from this seat, and so null."""
    wild_cards: list[Card]
    """Those that this seat knows of. Printed jokers are not listed."""
    open_card: Card | None
    open_pile: list[Card]
    """The top card is last."""
    closed_size: int
    is_declaring: bool
    """Whether the seat on turn has put a card face down on the finish slot, and owes its show."""
    finish_card: Card | None
    """After a valid show, or if this seat put it there face down."""
    show: Show | None
    """The winner's, after a valid show."""
    result: Result | None
    """How this deal ended, once it is settled."""
    last_result: Result | None
    """How the last settled deal ended. It stays through the next deal."""
    seats: list[Seat]
    sheet: list[Row]
    """The last five rows of the score sheet."""
    winners: list[int]
    table: Table


def _any_keys_of(whole: Any, name: str, **keys: Any) -> Any:
    others = {k: not_required[kind] for k, kind in whole.__annotations__.items() if k != "seats"}
    return shape(name, f"The keys of a {whole.__name__} that have changed.", keys | others)


if TYPE_CHECKING:
    from rummy13.wire._static import SeatChanges as SeatChanges, ViewChanges as ViewChanges
else:
    SeatChanges = _any_keys_of(Seat, "SeatChanges", seat=int)
    ViewChanges = _any_keys_of(View, "ViewChanges")
