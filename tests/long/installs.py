"""Build the last commit and install it in every way, outside the checkout.

Each Python builds a wheel, and tries it: `make installs PYTHONS="python3.12 python3.14t"`.
"""

import os
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path

from tests.processes import ROOT

TRIAL = ROOT / "tests/long/installed.py"
KNOWN_ANSWERS = ROOT / "tests/long/known_answers.py"
NO_COMPILER = {"CC": "/bin/false"}
numbers = count()


def run(*command, check=True, **env):
    env = {k: v for k, v in os.environ.items() if not k.startswith("RUMMY13_")} | env
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    if check and done.returncode:
        sys.exit(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done


def require(holds, claim):
    print("ok    " if holds else "FAILED", claim, flush=True)
    if not holds:
        sys.exit(1)


def new_environment(python):
    run(python, "-m", "venv", folder := Path(f"venv{next(numbers)}").absolute())
    return folder / "bin"


def build_wheel(tools, source, **env):
    folder = Path(f"wheel{next(numbers)}")
    done = run(
        tools / "pip", "wheel", "-v", "--no-cache-dir", "--no-deps", "-w", folder, source, **env
    )
    return next(folder.glob("*.whl")), done.stdout + done.stderr


def install(tools, source, check=True, **env):
    return run(
        tools / "pip", "install", "--no-cache-dir", "--force-reinstall", source, check=check, **env
    )


def try_own_wheel(tools, sdist):
    wheel, _ = build_wheel(tools, sdist)
    install(tools, wheel)
    run(tools / "python", "-W", "error", TRIAL, "compiled")
    run(tools / "python", KNOWN_ANSWERS, "compiled")
    require("limit = 201" in run(tools / "rummy13", "rules", "pool_201").stdout, wheel.name)


def main(pythons):
    run("git", "clone", ROOT, "clone")
    run(sys.executable, "-m", "build", "--sdist", "--outdir", "dist", "clone")
    (sdist,) = Path("dist").glob("*.tar.gz")
    tools, *others = map(new_environment, [sys.executable, *pythons])
    for each in (tools, *others):
        try_own_wheel(each, sdist)

    wheel, _ = build_wheel(tools, sdist, **NO_COMPILER)
    install(tools, wheel)
    warning = run(tools / "python", TRIAL, "python").stderr
    require(
        wheel.name.endswith("py3-none-any.whl"), "with no compiler, the wheel is tagged as pure"
    )
    require("Install a C compiler" in warning, "importing that wheel warns, and gives the cure")
    done = install(tools, sdist, check=False, RUMMY13_REQUIRE_COMPILED="1", **NO_COMPILER)
    require(done.returncode, "with RUMMY13_REQUIRE_COMPILED=1, a failed compile fails the install")

    _, log = build_wheel(tools, sdist, CFLAGS="-Wall")
    require(any("-Wall" in line and "-O3" in line for line in log.splitlines()), "CFLAGS keeps -O3")

    install(tools, f"git+{ROOT.as_uri()}")
    install(tools, "pyinstaller")
    run(tools / "pyinstaller", "--distpath", "frozen", TRIAL)
    done = run("frozen/installed/installed", "compiled", check=False)
    require(not done.returncode, f"installed from git and frozen, it is compiled {done.stderr}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        os.chdir(name)
        main(sys.argv[1:])
