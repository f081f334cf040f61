"""How the commands write: users' text to stdout, and complaints and progress to stderr."""

import io
import os
import re
import sys
from importlib.util import find_spec
from typing import TextIO

from rummy13._drawing.grids import one_line


def text_output() -> TextIO:
    """Stdout, for text from a user's file. A file gets it unchanged, as UTF-8."""
    if sys.stdout.isatty():
        return _Screen()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="")
    return sys.stdout


class _Screen(io.StringIO):
    """Passes text on to a terminal, with nothing in it to obey but tabs and the ends of lines."""

    def write(self, text: str) -> int:
        return sys.stdout.write(re.sub(r"[^\t\n]+", lambda part: one_line(part[0]), text))


def complain(message: object) -> None:
    """Write one line, whatever the message holds."""
    try:
        print(f"rummy13: {one_line(str(message))}", file=sys.stderr, flush=True)
    except OSError:  # the exit status still tells
        abandon(sys.stderr)


def abandon(stream: TextIO) -> None:
    """Give up on a stream that cannot be written. Or Python tries again, and exits with 120."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def wants_progress() -> bool:
    """Whether someone is watching, and tqdm is there to draw for them."""
    if not sys.stderr.isatty():
        return False
    if find_spec("tqdm") is None:
        complain('for a progress bar, run: pip install "rummy13[research]"')
        return False
    return True
