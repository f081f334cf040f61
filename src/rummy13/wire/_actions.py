"""The shape of each action that a client may send. ``parse_action`` reads them."""

from typing import Literal, NotRequired, TypeAlias, TypeVar

from typing_extensions import TypedDict

from rummy13.wire._cards import SentCard

_Shape = TypeVar("_Shape", bound=type)


def _closed(shape: _Shape) -> _Shape:
    """Have pydantic, and so the schema, refuse any other key, as ``parse_action`` does."""
    shape.__pydantic_config__ = {"extra": "forbid", "use_attribute_docstrings": True}  # type: ignore[attr-defined]
    return shape


class _Action(TypedDict):
    version: NotRequired[Literal[1] | None]


# A client with one flat class for all actions sends null in the keys that an action lacks.
class _NoCard(_Action):
    card: NotRequired[None]


class _NoGroups(_Action):
    groups: NotRequired[None]


class _NoAccept(_Action):
    accept: NotRequired[None]


class _Bare(_NoCard, _NoGroups, _NoAccept):
    pass


@_closed
class DrawClosed(_Bare):
    """Draw from the closed deck."""

    type: Literal["draw_closed"]


@_closed
class DrawOpen(_Bare):
    """Take the top card of the open pile."""

    type: Literal["draw_open"]


@_closed
class Discard(_NoGroups, _NoAccept):
    """Put a card on the open pile."""

    type: Literal["discard"]
    card: SentCard


@_closed
class Declare(_NoAccept):
    """Put a card on the finish slot, and show the rest."""

    type: Literal["declare"]
    card: SentCard
    groups: NotRequired[list[list[SentCard]] | None]
    """The rest of the hand, to be judged as grouped. Without it, the best arrangement counts."""


@_closed
class Drop(_Bare):
    """Leave the deal for a fixed penalty."""

    type: Literal["drop"]


@_closed
class SubmitGroups(_NoCard, _NoAccept):
    """Lay out the hand to be scored."""

    type: Literal["submit_groups"]
    groups: list[list[SentCard]]


@_closed
class Reenter(_NoCard, _NoGroups):
    """Answer an offer of re-entry."""

    type: Literal["reenter"]
    accept: NotRequired[bool | None]


@_closed
class Leave(_NoCard, _NoAccept):
    """Forfeit the deal and leave the table."""

    type: Literal["leave"]
    groups: NotRequired[list[list[SentCard]] | None]
    """What to score, if the seat owes groups."""


@_closed
class SitOut(_Bare):
    """Keep an open seat, but not be dealt in."""

    type: Literal["sit_out"]


@_closed
class SitIn(_Bare):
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
