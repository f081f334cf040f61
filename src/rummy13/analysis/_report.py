"""A review, and how it is shown as text."""

from typing import Any

import attrs

from rummy13._drawing.grids import text_grid
from rummy13._game.tags import Tags
from rummy13._immutable import Immutable, ShortRepr
from rummy13.analysis import _page
from rummy13.analysis._decisions import Decision, PlayedDeal, worst


@attrs.frozen
class SeatReview(Immutable):
    """One player's totals over a record, in points. ``None`` needs cards that a log lacks."""

    result: int | None
    """The net points that they won in the deals that were settled, after any rake and corrections,
    but before any ``all_in``. In a pool nobody collects, so it is minus what they paid."""
    loss: float | None
    """What their choices gave up. It is never below 0."""
    luck: float | None
    """What the cards did to that result, their rivals' cards included."""
    absence: float = 0.0
    """What their timeouts, forfeits and leaving gave up, and the moves made for them."""
    seat: int = 0
    joined: int = 0
    """The move by which they took an open seat, or 0 if they had it from the start."""


@attrs.frozen(repr=False)
class Review(ShortRepr):
    """What :func:`review` returns. It prints as a table, and a notebook draws it."""

    players: tuple[SeatReview, ...]
    """One for each seat, and then one for each newcomer who joined an open table."""
    _deals: tuple[PlayedDeal, ...]
    _tags: Tags

    @property
    def seats(self) -> tuple[SeatReview, ...]:
        """By seat, the last player to sit there."""
        return tuple({player.seat: player for player in self.players}.values())

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A dict for each decision, ready for a data frame. :doc:`analysis` lists the keys."""
        return [each.row() for each in self._decisions]

    def to_html(self) -> str:
        """A whole page that needs no other file. It shows the cards of each seat that is graded."""
        return _page.PAGE.format(self._repr_html_())

    @property
    def _decisions(self) -> list[Decision]:
        return [each for deal in self._deals for each in deal.decisions]

    def _totals(self) -> list[list[str]]:
        rows = [["", "result", "loss", "luck", "absence"]]
        for each in self.players:
            name = f"seat {each.seat}" + f", from move {each.joined}" * (each.joined > 0)
            styles = (each.result, "+"), (each.loss, ".1f"), (each.luck, "+.1f")
            figures = ["unknown" if n is None else format(n, style) for n, style in styles]
            rows.append([name, *figures, f"{each.absence:.1f}"])
        return rows if any(each.absence for each in self.players) else [row[:-1] for row in rows]

    def _method(self) -> str:
        in_match = any(each.match_loss is not None for each in self._decisions)
        aim = "by the chance of winning the match" if in_match else "by the points of single deals"
        return f"Moves were judged {aim}.\nLoss and luck are estimates, in points."

    def _facts(self) -> dict[str, object]:
        return {"seats": len(self.seats), "decisions": len(self._decisions)}

    def __str__(self) -> str:
        rows = [
            [*map(str, (d.seen.deal, d.move, d.seen.seat, d.action, d.best)), f"{d.loss:.1f}"]
            for d in worst(self._decisions)
        ]
        moves = text_grid([["deal", "move", "seat", "played", "best", "loss"], *rows])
        parts = [
            _page.listed(self._tags),
            text_grid(self._totals()),
            rows and f"Worst moves\n{moves}",
        ]
        return "\n\n".join(str(part) for part in [*parts, self._method()] if part)

    def _repr_html_(self) -> str:
        return _page.body(self._tags, self._totals(), self._method(), self._deals)
