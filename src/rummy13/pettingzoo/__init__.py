"""One deal as a PettingZoo AEC environment. Needs the ``pettingzoo`` extra.

``ACTIONS`` and ``observe`` need only NumPy, which is enough to serve a trained policy.

>>> from rummy13.pettingzoo import ACTIONS, env
>>> table = env(players=2)
>>> table.reset(seed=1)
>>> mask = table.observe("player_0")["action_mask"]
>>> print(*(ACTIONS[number] for number in mask.nonzero()[0]))
draw_closed draw_open drop
"""

from typing import TYPE_CHECKING

from rummy13._extras import env_on_demand, from_extra

with from_extra("pettingzoo", "rummy13.pettingzoo"):
    from rummy13._players.encoding import ACTIONS
    from rummy13.pettingzoo._encoding import observe

__all__ = ["ACTIONS", "RummyEnv", "env", "observe", "raw_env"]

if TYPE_CHECKING:
    from rummy13.pettingzoo._env import RummyEnv, env, raw_env
else:
    __getattr__ = env_on_demand(__name__, __all__, "pettingzoo")
