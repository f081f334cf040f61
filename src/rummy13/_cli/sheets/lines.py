"""The lines of a file, which may be compressed.

No one library unpacks all four kinds from a pipe. xopen lacks zip, smart_open and fsspec fail on a
pipe, and libarchive-c needs a system library.
"""

import bz2
import gzip
import io
import lzma
import shutil
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryFile
from typing import Any, TextIO

from rummy13._errors import RummyError

LONGEST_LINE = 1_000_000
TOO_LONG = f"the line has {LONGEST_LINE:,} characters or more"

_UNPACKERS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_DAMAGE = (EOFError, OSError, lzma.LZMAError, zipfile.BadZipFile, zlib.error)


@contextmanager
def unpacked(file: "io.BufferedReader[Any]") -> Iterator["io.BufferedReader[Any]"]:
    """The contents of a file, by its first bytes: as it is, or from gzip, bzip2, xz or zip."""
    start = file.peek(8)
    if start.startswith(b"\x28\xb5\x2f\xfd"):
        raise RummyError("this is a Zstandard file; unpack it, or pipe it in with zstd -dc")
    try:
        with ExitStack() as stack:
            if start.startswith(b"PK\x03\x04"):
                file = io.BufferedReader(_only_file_in(file, stack))
            for mark, unpack in _UNPACKERS.items():
                if start.startswith(mark):
                    file = io.BufferedReader(stack.enter_context(unpack(file)))
            yield file
    except _DAMAGE as error:
        if getattr(error, "errno", None):
            raise  # it is the system's error, and not an unpacker's
        raise RummyError(f"this is not a text file, or a whole compressed one: {error}") from None


def _only_file_in(file: "io.BufferedReader[Any]", stack: ExitStack) -> Any:
    copy = stack.enter_context(TemporaryFile())  # noqa: SIM115 (a zip is read from its end)
    shutil.copyfileobj(file, copy)
    archive = stack.enter_context(zipfile.ZipFile(copy))
    names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
    names = [name for name in names if not name.endswith("/")]
    if len(names) != 1:
        raise RummyError(
            "this is not a text file, but a workbook or a zip of several files; save one as CSV"
        )
    try:
        return stack.enter_context(archive.open(names[0]))
    except RuntimeError:
        raise RummyError("this zip needs a password or a rare method; unpack it first") from None


class Lines:
    """Numbered lines, some of which can be read again. One that is too long is cut short."""

    def __init__(self, source: TextIO) -> None:
        self._source = source
        self._again: deque[str] = deque()
        self.number = 0

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> str:
        line = self._again.popleft() if self._again else self._read()
        self.number += 1
        return line

    def put_back(self, lines: list[str]) -> None:
        self._again.extendleft(reversed(lines))
        self.number -= len(lines)

    def _read(self) -> str:
        line = rest = self._source.readline(LONGEST_LINE)
        if not line:
            raise StopIteration
        while len(rest) == LONGEST_LINE and not rest.endswith(("\n", "\r")):
            rest = self._source.readline(LONGEST_LINE)
        return line
