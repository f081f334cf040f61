"""A Gymnasium vector environment, in which one seat at each table learns against built-in bots."""

import secrets
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial
from typing import Any, Self

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from rummy13._arguments import in_order, items_of
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, RulesError, quote, suggest
from rummy13._players import Expert, Policy
from rummy13._players.adviser import model
from rummy13._players.encoding import ACTIONS, table_seeds
from rummy13._rules.rules import STANDARD, Rules
from rummy13._shuffle import Seed, check_seed, derive
from rummy13.bots import CasualBot, DistanceBot
from rummy13.pettingzoo._spaces import observation_space
from rummy13.vector._tables import Tables

_STYLES: dict[str, Callable[[Rules, int], Policy]] = {
    "casual": partial(Policy, mistakes=CasualBot().mistakes),
    "distance": partial(Policy, drop_from=DistanceBot().drop_distance or 0),
    "expert": lambda rules, players: Expert(rules, players, model()),
}


class _TablesWithBots(Tables):
    def __init__(self, opponent: str, rules: Rules, **options: Any) -> None:
        self._style = opponent
        super().__init__(rules, **options)

    def _opponent(self) -> Policy:
        return _STYLES[self._style](self._rules, self._players)


class Env(VectorEnv[dict[str, Any], Any, Any]):
    """What :func:`env` returns: a Gymnasium ``VectorEnv``, whose ``reset`` also takes a list."""

    # Its tables always deal again at once. Under a later autoreset, it holds that deal back.

    def __init__(
        self, new_tables: Callable[..., Tables], seed: Seed | None, mode: AutoresetMode
    ) -> None:
        self._new_tables, self._seed, self._mode = new_tables, seed, mode
        self._tables = new_tables(seed=0 if seed is None else seed)
        self.metadata = {"autoreset_mode": mode}
        self.num_envs, width = self._tables.observations.shape
        self._held_back = np.zeros(self.num_envs, bool)
        self.single_observation_space = observation_space(self._tables._rules, width)
        self.single_action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def __copy__(self) -> Self:
        return deepcopy(self)

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """Deal again, at every table or at those of a ``reset_mask`` among the options."""
        chosen = self._reset_mask(options)
        own_seeds = self._own_seeds(seed)
        if own_seeds is not None:  # one seed then stands for the list, for the next reset
            seed = None if None in own_seeds else derive(str(own_seeds), "list of seeds")
        given = self._seed if seed is None else check_seed(seed)
        if given is not None and (seed is not None or self._np_random is None):
            is_natural = isinstance(given, int) and given >= 0  # which is all that Gymnasium takes
            super().reset(seed=given if is_natural else table_seeds(given, 1)[0])  # type: ignore[arg-type]
        self._seed = None if given is None else derive(check_seed(given), "next reset")

        if chosen is None:
            self._tables = self._new_tables(
                seed=secrets.token_bytes(32) if given is None else given
            )
            chosen = np.ones(self.num_envs, bool)
            restarts: dict[int, int | None] = {
                n: own for n, own in enumerate(own_seeds or ()) if own is not None
            }
        else:
            seeds = own_seeds or (seed is not None and table_seeds(seed, self.num_envs))
            # A table that is held back has its next deal ready.
            stale = chosen if seeds else chosen & ~self._held_back
            restarts = {n: seeds[n] if seeds else None for n in stale.nonzero()[0].tolist()}
        if restarts:
            self._tables._restart(restarts)
        self._held_back = self._held_back & ~chosen
        return self._observed(self._held_back), {}

    def step(self, actions: Any) -> tuple[dict[str, Any], Any, Any, Any, dict[str, Any]]:
        """Play one action at each table, and then the bots' moves up to the learner's next."""
        if self._mode is AutoresetMode.DISABLED and self._held_back.any():
            raise IllegalActionError(
                f"table {self._held_back.argmax()}: its deal is over; deal again with "
                "reset(options={'reset_mask': terminated | truncated})",
                Code.WRONG_PHASE,
            )
        done, info = self._tables._step(actions, resting=self._held_back), {}
        if self._mode is not AutoresetMode.SAME_STEP:
            self._held_back = done.ended
        elif done.ended.any():
            last, final = np.full(self.num_envs, None), self._observed(done.ended)
            for table in done.ended.nonzero()[0]:
                last[table] = {key: rows[table].copy() for key, rows in final.items()}
            info = {
                "final_obs": last,
                "_final_obs": done.ended,
                "final_info": {},
                "_final_info": done.ended,
            }
        seen, terminated = self._observed(self._held_back), done.ended & ~done.truncated
        return seen, done.rewards[:, 0].copy(), terminated, done.truncated, info

    def action_masks(self) -> NDArray[np.int8]:
        """The last observation's masks, for when a wrapper has changed that."""
        return np.where(self._held_back[:, None], np.int8(0), self._tables.masks)

    def _observed(self, ended: NDArray[np.bool_]) -> dict[str, Any]:
        """What the learner sees. At the ``ended`` tables, that is the end of the last deal."""
        seen, masks = self._tables.observations, self._tables.masks
        if ended.any():
            seen, masks = seen.copy(), masks.copy()
            seen[ended], masks[ended] = self._tables._last_seen[ended], 0
        return {"observation": seen, "action_mask": masks}

    def _own_seeds(self, seed: Any) -> list[int | None] | None:
        """If a list has a seed for each table, the numbers that they give."""
        if items_of(seed, 0) is None:
            return None

        def miscount(given: str) -> RulesError:
            message = f"a list of seeds needs one for each of {self.num_envs} tables, not {given}"
            return RulesError(message, Code.BAD_SEED)

        listed = in_order(seed, self.num_envs, miscount)
        return [None if each is None else table_seeds(each, 1)[0] for each in listed]

    def _reset_mask(self, options: Any) -> NDArray[np.bool_] | None:
        if options is None or (isinstance(options, Mapping) and not options):
            return None
        if not isinstance(options, Mapping) or list(options) != ["reset_mask"]:
            raise RulesError("the only option of reset is 'reset_mask'", Code.UNKNOWN_KEY)
        mask = options["reset_mask"]
        if not isinstance(mask, np.ndarray) or (mask.dtype, mask.shape) != (bool, (self.num_envs,)):
            raise RulesError(
                "reset_mask must be an array with a flag for each table", Code.BAD_TYPE
            )
        return mask


