"""What the commands write to stderr."""

import os
import sys
from importlib.util import find_spec
from typing import TextIO

from rummy13._drawing.grids import one_line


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
