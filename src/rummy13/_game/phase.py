"""The phases of a game. docs/architecture.md has their diagram."""

from enum import StrEnum


class Phase(StrEnum):
    """What a game is waiting for."""

    DRAW = "draw"
    """One seat must draw or drop."""
    DISCARD = "discard"
    """That seat must discard or declare."""
    SUBMIT = "submit"
    """Play has stopped, and some seats owe their groups."""
    REENTRY = "reentry"
    """The deal is settled, and some seats have offers of re-entry to answer."""
    BETWEEN_DEALS = "between_deals"
    """The server must start the next deal."""
    OVER = "over"
    """The match has its winners."""
    WAITING = "waiting"
    """At a table with open seats, fewer than two can be dealt in."""


IN_PLAY = (Phase.DRAW, Phase.DISCARD)
UNSETTLED = (*IN_PLAY, Phase.SUBMIT)
