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

_FIRST_NUMBER = {type(action): number for number, action in reversed(list(enumerate(ACTIONS)))}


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
        bytes(seen.wild or 0) + b"\1" + bytes(13 - (seen.wild or 0)),
        bytes([seen.seat in seen.to_act, seen.phase is Phase.DISCARD, seen.closed_size]),
    ]
    for seat in seen.seats[seen.seat :] + seen.seats[: seen.seat]:
        flags = bytes([seat.status is Status.PLAYING, seat.has_drawn])
        parts += [_counts(seat.known), _counts(seat.threw), flags]
    mask = bytearray(len(ACTIONS))
    for action in legal_actions(seen):
        if (first := _FIRST_NUMBER.get(type(action))) is not None:
            mask[first + getattr(action, "card", CARDS[0]).code] = 1
    return {
        "observation": np.frombuffer(bytearray().join(parts), np.uint8),
        "action_mask": np.frombuffer(mask, np.int8),
    }


def _counts(cards: Iterable[Card | None]) -> bytes:
    counts = bytearray(len(CARDS))
    for card in cards:
        if card is not None:
            counts[card.code] += 1
    return bytes(counts)
