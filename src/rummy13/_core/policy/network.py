"""The small network by which ``ExpertBot`` values a position. benchmarks/fit_expert.py fits it."""

from collections.abc import Sequence

from rummy13._core import shim as cython
from rummy13._core.layouts import FIRST_WIDTH, INPUT_COUNT, OUTPUT_COUNT, SECOND_WIDTH

# Where each layer's weights start. It has its biases, and then a row for each of its inputs.
FIRST_LAYER = 0
SECOND_LAYER = FIRST_LAYER + (1 + INPUT_COUNT) * FIRST_WIDTH
OUTPUT_LAYER = SECOND_LAYER + (1 + FIRST_WIDTH) * SECOND_WIDTH
WEIGHT_COUNT = OUTPUT_LAYER + (1 + SECOND_WIDTH) * OUTPUT_COUNT


class Network:
    """Two hidden layers of rectified units. Threads may share it."""

    def __init__(self, weights: Sequence[float]) -> None:
        if len(weights) != WEIGHT_COUNT:
            raise ValueError("the weights do not fit the layers")
        self._weights = list(weights)

    def run(self, inputs: list[float], outputs: list[float]) -> None:
        if not cython.compiled:  # compiled, these are arrays
            first, second = [0.0] * FIRST_WIDTH, [0.0] * SECOND_WIDTH
        self._layer(FIRST_LAYER, inputs, INPUT_COUNT, first, FIRST_WIDTH)
        self._layer(SECOND_LAYER, first, FIRST_WIDTH, second, SECOND_WIDTH)
        self._layer(OUTPUT_LAYER, second, SECOND_WIDTH, outputs, OUTPUT_COUNT)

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
