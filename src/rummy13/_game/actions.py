"""What a player or a server can do."""

from collections.abc import Iterable, Set
from typing import Any, TypeAlias, get_args

import attrs

from rummy13._arguments import listed
from rummy13._cards.card import Card, to_card
from rummy13._cards.hand import CardGroups, Groups, spell_groups, to_cards, to_groups
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, ParseError, quote
from rummy13._immutable import Immutable
from rummy13._names import type_name


def _maybe_groups(groups: Groups | None) -> CardGroups | None:
    return None if groups is None else to_groups(groups)


Stack: TypeAlias = str | Iterable[Card | str | None]


def to_stack(cards: Stack | None) -> tuple[Card | None, ...] | None:
    """The stacked cards in the order given, with ``None`` where the seed is to choose."""
    if isinstance(cards, Set):
        raise ParseError("stacked cards need an order, so give a list, not a set", Code.BAD_TYPE)
    if cards is None or isinstance(cards, str):
        return None if cards is None else to_cards(cards)
    return tuple(None if card is None else to_card(card) for card in listed(cards, "cards"))


def _with_groups(text: str, groups: CardGroups | None) -> str:
    return text if groups is None else f"{text}: {spell_groups(groups)}"


@attrs.frozen
class Action(Immutable):
    """The base of every action. ``str`` gives a text that :func:`parse_action` reads back.

    >>> print(rm.Declare("2H", groups="4S 5S 6S | 7S 7H 7D"))
    declare 2H: 4S 5S 6S | 7S 7H 7D
    """

    def __str__(self) -> str:
        return WORDS.get(type(self), repr(self))


@attrs.frozen
class DrawClosed(Action):
    """Draw from the closed deck."""


@attrs.frozen
class DrawOpen(Action):
    """Take the top card of the open pile."""


@attrs.frozen
class Discard(Action):
    """Put a card on the open pile, and end the turn."""

    card: Card = attrs.field(converter=to_card)

    def __str__(self) -> str:
        return f"discard {self.card}"


@attrs.frozen
class Declare(Action):
    """Put a card on the finish slot and show the rest, rightly or wrongly."""

    card: Card = attrs.field(converter=to_card)
    groups: CardGroups | None = attrs.field(default=None, converter=_maybe_groups)
    """The rest of the hand, to be judged as grouped. Without it, the best arrangement counts."""

    def __str__(self) -> str:
        return _with_groups(f"declare {self.card}", self.groups)


@attrs.frozen
class Drop(Action):
    """Leave the deal for a fixed penalty, on one's own turn and before drawing."""


@attrs.frozen
class SubmitGroups(Action):
    """Lay out the hand to be scored, at a table where players group their own cards."""

    groups: CardGroups = attrs.field(converter=to_groups)

    def __str__(self) -> str:
        return _with_groups("submit_groups", self.groups)


@attrs.frozen
class Reenter(Action):
    """Answer an offer of re-entry."""

    accept: bool = True

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.accept, bool):
            raise ParseError(
                f"accept must be true or false, not {quote(self.accept)}", Code.BAD_TYPE
            )

    def __str__(self) -> str:
        return "reenter yes" if self.accept else "reenter no"


@attrs.frozen
class Leave(Action):
    """Forfeit the deal and leave the match for good. It is always accepted, and never listed."""


@attrs.frozen
class Timeout(Action):
    """The server's word that a seat took too long over its decision."""

    groups: CardGroups | None = attrs.field(default=None, converter=_maybe_groups)
    """What to score if the seat owes groups. Any that it no longer holds whole are passed over."""

    def __str__(self) -> str:
        return _with_groups("timeout", self.groups)


@attrs.frozen
class Forfeit(Action):
    """The server's word that a seat has lost its connection. It ends the seat's deal."""

    groups: CardGroups | None = attrs.field(default=None, converter=_maybe_groups)
    """What to score if the seat owes groups. Any that it no longer holds whole are passed over."""

    def __str__(self) -> str:
        return _with_groups("forfeit", self.groups)


@attrs.frozen
class NextDeal(Action):
    """The server's word, with seat ``None``, that the pause between deals is over."""

    stacked: tuple[Card | None, ...] | None = attrs.field(
        default=None, converter=to_stack, repr=False
    )
    """The top of the pack, as for :func:`new_game`."""


# A new action goes in one of these. mypy then asks for its case in machine.py.
PlayerAction: TypeAlias = (
    DrawClosed | DrawOpen | Discard | Declare | Drop | SubmitGroups | Reenter | Leave
)
SeatAction: TypeAlias = PlayerAction | Timeout | Forfeit
KnownAction: TypeAlias = SeatAction | NextDeal

WORDS: dict[type[Action], str] = {kind: type_name(kind) for kind in get_args(KnownAction)}
ACTIONS = {word: kind for kind, word in WORDS.items()}
PLAYER_ACTIONS: dict[str, type[Action]] = {WORDS[kind]: kind for kind in get_args(PlayerAction)}


def check_action(action: Any) -> KnownAction:
    """The value, if it is one of the library's own actions."""
    if type(action) not in WORDS:
        raise IllegalActionError(
            f"expected an action, such as DrawClosed(), not {quote(action)}; "
            "parse_action reads a client's message",
            Code.UNKNOWN_ACTION,
        )
    known: KnownAction = action
    return known
