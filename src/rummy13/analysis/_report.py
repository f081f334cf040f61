"""A review, and how it is shown as text and as a page."""

from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import Any

import attrs

from rummy13._drawing.cards import Face, Pile, draw_cards
from rummy13._drawing.chart import draw_chances
from rummy13._drawing.grids import html_grid, text_grid
from rummy13._game.tags import Tags
from rummy13._game.views import View
from rummy13._hands.sorting import sort_hand
from rummy13._immutable import Brief, Immutable
from rummy13.analysis._choices import Choice

_SLIGHTEST_LOSS = 0.5  # points: a smaller loss is within the model's own error
_MOST_LISTED = 5
_ESTIMATES = "Loss and luck are estimates, in points, by a model that was fitted to bots."
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>A rummy review</title>
<style>body {{font-family: sans-serif; max-width: 50em; margin: 2em auto; padding: 0 1em}}
p {{overflow-wrap: anywhere}} svg {{max-width: 100%; height: auto}}</style>
<h1>A rummy review</h1>{}</html>
"""


@attrs.frozen
class SeatReview(Immutable):
    """One seat's totals over a record, in points."""

    result: int
    """The net points that it won in the deals that were settled, before any ``all_in``."""
    loss: float
    """The value that its choices gave up. It is never below 0."""
    luck: float
    """What the cards did to that result, its rivals' cards included."""


@attrs.frozen
class Decision:
    move: int
    seen: View
    made: Choice
    best: Choice
    luck: float
    tags: Tags

    @property
    def loss(self) -> float:
        return max(0.0, self.best.value - self.made.value)


@attrs.frozen(repr=False)
class Review(Brief):
    """What :func:`review` returns. It prints as a table, and a notebook draws it."""

    seats: tuple[SeatReview, ...]
    """By seat."""
    _decisions: tuple[Decision, ...]
    _tags: Tags

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A dict for each decision, ready for a data frame.

        It has the ``deal``, the ``move`` counted from 1, the ``seat``, the ``action`` and the
        ``best`` one as text, the ``loss``, the ``luck`` of any card that it drew from the closed
        deck, and the seat's ``win_chance``. A seat's whole luck also has that of the deal, and of
        its rivals' draws.
        """
        return [
            {
                "deal": each.seen.deal,
                "move": each.move,
                "seat": each.seen.seat,
                "action": str(each.made.action),
                "best": str(each.best.action),
                "loss": each.loss,
                "luck": each.luck,
                "win_chance": each.made.win_chance,
            }
            for each in self._decisions
        ]

    def to_html(self) -> str:
        """A whole page that needs no other file. It shows every seat's cards."""
        return _PAGE.format(self._repr_html_())

    def _totals(self) -> list[list[str]]:
        rows = [
            [f"seat {number}", f"{seat.result:+}", f"{seat.loss:.1f}", f"{seat.luck:+.1f}"]
            for number, seat in enumerate(self.seats)
        ]
        return [["", "result", "loss", "luck"], *rows]

    def _facts(self) -> dict[str, object]:
        return {"seats": len(self.seats), "decisions": len(self._decisions)}

    def __str__(self) -> str:
        rows = [
            [
                *map(str, (each.seen.deal, each.move, each.seen.seat)),
                *(str(each.made.action), str(each.best.action), f"{each.loss:.1f}"),
            ]
            for each in worst(list(self._decisions))
        ]
        moves = text_grid([["deal", "move", "seat", "played", "best", "loss"], *rows])
        parts = [_listed(self._tags), text_grid(self._totals()), rows and f"Worst moves\n{moves}"]
        return "\n\n".join(str(part) for part in [*parts, _ESTIMATES] if part)

    def _repr_html_(self) -> str:
        parts = [_paragraph(_listed(self._tags)), html_grid(self._totals()), _paragraph(_ESTIMATES)]
        for (deal, _), decisions in groupby(
            self._decisions, lambda d: (d.seen.deal, d.seen._deal.struck)
        ):
            parts += [f"<h2>Deal {deal}</h2>", *_deal_as_html(list(decisions))]
        return f"<div>{''.join(parts)}</div>"


def worst(decisions: list[Decision]) -> list[Decision]:
    """The few that lost most, worst first."""
    slips = [each for each in decisions if each.loss >= _SLIGHTEST_LOSS]
    return sorted(slips, key=lambda each: -each.loss)[:_MOST_LISTED]


def _deal_as_html(decisions: list[Decision]) -> Iterator[str]:
    lines: dict[str, list[tuple[int, float]]] = {}
    for each in sorted(decisions, key=lambda each: each.seen.seat or 0):
        lines.setdefault(f"seat {each.seen.seat}", []).append((each.move, each.made.win_chance))
    yield draw_chances(lines, "Each seat's chance to win, as far as it could see")
    for each in worst(decisions):
        seen, wilds = each.seen, each.seen.wild_cards
        yield _paragraph(
            f"Move {each.move}: seat {seen.seat} played {each.made.action}, and lost "
            f"{each.loss:.1f} points. The best was {each.best.action}. {_listed(each.tags)}"
        )
        groups = sort_hand(seen.hand, wild=seen.cut_card, rules=seen.rules)
        piles = [Pile([Face(str(card), card in wilds) for card in group]) for group in groups]
        if seen.open_card and not seen.drawn:
            piles.append(Pile([Face(str(seen.open_card), seen.open_card in wilds)], "open"))
        yield draw_cards(piles)


def _listed(tags: Tags) -> str:
    """On one line, with nothing that a terminal would obey."""
    text = ", ".join(f"{name}: {value}" for name, value in tags.items())
    return "".join(character if character.isprintable() else " " for character in text)


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""
