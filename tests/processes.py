"""Python in a process of its own."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent


def python(*arguments, env=None, **options):
    options = {"cwd": ROOT, "capture_output": True, "timeout": 120} | options
    return subprocess.run(
        [sys.executable, *map(str, arguments)], env=os.environ | (env or {}), **options
    )


def output(code, **env):
    done = python("-c", code, env=env, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def lets_go_of_the_gil(call, *arguments):
    """Whether this thread runs while another is in the call, if Python never forces a switch."""
    stages, interval = [], sys.getswitchinterval()
    worker = threading.Thread(target=lambda: [stages.append(1), call(*arguments), stages.append(2)])
    sys.setswitchinterval(100)
    try:
        worker.start()
        while not stages:
            time.sleep(0)
        return stages == [1]
    finally:
        worker.join()
        sys.setswitchinterval(interval)
