"""What a player or a server can do."""

from collections.abc import Callable, Iterable, Mapping, Set
from enum import Enum, auto
from itertools import chain
from typing import Any, TypeAlias, TypeVar

import attrs

from rummy13._arguments import LARGEST, check_flag, check_number, items_of, listed, whole_number
from rummy13._cards.card import Card, to_card
from rummy13._cards.hand import CardGroups, Groups, spell_groups, to_groups
from rummy13._codes import Code, type_name
from rummy13._errors import IllegalActionError, ParseError, quote
from rummy13._game.game import SETTLED, UNSETTLED, Phase
from rummy13._game.setup import hidden_deal_seed, hidden_stack
from rummy13._immutable import FrozenMapping, Immutable
from rummy13._match.entries import Entry, bad_entry, by_seat, tidied
from rummy13._rules.options import Number, typed
from rummy13._secret import Secret, scrub_init_traceback
from rummy13._shuffle import Seed
from rummy13._sizes import MOST_SEATS
from rummy13._version import since


def _maybe_groups(groups: Groups | None) -> CardGroups | None:
    return None if groups is None else to_groups(groups)


class Sender(Enum):
    """Who may send an action."""

    PLAYER = auto()
    SERVER = auto()  # for a seat
    TABLE = auto()  # the server too, but with no seat


class Marker(Enum):
    """What a mover must have seen, or the move is stale. The words are those of the refusal."""

    DECISION = "this decision began"  # if it is the mover's
    OFFER = "this offer was made"  # if the seat has one
    DEALT = "this deal began"
    PLAYED = "its player last moved"
    ADDED_CHIPS = "the seat last added chips"
    SAT_IN_OR_OUT = "the seat last sat in or out"


@attrs.frozen
class ActionSpec:
    """Who may send a kind of action, when it may come, and what makes it stale."""

    sender: Sender
    # When it may come, and then only if its seat owes a decision. With none, any moment will do.
    phases: tuple[Phase, ...]
    stale_after: tuple[Marker, ...]
    sets: Marker | None


SPECS: dict[type["Action"], ActionSpec] = {}
_Kind = TypeVar("_Kind", bound=type["Action"])


def _sent_by(
    sender: Sender,
    *phases: Phase,
    stale_after: tuple[Marker, ...] = (Marker.DECISION,),
    sets: Marker | None = Marker.PLAYED,
) -> Callable[[_Kind], _Kind]:
    def declare(kind: _Kind) -> _Kind:
        SPECS[kind] = ActionSpec(sender, phases, stale_after, sets)
        return kind

    return declare


@attrs.frozen
class Action(Immutable):
    """The base of every action. ``str`` gives a text that :func:`parse_action` reads back.

    >>> print(rm.Declare("2H", groups="4S 5S 6S | 7S 7H 7D"))
    declare 2H: 4S 5S 6S | 7S 7H 7D
    """

    def __str__(self) -> str:
        if type(self) not in WORDS:
            return repr(self)
        values = {f.name: getattr(self, f.name) for f in attrs.fields(type(self)) if f.repr}
        groups = values.pop("groups", None)
        text = " ".join([WORDS[type(self)], *chain.from_iterable(map(_words, values.values()))])
        return text if groups is None else f"{text}: {spell_groups(groups)}"


def _words(value: object) -> list[str]:
    if isinstance(value, bool):
        return ["yes" if value else "no"]
    return list(map(str, value if isinstance(value, tuple) else [] if value is None else [value]))


@_sent_by(Sender.PLAYER, Phase.DRAW)
@attrs.frozen
class DrawClosed(Action):
    """Draw from the closed deck."""


@_sent_by(Sender.PLAYER, Phase.DRAW)
@attrs.frozen
class DrawOpen(Action):
    """Take the top card of the open pile."""


@_sent_by(Sender.PLAYER, Phase.DISCARD)
@attrs.frozen
class Discard(Action):
    """Put a card on the open pile, and end the turn."""

    card: Card = attrs.field(converter=to_card)


@_sent_by(Sender.PLAYER, Phase.DISCARD)
@attrs.frozen
class Declare(Action):
    """Put a card on the finish slot and show the rest, rightly or wrongly."""

    card: Card = attrs.field(converter=to_card)
    groups: CardGroups | None = attrs.field(default=None, converter=_maybe_groups)
    """The rest of the hand, to be judged as grouped. Without it the best arrangement counts, or
    under ``declare="two_steps"``, the seat then owes its groups."""


