"""A file is compressed if its name says so, whether it is read or written."""

import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import IO, Literal

from rummy13._codes import Code
from rummy13._errors import RummyError

_MODULES = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}  # a Python may be built without some
_ZIP = ".zip"
_RAISED_BY_DAMAGE = ("_lzma", "zipfile", "zlib")  # the modules that have errors of their own


def plain_name(name: str) -> str:
    """The name of a file, less any suffix that says how it is compressed."""
    stem, suffix = os.path.splitext(name)
    return stem if suffix.lower() in (*_MODULES, _ZIP) else name


@contextmanager
def contents(file: IO[bytes], name: str, mode: Literal["r", "w"]) -> Iterator[IO[bytes]]:
    """What an open file holds, to read or to write."""
    suffix = os.path.splitext(name)[1].lower()
    if suffix == _ZIP:
        with zipfile.ZipFile(file, mode, zipfile.ZIP_DEFLATED) as archive:
            member = os.path.basename(plain_name(name))
            with _only_member(archive) if mode == "r" else archive.open(member, mode) as stream:
                yield stream
    elif suffix in _MODULES:
        try:
            module = import_module(_MODULES[suffix])
        except ImportError:
            raise RummyError(
                f"this Python was built without {_MODULES[suffix]}, which a {suffix} file needs; "
                "use a plain file",
                Code.UNSUPPORTED,
            ) from None
        with module.open(file, f"{mode}b") as stream:
            yield stream
    else:
        yield file


def is_damage(error: Exception) -> bool:
    """Whether an error that came in reading is the file's fault, and not the system's."""
    if isinstance(error, OSError):
        return not error.errno
    is_cut_short = isinstance(error, EOFError | UnicodeDecodeError)
    return is_cut_short or type(error).__module__ in _RAISED_BY_DAMAGE


def not_text(advice: str) -> RummyError:
    return RummyError(f"this is not a text file: {advice}", Code.BAD_SYNTAX)


def _only_member(archive: zipfile.ZipFile) -> IO[bytes]:
    found = [one for one in archive.infolist() if not re.search("^__MACOSX/|/$", one.filename)]
    if len(found) != 1:
        raise not_text("it is a workbook, or a zip of several files; save one as text")
    try:
        return archive.open(found[0])
    except RuntimeError:
        raise not_text("it is a zip that needs a password or a rare method; unpack it") from None