def env(
    rules: Rules = STANDARD,
    *,
    count: int,
    players: int = 2,
    opponent: str = "distance",
    seed: Seed | None = None,
    max_turns: int = 1_000,
    autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
) -> Env:
    """Tables at which the learner has one seat, and bots play the rest. Rewards are in points.

    The learner moves on a seat with each deal, and a deal that ends before its first turn is
    skipped.

    >>> from rummy13 import vector
    >>> tables = vector.env(count=2, seed=1)
    >>> seen, info = tables.reset()
    >>> seen, rewards, terminated, truncated, info = tables.step([2, 0])
    >>> rewards, terminated
    (array([-20.,   0.]), array([ True, False]))

    :param count: how many tables there are.
    :param players: how many seats each has.
    :param opponent: ``"casual"``, ``"distance"`` or ``"expert"``, each with its bot's defaults.
    :param seed: for a ``reset`` with none.
    :param max_turns: an episode is truncated after this many turns.
    :param autoreset_mode: any of Gymnasium's three. By default, a table deals again in the step
        that ends its episode.
    :raises ~rummy13.RulesError: for any of these out of range, or rules that the tables cannot
        play.
    """
    if not isinstance(opponent, str) or opponent not in _STYLES:
        message = f"opponent cannot be {quote(opponent)}: {suggest(opponent, _STYLES)}"
        raise RulesError(message, Code.UNKNOWN_WORD)
    modes = [mode.value for mode in AutoresetMode]
    word = autoreset_mode.value if isinstance(autoreset_mode, AutoresetMode) else autoreset_mode
    if not isinstance(word, str) or word not in modes:
        message = f"autoreset_mode cannot be {quote(word)}: {suggest(None, modes)}"
        raise RulesError(message, Code.UNKNOWN_WORD)
    options = {"count": count, "players": players, "max_turns": max_turns}
    return Env(partial(_TablesWithBots, opponent, rules, **options), seed, AutoresetMode(word))