@_sent_by(Sender.PLAYER, Phase.DRAW)
@attrs.frozen
class Drop(Action):
    """Leave the deal for a fixed penalty, on one's own turn and before drawing."""


@_sent_by(Sender.PLAYER, Phase.SUBMIT)
@attrs.frozen
class SubmitGroups(Action):
    """Lay out the hand to be scored, at a table where players group their own cards."""

    groups: CardGroups = attrs.field(converter=to_groups)


@_sent_by(Sender.PLAYER, Phase.REENTRY)
@attrs.frozen
class Reenter(Action):
    """Answer an offer of re-entry."""

    accept: bool = True

    def __attrs_post_init__(self) -> None:
        check_flag("accept", self.accept, ParseError)


@_sent_by(Sender.PLAYER, stale_after=())
@attrs.frozen
class Leave(Action):
    """Forfeit the deal and leave the match for good. It is always accepted, and never listed."""

    groups: CardGroups | None = attrs.field(
        default=None, converter=_maybe_groups, metadata=since(3)
    )
    """What to score if the seat owes groups. A card that it no longer holds is taken out."""


@_sent_by(Sender.PLAYER, stale_after=(Marker.SAT_IN_OR_OUT,), sets=Marker.SAT_IN_OR_OUT)
@attrs.frozen
class SitOut(Action):
    """Keep an open seat, but not be dealt in, from the next deal on. It is never listed."""


@_sent_by(Sender.PLAYER, stale_after=(Marker.SAT_IN_OR_OUT,), sets=Marker.SAT_IN_OR_OUT)
@attrs.frozen
class SitIn(Action):
    """Be dealt in again, from the next deal on. It is never listed."""


@_sent_by(Sender.SERVER, *UNSETTLED, Phase.REENTRY, sets=None)
@attrs.frozen
class Timeout(Action):
    """The server's word that a seat took too long over its decision."""

    groups: CardGroups | None = attrs.field(default=None, converter=_maybe_groups)
    """What to score if the seat owes groups. A card that it no longer holds is taken out."""


@_sent_by(Sender.SERVER, stale_after=(Marker.DEALT, Marker.PLAYED, Marker.OFFER))
@attrs.frozen
class Forfeit(Action):
    """The server's word that a seat has lost its connection. It ends the seat's deal."""

    groups: CardGroups | None = attrs.field(default=None, converter=_maybe_groups)
    """What to score if the seat owes groups. A card that it no longer holds is taken out."""


@_sent_by(Sender.TABLE, Phase.BETWEEN_DEALS, sets=Marker.DEALT)
@scrub_init_traceback
@attrs.frozen
class NextDeal(Action):
    """The server's word, with seat ``None``, that the pause between deals is over."""

    __match_args__ = ("stacked", "seed")

    _stacked: Secret[tuple[Card | None, ...] | None] = attrs.field(
        default=None, converter=hidden_stack, repr=False
    )
    _seed: Secret[Seed | None] = attrs.field(
        default=None, converter=hidden_deal_seed, repr=False, metadata=since(2)
    )

    @property
    def stacked(self) -> tuple[Card | None, ...] | None:
        """The top of the pack, as for :func:`new_game`."""
        return self._stacked.reveal()

    @property
    def seed(self) -> Seed | None:
        """A new seed for this deal alone, which may be revealed later: see :mod:`rummy13.fair`."""
        return self._seed.reveal()


@_sent_by(Sender.TABLE, *UNSETTLED, stale_after=(Marker.DEALT,), sets=Marker.DEALT)
@attrs.frozen
class VoidDeal(Action):
    """The server's word, with seat ``None``, that a deal which is not yet settled is called off.

    Nobody pays, and no hidden card is shown. The next deal has new cards and the same starter.
    """


def _winners(seats: Iterable[int]) -> tuple[int, ...]:
    numbers = [check_number("a winner's seat", seat, 0) for seat in listed(seats, "seats")]
    return tuple(sorted(set(numbers)))


@_sent_by(Sender.TABLE, *SETTLED, sets=Marker.DEALT)
@attrs.frozen
class EndMatch(Action):
    """The server's word, with seat ``None``, that the match ends between deals, as by agreement."""

    winners: tuple[int, ...] = attrs.field(default=(), converter=_winners)
    """Seats that are still in the match, or none. At an open table, every seat is then emptied."""


_PlainEntry: TypeAlias = int | str | None
Correction: TypeAlias = tuple[_PlainEntry, ...] | Mapping[int, _PlainEntry] | None


