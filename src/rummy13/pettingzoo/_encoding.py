"""Views and actions as numbers. Trained models depend on this layout, so it must not change."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rummy13._arguments import wrong_class
from rummy13._cards.card import CARDS, Card
from rummy13._codes import Code
from rummy13._errors import IllegalActionError
from rummy13._game.actions import Action, Declare, Discard, DrawClosed, DrawOpen, Drop
from rummy13._game.legality import legal_actions
from rummy13._game.phase import Phase
from rummy13._game.seat import Status
from rummy13._game.views import View

ACTIONS: tuple[Action, ...] = (
    DrawClosed(),
    DrawOpen(),
    Drop(),
    *(Discard(card) for card in CARDS),
    *(Declare(card) for card in CARDS),
)
"""The action for each number of the action space."""

_NUMBERS = {action: number for number, action in enumerate(ACTIONS)}


def observe(seen: View) -> dict[str, NDArray[Any]]:
    """What the environment would show this seat, so that a trained policy can play anywhere.

    >>> from rummy13.pettingzoo import observe
    >>> observe(rm.view(rm.new_game(players=2, seed=1), 0))["observation"].shape
    (445,)
    """
    if not isinstance(seen, View):
        raise wrong_class(seen, "a View, from view(game, seat)")
    if seen.seat is None:
        raise IllegalActionError(
            "only a seat has an observation, not a spectator", Code.UNKNOWN_SEAT
        )
    parts = [
        _counts(seen.hand),
        _counts([seen.open_card]),
        _counts(seen.open_pile),
        _counts([seen.cut_card]),
        np.arange(14) == (seen.wild or 0),
        np.array([seen.seat in seen.to_act, seen.phase is Phase.DISCARD, seen.closed_size]),
    ]
    for seat in seen.seats[seen.seat :] + seen.seats[: seen.seat]:
        flags = np.array([seat.status is Status.PLAYING, seat.has_drawn])
        parts += [_counts(seat.known), _counts(seat.threw), flags]
    mask = np.zeros(len(ACTIONS), np.int8)
    mask[[_NUMBERS[action] for action in legal_actions(seen) if action in _NUMBERS]] = 1
    return {"observation": np.concatenate(parts).astype(np.uint8), "action_mask": mask}


def _counts(cards: Iterable[Card | None]) -> NDArray[Any]:
    codes = np.array([card.code for card in cards if card is not None], np.intp)
    return np.bincount(codes, minlength=len(CARDS))
