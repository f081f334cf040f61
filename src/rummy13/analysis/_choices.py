"""A value for each legal action."""

import attrs

from rummy13._cards.hand import Hand
from rummy13._game.actions import Action
from rummy13._game.legality import legal_actions
from rummy13._game.views import View
from rummy13._immutable import Immutable
from rummy13._players.adviser import Adviser


@attrs.frozen
class Choice(Immutable):
    """One legal action, and what :func:`evaluate` makes of it."""

    action: Action
    value: float
    """The net points that the seat can then expect from this deal. In a pool, it is as if the
    winner collected them."""
    win_chance: float
    """Its chance then of winning this deal, from 0 to 1."""
    distance: int | None = None
    """For a discard, the distance of the hand that it leaves."""
    outs: Hand | None = None
    """For a discard, that hand's outs among the unseen cards, with every copy."""
    points: int | None = None
    """For a discard, what that hand would pay."""
    match_chance: float | None = None
    """In Pool and Deals, its chance then of winning the match. A shared win counts as a share."""


def evaluate(seen: View) -> tuple[Choice, ...]:
    """A :class:`Choice` for each legal action, best first, from the seat's view alone.

    The best has the highest ``match_chance``. Where that is ``None``, or two chances are too close
    to tell apart, it has the highest ``value``. :class:`~rummy13.bots.ExpertBot` plays it. Where
    groups are owed, the one choice is the best grouping. A seat that is not to act has none.

    >>> from rummy13 import analysis
    >>> cards = "AS 2S 3S 4S 5H 6H 7H 9D 10D JD KS KH 2C".split()
    >>> game = rm.new_game(players=2, seed=1, stacked=[*cards, *[None] * 13, "8S", "KD"])
    >>> best = analysis.evaluate(rm.view(game, 0))[0]
    >>> print(best.action, best.win_chance)
    draw_open 1.0
    """
    if not (actions := legal_actions(seen)):
        return ()
    adviser = Adviser(seen, actions)
    return tuple(Choice(each, **adviser.after(each)._asdict()) for each in adviser.actions)
