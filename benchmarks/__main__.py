"""Run every benchmark, or those named: `make bench ONLY="hands play"`."""

import os
import platform
import random
import subprocess
import sys
from importlib import import_module
from importlib.metadata import version

import rummy13 as rm

PARTS = [
    "hands",
    "tables",
    "arrays",
    "ways_in",
    "play",
    "storage",
    "research",
    "matches",
    "analysis",
    "own_hand",
    "footprint",
]


def main(parts):
    peers = ", ".join(
        f"{name} {version(name)}" for name in ("open-spiel", "rlcard", "mahjong", "xiangting")
    )
    print(f"rummy13 ({rm.BACKEND}), Python {platform.python_version()}, {peers}", flush=True)
    for part in parts:
        print(part, flush=True)
        import_module(f"benchmarks.{part}").run(random.Random())
    if rm.BACKEND == "compiled" and "hands" in parts:
        command = [sys.executable, "-m", "benchmarks", "hands"]
        subprocess.run(command, env=os.environ | {"RUMMY13_PURE": "1"}, check=True)


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(f"the benchmarks are: {', '.join(PARTS)}")
    main(sys.argv[1:] or PARTS)
