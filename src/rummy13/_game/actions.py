"""What a player or a server can do."""

from collections.abc import Iterable, Set
from typing import Any, TypeAlias, get_args

import attrs
from attrs.converters import optional

from rummy13._arguments import check_number, listed
from rummy13._cards.card import Card, to_card
from rummy13._cards.hand import CardGroups, Groups, spell_groups, to_cards, to_groups
from rummy13._codes import Code, type_name
from rummy13._errors import IllegalActionError, ParseError, quote
from rummy13._immutable import Immutable
from rummy13._rules.options import number
from rummy13._secret import Secret, hide
from rummy13._shuffle import Seed, check_seed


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


def hidden_stack(cards: Stack | None) -> Secret[tuple[Card | None, ...] | None]:
    return hide(cards, to_stack)


def hidden_deal_seed(seed: Seed | None) -> Secret[Seed | None]:
    return hide(seed, optional(check_seed))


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
    """The rest of the hand, to be judged as grouped. Without it the best arrangement counts, or
    under ``declare="two_steps"``, the seat then owes its groups."""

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

    groups: CardGroups | None = attrs.field(default=None, converter=_maybe_groups)
    """What to score if the seat owes groups. Any that it no longer holds whole are passed over."""

    def __str__(self) -> str:
        return _with_groups("leave", self.groups)


@attrs.frozen
class SitOut(Action):
    """Keep an open seat, but not be dealt in, from the next deal on. It is never listed."""


@attrs.frozen
class SitIn(Action):
    """Be dealt in again, from the next deal on. It is never listed."""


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

    __match_args__ = ("stacked", "seed")

    _stacked: Secret[tuple[Card | None, ...] | None] = attrs.field(
        default=None, converter=hidden_stack, repr=False
    )
    _seed: Secret[Seed | None] = attrs.field(default=None, converter=hidden_deal_seed, repr=False)

    @property
    def stacked(self) -> tuple[Card | None, ...] | None:
        """The top of the pack, as for :func:`new_game`."""
        return self._stacked.reveal()

    @property
    def seed(self) -> Seed | None:
        """A new seed for this deal alone, which may be revealed later: see :mod:`rummy13.fair`."""
        return self._seed.reveal()


@attrs.frozen
class VoidDeal(Action):
    """The server's word, with seat ``None``, that a deal which is not yet settled is called off.

    Nobody pays, and no hidden card is shown. The next deal has new cards and the same starter.
    """


def _winners(seats: Iterable[int]) -> tuple[int, ...]:
    numbers = [check_number("a winner's seat", seat, 0) for seat in listed(seats, "seats")]
    if not numbers:
        raise ParseError("EndMatch needs at least one winner", Code.BAD_ACTION)
    return tuple(sorted(set(numbers)))


@attrs.frozen
class EndMatch(Action):
    """The server's word, with seat ``None``, that the match ends between deals, as by agreement."""

    winners: tuple[int, ...] = attrs.field(converter=_winners)
    """Seats that are still in the match."""

    def __str__(self) -> str:
        return " ".join(["end_match", *map(str, self.winners)])


@attrs.frozen
class Join(Action):
    """The server's word that a newcomer takes an empty seat. They play from the next deal."""

    chips: int | None = attrs.field(default=None, validator=number(0, or_none=True))
    """What they bring. ``None`` means the format's starting chips."""

    def __str__(self) -> str:
        return "join" if self.chips is None else f"join {self.chips}"


@attrs.frozen
class AddChips(Action):
    """The server's word that the player in an open seat has brought more chips."""

    chips: int = attrs.field(validator=number(1))

    def __str__(self) -> str:
        return f"add_chips {self.chips}"


@attrs.frozen
class AutoPlay(Action):
    """A decision that the server makes for an absent player. Its discard is a missed turn.

    >>> step = rm.apply(rm.new_game(players=2, seed=1), 0, rm.AutoPlay(rm.DrawClosed()))
    >>> print(*step.events_for(1), sep="; ")
    the server plays for seat 0; seat 0 draws a card from the closed deck
    """

    action: Action
    """A draw, a discard, a show, a drop, groups, or the answer to an offer."""

    def __attrs_post_init__(self) -> None:
        if type(self.action) not in get_args(Decision):
            given = WORDS.get(type(self.action)) or quote(self.action)
            raise IllegalActionError(
                f"AutoPlay takes a player's decision, such as DrawClosed(), not {given}",
                Code.UNKNOWN_ACTION,
            )

    def __str__(self) -> str:
        return f"auto_play {self.action}"


# A new action goes in one of these. mypy then asks for its case in machine.py.
Decision: TypeAlias = DrawClosed | DrawOpen | Discard | Declare | Drop | SubmitGroups | Reenter
PlayerAction: TypeAlias = Decision | Leave | SitOut | SitIn
SeatAction: TypeAlias = PlayerAction | Timeout | Forfeit | AutoPlay | Join | AddChips
TableAction: TypeAlias = NextDeal | VoidDeal | EndMatch
KnownAction: TypeAlias = SeatAction | TableAction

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
