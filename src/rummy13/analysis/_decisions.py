"""A graded decision, and how it is put into a player's words."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import attrs

from rummy13._cards.card import Card
from rummy13._errors import plural
from rummy13._game.actions import Action, Declare, Discard, DrawClosed, DrawOpen, Drop
from rummy13._game.tags import Tags
from rummy13._game.views import View
from rummy13._players.adviser import Outlook
from rummy13._rules.drops import Outcome
from rummy13.bots._hints import at_risk, reason_for

SLIGHTEST_LOSS = 1.0  # points: a smaller loss is within the model's own error
_MOST_LISTED = 5


@attrs.frozen
class Decision:
    move: int
    seen: View
    action: Action
    made: Outlook
    best: Action
    of_best: Outlook
    loss: float
    player: int
    luck: float | None
    distance: int  # of the hand after the move
    tags: Tags

    @property
    def match_loss(self) -> float | None:
        best, made = self.of_best.match_chance, self.made.match_chance
        return None if best is None or made is None else max(0.0, best - made)

    @property
    def advice(self) -> str | None:
        """What a mistake cost, what was better, and why."""
        if self.loss < SLIGHTEST_LOSS:
            return None
        made, best, played = self.made, self.of_best, self._in_words(self.action)
        cost = f"cost about {plural(round(self.loss), 'point')}"
        if best.match_chance is not None and made.match_chance is not None:
            cost = _in_the_match(best.match_chance, made.match_chance, cost)
        better = self._in_words(self.best)
        better = "grouping them otherwise" if better == played else better
        if isinstance(self.action, Drop) and isinstance(self.best, DrawClosed):
            why = f"Played on, this hand wins about {best.win_chance:.0%} of deals."
        elif made.outs is not None and best.outs is not None:  # two discards
            why = _why_throw(best, made, at_risk(self.seen))
        else:
            why = reason_for(self.seen, self.best)
        return f"{played[0].upper()}{played[1:]} {cost}. Better was {better}. {why}".rstrip()

    def row(self) -> dict[str, Any]:
        return {
            "deal": self.seen.deal,
            "deal_id": self.seen.deal_id,
            "move": self.move,
            "seat": self.seen.seat,
            "player": self.player,
            "action": str(self.action),
            "best": str(self.best),
            "value": self.made.value,
            "best_value": self.of_best.value,
            "loss": self.loss,
            "luck": self.luck,
            "distance": self.distance,
            "win_chance": self.made.win_chance,
            "match_chance": self.made.match_chance,
            "match_loss": self.match_loss,
            "advice": self.advice,
            "tags": dict(self.tags) or None,  # Parquet cannot hold an empty struct
        }

    def _in_words(self, action: Action) -> str:
        match action:
            case DrawClosed():
                return "drawing from the closed deck"
            case DrawOpen():
                return f"taking {self.seen.open_card}"
            case Drop():
                return "dropping"
            case Discard(card):
                return f"throwing {card}"
            case Declare(card):
                is_wrong = action is self.action and not self.made.win_chance
                return "making a wrong show" if is_wrong else f"declaring, with {card} to finish"
        return "grouping the cards so"


def _in_the_match(best: float, made: float, cost: str) -> str:
    digits = 0 if f"{best:.0%}" != f"{made:.0%}" else 1
    before, after = f"{best:.{digits}%}", f"{made:.{digits}%}"
    if made > best or before == after:
        return f"left the chance of winning the match at about {made:.0%}, but {cost}"
    return f"cut the chance of winning the match from {before} to {after}, and so {cost}"


def _why_throw(best: Outlook, made: Outlook, risk: str) -> str:
    """How the hand that one discard leaves is known to be better than another's, if at all."""
    (near, outs, points), (far, fewer, more) = (
        (each.distance or 0, len(each.outs or ()), each.points or 0) for each in (best, made)
    )
    if near < far:
        return f"That leaves the hand {plural(near, 'card')} from a show, not {far}."
    gains = []
    if near == far and outs > fewer:
        gains.append(f"{plural(outs, 'card')} that would help, not {fewer}")
    if points < more:
        gains.append(f"{plural(points, 'point')} {risk}, not {more}")
    return f"That leaves {', and '.join(gains)}." if gains else ""


class Fate(NamedTuple):
    seat: int
    outcome: Outcome
    points: int | None


@attrs.frozen
class PlayedDeal:
    decisions: tuple[Decision, ...]
    cut_card: Card | None
    fates: tuple[Fate, ...]  # as it was played; none if it was not finished
    corrected: tuple[int, ...] | None = None  # the points, if they were changed later


def worst(decisions: Iterable[Decision]) -> list[Decision]:
    """The few that lost most, worst first."""
    slips = [each for each in decisions if each.loss >= SLIGHTEST_LOSS]
    return sorted(slips, key=lambda each: -each.loss)[:_MOST_LISTED]
