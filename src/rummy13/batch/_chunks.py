"""Long jobs in short pieces, which keeps memory flat, shares out the work and lets Ctrl-C in."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from rummy13._arguments import check_number


def in_chunks(work: Callable[[slice], None], count: int, size: int, threads: int) -> None:
    """Call ``work`` on each slice of the rows. The error raised is the earliest slice's."""
    threads = check_number("threads", threads, 1, 1024)
    chunks = (slice(start, min(start + size, count)) for start in range(0, count, size))
    if threads == 1 or count <= size:
        for chunk in chunks:
            work(chunk)
        return
    pool = ThreadPoolExecutor(threads, "rummy13")
    pending: deque[Future[None]] = deque()
    try:
        for chunk in chunks:
            pending.append(pool.submit(work, chunk))
            if len(pending) > 4 * threads:
                pending.popleft().result()
        for future in pending:
            future.result()
    finally:
        pool.shutdown(cancel_futures=True)
