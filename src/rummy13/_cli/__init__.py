"""The command line: parse the arguments, call the library, print."""

import errno
import io
import signal
import sys
import threading
from collections.abc import Sequence

from rummy13._cli.arguments import build_parser
from rummy13._cli.terminal import abandon, complain
from rummy13._errors import RummyError

_BAD_INPUT, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141
_NO_ROOM = errno.ENOSPC, errno.EFBIG


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    is_main = threading.current_thread() is threading.main_thread()
    if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt_once)
    try:
        if sys.stdout is None:
            raise OSError("stdout is closed")
        try:
            arguments = build_parser().parse_args(argv)
            status: int | None = arguments.run(arguments)
        finally:
            _flush_stdout()
    except OSError as error:
        if _is_closed_pipe(error):  # the reader, such as head, has had enough
            return _PIPE_CLOSED
        name = error.filename or ("stdout" if error.errno in _NO_ROOM else None)
        complain(f"{name}: {error.strerror}" if name else error)
        return _BAD_INPUT
    except RummyError as error:
        complain(error)
        return _BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    finally:
        if is_main and signal.getsignal(signal.SIGINT) is _interrupt_once:
            signal.signal(signal.SIGINT, signal.default_int_handler)
    return status or 0


def _flush_stdout() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        abandon(sys.stdout)
        raise


def _is_closed_pipe(error: OSError) -> bool:
    """On Windows, a write to a closed pipe is an invalid argument that names no file."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _interrupt_once(*_: object) -> None:
    """A second Ctrl-C would break into the tidying up after the first."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    raise KeyboardInterrupt
