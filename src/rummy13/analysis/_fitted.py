"""What benchmarks/fit_analysis.py found, read on first use."""

import json
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def fitted() -> dict[str, Any]:
    """The numbers by name. The module that uses each says what it means."""
    found: dict[str, Any] = json.loads(files(__package__).joinpath("fitted.json").read_bytes())
    return found
