"""A line chart of chances, as SVG."""

from html import escape
from itertools import cycle

_LEFT, _TOP, _WIDTH, _HEIGHT = 44, 34, 260, 130  # the plot, inside its labels
_LEGEND_WIDTH, _AXIS_HEIGHT, _LINE = 66, 26, 17
# Okabe and Ito's colours, which the colour-blind can tell apart.
_COLOURS = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"


def draw_chances(lines: dict[str, list[tuple[int, float]]], title: str) -> str:
    """A line for each name, through its points. Each is a move's number and a chance."""
    moves = [move for points in lines.values() for move, _ in points]
    first, last, right, bottom = min(moves), max(moves), _LEFT + _WIDTH, _TOP + _HEIGHT
    parts = [
        _label(_LEFT, _LINE, title),
        _label(_LEFT, bottom + _LINE, f"move {first}"),
        _label(right, bottom + _LINE, f"move {last}", "end"),
    ]
    for percent in (0, 25, 50, 75, 100):
        y = bottom - _HEIGHT * percent / 100
        parts.append(f'<path d="M{_LEFT} {y}H{right}" stroke="#d1d5db"/>')
        parts.append(_label(_LEFT - 6, y + 4, f"{percent}%", "end"))
    for row, ((name, points), colour) in enumerate(zip(lines.items(), cycle(_COLOURS))):
        places = [
            (
                _LEFT + _WIDTH * (move - first) // max(1, last - first),
                round(bottom - _HEIGHT * chance),
            )
            for move, chance in points
        ]
        path = " ".join(f"{x},{y}" for x, y in places)
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{x}" cy="{y}" r="3" fill="{colour}"/>' for x, y in places]
        parts.append(_label(right + 14, _TOP + _LINE * (row + 1), name, colour=colour))
    width, height = right + _LEGEND_WIDTH, bottom + _AXIS_HEIGHT
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="13">'
        f'<title>{escape(title)}</title><rect width="100%" height="100%" fill="#fff"/>'
        f"{''.join(parts)}</svg>"
    )


def _label(x: float, y: float, text: str, anchor: str = "start", colour: str = "#111827") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{escape(text)}</text>'
