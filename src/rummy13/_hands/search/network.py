"""The small network by which ``ExpertBot`` values a hand. benchmarks/fit_expert.py fits it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Cython reads this branch too
    pass
else:
    pass

LAYERS = (42, 48, 24, 3)  # network.pxd and features.pxd have room for just these


class Network:
    """Two hidden layers of rectified units. Threads may share it."""

    def __init__(self, weights: Sequence[float]) -> None:
        # Each layer has its biases, and then a row of weights for each of its inputs.
        if len(weights) != 43 * 48 + 49 * 24 + 25 * 3:
            raise ValueError("the weights do not fit the layers")
        self.weights = list(weights)

    def _run(self, units: list[float]) -> None:
        """From the first 42 units, work out those of each layer in turn. The last 3 are outputs."""
        self._layer(units, 0, 42, 48, 0)
        self._layer(units, 42, 48, 24, 43 * 48)
        self._layer(units, 90, 24, 3, 43 * 48 + 49 * 24)

    def _layer(self, units: list[float], first: int, inputs: int, outputs: int, at: int) -> None:
        out = first + inputs
        for unit in range(outputs):
            units[out + unit] = self.weights[at + unit]
        for index in range(inputs):
            at += outputs
            level = units[first + index]
            if level > 0 or (level < 0 and not first):
                for unit in range(outputs):
                    units[out + unit] += level * self.weights[at + unit]
