"""Check the known answers on other platforms: `make platforms`, or `make platforms ONLY=s390x`.

`make wine` runs the whole quick suite on Windows instead.
"""

import sys
from functools import partial
from subprocess import CalledProcessError

from tests.long import foreign

SCRIPT = "tests/long/known_answers.py"
PLATFORMS = {
    "windows": partial(foreign.on_windows, SCRIPT, "compiled"),
    **{cpu: partial(foreign.on_linux, cpu, SCRIPT, "compiled") for cpu in foreign.LINUX_CPUS},
    "pyodide": partial(foreign.in_pyodide, SCRIPT, "python"),
}


def passes(name):
    """A platform that cannot be set up or run has failed."""
    try:
        PLATFORMS[name]()
    except (CalledProcessError, SystemExit) as error:
        print(f"FAILED {name}: {error}", flush=True)
        return False
    print(f"ok     {name}", flush=True)
    return True


def main(names):
    if unknown := set(names) - set(PLATFORMS):
        sys.exit(f"no such platform: {', '.join(unknown)}; choose from {', '.join(PLATFORMS)}")
    failed = [name for name in names or PLATFORMS if not passes(name)]
    sys.exit(f"failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--pytest"]:
        foreign.on_windows("-m", "pytest", "-q", *sys.argv[2:], extra="dev")
    else:
        main(sys.argv[1:])
