"""What the commands write to stderr."""

import sys
from importlib.util import find_spec


def complain(message: object) -> None:
    """Write one line, whatever the message holds."""
    line = "".join(c if c.isprintable() else " " for c in str(message))
    print(f"rummy13: {line}", file=sys.stderr)


def wants_progress() -> bool:
    """Whether someone is watching, and tqdm is there to draw for them."""
    if not sys.stderr.isatty():
        return False
    if find_spec("tqdm") is None:
        complain('for a progress bar, run: pip install "rummy13[research]"')
        return False
    return True
