"""Rows of cells, as text or as HTML. The first row and the first column are headings."""


def text_table(rows: list[list[str]]) -> str:
    """Columns that line up in a terminal."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in rows
    )


def html_table(rows: list[list[str]]) -> str:
    """A table for a notebook, which styles it."""
    from html import escape

    def line(row: list[str], tag: str) -> str:
        cells = "".join(f'<{tag} style="text-align:right">{escape(c)}</{tag}>' for c in row[1:])
        return f'<tr><th style="text-align:left">{escape(row[0])}</th>{cells}</tr>'

    body = "".join(line(row, "td") for row in rows[1:])
    return f"<table><thead>{line(rows[0], 'th')}</thead><tbody>{body}</tbody></table>"
