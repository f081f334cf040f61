"""A simulation that would run for hours stops when it is told to, and leaves no worker behind."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from tests.processes import python

pytestmark = pytest.mark.once

# No move ever ends, so no task can end by itself and no verdict depends on speed.
PROGRAM = """
import signal, sys, time
from rummy13 import bots
from rummy13._cli import main

def slow(seen, seed):
    print(flush=True)
    while True:
        time.sleep(0.01)

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    bots.PointsBot = lambda: slow
    sys.exit(main("simulate points points --jobs 2 --matches 1000000000".split()))
"""


# This needs no signal, so it runs on Windows too.
FAILING = """
import os, time
from rummy13._cli.workers import Workers

def endless():
    try:
        open("started", "w").close()
        while True:
            time.sleep(0.01)
    finally:
        open("unwound", "w").close()

if __name__ == "__main__":
    with Workers(2) as workers:
        workers.submit(endless)
        while not os.path.exists("started"):
            time.sleep(0.01)
        exit(7)
"""


def test_after_an_error_the_workers_are_interrupted_and_not_killed(tmp_path):
    (program := tmp_path / "failing.py").write_text(FAILING)
    done = python(program, cwd=tmp_path)
    assert (done.returncode, done.stderr, (tmp_path / "unwound").exists()) == (7, b"", True)


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize(
    ("sender", "names", "status"),
    [
        ("killpg", ["SIGINT"], 130),
        ("killpg", ["SIGINT"] * 3, 130),
        ("kill", ["SIGINT"], 130),
        ("kill", ["SIGTERM"], -15),
        ("kill", ["SIGKILL"], -9),
    ],
)
def test_simulate_stops_with_all_its_workers(tmp_path, sender, names, status):
    (program := tmp_path / "slow.py").write_text(PROGRAM)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, program], start_new_session=True, **pipes) as process:
        try:
            assert process.stdout.read(2) == b"\n\n"
            for name in names:
                getattr(os, sender)(process.pid, getattr(signal, name))
                time.sleep(0.005)
            # The pipes close only when the last process that holds them has gone.
            _, err = process.communicate(timeout=60)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    assert (process.returncode, b"Traceback" in err) == (status, False)
