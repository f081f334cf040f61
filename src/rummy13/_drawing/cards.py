"""Cards as SVG. Suits are drawn as shapes, so that no font can turn them into emoji or boxes."""

from collections.abc import Iterator
from typing import NamedTuple

_WIDTH, _HEIGHT, _STEP = 54, 76, 36  # a card, and how much of it shows under the next
_MARGIN, _GAP, _LINE = 14, 16, 20
_MOST_IN_A_ROW = 22  # any hand, with the card just drawn
_FELT, _GOLD, _MELD, _LOOSE = "#14532d", "#fde68a", "#bbf7d0", "#fecaca"
_BLACK, _RED, _PURPLE = "#111827", "#c81e1e", "#6d28d9"
FACE_DOWN, _BACK = "?", "#bfdbfe"
_MARKS = {"played": _RED, "better": "#0072b2"}

# Each shape fills a square of 20 units.
_STEM = "M10 11Q10 18 6.5 20H13.5Q10 18 10 11Z"
_LEAF = "a4.6 4.6 0 1 0 .01 0Z"
_SPADE = "M10 0C7 5 1 8 1 12.5A4.5 4.2 0 0 0 10 13A4.5 4.2 0 0 0 19 12.5C19 8 13 5 10 0Z"
_HEART = "M10 19C7 14 .5 11 .5 6A4.8 4.8 0 0 1 10 5.5A4.8 4.8 0 0 1 19.5 6C19.5 11 13 14 10 19Z"
_SHAPES = {
    "S": (_BLACK, _SPADE + _STEM),
    "H": (_RED, _HEART),
    "D": (_RED, "M10 0L18 10L10 20L2 10Z"),
    "C": (_BLACK, f"M10 .5{_LEAF}M5 7.5{_LEAF}M15 7.5{_LEAF}M10 7L7 12H13Z" + _STEM),
    "": (_PURPLE, "M10 0L12.6 7H20L14 11.8L16.2 19.3L10 14.8L3.8 19.3L6 11.8L0 7H7.4Z"),
}


class Face(NamedTuple):
    """One card to draw."""

    text: str
    is_wild: bool = False
    stands_for: str = ""
    mark: str = ""  # a key of _MARKS


class Pile(NamedTuple):
    """Cards that lie together, with a label under them."""

    faces: list[Face]
    label: str = ""
    is_meld: bool = False


def draw_cards(piles: list[Pile], caption: str = "") -> str:
    """A picture of piles side by side. A pile too long for one row runs on below."""
    top = _MARGIN + (_LINE + 2 if caption else 0)
    parts = [_text(_MARGIN, _MARGIN + 11, caption, 14, "#fff")] if caption else []
    left, bottom = _MARGIN, top + _HEIGHT
    for pile in piles:
        for index, face in enumerate(pile.faces):
            row, column = divmod(index, _MOST_IN_A_ROW)
            y = top + row * (_HEIGHT + 6)
            parts.append(f'<g transform="translate({left + column * _STEP} {y})">')
            parts.extend([*_card(face), "</g>"])
            bottom = max(bottom, y + _HEIGHT)
        width = _WIDTH + _STEP * (min(max(len(pile.faces), 1), _MOST_IN_A_ROW) - 1)
        if pile.label:
            colour, y = _MELD if pile.is_meld else _LOOSE, top + _HEIGHT + 5
            parts.append(f'<path d="M{left} {y}h{width}" stroke="{colour}" stroke-width="2"/>')
            parts.append(_text(left + width // 2, y + 15, pile.label, 12, colour, "middle"))
            bottom = max(bottom, y + 13)
        left += width + _GAP

    width = max(left - _GAP, _MARGIN + 8 * len(caption), _MARGIN + _WIDTH) + _MARGIN
    height = bottom + _MARGIN
    title = " | ".join(" ".join(face.text for face in pile.faces) for pile in piles)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif">'
        f'<title>{title}</title><rect width="{width}" height="{height}" rx="10" fill="{_FELT}"/>'
        f"{''.join(parts)}</svg>"
    )


def _card(face: Face) -> Iterator[str]:
    rank, suit = (
        (face.text, "") if face.text in ("JK", FACE_DOWN) else (face.text[:-1], face.text[-1])
    )
    colour, shape = _SHAPES[suit]
    paper = _GOLD if face.is_wild or not suit else "#fff"
    paper, shape = (_BACK, "") if face.text == FACE_DOWN else (paper, shape)
    middle = _STEP // 2
    yield f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="5" fill="{paper}" stroke="#6b7280"/>'
    yield _text(middle, 20, rank, 18, colour, "middle")
    for piece in shape.split("Z")[:-1]:  # apart, so that overlapping pieces leave no holes
        yield f'<path d="{piece}Z" transform="translate({middle - 10} 26)" fill="{colour}"/>'
    if face.is_wild:
        yield _text(middle, 59, "wild", 10, _PURPLE, "middle")
    if face.mark:
        yield f'<rect y="61" width="{_STEP}" height="15" fill="{_MARKS[face.mark]}"/>'
        yield _text(middle, 72, face.mark, 10, "#fff", "middle")
    if face.stands_for:
        yield _text(middle, 71, f"={face.stands_for}", 10, _BLACK, "middle")


def _text(x: int, y: int, text: str, size: int, colour: str, anchor: str = "start") -> str:
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" font-weight="bold" fill="{colour}" '
        f'text-anchor="{anchor}">{text}</text>'
    )
