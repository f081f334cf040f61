"""What a run found, and the statistics behind it."""

from fractions import Fraction
from math import sqrt

import attrs

from rummy13._drawing.grids import html_grid, text_grid
from rummy13._immutable import Immutable

_Z = 1.959963984540054  # a normal variable is within this many deviations 95% of the time


@attrs.frozen
class Estimate(Immutable):
    """A measured value, and its 95% confidence interval."""

    value: float
    low: float
    high: float


@attrs.frozen(kw_only=True)
class BotReport(Immutable):
    """How one bot did."""

    name: str
    wins: float
    """Matches won. A win shared by two counts half."""
    win_rate: Estimate | None
    """Its share of the finished matches, with Wilson's interval. ``None`` if none finished."""
    deals: int
    """How many settled deals it played, in matches cut short too."""
    mean_points: Estimate | None
    """What it paid in a deal. ``None`` if it played in fewer than two matches."""


@attrs.frozen(kw_only=True)
class Report(Immutable):
    """The result of :func:`run`. It prints as a table."""

    matches: int
    cut_short: int
    """How many of the matches reached ``max_turns`` or ``max_deals``, and so have no winner."""
    bots: tuple[BotReport, ...]
    """In the order in which the bots were given."""

    def _rows(self) -> list[list[str]]:
        def cells(estimate: Estimate | None, style: str) -> list[str]:
            if estimate is None:
                return ["-", "-"]
            return [
                f"{estimate.value:{style}}",
                f"{estimate.low:{style}} to {estimate.high:{style}}",
            ]

        return [["bot", "win rate", "95% interval", "points a deal", "95% interval"]] + [
            [bot.name, *cells(bot.win_rate, ".1%"), *cells(bot.mean_points, ".1f")]
            for bot in self.bots
        ]

    def _footer(self) -> str:
        return f"matches: {self.matches:,}, cut short: {self.cut_short:,}"

    def __str__(self) -> str:
        return f"{text_grid(self._rows())}\n{self._footer()}"

    def _repr_html_(self) -> str:
        return f"{html_grid(self._rows())}<p>{self._footer()}</p>"


@attrs.frozen
class Tally:
    """One bot's sums over some matches. They are exact, so the order of adding cannot matter."""

    wins: Fraction = Fraction(0)
    matches: int = 0  # those in which it played a settled deal
    points: int = 0
    deals: int = 0
    points_squared: int = 0
    points_by_deals: int = 0
    deals_squared: int = 0

    @staticmethod
    def of_match(wins: Fraction, points: int, deals: int) -> "Tally":
        return Tally(wins, int(deals > 0), points, deals, points**2, points * deals, deals**2)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            *(a + b for a, b in zip(attrs.astuple(self), attrs.astuple(other), strict=True))
        )

    def report(self, name: str, finished: int) -> BotReport:
        return BotReport(
            name=name,
            wins=float(self.wins),
            win_rate=_wilson(self.wins, finished) if finished else None,
            deals=self.deals,
            mean_points=self._mean_points() if self.matches > 1 else None,
        )

    def _mean_points(self) -> Estimate:
        """A ratio estimate. The deals of a match are not independent, so matches are the sample."""
        mean = Fraction(self.points, self.deals)
        spread = (
            self.points_squared - 2 * mean * self.points_by_deals + mean**2 * self.deals_squared
        )
        margin = _Z * sqrt(spread * self.matches / (self.matches - 1)) / self.deals
        return Estimate(float(mean), max(0.0, float(mean) - margin), float(mean) + margin)


def _wilson(wins: Fraction, trials: int) -> Estimate:
    rate, weight = float(wins / trials), _Z**2 / trials
    centre = (rate + weight / 2) / (1 + weight)
    margin = sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    return Estimate(
        rate, max(0.0, min(rate, centre - margin)), min(1.0, max(rate, centre + margin))
    )
