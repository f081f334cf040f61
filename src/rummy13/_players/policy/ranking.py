"""The one place where actions are ranked, for the expert, hints, reviews and play-outs.

The model's figures are rough, so what is known comes before them.

1. An action that another *dominates* is valued below it. A show, or a draw that makes one,
   dominates all else. A discard dominates another if it leaves the hand no dearer and nearer a
   show, or as near and with a joker kept, unless it gives up a value card.
2. A sure win of the match comes first, and a sure loss last.
3. Otherwise the best chance in the match is best, but between close chances, points decide.
"""

from rummy13._core import shim as cython
from rummy13._players.layouts import ACTION_COUNT, DECLARE, DISCARD
from rummy13._search.bits import Mask, choice_of

CHANCE_ERROR = 0.002  # the model cannot tell chances apart that are closer than this
ROUNDING = 1e-9
# An action in a higher *tier* comes first, whatever its figures. The expert may lower one further.
UNSURE, SURE, SHOW = 0, 1_000, 3_000


class Ranking:
    """The figures of the actions that have been added. ranking.pxd lists them."""

    def __init__(self) -> None:
        self.count = 0
        if not cython.compiled:  # compiled, these are arrays
            self.values, self.chances, self.win_chances, self.sides = (
                [0.0] * ACTION_COUNT for _ in range(4)
            )
            self.distances, self.points, self.outs, self.tiers, self._actions = (
                [0] * ACTION_COUNT for _ in range(5)
            )

    def add(self, action: int, value: float, chance: float, win_chance: float, tier: int) -> None:
        self._actions[self.count], self.count = action, self.count + 1
        self.values[action], self.chances[action] = value + self.sides[action], chance
        self.win_chances[action], self.tiers[action] = win_chance, tier

    def make_sound(self, jokers: Mask) -> None:
        """Once all are added, apply the first two rules."""
        for place in range(self.count):
            action = self._actions[place]
            for other_place in range(self.count):
                other = self._actions[other_place]
                if self._dominates(other, action, jokers):
                    self.values[action] = min(self.values[action], self.values[other] - ROUNDING)
                    self.chances[action] = min(self.chances[action], self.chances[other])
            chance = self.chances[action]
            self.tiers[action] += SURE * ((chance > 1 - ROUNDING) - (chance < ROUNDING))

    def take_best(self) -> int:
        """The best action that has not been taken yet. Among equals, it is the first."""
        best = 0
        for place in range(self.count):
            best = place if self._is_likelier(self._actions[place], self._actions[best]) else best
        place = 0
        while place < self.count:
            if self._is_richer(self._actions[place], self._actions[best]):
                best, place = place, -1  # others may be close to this one's chance
            place += 1
        action, self.count = self._actions[best], self.count - 1
        for place in range(best, self.count):
            self._actions[place] = self._actions[place + 1]
        return action

    def _dominates(self, action: int, other: int, jokers: Mask) -> bool:
        if self.tiers[action] >= SHOW - SURE:
            return self.tiers[other] < SHOW - SURE
        if not (DISCARD <= action < DECLARE and DISCARD <= other < DECLARE):
            return False
        if self.points[action] > self.points[other] or self.sides[action] < self.sides[other]:
            return False
        if self.distances[action] != self.distances[other]:
            return self.distances[action] < self.distances[other]
        return (choice_of(other - DISCARD) & jokers) != 0 and not choice_of(
            action - DISCARD
        ) & jokers

    def _is_likelier(self, action: int, other: int) -> bool:
        if self.tiers[action] != self.tiers[other]:
            return self.tiers[action] > self.tiers[other]
        return self.chances[action] > self.chances[other]

    def _is_richer(self, action: int, other: int) -> bool:
        """Whether it is worth more points, for about as good a chance."""
        return (
            self.tiers[action] == self.tiers[other]
            and self.chances[action] > self.chances[other] - CHANCE_ERROR
            and self.values[action] > self.values[other]
        )
