"""The arrays round a compiled ``DealBatch``, and the checks that it relies on."""

import threading
from copy import copy
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from rummy13._arguments import check_number
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, RulesError, plural
from rummy13._game.setup import Setup
from rummy13._players import DealBatch, DealConfig, Policy, layouts
from rummy13._players.encoding import ACTIONS, table_seeds, unplayed_options
from rummy13._rules.rules import STANDARD, Rules
from rummy13._shuffle import Seed

_MOST_TABLES = 2**20
_REMADE = ("_batch", "_lock")


@attrs.frozen(eq=False)
class Stepped:
    """What :meth:`Tables.step` returns. Each array has a row for each table."""

    rewards: NDArray[np.float64]
    """For each seat. They are 0 until a deal ends."""
    ended: NDArray[np.bool_]
    """Whether the deal ended, so that the table has dealt again."""
    truncated: NDArray[np.bool_]
    """Whether it ended by reaching ``max_turns``, and so with no reward."""


class Tables:
    """Tables for self-play, at which an episode is one deal and seat 0 starts.

    Each step makes new arrays, so the old ones may be kept. Value cards, and a format's ``price``,
    ``side`` and ``allows``, are refused. A seed deals the same cards however they are played, but
    is not fit for secrets. A copy or a pickle is independent, and plays on as the original would.
    """

    observations: NDArray[np.uint8]
    """A row for each table, of what the seat to act sees."""
    masks: NDArray[np.int8]
    """A row for each table, with a 1 for each action that the seat may take."""
    seats: NDArray[np.int64]
    """The seat to act at each table."""

    def __init__(
        self,
        rules: Rules = STANDARD,
        *,
        count: int,
        players: int = 2,
        seed: Seed,
        max_turns: int = 1_000,
    ) -> None:
        players = Setup(rules=rules, players=players, seed=seed).players
        count = check_number("count", count, 1, _MOST_TABLES)
        for option in unplayed_options(rules):
            raise RulesError(
                f"rummy13.vector does not play {option}; rummy13.pettingzoo plays every table",
                Code.UNSUPPORTED,
            )
        self._rules, self._players, self._count = rules, players, count
        self._max_turns = check_number("max_turns", max_turns, 1)
        self._seat_tables(seed)
        self._last_seen = np.zeros((count, self._batch.width), np.uint8)
        self._observe()

    def _seat_tables(self, seed: Seed) -> None:
        config = DealConfig(self._rules, self._players, self._max_turns, (), ())
        seeds = table_seeds(seed, self._count)
        self._batch = DealBatch(self._rules, config, seeds, self._opponent())
        self._lock = threading.Lock()

    def _opponent(self) -> Policy | None:
        return None

    def __getstate__(self) -> dict[str, Any]:
        """Even a shallow copy gets tables and arrays of its own."""
        with self._lock:
            kept = {name: copy(value) for name, value in vars(self).items() if name not in _REMADE}
            return kept | {"_batch": [deal.state() for deal in self._batch.deals]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._seat_tables(0)
        for deal, saved in zip(self._batch.deals, state["_batch"], strict=True):
            deal.restore(saved)

    def step(self, actions: Any) -> Stepped:
        """Play an action at every table. If any is outside its mask, none is played."""
        return self._step(actions, resting=False)

    def _step(self, actions: Any, resting: NDArray[np.bool_] | bool) -> Stepped:
        """As ``step``, but the actions of the ``resting`` tables are passed over."""
        with self._lock:
            numbers = self._checked(actions, resting)
            try:
                return self._advance(numbers)
            except BaseException:  # such as Ctrl-C, which may have come after the moves were made
                self._observe()
                raise

    def _restart(self, seeds: dict[int, int | None]) -> None:
        """Deal again at some tables, each with a new seed if one is given."""
        with self._lock:
            for table, seed in seeds.items():
                self._batch.deals[table].restart(seed)
            self._observe()

    def _observe(self) -> None:
        self._advance(bytes([layouts.NO_ACTION]) * self._count)

    def _checked(self, actions: Any, resting: NDArray[np.bool_] | bool) -> bytes:
        try:
            numbers = np.array(actions)  # a copy, which no other thread can change
        except ValueError:
            numbers = np.array(None)
        if (
            numbers.shape != (self._count,)
            or numbers.dtype.kind not in "iu"
            or np.ma.is_masked(actions)
        ):
            raise IllegalActionError(
                f"expected {plural(self._count, 'whole number')}, an action for each table, not an "
                f"array of {numbers.dtype} with the shape {numbers.shape}",
                Code.BAD_TYPE,
            )
        known = np.where((numbers >= 0) & (numbers < len(ACTIONS)), numbers, 0).astype(np.uint8)
        allowed = (known == numbers) & (self._masks[np.arange(self._count), known] != 0)
        if resting is not False:
            allowed[resting], known[resting] = True, layouts.NO_ACTION
        if not allowed.all():
            table = int(allowed.argmin())
            raise IllegalActionError(
                f"table {table}: action {numbers[table]} is not in its mask", Code.MASKED_ACTION
            )
        return known.tobytes()

    def _advance(self, actions: bytes) -> Stepped:
        seen = np.empty_like(self._last_seen)
        self._masks = np.empty((self._count, len(ACTIONS)), np.uint8)
        results = np.empty((self._count, layouts.GAINS_AT + self._players))
        arrays = seen, self._masks, self._last_seen, results
        self._batch.step(actions, *(array.ravel().data for array in arrays))
        # The masks are copied, so that a caller's changes to them allow nothing more.
        self.observations, self.masks = seen, self._masks.view(np.int8).copy()
        self.seats = results[:, layouts.SEAT_TO_ACT_AT].astype(np.int64)
        ended, truncated = results[:, layouts.HAS_ENDED_AT], results[:, layouts.IS_CUT_SHORT_AT]
        rewards = results[:, layouts.GAINS_AT :] + 0.0  # a copy, in which -0.0 is 0.0
        return Stepped(rewards, ended > 0, truncated > 0)
