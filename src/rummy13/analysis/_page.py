"""A review as a page."""

from collections.abc import Iterable, Iterator
from html import escape

from rummy13._cards.card import Card
from rummy13._cards.wild import name_wilds
from rummy13._drawing.cards import FACE_DOWN, Face, Pile, draw_cards
from rummy13._drawing.chart import draw_chances
from rummy13._drawing.grids import html_grid, one_line
from rummy13._errors import plural
from rummy13._game.actions import DrawClosed, DrawOpen
from rummy13._game.tags import Tags
from rummy13._hands.judging import judge
from rummy13._hands.sorting import sort_hand
from rummy13._hands.wild_cards import wild_cards
from rummy13._rules.drops import Outcome
from rummy13.analysis._decisions import Decision, Fate, PlayedDeal, worst

PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>A rummy review</title>
<style>body {{font: 1em/1.4 sans-serif; max-width: 50em; margin: 2em auto; padding: 0 1em}}
p {{overflow-wrap: anywhere}} svg {{max-width: 100%; height: auto}}</style>
<h1>A rummy review</h1>{}</html>
"""


def body(tags: Tags, totals: list[list[str]], method: str, deals: Iterable[PlayedDeal]) -> str:
    parts = [_paragraph(listed(tags)), html_grid(totals), _paragraph(method)]
    return f"<div>{''.join([*parts, *(part for deal in deals for part in _deal(deal))])}</div>"


def listed(tags: Tags) -> str:
    return one_line(", ".join(f"{name}: {value}" for name, value in tags.items()))


def _deal(deal: PlayedDeal) -> Iterator[str]:
    seen, cut = deal.decisions[0].seen, deal.cut_card
    yield f"<h2>Deal {seen.deal}</h2>"
    facts = (
        [f"{cut} was cut. Wild: {name_wilds(wild_cards(cut, rules=seen.rules))}."] if cut else []
    )
    facts += [f"Seat {fate.seat} {_told(fate)}." for fate in deal.fates]
    if deal.corrected:
        facts.append(f"The points were later corrected to {', '.join(map(str, deal.corrected))}.")
    yield _paragraph(" ".join(facts if deal.fates else [*facts, "The deal was not finished."]))

    for chance, aim in (("win_chance", "deal"), ("match_chance", "match")):
        lines: dict[str, list[tuple[int, float]]] = {}
        for each in sorted(deal.decisions, key=lambda each: each.seen.seat or 0):
            if (figure := getattr(each.made, chance)) is not None:
                lines.setdefault(f"seat {each.seen.seat}", []).append((each.move, figure))
        if lines:
            yield draw_chances(lines, f"Chance to win the {aim}, as each seat saw it")
    for each in worst(deal.decisions):
        yield f"<h3>Move {each.move}, by seat {each.seen.seat}</h3>"
        yield _paragraph(each.advice or "") + _paragraph(listed(each.tags))
        yield f"<div>{' '.join(draw_cards([pile]) for pile in _piles(each))}</div>"
    moves = [
        [*map(str, (each.move, each.seen.seat, each.action, each.distance)), f"{each.loss:.1f}"]
        for each in deal.decisions
    ]
    grid = html_grid([["move", "seat", "played", "distance after", "loss"], *moves])
    yield f"<details><summary>Every move</summary>{grid}</details>"


def _told(fate: Fate) -> str:
    if fate.outcome is Outcome.WON:
        return "won"
    how = {Outcome.SCORED: "was caught", Outcome.FORFEIT: "forfeited"}.get(fate.outcome)
    how = how or f"made a {fate.outcome.replace('_', ' ')}"
    paid = "an unknown price" if fate.points is None else plural(fate.points, "point")
    return f"{how}, and paid {paid}"


def _piles(each: Decision) -> Iterator[Pile]:
    """The hand in its groups, and the piles. Each is a picture, so that a phone can wrap them."""
    seen = each.seen
    marks = {each.best: "better", each.action: "played"}
    of_cards = {getattr(action, "card", None): mark for action, mark in marks.items()}

    def face(card: Card, mark: str) -> Face:
        return Face(str(card), card in seen.wild_cards, mark=mark)

    groups = sort_hand(seen.hand, wild=seen.cut_card, rules=seen.rules)
    for verdict in judge(groups, wild=seen.cut_card, rules=seen.rules).verdicts:
        label = verdict.meld.kind.replace("_", " ") if verdict.meld else "loose"
        yield Pile([face(c, of_cards.pop(c, "")) for c in verdict.cards], label, bool(verdict.meld))
    if seen.open_card and seen.phase == "draw":
        yield Pile([face(seen.open_card, marks.get(DrawOpen(), ""))], "open card")
        yield Pile([Face(FACE_DOWN, mark=marks.get(DrawClosed(), ""))], "deck")


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""
