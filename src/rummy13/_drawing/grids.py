"""Rows of cells, as text or as HTML. The first row and the first column are headings."""

_JOINERS = "\u200c\u200d"  # they shape the letters of Indic scripts, and do nothing else


def one_line(text: str) -> str:
    """Users' text, with nothing in it that a terminal would obey."""
    return "".join(c if c.isprintable() or c in _JOINERS else " " for c in text)


def text_grid(rows: list[list[str]]) -> str:
    """Columns that line up in a terminal."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    )


def html_grid(rows: list[list[str]]) -> str:
    """A grid for a notebook, which styles it."""
    from html import escape

    def cell(tag: str, side: str, text: str) -> str:
        return f'<{tag} style="text-align:{side};padding:.2em .6em">{escape(text)}</{tag}>'

    def line(row: list[str], tag: str) -> str:
        cells = [cell("th", "left", row[0]), *(cell(tag, "right", text) for text in row[1:])]
        return f"<tr>{''.join(cells)}</tr>"

    body = "".join(line(row, "td") for row in rows[1:])
    return f"<table><thead>{line(rows[0], 'th')}</thead><tbody>{body}</tbody></table>"
