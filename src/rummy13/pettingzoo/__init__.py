"""One deal as a PettingZoo AEC environment. Needs the ``rl`` extra.

>>> from rummy13.pettingzoo import ACTIONS, env
>>> table = env(players=2)
>>> table.reset(seed=1)
>>> mask = table.observe("player_0")["action_mask"]
>>> print(*(ACTIONS[number] for number in mask.nonzero()[0]))
draw_closed draw_open drop
"""

from rummy13._errors import from_extra

with from_extra("rl", "rummy13.pettingzoo"):
    from rummy13._research.observation import ACTIONS
    from rummy13.pettingzoo._encoding import observe
    from rummy13.pettingzoo._env import RummyEnv, env, raw_env

__all__ = ["ACTIONS", "RummyEnv", "env", "observe", "raw_env"]
