"""One deal as a PettingZoo AEC environment. Needs the ``rl`` extra.

``ACTIONS`` and ``observe`` need only NumPy, which is enough to serve a trained policy.

>>> from rummy13.pettingzoo import ACTIONS, env
>>> table = env(players=2)
>>> table.reset(seed=1)
>>> mask = table.observe("player_0")["action_mask"]
>>> print(*(ACTIONS[number] for number in mask.nonzero()[0]))
draw_closed draw_open drop
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rummy13._errors import from_extra

with from_extra("rl", "rummy13.pettingzoo"):
    from rummy13._game.numbers import ACTIONS
    from rummy13.pettingzoo._encoding import observe

__all__ = ["ACTIONS", "RummyEnv", "env", "observe", "raw_env"]

if TYPE_CHECKING:
    from rummy13.pettingzoo._env import RummyEnv, env, raw_env
else:

    def __getattr__(name: str) -> object:
        """Import Gymnasium only when it is needed."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        with from_extra("rl", f"rummy13.pettingzoo.{name}"):
            return getattr(import_module("rummy13.pettingzoo._env"), name)
