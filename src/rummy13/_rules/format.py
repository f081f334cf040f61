"""The protocol of a match format."""

from typing import Protocol, runtime_checkable

from rummy13._rules.drops import DropTable
from rummy13._rules.standings import DealScore, Standings


@runtime_checkable
class Format(Protocol):
    """How deals add up to a match. Write one as a frozen attrs class of plain data.

    Both methods must be pure. Whatever they return, a seat wins the match once no other is active
    or has an offer.

    A format may have two more methods, which get the :class:`DealResult` of a played deal.
    ``price(self, deal)`` returns the points that each seat really pays, with 0 for the winner.
    ``side(self, deal)`` then returns each seat's net side payment, in points that sum to 0.

    >>> isinstance(rm.Pool(), rm.Format)
    True
    """

    @property
    def drops(self) -> DropTable:
        """The fixed penalties."""

    def start(self, standings: Standings, /) -> Standings:
        """Set up a new match, given standings that are all zero."""

    def settle(self, standings: Standings, deal: DealScore, /) -> Standings:
        """Decide what a deal means, given standings that already count its points and its win."""
