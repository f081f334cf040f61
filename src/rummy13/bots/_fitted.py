"""What benchmarks/fit_expert.py found, read on first use."""

import json
from functools import cache
from importlib.resources import files

from rummy13._core import Network


@cache
def fitted() -> dict[str, list[float]]:
    """The network's ``weights``, and the share of a full count that is ``caught`` after n draws."""
    found: dict[str, list[float]] = json.loads(
        files("rummy13.bots").joinpath("expert.json").read_bytes()
    )
    return found


@cache
def network() -> Network:
    """The network of ``ExpertBot``."""
    return Network(fitted()["weights"])
