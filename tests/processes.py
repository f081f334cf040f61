"""Python in a process of its own."""

import os
import subprocess
import sys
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
