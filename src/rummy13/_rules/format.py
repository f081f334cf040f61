"""The protocol of a match format."""

import inspect
from functools import lru_cache
from typing import Protocol, runtime_checkable

from rummy13._rules.drops import DropTable
from rummy13._rules.standings import DealScore, Standings

OPTIONAL_METHODS = {"price": ("deal",), "side": ("deal",), "allows": ("view", "action")}
METHODS = {"start": ("standings",), "settle": ("standings", "deal"), **OPTIONAL_METHODS}
"""The arguments with which the engine calls each method of a format."""


@runtime_checkable
class Format(Protocol):
    """How deals add up to a match. Write one as a frozen attrs class of plain data.

    Both methods must be pure. Whatever they return, a seat wins the match once no other is active
    or has an offer.

    A format may have two more methods, which get the :class:`DealResult` of a played deal.
    ``price(self, deal)`` returns the points that each seat really pays, with 0 for the winner.
    ``side(self, deal)`` then returns each seat's net side payment, in points that sum to 0.

    With ``allows(self, seen, action)`` it also has a say in a turn. That gets a player's
    :class:`View` and a decision that is otherwise legal, and returns ``False`` to forbid it.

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


def has_method(format: object, name: str) -> bool:
    """Whether a format has one of ``METHODS``, and not just a field or a helper of that name."""
    return hasattr(format, name) and takes(format, name, METHODS[name])


def own_methods(format: Format) -> list[str]:
    """Those of the optional methods that a format has."""
    return [name for name in OPTIONAL_METHODS if has_method(format, name)]


def reprices(format: Format) -> bool:
    """Whether a format has its own say in what a deal costs."""
    return has_method(format, "price") or has_method(format, "side")


@lru_cache(maxsize=256)  # reading a signature takes as long as a move
def takes(format: object, name: str, arguments: tuple[str, ...]) -> bool:
    """Whether a format's attribute can be called with these ``arguments``."""
    try:
        inspect.signature(getattr(format, name)).bind(*arguments)
    except (TypeError, ValueError):
        return False
    return True
