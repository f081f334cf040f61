"""Thousands of tables, stepped together in compiled code. Needs the ``rl`` extra.

Observations, action numbers and rewards are those of :mod:`rummy13.pettingzoo`.

>>> from rummy13 import vector
>>> tables = vector.Tables(count=3, players=2, seed=1)
>>> tables.observations.shape, tables.masks[0].nonzero()[0]
((3, 445), array([0, 1, 2]))
>>> tables.step([0, 1, 2]).rewards
array([[  0.,   0.],
       [  0.,   0.],
       [-20.,  20.]])
"""

from typing import TYPE_CHECKING

from rummy13._extras import env_on_demand, from_extra

with from_extra("rl", "rummy13.vector"):
    from rummy13.vector._tables import Stepped, Tables

__all__ = ["Env", "Stepped", "Tables", "env"]

if TYPE_CHECKING:
    from rummy13.vector._env import Env, env
else:
    __getattr__ = env_on_demand(__name__, __all__, "rl")
