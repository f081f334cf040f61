"""A Gymnasium vector environment, in which one seat at each table learns against built-in bots."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from rummy13._codes import Code
from rummy13._core import Policy
from rummy13._errors import RulesError, quote, suggest
from rummy13._research.observation import ACTIONS
from rummy13._rules.rules import STANDARD, Rules
from rummy13._shuffle import Seed, check_seed, derive
from rummy13.bots import CasualBot, DistanceBot
from rummy13.bots._fitted import network
from rummy13.pettingzoo._encoding import observation_space
from rummy13.vector._tables import Tables

_STYLES: dict[str, Callable[[], dict[str, Any]]] = {
    "casual": lambda: {"mistakes": CasualBot().mistakes},
    "distance": lambda: {"drop_from": DistanceBot().drop_distance},
    "expert": lambda: {"network": network(), "drop_from": 1},
}


class _TablesWithBots(Tables):
    def __init__(self, opponent: str, rules: Rules, **options: Any) -> None:
        self._style = _STYLES[opponent]()
        super().__init__(rules, **options)

    def _opponent(self, rules: Rules, players: int, seed: int) -> Policy:
        return Policy(rules, players, seed=seed, **self._style)


class _Env(VectorEnv[dict[str, Any], Any, Any]):
    def __init__(
        self,
        rules: Rules,
        count: int,
        players: int,
        opponent: str,
        seed: Seed | None,
        max_turns: int,
    ) -> None:
        if not isinstance(opponent, str) or opponent not in _STYLES:
            message = f"opponent cannot be {quote(opponent)}: {suggest(opponent, _STYLES)}"
            raise RulesError(message, Code.UNKNOWN_WORD)
        self._new_tables = partial(
            _TablesWithBots, opponent, rules, count=count, players=players, max_turns=max_turns
        )
        self._seed = seed
        self._tables = self._new_tables(seed=0 if seed is None else seed)
        self.metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}
        self.num_envs, width = self._tables.observations.shape
        self.single_observation_space = observation_space(rules, width)
        self.single_action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        if options:
            raise RulesError("reset takes no options: it deals at every table", Code.UNKNOWN_KEY)
        given = self._seed if seed is None else seed
        self._tables = self._new_tables(seed=secrets.token_bytes(32) if given is None else given)
        self._seed = None if given is None else derive(check_seed(given), "next reset")
        return self._observed(), {}

    def step(self, actions: Any) -> tuple[dict[str, Any], Any, Any, Any, dict[str, Any]]:
        done, info = self._tables.step(actions), {}
        if done.ended.any():
            last = np.full(self.num_envs, None)
            for table in done.ended.nonzero()[0]:
                seen, mask = self._tables._last_seen[table].copy(), np.zeros(len(ACTIONS), np.int8)
                last[table] = {"observation": seen, "action_mask": mask}
            info = {
                "final_obs": last,
                "_final_obs": done.ended,
                "final_info": {},
                "_final_info": done.ended,
            }
        terminated = done.ended & ~done.truncated
        return self._observed(), done.rewards[:, 0].copy(), terminated, done.truncated, info

    def _observed(self) -> dict[str, Any]:
        return {"observation": self._tables.observations, "action_mask": self._tables.masks}


def env(
    rules: Rules = STANDARD,
    *,
    count: int,
    players: int = 2,
    opponent: str = "distance",
    seed: Seed | None = None,
    max_turns: int = 1_000,
) -> VectorEnv[dict[str, Any], Any, Any]:
    """Tables at which the learner has one seat, and bots play the rest. Rewards are in points.

    ``opponent`` is ``"casual"``, ``"distance"`` or ``"expert"``, each with its bot's defaults. The
    learner moves on a seat with each deal, and a deal that ends before its first turn is skipped.
    A table deals again in the step that ends its episode. ``seed`` is for a ``reset`` with none.

    >>> from rummy13 import vector
    >>> tables = vector.env(count=2, seed=1)
    >>> seen, info = tables.reset()
    >>> seen, rewards, terminated, truncated, info = tables.step([2, 0])
    >>> rewards, terminated
    (array([-20.,   0.]), array([ True, False]))
    """
    return _Env(rules, count, players, opponent, seed, max_turns)