def to_correction(deal: Iterable[Entry] | Mapping[int, Entry] | None) -> Correction:
    if not isinstance(deal, Mapping):
        return _entries(deal)
    named = by_seat(deal, MOST_SEATS)
    return FrozenMapping({seat: _plain_entry(tidied(entry)) for seat, entry in named.items()})


def _entries(entries: Iterable[Entry] | None) -> tuple[int | str | None, ...] | None:
    """A row as data that can be stored, before there is a scoreboard to check it against."""
    if entries is None:
        return None
    cells = None if isinstance(entries, Set) else items_of(entries, MOST_SEATS + 1)
    if cells is None or len(cells) > MOST_SEATS:
        raise bad_entry(f"expected an entry for each seat, in order, not {quote(entries)}")
    return tuple(map(_plain_entry, map(tidied, cells)))


def _plain_entry(entry: object) -> int | str | None:
    if entry is None or isinstance(entry, str):
        return entry and str(entry)
    number = whole_number(entry)
    if number is None or abs(number) > LARGEST:
        raise bad_entry(f"an entry is a whole number, a word or None, not {quote(entry)}")
    return number


def _index(index: int) -> int:
    return check_number("index", index, None)


@_sent_by(Sender.TABLE, *SETTLED, Phase.OVER, sets=Marker.DEALT)
@attrs.frozen
class Amend(Action):
    """The server's word, with seat ``None``, that a settled deal is corrected or struck out.

    It takes what :func:`amend` does, with the deal as entries or a mapping, and may come whenever
    no deal is being played. It may end the match, or reopen one that was over.
    """

    index: int = attrs.field(converter=_index)
    deal: Correction = attrs.field(converter=to_correction)
    no_winner: bool = attrs.field(default=False, kw_only=True, validator=typed)
    side: tuple[int | str | None, ...] | None = attrs.field(
        default=None, kw_only=True, converter=_entries
    )

    def __str__(self) -> str:
        if isinstance(self.deal, Mapping):
            entries = [f"{seat}={entry}" for seat, entry in self.deal.items()]
        else:
            row = ["struck_out"] if self.deal is None else self.deal
            entries = ["-" if each is None else str(each) for each in row]
        return " ".join(["amend", str(self.index), *entries])


@_sent_by(Sender.SERVER, stale_after=())
@attrs.frozen
class Join(Action):
    """The server's word that a newcomer takes an empty seat. They play from the next deal."""

    chips: int | None = attrs.field(default=None, validator=Number(0))
    """What they bring. ``None`` means the format's starting chips."""


@_sent_by(Sender.SERVER, stale_after=(Marker.ADDED_CHIPS,), sets=Marker.ADDED_CHIPS)
@attrs.frozen
class AddChips(Action):
    """The server's word that the player in an open seat has brought more chips."""

    chips: int = attrs.field(validator=Number(1))


@_sent_by(Sender.SERVER, *UNSETTLED, Phase.REENTRY, sets=None)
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
        if type(self.action) not in DECISIONS:
            given = WORDS.get(type(self.action)) or quote(self.action)
            raise IllegalActionError(
                f"AutoPlay takes a player's decision, such as DrawClosed(), not {given}",
                Code.UNKNOWN_ACTION,
            )


# By these, a type checker sees to it that the machine has a case for every action.
TableAction: TypeAlias = NextDeal | VoidDeal | EndMatch | Amend
SeatAction: TypeAlias = (
    DrawClosed | DrawOpen | Discard | Declare | Drop | SubmitGroups | Reenter | Leave | SitOut
    | SitIn | Timeout | Forfeit | Join | AddChips | AutoPlay
)  # fmt: skip

WORDS = {kind: type_name(kind) for kind in SPECS}
ACTIONS = {word: kind for kind, word in WORDS.items()}
PLAYER_ACTIONS = {word: k for word, k in ACTIONS.items() if SPECS[k].sender is Sender.PLAYER}
DECISIONS = [kind for kind in PLAYER_ACTIONS.values() if SPECS[kind].phases]
CHOICES = {phase: [kind for kind in DECISIONS if phase in SPECS[kind].phases] for phase in Phase}
"""The kinds of action from which a seat chooses in each phase."""


def spec_of(action: Any) -> ActionSpec:
    """The spec of a value, if it is one of the library's own actions."""
    if type(action) not in SPECS:
        raise IllegalActionError(
            f"expected an action, such as DrawClosed(), not {quote(action)}; "
            "parse_action reads a client's message",
            Code.UNKNOWN_ACTION,
        )
    return SPECS[type(action)]
