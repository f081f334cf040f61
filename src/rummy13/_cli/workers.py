"""A pool of processes that stops at once for Ctrl-C, and does not outlive its command."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

_mask = getattr(signal, "pthread_sigmask", None)  # Windows has none
_is_busy = _is_stopped = False  # the state of this process, if it is a worker


class Workers(ProcessPoolExecutor):
    """Leaving its ``with`` block on an error interrupts the tasks that are under way."""

    def __init__(self, jobs: int) -> None:
        self._others = set(multiprocessing.active_children())
        super().__init__(jobs, initializer=_start_worker)

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        # Ctrl-C is held back while workers start, so that none gets it before it has a handler.
        with _held_back():
            return super().submit(_run_task, partial(fn, *args, **kwargs))

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is not None:
            for worker in set(multiprocessing.active_children()) - self._others:
                assert worker.pid is not None
                with suppress(ProcessLookupError):
                    os.kill(worker.pid, signal.SIGINT)
        self.shutdown(cancel_futures=True)


@contextmanager
def _held_back() -> Iterator[None]:
    before = _mask(signal.SIG_BLOCK, [signal.SIGINT]) if _mask else ()
    try:
        yield
    finally:
        if _mask:
            _mask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, _stop)
    if _mask:
        _mask(signal.SIG_UNBLOCK, [signal.SIGINT])
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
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
