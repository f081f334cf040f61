"""What benchmarks/fit_analysis.py found, read on first use."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

_Entry = TypeVar("_Entry")


@cache
def fitted() -> dict[str, Any]:
    """The numbers by name. The module that uses each says what it means."""
    found: dict[str, Any] = json.loads(files(__package__).joinpath("fitted.json").read_bytes())
    return found


def entry(table: Sequence[_Entry], place: int) -> _Entry:
    """An entry of a table whose last entry stands for all later ones."""
    return table[min(place, len(table) - 1)]
