"""Estimates from samples that are independent of each other, though not within themselves."""

from fractions import Fraction
from math import sqrt

import attrs

from rummy13.simulation._report import Estimate

_Z = 1.959963984540054  # a normal variable is within this many deviations 95% of the time


@attrs.frozen
class Ratio:
    """The sums behind an amount for each trial, such as points a deal.

    They are exact, so the order of adding cannot matter.
    """

    samples: int = 0  # those with any trials
    amount: Fraction | int = 0
    trials: int = 0
    amount_squared: Fraction | int = 0
    amount_by_trials: Fraction | int = 0
    trials_squared: int = 0

    @staticmethod
    def of_sample(amount: Fraction | int, trials: int) -> "Ratio":
        return Ratio(int(trials > 0), amount, trials, amount**2, amount * trials, trials**2)

    def __add__(self, other: "Ratio") -> "Ratio":
        pairs = zip(attrs.astuple(self), attrs.astuple(other), strict=True)
        return Ratio(*(a + b for a, b in pairs))

    def mean(self, least: float = -float("inf")) -> Estimate | None:
        """The amount for each trial, which is known to be no lower than ``least``."""
        if self.samples < 2:
            return None
        mean, margin = float(self.amount / self.trials), _Z * sqrt(self._variance())
        return Estimate(mean, max(least, mean - margin), mean + margin)

    def rate(self) -> Estimate | None:
        """The share of the trials that were won, with Wilson's interval.

        Where a sample has several trials, they count as the number of independent ones that would
        vary as much. If the samples cannot show that, each counts as one.
        """
        if not self.trials:
            return None
        rate, count = float(self.amount / self.trials), float(self.samples)
        if 1 < self.samples < self.trials and 0 < rate < 1:
            # One sample's worth of doubt is added, so that a few that agree do not seem certain.
            count = 1 / (self._variance() / (rate * (1 - rate)) + 1 / self.samples**2)
        weight = _Z**2 / count
        centre = (rate + weight / 2) / (1 + weight)
        margin = sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
        low, high = min(rate, centre - margin), max(rate, centre + margin)
        return Estimate(rate, max(0.0, low), min(1.0, high))

    def _variance(self) -> float:
        """Of the mean, as for any ratio estimate."""
        mean = Fraction(self.amount) / self.trials
        spread = (
            self.amount_squared - 2 * mean * self.amount_by_trials + mean**2 * self.trials_squared
        )
        return float(spread * self.samples / (self.samples - 1) / self.trials**2)
