"""How a deal is played."""

from enum import StrEnum

import attrs

from rummy13._rules.options import Number, Replaceable, spelt, typed
from rummy13._sizes import MOST_SEATS
from rummy13._version import since


class WrongShow(StrEnum):
    """What a wrong show does to the deal."""

    PLAY_ON = "play_on"
    """The others play on."""
    ENDS_DEAL = "ends_deal"
    """The deal ends with no winner, and the others score their own hands."""


class OpenJoker(StrEnum):
    """When a joker may be taken from the open pile."""

    ALLOWED = "allowed"
    """Always."""
    FIRST_CARD_ONLY = "first_card_only"
    """Only if it is the card first turned up, and has been neither taken nor covered."""


class FirstDrop(StrEnum):
    """Until when a drop is a first drop."""

    BEFORE_DRAWING = "before_drawing"
    """Until the seat has drawn a card."""
    FIRST_TURN = "first_turn"
    """Only in its first turn, and so not after it has missed that."""


class DeclareRule(StrEnum):
    """How a ``Declare`` with no groups is judged."""

    ONE_STEP = "one_step"
    """At once, on the best arrangement."""
    TWO_STEPS = "two_steps"
    """Its card goes face down on the finish slot, and the seat then submits its groups."""


@attrs.frozen(kw_only=True, repr=False)
class PlayRules(Replaceable):
    """How a deal is played.

    >>> rm.PlayRules(wrong_show="ends_deal").wrong_show
    <WrongShow.ENDS_DEAL: 'ends_deal'>
    """

    max_players: int = attrs.field(default=6, validator=Number(2, MOST_SEATS))
    """The most seats at the table. The pack must also be large enough for them."""
    wrong_show: WrongShow = attrs.field(default=WrongShow.PLAY_ON, converter=spelt)
    """What a wrong show does to the deal."""
    open_joker: OpenJoker = attrs.field(default=OpenJoker.ALLOWED, converter=spelt)
    """When a joker may be taken from the open pile."""
    throw_back: bool = attrs.field(default=True, validator=typed, metadata=since(2))
    """Whether the open card just taken, or its twin, may be discarded in the same turn."""
    missed_turns: int = attrs.field(default=3, validator=Number(1))
    """How many missed turns in a row forfeit the deal."""
    turn_limit: int | None = attrs.field(default=None, validator=Number(1))
    """After this many turns of all seats together, the deal ends with no winner."""
    closed_joker: int | None = attrs.field(default=None, validator=Number(1), metadata=since(3))
    """With a number, the cut card lies face down until a seat holds that many pure sequences."""
    first_drop: FirstDrop = attrs.field(
        default=FirstDrop.BEFORE_DRAWING, converter=spelt, metadata=since(3)
    )
    """Until when a drop is a first drop."""
    declare: DeclareRule = attrs.field(
        default=DeclareRule.ONE_STEP, converter=spelt, metadata=since(3)
    )
    """Whether a player may put down the finish card first, and group the rest afterwards."""
