"""What each outcome of a deal is worth to a seat: in points, and in its chance of the match.

What is known is taken as it is, such as the price of a drop or what a seat has already paid. The
rest is imagined in a few *trials*, which go through the usual costs of a hand, and through the
rivals as the winner.
"""

from rummy13._core import shim as cython
from rummy13._core.layouts import (
    BANDS,
    ENDINGS,
    FIRST_DROP,
    LOSES_AT,
    MIDDLE_DROP,
    NO_MATCH,
    NOBODY,
    OUTCOMES,
    TRIALS,
    UNSETTLED,
    WINS_AT,
)
from rummy13._core.policy.match import Match
from rummy13._core.policy.model import ANY_BAND, Model
from rummy13._core.policy.observation import Observation
from rummy13._core.prices import FORBIDDEN, Prices

SHOWS_AT = OUTCOMES  # as ``WINS_AT``, but at once, so that a rival may not yet have drawn
STAKE_COUNT = SHOWS_AT + ENDINGS
TOP_BAND, MIDDLE_BAND, MIDDLE_TRIAL = BANDS - 1, BANDS // 2, TRIALS // 2
SEAT_STRIDE = 3  # it shares no factor with TRIALS, so that rivals take turns to be unlucky
LEAST_SWING = 0.05  # in the chance of a match: a deal that decides less counts for less
TIE_BREAK = 1e-10  # so that points decide between equal chances, and nothing else


class Stakes:
    """After ``weigh``, it has the ``values`` and ``chances`` of the observer's outcomes."""

    def __init__(self, model: Model, prices: Prices, seen: Observation) -> None:
        self._model, self._prices, self._seen = model, prices, seen
        self.match, self._match_in_points = Match(model, prices, self._seen.players), 1.0
        if not cython.compiled:  # compiled, these are arrays
            self.values, self.chances = [0.0] * STAKE_COUNT, [0.0] * STAKE_COUNT

    def weigh(self) -> None:
        for ending in range(FIRST_DROP):  # which cannot come later
            self.value = self.chance = 0.0
            for trial in range(TRIALS):
                self._lose(0, self._price(ending, trial, True), trial, True)
            self._keep(LOSES_AT + ending)
        self.weigh_wins(WINS_AT)
        best, worst = WINS_AT + TOP_BAND, LOSES_AT + TOP_BAND
        swing = max(LEAST_SWING, self.chances[best] - self.chances[worst])
        self._match_in_points = max(1.0, self.values[best] - self.values[worst]) / swing

    def weigh_wins(self, first: int) -> None:
        for ending in range(ENDINGS):
            self.value = self.chance = 0.0
            for trial in range(TRIALS):
                self._win(0, ending, trial, first == SHOWS_AT)
            self._keep(first + ending)

    def paying(self, points: float, has_winner: bool) -> None:
        """Set the ``value`` and the ``chance`` if the observer pays just so much."""
        self.value = self.chance = 0.0
        for trial in range(TRIALS):
            self._lose(0, points, trial, has_winner)
        self.value, self.chance = self.value / TRIALS, self.chance / TRIALS

    def worth(self, value: float, chance: float) -> float:
        """What the seat plays for, in points.

        In a match that is its chance, on a scale on which the best and the worst result of this
        deal are as far apart as they are in points.
        """
        if self.match.kind == NO_MATCH:
            return value
        return chance * self._match_in_points + value * TIE_BREAK

    def appeal_of_drop(self, seat: int, is_middle: bool) -> float:
        """Where a drop lies for a seat, from 0 for a full count to 1 for a usual win."""
        price = self._prices.of_drop(is_middle)
        if price == FORBIDDEN:
            return 0.0
        self.value = self.chance = 0.0
        self._lose(seat, self._prices.full_count, MIDDLE_TRIAL, True)
        worst = self._taken()
        self._lose(seat, price, MIDDLE_TRIAL, True)
        dropping = self._taken()
        self._win(seat, MIDDLE_BAND, MIDDLE_TRIAL, False)
        best = self._taken()
        return max(0.0, min(1.0, (dropping - worst) / (best - worst))) if best > worst else 0.0

    def _taken(self) -> float:
        """The worth of the trials so far, which then start again."""
        worth = self.worth(self.value, self.chance)
        self.value = self.chance = 0.0
        return worth

    def _keep(self, outcome: int) -> None:
        self.values[outcome], self.chances[outcome] = self.value / TRIALS, self.chance / TRIALS

    def _lose(self, seat: int, points: float, trial: int, has_winner: bool) -> None:
        winner = self._seen.winner
        if winner == NOBODY and has_winner:
            winner = self._rival_of(seat, trial)
        for other in range(self._seen.players):
            self.match.points[other] = self._seen.paid[other]
            if self._seen.paid[other] == UNSETTLED:
                self.match.points[other] = self._usual_price(other, trial + SEAT_STRIDE * other)
        self.match.points[seat] = points
        self._add_trial(seat, winner)

    def _win(self, seat: int, ending: int, trial: int, is_show: bool) -> None:
        for other in range(self._seen.players):
            self.match.points[other] = self._seen.paid[other]
            if self._seen.paid[other] == UNSETTLED:
                has_drawn = self._seen.has_drawn(other) or not is_show
                self.match.points[other] = self._price(ending, trial, has_drawn)
        self._add_trial(seat, seat)

    def _add_trial(self, seat: int, winner: int) -> None:
        if winner != NOBODY:
            self.match.points[winner] = 0
        self.match.pay(winner)
        self.value += self.match.gain_of(seat)
        self.chance += self.match.chance_of(seat)

    def _rival_of(self, seat: int, trial: int) -> int:
        """Each other seat that is playing, in turn as the trials go by."""
        rivals = 0
        for other in range(self._seen.players):
            rivals += other != seat and self._seen.is_playing(other)
        passed = trial % max(1, rivals)
        for other in range(self._seen.players):
            if other != seat and self._seen.is_playing(other):
                if not passed:
                    return other
                passed -= 1
        return NOBODY

    def _usual_price(self, seat: int, trial: int) -> float:
        """A loser that has yet to draw is taken to drop in every other trial."""
        first_drop = self._prices.first_drop
        may_drop = self._seen.winner == NOBODY and not self._seen.has_drawn(seat)
        if may_drop and first_drop != FORBIDDEN and trial % 2:
            return first_drop
        return self._in_band(ANY_BAND, trial % TRIALS, True)

    def _price(self, ending: int, trial: int, has_drawn: bool) -> float:
        if ending < BANDS:
            return self._in_band(ending, trial, has_drawn)
        return max(0.0, self._prices.of_drop(ending == MIDDLE_DROP))

    def _in_band(self, band: int, trial: int, has_drawn: bool) -> float:
        points = self._model.shares[band * TRIALS + trial] * self._prices.full_count
        return self._prices.when_caught((points + 0.5) // 1, has_drawn)
