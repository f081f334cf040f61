"""What each outcome of a deal is worth to a seat: in points, and in its chance of the match.

What is known is taken as it is, such as the price of a drop or what a seat has already paid. The
rest is imagined in a few *scenarios*, which go through the usual costs of a hand, and through the
rivals as the winner.
"""

from rummy13._core import shim as cython
from rummy13._players.layouts import NO_MATCH, NOBODY, UNSETTLED
from rummy13._players.policy.match import Match
from rummy13._players.policy.model import (
    ANY_BIN,
    BINS,
    ENDINGS,
    FIRST_DROP,
    LOSES_AT,
    MIDDLE_DROP,
    OUTCOMES,
    SCENARIOS,
    WINS_AT,
    Model,
)
from rummy13._players.policy.observation import Observation
from rummy13._players.policy.prices import FORBIDDEN, Prices

SHOWS_AT = OUTCOMES  # as ``WINS_AT``, but at once, so that a rival may not yet have drawn
STAKE_COUNT = SHOWS_AT + ENDINGS
TOP_BIN, MIDDLE_BIN, MIDDLE_SCENARIO = BINS - 1, BINS // 2, SCENARIOS // 2
SEAT_STRIDE = 3  # it shares no factor with SCENARIOS, so that rivals take turns to be unlucky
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
            for scenario in range(SCENARIOS):
                self._lose(0, self._price(ending, scenario, True), scenario, True)
            self._keep(LOSES_AT + ending)
        self.weigh_wins(WINS_AT)
        best, worst = WINS_AT + TOP_BIN, LOSES_AT + TOP_BIN
        swing = max(LEAST_SWING, self.chances[best] - self.chances[worst])
        self._match_in_points = max(1.0, self.values[best] - self.values[worst]) / swing

    def weigh_wins(self, first: int) -> None:
        for ending in range(ENDINGS):
            self.value = self.chance = 0.0
            for scenario in range(SCENARIOS):
                self._win(0, ending, scenario, first == SHOWS_AT)
            self._keep(first + ending)

    def paying(self, points: float, has_winner: bool) -> None:
        """Set the ``value`` and the ``chance`` if the observer pays just ``points``."""
        self.value = self.chance = 0.0
        for scenario in range(SCENARIOS):
            self._lose(0, points, scenario, has_winner)
        self.value, self.chance = self.value / SCENARIOS, self.chance / SCENARIOS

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
        self._lose(seat, self._prices.full_count, MIDDLE_SCENARIO, True)
        worst = self._taken()
        self._lose(seat, price, MIDDLE_SCENARIO, True)
        dropping = self._taken()
        self._win(seat, MIDDLE_BIN, MIDDLE_SCENARIO, False)
        best = self._taken()
        return max(0.0, min(1.0, (dropping - worst) / (best - worst))) if best > worst else 0.0

    def _taken(self) -> float:
        """The worth of the scenarios so far, which then start again."""
        worth = self.worth(self.value, self.chance)
        self.value = self.chance = 0.0
        return worth

    def _keep(self, outcome: int) -> None:
        self.values[outcome], self.chances[outcome] = (
            self.value / SCENARIOS,
            self.chance / SCENARIOS,
        )

    def _lose(self, seat: int, points: float, scenario: int, has_winner: bool) -> None:
        winner = self._seen.winner
        if winner == NOBODY and has_winner:
            winner = self._rival_of(seat, scenario)
        for other in range(self._seen.players):
            self.match.points[other] = self._seen.paid[other]
            if self._seen.paid[other] == UNSETTLED:
                self.match.points[other] = self._usual_price(other, scenario + SEAT_STRIDE * other)
        self.match.points[seat] = points
        self._add_scenario(seat, winner)

    def _win(self, seat: int, ending: int, scenario: int, is_show: bool) -> None:
        for other in range(self._seen.players):
            self.match.points[other] = self._seen.paid[other]
            if self._seen.paid[other] == UNSETTLED:
                has_drawn = self._seen.has_drawn(other) or not is_show
                self.match.points[other] = self._price(ending, scenario, has_drawn)
        self._add_scenario(seat, seat)

    def _add_scenario(self, seat: int, winner: int) -> None:
        if winner != NOBODY:
            self.match.points[winner] = 0
        self.match.pay(winner)
        self.value += self.match.gain_of(seat)
        self.chance += self.match.chance_of(seat)

    def _rival_of(self, seat: int, scenario: int) -> int:
        """Each other seat that is playing, in turn as the scenarios go by."""
        rivals = 0
        for other in range(self._seen.players):
            rivals += other != seat and self._seen.is_playing(other)
        passed = scenario % max(1, rivals)
        for other in range(self._seen.players):
            if other != seat and self._seen.is_playing(other):
                if not passed:
                    return other
                passed -= 1
        return NOBODY

    def _usual_price(self, seat: int, scenario: int) -> float:
        """A loser that has yet to draw is taken to drop in every other scenario."""
        first_drop = self._prices.first_drop
        may_drop = self._seen.winner == NOBODY and not self._seen.has_drawn(seat)
        if may_drop and first_drop != FORBIDDEN and scenario % 2:
            return first_drop
        return self._in_bin(ANY_BIN, scenario % SCENARIOS, True)

    def _price(self, ending: int, scenario: int, has_drawn: bool) -> float:
        if ending < BINS:
            return self._in_bin(ending, scenario, has_drawn)
        return max(0.0, self._prices.of_drop(ending == MIDDLE_DROP))

    def _in_bin(self, bin: int, scenario: int, has_drawn: bool) -> float:
        points = self._model.shares[bin * SCENARIOS + scenario] * self._prices.full_count
        return self._prices.when_caught((points + 0.5) // 1, has_drawn)
