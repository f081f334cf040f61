"""What a run found."""

from typing import Any

import attrs

from rummy13._drawing.grids import html_grid, text_grid
from rummy13._game.record import Record
from rummy13._immutable import Immutable


@attrs.frozen
class Estimate(Immutable):
    """A measured value, and its 95% confidence interval."""

    value: float
    low: float
    high: float


@attrs.frozen(kw_only=True)
class BotReport(Immutable):
    """How one bot did."""

    name: str
    wins: float
    """Matches won. A win shared by two counts half."""
    win_rate: Estimate | None
    """Its share of the finished matches, with Wilson's interval. ``None`` if none finished."""
    deals: int
    """How many settled deals it played, in matches cut short too."""
    mean_points: Estimate | None
    """What it paid in a deal. ``None`` if it played in fewer than two matches, or sets of them."""
    mean_chips: Estimate | None = None
    """What it gained in a deal, likewise. ``None`` too if the format keeps no chips."""


@attrs.frozen(kw_only=True)
class Report(Immutable):
    """The result of :func:`run`. It prints as a table."""

    matches: int
    cut_short: int
    """How many of the matches reached ``max_turns`` or ``max_deals``, and so have no winner."""
    bots: tuple[BotReport, ...]
    """In the order in which the bots were given."""
    rows: tuple[dict[str, Any], ...] = attrs.field(default=(), hash=False, repr=False)
    """With ``keep_rows``, a dict for each seat that was dealt in to each settled deal."""
    records: tuple[Record, ...] = attrs.field(default=(), repr=False)
    """With ``keep_records``, the record of each match. Its tags are the ``match`` number, and the
    bot's name for each seat, as ``seat_0``."""

    def _cells(self) -> list[list[str]]:
        def cells(estimate: Estimate | None, style: str) -> list[str]:
            if estimate is None:
                return ["-", "-"]
            return [
                f"{estimate.value:{style}}",
                f"{estimate.low:{style}} to {estimate.high:{style}}",
            ]

        columns = [("win rate", "win_rate", ".1%"), ("points a deal", "mean_points", ".1f")]
        if any(bot.mean_chips for bot in self.bots):
            columns.append(("chips a deal", "mean_chips", "+.1f"))
        rows = [["bot"], *([bot.name] for bot in self.bots)]
        for title, name, style in columns:
            rows[0] += [title, "95% interval"]
            for row, bot in zip(rows[1:], self.bots, strict=True):
                row += cells(getattr(bot, name), style)
        return rows

    def _footer(self) -> str:
        return f"matches: {self.matches:,}, cut short: {self.cut_short:,}"

    def __str__(self) -> str:
        return f"{text_grid(self._cells())}\n{self._footer()}"

    def _repr_html_(self) -> str:
        return f"{html_grid(self._cells())}<p>{self._footer()}</p>"
