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
from rummy13._players.policy.ranking import CHANCE_ERROR

SHOWS_AT = OUTCOMES  # as ``WINS_AT``, but at once, so that a rival may not yet have drawn
STAKE_COUNT = SHOWS_AT + ENDINGS
TOP_BIN, MIDDLE_BIN, MIDDLE_SCENARIO = BINS - 1, BINS // 2, SCENARIOS // 2
SEAT_STRIDE = 3  # it shares no factor with SCENARIOS, so that rivals take turns to be unlucky
LEAST_SWING = 0.05  # in the chance of a match: a deal that decides less counts for less
TIE_BREAK = 1e-10  # so that points decide between equal chances, and nothing else
WINS = -1.0  # in place of a price, for a seat that wins while the others pay as usual
PRICES = 256  # the chance at each price below this is kept


class Stakes:
    """After ``weigh``, it has the ``values`` and ``chances`` of the observer's outcomes."""

    def __init__(self, model: Model, prices: Prices, seen: Observation) -> None:
        self._model, self._prices, self._seen = model, prices, seen
        self.match, self._match_in_points = Match(model, prices, self._seen.players), 1.0
        if not cython.compiled:  # compiled, these are arrays
            self.values, self.chances = [0.0] * STAKE_COUNT, [0.0] * STAKE_COUNT
            self._by_price, self._priced = [[0.0] * PRICES, [0.0] * PRICES], [0, 0]

    def weigh(self) -> None:
        self._priced[False] = self._priced[True] = self._unsettled = 0
        for seat in range(1, self._seen.players):
            self._unsettled += self._seen.paid[seat] == UNSETTLED
        for ending in range(FIRST_DROP):  # which cannot come later
            value = chance = 0.0
            for scenario in range(SCENARIOS):
                price = self._price(ending, scenario, True)
                chance += self._chance_paying(price, True)
                self._lose(0, price, scenario, True)
                value += self.match.gain_of(0)
            self._keep(LOSES_AT + ending, value, chance)
        self.weigh_wins(WINS_AT)
        # In a pool nobody collects, so all that a seat has at stake is its own count.
        best, worst = WINS_AT + TOP_BIN, LOSES_AT + TOP_BIN
        self._at_stake = max(1.0, self.values[best] - self.values[worst])
        self._at_stake = self._prices.full_count if self.match.is_pool else self._at_stake
        swing = max(LEAST_SWING, self.chances[best] - self.chances[worst])
        self._match_in_points = self._at_stake / swing

    def weigh_wins(self, first: int) -> None:
        for ending in range(ENDINGS):
            value = chance = 0.0
            for scenario in range(SCENARIOS):
                self._win(0, ending, scenario, first == SHOWS_AT)
                value, chance = value + self.match.gain_of(0), chance + self.match.chance_of(0)
            self._keep(first + ending, value, chance)

    def paying(self, points: float, has_winner: bool) -> None:
        """Set the ``value`` and the ``chance`` if the observer pays just ``points``."""
        self.chance, self.value = self._chance_paying(points, has_winner), 0.0
        for scenario in range(SCENARIOS):
            self._lose(0, points, scenario, has_winner)
            self.value += self.match.gain_of(0) / SCENARIOS

    def worth(self, value: float, chance: float) -> float:
        """What the seat plays for, in points.

        In a match that is its chance, on a scale on which the best and the worst result of this
        deal are as far apart as they are in points.
        """
        if self.match.kind == NO_MATCH:
            return value
        return chance * self._match_in_points + value * TIE_BREAK

    def loss(self, value: float, chance: float) -> float:
        """In points, of a move that gives up this ``value`` and this ``chance``."""
        lost = max(0.0, chance * self._match_in_points, value if chance < CHANCE_ERROR else 0.0)
        is_plain = self.match.kind == NO_MATCH and not self.match.is_pool
        return lost if is_plain else min(lost, self._at_stake)

    def appeal_of_drop(self, seat: int, is_middle: bool) -> float:
        """Where a drop lies for a seat, from 0 for a full count to 1 for a usual win."""
        price = self._prices.of_drop(is_middle)
        if price == FORBIDDEN:
            return 0.0
        self._lose(seat, self._prices.full_count, MIDDLE_SCENARIO, True)
        worst = self._worth_to(seat)
        self._lose(seat, price, MIDDLE_SCENARIO, True)
        dropping = self._worth_to(seat)
        self._win(seat, MIDDLE_BIN, MIDDLE_SCENARIO, False)
        best = self._worth_to(seat)
        return max(0.0, min(1.0, (dropping - worst) / (best - worst))) if best > worst else 0.0

    def _worth_to(self, seat: int) -> float:
        return self.worth(self.match.gain_of(seat), self.match.chance_of(seat))

    def _keep(self, outcome: int, value: float, chance: float) -> None:
        self.values[outcome], self.chances[outcome] = value / SCENARIOS, chance / SCENARIOS

    def _chance_paying(self, points: float, has_winner: bool) -> float:
        """The least of the chances with a win, with this price, and with each lower one.

        So the expert never wants to lose or to pay, as the model might where a seat can re-enter.
        """
        if self.match.kind == NO_MATCH:
            return 0.0
        chances, top = self._by_price[has_winner], int(min(points, PRICES - 1))
        for price in range(self._priced[has_winner], top + 1):
            most = chances[price - 1] if price else self._mean_chance(WINS, True)
            chances[price] = min(most, self._mean_chance(price, has_winner))
            self._priced[has_winner] = price + 1
        return (
            chances[top]
            if top == points
            else min(chances[top], self._mean_chance(points, has_winner))
        )

    def _mean_chance(self, points: float, has_winner: bool) -> float:
        """Over the scenarios. They are all alike if the one rival that is left wins."""
        is_known = self._unsettled == 1 and has_winner and self._seen.winner == NOBODY
        chance, count = 0.0, 1 if is_known and points != WINS else SCENARIOS
        for scenario in range(count):
            self._lose(0, points, scenario, has_winner)
            chance += self.match.chance_of(0)
        return chance / count

    # These two imagine a scenario, from which ``match`` then gives each seat's gain and chance.

    def _lose(self, seat: int, points: float, scenario: int, has_winner: bool) -> None:
        winner = seat if points == WINS else self._seen.winner
        if winner == NOBODY and has_winner:
            winner = self._rival_of(seat, scenario)
        for other in range(self._seen.players):
            self.match.points[other] = self._seen.paid[other]
            if self._seen.paid[other] == UNSETTLED:
                self.match.points[other] = self._usual_price(other, scenario + SEAT_STRIDE * other)
        self.match.points[seat] = points
        self.match.pay(winner)

    def _win(self, seat: int, ending: int, scenario: int, is_show: bool) -> None:
        for other in range(self._seen.players):
            self.match.points[other] = self._seen.paid[other]
            if self._seen.paid[other] == UNSETTLED:
                has_drawn = self._seen.has_drawn(other) or not is_show
                self.match.points[other] = self._price(ending, scenario, has_drawn)
        self.match.pay(seat)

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
        return min(self._prices.of_drop(ending == MIDDLE_DROP), self._prices.full_count)

    def _in_bin(self, bin: int, scenario: int, has_drawn: bool) -> float:
        points = self._model.shares[bin * SCENARIOS + scenario] * self._prices.full_count
        return self._prices.when_caught((points + 0.5) // 1, has_drawn)
