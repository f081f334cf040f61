"""The shape of each action that a client may send. ``parse_action`` reads them."""

from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict


class DrawClosed(TypedDict):
    """Draw from the closed deck."""

    type: Literal["draw_closed"]


class DrawOpen(TypedDict):
    """Take the top card of the open pile."""

    type: Literal["draw_open"]


class Discard(TypedDict):
    """Put a card on the open pile."""

    type: Literal["discard"]
    card: str


class Declare(TypedDict):
    """Put a card on the finish slot, and show the rest."""

    type: Literal["declare"]
    card: str
    groups: NotRequired[list[list[str]] | None]
    """The rest of the hand, to be judged as grouped. Without it, the best arrangement counts."""


class Drop(TypedDict):
    """Leave the deal for a fixed penalty."""

    type: Literal["drop"]


class SubmitGroups(TypedDict):
    """Lay out the hand to be scored."""

    type: Literal["submit_groups"]
    groups: list[list[str]]


class Reenter(TypedDict):
    """Answer an offer of re-entry."""

    type: Literal["reenter"]
    accept: NotRequired[bool]


class Leave(TypedDict):
    """Forfeit the deal and leave the table."""

    type: Literal["leave"]


class SitOut(TypedDict):
    """Keep an open seat, but not be dealt in."""

    type: Literal["sit_out"]


class SitIn(TypedDict):
    """Be dealt in again."""

    type: Literal["sit_in"]


Action: TypeAlias = (
    DrawClosed
    | DrawOpen
    | Discard
    | Declare
    | Drop
    | SubmitGroups
    | Reenter
    | Leave
    | SitOut
    | SitIn
)
