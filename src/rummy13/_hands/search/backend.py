"""Choose between the compiled search and the same source, interpreted."""

import os
import warnings
import zlib
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Literal


def _compiled() -> ModuleType | None:
    """The compiled search, if it is wanted, was built, and was built from the source beside it."""
    if os.environ.get("RUMMY13_PURE", "") not in ("", "0"):
        return None
    try:
        module = import_module(f"{__package__}.compiled")
    except ImportError:
        return None
    try:
        source = b"".join(map(_read, module.SOURCE_FILES))
    except OSError:  # a frozen application has no source that could have been edited
        return module
    if zlib.crc32(source) != module.SOURCE_CHECKSUM:
        warnings.warn(
            "rummy13's search has changed since it was compiled, so it runs interpreted; "
            "run `make build`, or install the package again",
            RuntimeWarning,
            stacklevel=1,
        )
        return None
    return module


def _read(name: str) -> bytes:
    with open(os.path.join(os.path.dirname(__file__), name), "rb") as file:
        return file.read()


_module = _compiled()
BACKEND: Literal["compiled", "python"] = "python" if _module is None else "compiled"

if TYPE_CHECKING or _module is None:
    from rummy13._hands.search.network import Network as Network
    from rummy13._hands.search.players import Player as Player, full_count as full_count
    from rummy13._hands.search.room import Room as Room
    from rummy13._hands.search.solver import Solver as Solver, solver_for as solver_for
    from rummy13._hands.search.table import Terms as Terms
else:
    Solver, solver_for, Room, Terms = (
        _module.Solver,
        _module.solver_for,
        _module.Room,
        _module.Terms,
    )
    Network, Player, full_count = _module.Network, _module.Player, _module.full_count
