"""Observations as NumPy arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rummy13._codes import Code
from rummy13._errors import IllegalActionError
from rummy13._game.legality import legal_actions
from rummy13._game.views import View, check_is_view
from rummy13._players.encoding import action_mask, observation


def observe(seen: View) -> dict[str, NDArray[Any]]:
    """What the environment would show this seat, so that a trained policy can play anywhere.

    >>> from rummy13.pettingzoo import observe
    >>> observe(rm.view(rm.new_game(players=2, seed=1), 0))["observation"].shape
    (445,)
    """
    check_is_view(seen)
    if seen.seat is None:
        raise IllegalActionError(
            "only a seat has an observation, not a spectator", Code.UNKNOWN_SEAT
        )
    return {
        "observation": np.frombuffer(bytearray(observation(seen, seen.seat)), np.uint8),
        "action_mask": np.frombuffer(action_mask(legal_actions(seen)), np.int8),
    }
