"""The ways to leave a deal, and the fixed price of those that have one."""

from enum import StrEnum

import attrs

from rummy13._arguments import word
from rummy13._rules.options import Number, Replaceable
from rummy13._version import since


class Outcome(StrEnum):
    """How a seat left a deal."""

    WON = "won"
    SCORED = "scored"
    """It played to the end, and its hand was counted."""
    FIRST_DROP = "first_drop"
    MIDDLE_DROP = "middle_drop"
    FORFEIT = "forfeit"
    WRONG_SHOW = "wrong_show"


@attrs.frozen(kw_only=True, repr=False)
class DropTable(Replaceable):
    """The fixed penalties. The cap does not apply to them.

    >>> drops = rm.DropTable(first=25, middle=50)
    >>> drops.penalty("forfeit"), drops.replace(middle=None).penalty("forfeit")
    (50, 80)
    """

    first: int | None = attrs.field(default=20, validator=Number(0))
    """A drop before drawing any card. ``None`` forbids it."""
    middle: int | None = attrs.field(default=40, validator=Number(0))
    """A later drop. ``None`` forbids it."""
    wrong_show: int = attrs.field(default=80, validator=Number(0))
    """A declaration that is no valid show."""
    forfeit: int | None = attrs.field(default=None, validator=Number(0))
    """``None`` means a middle drop, or a wrong show where middle drops are forbidden."""
    first_forfeit: int | None = attrs.field(default=None, validator=Number(0), metadata=since(2))
    """A forfeit or a leave before drawing any card. ``None`` means the same as any forfeit."""
    leave: int | None = attrs.field(default=None, validator=Number(0), metadata=since(3))
    """Leaving the match in mid-deal. ``None`` means what a forfeit would cost."""

    def penalty(self, outcome: Outcome | str) -> int | None:
        """The fixed price of an outcome, or ``None`` if it is forbidden or depends on the hand."""
        match outcome if type(outcome) is Outcome else word("outcome", outcome, Outcome):
            case Outcome.MIDDLE_DROP:
                return self.middle
            case Outcome.FIRST_DROP:
                return self.first
            case Outcome.WON:
                return 0
            case Outcome.SCORED:
                return None
            case Outcome.WRONG_SHOW:
                return self.wrong_show
            case Outcome.FORFEIT:
                prices = (self.forfeit, self.middle, self.wrong_show)
                return next(price for price in prices if price is not None)


def penalty_for(
    drops: DropTable, outcome: Outcome, *, has_drawn: bool, by_leaving: bool
) -> int | None:
    """As ``DropTable.penalty``, given what the price of a forfeit may depend on."""
    if outcome is Outcome.FORFEIT and by_leaving and drops.leave is not None:
        return drops.leave
    if outcome is Outcome.FORFEIT and not has_drawn and drops.first_forfeit is not None:
        return drops.first_forfeit
    return drops.penalty(outcome)
