"""The Gymnasium space of an observation. It is apart, so that ``observe`` needs only NumPy."""

import numpy as np
from gymnasium import spaces

from rummy13._players.encoding import ACTIONS
from rummy13._rules.rules import Rules


def observation_space(rules: Rules, width: int) -> spaces.Dict:
    """The space of what ``observe`` returns."""
    return spaces.Dict(
        observation=spaces.Box(0, len(rules.pack.cards), (width,), np.uint8),
        action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
    )
