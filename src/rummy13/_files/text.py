"""Text as it is really saved: with a byte order mark, in UTF-16, or in a Windows code page.

No library does this while it streams. charset-normalizer and chardet must see the whole file to
notice a late Windows character, and both misread a file that mixes such lines with UTF-8.
"""

import codecs
import io
from typing import Any

_MARKS = [  # UTF-32 first, since its little-endian mark starts with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_WINDOWS_FALLBACK = "rummy13-windows-1252"


def decoded(stream: "io.BufferedReader[Any]", newline: str | None = None) -> io.TextIOWrapper:
    """Read a stream as text, in the encoding that its first bytes point to."""
    start = stream.peek(4)[:4]
    encoding = next((name for mark, name in _MARKS if start.startswith(mark)), None)
    if encoding is None and b"\0" in start[:2]:
        encoding = "utf-16-be" if start[0] == 0 else "utf-16-le"
    if encoding is not None:
        return io.TextIOWrapper(stream, encoding, "replace", newline)
    codecs.register_error(_WINDOWS_FALLBACK, _as_windows_1252)
    return io.TextIOWrapper(stream, "utf-8-sig", _WINDOWS_FALLBACK, newline)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 most likely come from a Western European Windows."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end
