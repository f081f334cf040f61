"""Long jobs in short pieces, which keeps memory flat, shares out the work and lets Ctrl-C in."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import TypeAlias

from rummy13._arguments import check_number

Pause: TypeAlias = Callable[[], None]


def in_chunks(work: Callable[[slice, Pause], None], count: int, size: int, threads: int) -> None:
    """Call ``work`` on each slice of the rows. The error raised is the earliest slice's.

    Work that may be long calls the function that it is given, now and then. That raises Ctrl-C's
    error in the main thread, and stops any other thread once the job has been given up.
    """
    threads = check_number("threads", threads, 1, 1024)
    chunks = (slice(start, min(start + size, count)) for start in range(0, count, size))
    is_given_up = False

    def pause() -> None:
        if is_given_up:
            raise CancelledError

    if threads == 1 or count <= size:
        for chunk in chunks:
            work(chunk, pause)
        return
    pool = ThreadPoolExecutor(threads, "rummy13")
    pending: deque[Future[None]] = deque()
    try:
        for chunk in chunks:
            pending.append(pool.submit(work, chunk, pause))
            if len(pending) > 4 * threads:
                pending.popleft().result()
        for future in pending:
            future.result()
    finally:
        is_given_up = True
        pool.shutdown(cancel_futures=True)
