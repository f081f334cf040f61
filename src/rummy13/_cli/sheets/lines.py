"""The lines of a file."""

from collections import deque
from typing import TextIO

LONGEST_LINE = 1_000_000
TOO_LONG = f"the line has {LONGEST_LINE:,} characters or more"


class Lines:
    """Numbered lines, some of which can be read again. One that is too long is cut short."""

    def __init__(self, source: TextIO) -> None:
        self._source = source
        self._again: deque[str] = deque()
        self.number = 0

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> str:
        line = self._again.popleft() if self._again else self._read()
        self.number += 1
        return line

    def put_back(self, lines: list[str]) -> None:
        self._again.extendleft(reversed(lines))
        self.number -= len(lines)

    def _read(self) -> str:
        line = rest = self._source.readline(LONGEST_LINE)
        if not line:
            raise StopIteration
        while len(rest) == LONGEST_LINE and not rest.endswith(("\n", "\r")):
            rest = self._source.readline(LONGEST_LINE)
        return line
