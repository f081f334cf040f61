"""The core is the source that the build compiles: the search, and the hot loops of the players.

This chooses between the extension that holds them all and the same source, interpreted.
"""

import os
import warnings
import zlib
from types import ModuleType
from typing import Literal


def _load() -> ModuleType | None:
    """The compiled core, if it is wanted, was built, and was built from the source beside it."""
    if os.environ.get("RUMMY13_PURE", "") not in ("", "0"):
        return None
    try:
        import rummy13._core.compiled as module  # type: ignore[import-not-found, import-untyped, unused-ignore]
    except ImportError as error:
        return _interpreted(
            f"rummy13's compiled search could not be loaded ({error})",
            "Install a C compiler and Python's headers. Then install rummy13 again with "
            "RUMMY13_REQUIRE_COMPILED=1 set, and with pip's --force-reinstall --no-cache-dir or "
            "uv's --reinstall --no-cache. In a checkout, run `make build`",
        )
    found: ModuleType = module
    try:
        source = b"".join(map(_read, found.SOURCE_FILES))
    except OSError:  # a frozen application has no source that could have been edited
        return found
    if zlib.crc32(source) != found.SOURCE_CHECKSUM:
        return _interpreted(
            "rummy13's search has changed since it was compiled",
            "Run `make build`, or install the package again",
        )
    return found


def _interpreted(cause: str, cure: str) -> ModuleType | None:
    warnings.warn(
        f"{cause}, so it runs interpreted, with the same answers but some 40 times slower. {cure}. "
        "To run interpreted with no warning, set RUMMY13_PURE=1.",
        RuntimeWarning,
        stacklevel=1,
    )
    return None


def _read(name: str) -> bytes:
    """A source file, named from the package's folder."""
    with open(os.path.join(os.path.dirname(os.path.dirname(__file__)), name), "rb") as file:
        return file.read()


EXTENSION = _load()
BACKEND: Literal["compiled", "python"] = "python" if EXTENSION is None else "compiled"
