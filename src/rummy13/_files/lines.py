"""The lines of a file."""

import io
from collections import deque
from itertools import islice
from typing import TextIO

LONGEST_LINE = 1_000_000
TOO_LONG = f"the line has {LONGEST_LINE:,} characters or more"
MOST_TITLE_LINES = 100
_BLOCK = 32_768  # characters


class Lines:
    """Numbered lines, some of which can be read again. One that is too long is cut short."""

    def __init__(self, source: TextIO) -> None:
        self._source, self._ahead, self.number = source, deque[str](), 0

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> str:
        if not self.ahead():
            raise StopIteration
        self.number += 1
        return self._ahead.popleft()

    def ahead(self) -> deque[str]:
        """Some of the next lines, which stay unread. There are none at the end of the file."""
        if not self._ahead:
            block = self._source.read(_BLOCK) + (rest := self._source.readline(LONGEST_LINE))
            while len(rest) == LONGEST_LINE and not rest.endswith(("\n", "\r")):
                rest = self._source.readline(LONGEST_LINE)
            if lines := io.StringIO(block, newline="").readlines():
                self._ahead += [*lines[:-1], lines[-1][:LONGEST_LINE]]
        return self._ahead

    def skip(self, count: int) -> None:
        """Pass over some of the lines that are ``ahead``."""
        for _ in range(count):
            self._ahead.popleft()
        self.number += count

    def put_back(self, lines: list[str]) -> None:
        self._ahead.extendleft(reversed(lines))
        self.number -= len(lines)

    def start(self) -> list[str]:
        """Those among which to look for a header. They stay unread."""
        start, size = [], 0
        for line in islice(self, MOST_TITLE_LINES):
            start.append(line)
            if (size := size + len(line)) >= LONGEST_LINE:
                break
        self.put_back(start)
        return start
