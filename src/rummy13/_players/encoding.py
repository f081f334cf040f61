"""A game as the numbers that the core plays with: views, actions, seeds and options.

Trained models depend on the layout of views and actions, so it must not change.
"""

from collections.abc import Iterable, Iterator
from struct import unpack

from rummy13._cards.card import CARDS
from rummy13._game.actions import Action, Declare, Discard, DrawClosed, DrawOpen, Drop
from rummy13._game.game import Phase
from rummy13._game.seat import Seat, Status
from rummy13._game.views import View, wilds_in
from rummy13._players import card_counts
from rummy13._rules.format import own_methods
from rummy13._rules.rules import Rules
from rummy13._shuffle import Seed, check_seed, derive
from rummy13._sizes import RANKS

ACTIONS: tuple[Action, ...] = (
    DrawClosed(),
    DrawOpen(),
    Drop(),
    *(Discard(card) for card in CARDS),
    *(Declare(card) for card in CARDS),
)
"""The action for each number of the action space."""

_PLAYING, _DISCARD = Status.PLAYING, Phase.DISCARD
_ONE_HOT = [bytes(rank) + b"\1" + bytes(RANKS - rank) for rank in range(1 + RANKS)]
_FIRST_NUMBER = {type(action): number for number, action in reversed(list(enumerate(ACTIONS)))}


def observation(seen: View, seat: int) -> bytes:
    """The numbers that a seat's view gives. ``policy/observation.py`` names their places."""
    deal, progress = seen._deal, seen._progress
    parts = [
        card_counts(seen.hand),
        card_counts(deal.open_pile[-1:]),
        card_counts(deal.open_pile),
        card_counts([deal.cut_card] if deal.cut_card else []),
        _ONE_HOT[wilds_in(seen).rank or 0],
        bytes([seat in progress.to_act, progress.phase is _DISCARD, deal.closed_size]),
        *map(_of_seat, deal.seats[seat:] + deal.seats[:seat]),
    ]
    return b"".join(parts)


def action_mask(actions: Iterable[Action]) -> bytearray:
    """A 1 for each of the actions that has a number."""
    mask = bytearray(len(ACTIONS))
    for action in actions:
        if (number := number_of(action)) is not None:
            mask[number] = 1
    return mask


def number_of(action: Action) -> int | None:
    """An action's place in ``ACTIONS``, if it has one."""
    first = _FIRST_NUMBER.get(type(action))
    return None if first is None else first + getattr(action, "card", CARDS[0]).code


def _of_seat(seat: Seat) -> bytes:
    flags = bytes([seat.status is _PLAYING, seat.has_drawn])
    return card_counts(seat.known) + card_counts(seat.threw) + flags


def unplayed_options(rules: Rules) -> Iterator[str]:
    """The options of these rules that ``_players/play/deal.py`` does not play."""
    if rules.scoring.value_cards is not None:
        yield "ScoringRules.value_cards"
    for name in own_methods(rules.format):
        yield f"{type(rules.format).__name__}.{name}"


def table_seeds(seed: Seed, count: int) -> tuple[int, ...]:
    """A number of 64 bits for each table. A larger count only adds to them."""
    return unpack(f">{count}Q", derive(check_seed(seed), "tables", 8 * count))
