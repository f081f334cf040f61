"""The one way in which a text file is read, and the one way in which it is written."""

import io
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import IO, TextIO

from rummy13._codes import Code
from rummy13._errors import RummyError
from rummy13._files.compression import contents, is_damage, not_text

_MEGABYTE = 1_000_000
_BLOCK = 65_536  # the bytes that decide the encoding of a stream
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_NOT_ASCII = bytes(range(128, 256))
_BINARY_START = r"[^\r\n]*[\x00-\x08]"  # no text has such a control character in its first line


def read_text(path: str | os.PathLike[str], megabytes: int) -> str:
    """A whole file, whose limit is on its bytes once it is unpacked."""
    with open(path, "rb") as file, _unpacked(file, os.fsdecode(path)) as stream:
        data = stream.read(megabytes * _MEGABYTE + 1)
        if len(data) > megabytes * _MEGABYTE:
            raise RummyError(f"the file is larger than {megabytes} MB", Code.TOO_LARGE)
        return _decoded(io.BytesIO(data), data, newline=None).read()


@contextmanager
def reading(file: IO[bytes], name: str) -> Iterator[TextIO]:
    """A file of any size as a stream of text, with its line endings as they are.

    The file must be a buffered one, which waits for a whole block however a pipe is written to.
    """
    with _unpacked(file, name) as unpacked, io.BufferedReader(unpacked, _BLOCK) as stream:  # type: ignore[type-var]
        block = stream.peek(_BLOCK)
        sample = block.rstrip(_NOT_ASCII) if len(block) == _BLOCK else block  # no half a character
        with _decoded(stream, sample, newline="") as text:
            yield text


def _decoded(stream: IO[bytes], sample: bytes, newline: str | None) -> TextIO:
    """A byte that is no character of the encoding is carried as a surrogate, and so is not lost."""
    import chardet

    found = chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=len(sample) + 1)
    # It names no encoding for a short text with a control character, such as an escape.
    encoding = "utf-8" if found["encoding"] in ("ascii", None) else str(found["encoding"])
    if re.match(_BINARY_START, sample[:_BLOCK].decode(encoding, "replace")):
        raise not_text(
            "save it as UTF-8; if it is compressed, unpack it, or give it as a file whose name "
            "ends in .gz, .bz2, .xz or .zip"
        )
    return io.TextIOWrapper(stream, encoding, "surrogateescape", newline)


@contextmanager
def _unpacked(file: IO[bytes], name: str) -> Iterator[IO[bytes]]:
    try:
        with contents(file, name, "r") as stream:
            yield stream
    except Exception as error:
        if not is_damage(error):
            raise
        raise not_text(f"it is damaged, or is not compressed as its name says: {error}") from None


def write_whole(path: str, text: str) -> None:
    """Write a file as UTF-8. If that fails, or the process dies, the old file is as it was."""
    if _is_stream(path):  # which has nothing to lose
        with _naming(path), open(path, "wb") as file:
            _write(file, path, text)
        return
    with _draft_of(path) as draft:
        with open(draft, "wb") as file:
            _write(file, path, text)
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(path):
            shutil.copymode(path, draft)
        os.replace(draft, os.path.realpath(path))


def check_writable(path: str) -> None:
    """Raise now the error that ``write_whole`` would, as for a folder that is missing or closed."""
    if not _is_stream(path):
        with _draft_of(path) as draft, open(path if os.path.isdir(path) else draft, "wb") as file:
            _write(file, path, "")


def _is_stream(path: str) -> bool:
    """Whether it is a pipe or a device."""
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def _write(file: IO[bytes], name: str, text: str) -> None:
    with contents(file, name, "w") as stream:
        stream.write(text.encode("utf-8", "backslashreplace"))


@contextmanager
def _draft_of(path: str) -> Iterator[str]:
    """The name of a new file on the same disk, which goes unless it is moved into place."""
    folder = os.path.dirname(os.path.realpath(path))
    with _naming(path), TemporaryDirectory(prefix=".rummy13-", dir=folder) as drafts:
        yield os.path.join(drafts, "draft")


@contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        error.filename, error.filename2 = path, None  # and not the draft
        raise
