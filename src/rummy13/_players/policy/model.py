"""All that the expert has learnt. benchmarks/fit_expert.py fits it."""

from collections.abc import Sequence

from rummy13._core import shim as cython
from rummy13._core.shim import exp
from rummy13._players.layouts import NO_MATCH

# The *ending* of a seat that does not win a deal. Its hand is counted, and falls in one of the
# equal *bins* of a full count, or it drops.
BINS = 8
MIDDLE_DROP, FIRST_DROP, ENDINGS = range(BINS, BINS + 3)

# The *outcomes* of a deal for a seat: it loses with each ending, or wins and a rival has each.
LOSES_AT, WINS_AT, OUTCOMES = range(0, 3 * ENDINGS, ENDINGS)

# The sizes of the expert's model. Its network has an output for each outcome.
INPUT_COUNT, FIRST_WIDTH, SECOND_WIDTH = 62, 64, 32
SCENARIOS = 8  # how many deals it imagines for each outcome
FIELDS = 5  # the sizes of field that it tells apart, from two seats to six or more
SEAT_FEATURES = 10  # what it weighs of a seat in a match

# Where each layer's weights start. It has its biases, and then a row for each of its inputs.
FIRST_LAYER = 0
SECOND_LAYER = FIRST_LAYER + (1 + INPUT_COUNT) * FIRST_WIDTH
OUTPUT_LAYER = SECOND_LAYER + (1 + FIRST_WIDTH) * SECOND_WIDTH
WEIGHT_COUNT = OUTPUT_LAYER + (1 + SECOND_WIDTH) * OUTCOMES
ANY_BIN = BINS  # the row of ``shares`` for a loser of whom nothing is known
SHARE_COUNT = (BINS + 1) * SCENARIOS
STRENGTH_COUNT = NO_MATCH * FIELDS * SEAT_FEATURES
LARGEST_POWER = 300.0  # of e, so that a sum of them neither overflows nor is 0


class Model:
    """Threads may share it. It has three parts.

    ``weights`` are a network from a position to the odds of each outcome, with two hidden layers of
    rectified units. ``shares`` are what a hand in each bin costs in each scenario, in full counts.
    ``strengths`` are the weights of a seat's features in a match, by its kind and its field.
    """

    def __init__(
        self, weights: Sequence[float], shares: Sequence[float], strengths: Sequence[float]
    ) -> None:
        if [len(weights), len(shares), len(strengths)] != [
            WEIGHT_COUNT,
            SHARE_COUNT,
            STRENGTH_COUNT,
        ]:
            raise ValueError("the numbers do not fit the model")
        self._weights, self.shares, self.strengths = list(weights), list(shares), list(strengths)

    def run(self, inputs: list[float], odds: list[float]) -> None:
        if not cython.compiled:  # compiled, these are arrays
            first, second = [0.0] * FIRST_WIDTH, [0.0] * SECOND_WIDTH
        self._layer(FIRST_LAYER, inputs, INPUT_COUNT, first, FIRST_WIDTH)
        self._layer(SECOND_LAYER, first, FIRST_WIDTH, second, SECOND_WIDTH)
        self._layer(OUTPUT_LAYER, second, SECOND_WIDTH, odds, OUTCOMES)
        for outcome in range(OUTCOMES):
            odds[outcome] = exp(max(-LARGEST_POWER, min(odds[outcome], LARGEST_POWER)))

    def _layer(
        self, start: int, inputs: list[float], count: int, units: list[float], width: int
    ) -> None:
        for unit in range(width):
            units[unit] = self._weights[start + unit]
        for index in range(count):
            level, row = inputs[index], start + (1 + index) * width
            if level > 0 or (level < 0 and start == FIRST_LAYER):  # a hidden unit is rectified
                for unit in range(width):
                    units[unit] += level * self._weights[row + unit]
