"""The one way in which a text file is read, and the one way in which it is written."""

import io
import lzma
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import BinaryIO, TextIO

from rummy13._codes import Code
from rummy13._errors import RummyError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_BLOCK = 65_536  # the first so many bytes decide the encoding
_WHOLE_WRITE = 4_096  # a pipe does not split a shorter write
_WIDEST_UNIT = 4  # bytes, in UTF-32
_BINARY_START = r"[^\r\n]*[\x00-\x08]"  # no text has such a control character in its first line
_DAMAGE = (EOFError, OSError, UnicodeDecodeError, lzma.LZMAError, zipfile.BadZipFile, zlib.error)


@contextmanager
def reading(file: BinaryIO, name: str, newline: str | None = None) -> Iterator[TextIO]:
    """An open file as a stream of text, unpacked if its name says so.

    A byte that is no character of its encoding is carried as a surrogate, and so is not lost.
    """
    from charset_normalizer import from_bytes
    from fsspec.compression import compr
    from fsspec.utils import infer_compression

    try:
        kind = infer_compression(name)
        member = {"filename": _only_member(file)} if kind == "zip" else {}
        unpacked = compr[kind](file, mode="r", **member)  # type: ignore[no-untyped-call, index]
        with io.BufferedReader(unpacked, _BLOCK) as stream:
            start = _whole_characters(stream.peek(_BLOCK))
            found = from_bytes(start, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
            encoding = found.encoding if found and found.encoding != "utf_8" else "utf_8_sig"
            if re.match(_BINARY_START, start.decode(encoding, "replace")):
                raise _not_text(
                    "save it as UTF-8; if it is compressed, unpack it, or give it as a file whose "
                    "name ends in .gz, .bz2, .xz or .zip"
                )
            with io.TextIOWrapper(stream, encoding, "surrogateescape", newline) as text:
                yield text
    except _DAMAGE as error:
        if getattr(error, "errno", None):
            raise  # it is the system's error, and not the file's
        raise _not_text(f"it is damaged, or is not compressed as its name says: {error}") from None


def _only_member(file: BinaryIO) -> str:
    """fsspec would read the first file of a zip, and leave out any others without a word."""
    archive = zipfile.ZipFile(file)
    found = [one for one in archive.infolist() if not re.search("^__MACOSX/|/$", one.filename)]
    if len(found) != 1:
        raise _not_text("it is a workbook, or a zip of several files; save one as text")
    try:
        archive.open(found[0]).close()
    except RuntimeError:
        raise _not_text("it is a zip that needs a password or a rare method; unpack it") from None
    return found[0].filename


def _whole_characters(block: bytes) -> bytes:
    """The start of a longer text, cut where no encoding can be in the middle of a character."""
    last = len(block) - len(block) % _WIDEST_UNIT - _WIDEST_UNIT
    ends = (end for end in range(last, 0, -_WIDEST_UNIT) if block[end : end + 2].isascii())
    return block if len(block) < _WHOLE_WRITE else block[: next(ends, None)]


def _not_text(advice: str) -> RummyError:
    return RummyError(f"this is not a text file: {advice}", Code.BAD_SYNTAX)


def write_whole(path: str, text: str) -> None:
    """Write a file as UTF-8. If that fails, or the process dies, the old file is as it was."""
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device has nothing to lose
        with _naming(path), open(path, "w", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
        return
    with _draft_of(path) as draft:
        with open(draft, "w", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(path):
            shutil.copymode(path, draft)
        os.replace(draft, os.path.realpath(path))


def check_writable(path: str) -> None:
    """Raise now the ``OSError`` that ``write_whole`` would, if the folder is missing or closed."""
    with _draft_of(path):
        pass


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
