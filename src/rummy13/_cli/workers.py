"""A pool of processes that stops at once for Ctrl-C, and does not outlive its command."""

import _thread
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import Any

from rummy13._core import BACKEND

_MOST_ON_WINDOWS = 61  # that one pool can wait for
_mask = getattr(signal, "pthread_sigmask", None)  # Windows has none
_is_busy = _is_stopped = False  # the state of this process, if it is a worker


class Workers(ProcessPoolExecutor):
    """Leaving its ``with`` block on an error interrupts the tasks that are under way."""

    def __init__(self, jobs: int) -> None:
        if BACKEND == "python":  # the user has been warned, so a worker need not say it again
            os.environ["RUMMY13_PURE"] = "1"
        # A pipe tells the workers to stop, since on Windows a signal would kill them outright.
        told_to_stop, self._tell_to_stop = multiprocessing.Pipe(duplex=False)
        jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
        super().__init__(jobs, initializer=partial(_start_worker, told_to_stop))

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        # Ctrl-C is held back while workers start, so that none gets it before it has a handler.
        with _held_back():
            return super().submit(_run_task, partial(fn, *args, **kwargs))

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is not None:
            self._tell_to_stop.send(None)  # nobody takes it out, so every worker sees it
        self.shutdown(cancel_futures=True)


@contextmanager
def _held_back() -> Iterator[None]:
    before = _mask(signal.SIG_BLOCK, [signal.SIGINT]) if _mask else ()
    try:
        yield
    finally:
        if _mask:
            _mask(signal.SIG_SETMASK, before)


def _start_worker(told_to_stop: Connection) -> None:
    signal.signal(signal.SIGINT, _stop)
    if _mask:
        _mask(signal.SIG_UNBLOCK, [signal.SIGINT])
    threading.Thread(target=_watch_parent, args=[told_to_stop], daemon=True).start()


def _watch_parent(told_to_stop: Connection) -> None:
    """Interrupt this worker when its parent says so, and end it when its parent ends."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([told_to_stop, parent.sentinel])
    _thread.interrupt_main()
    parent.join()
    os._exit(1)


def _stop(*_: object) -> None:
    """End this task and refuse the rest. Outside a task, an exception would break the pool."""
    global _is_busy, _is_stopped
    was_busy, _is_busy, _is_stopped = _is_busy, False, True
    if was_busy:
        raise KeyboardInterrupt


def _run_task(task: Callable[[], Any]) -> Any:
    global _is_busy
    _is_busy = True
    try:
        if _is_stopped:
            raise KeyboardInterrupt
        return task()
    finally:
        _is_busy = False
