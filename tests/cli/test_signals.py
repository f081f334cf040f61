"""A simulation that would run for hours stops when it is told to, and leaves no worker behind."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

pytestmark = [
    pytest.mark.once,
    pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals"),
]

# Each move takes an hour, so no task can end by itself and no verdict depends on speed.
PROGRAM = """
import signal, sys, time
from rummy13._cli import main, options

def slow(seen, seed):
    print(flush=True)
    time.sleep(3600)

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    options.BOTS["points"] = slow
    sys.exit(main("simulate points points --jobs 2 --matches 1000000000".split()))
"""


@pytest.mark.parametrize(
    ("send", "signals", "status"),
    [
        (os.killpg, [signal.SIGINT], 130),
        (os.killpg, [signal.SIGINT] * 3, 130),
        (os.kill, [signal.SIGINT], 130),
        (os.kill, [signal.SIGTERM], -signal.SIGTERM),
        (os.kill, [signal.SIGKILL], -signal.SIGKILL),
    ],
)
def test_simulate_stops_with_all_its_workers(tmp_path, send, signals, status):
    (program := tmp_path / "slow.py").write_text(PROGRAM)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, program], start_new_session=True, **pipes) as process:
        try:
            assert process.stdout.read(2) == b"\n\n"
            for number in signals:
                send(process.pid, number)
                time.sleep(0.005)
            # The pipes close only when the last process that holds them has gone.
            _, err = process.communicate(timeout=60)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    assert (process.returncode, b"Traceback" in err) == (status, False)
