"""Install the last commit in every way, outside the checkout, and score a hand each time.

Name more Pythons to try the same wheel on them: `make installs PYTHONS="python3.12 python3.13"`.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.processes import ROOT
from tests.storage.golden import FOLDER

CHECK = f"""
import json, pathlib, rummy13 as rm
def load(cls, name):
    path = pathlib.Path({str(FOLDER)!r}, "version_1", name)
    return rm.from_dict(cls, json.loads(path.read_text()))
assert rm.replay(load(rm.Record, "pool_record.json")) == load(rm.Game, "pool_game_over.json")
assert pathlib.Path(rm.__file__).with_name("py.typed").exists()
print(rm.BACKEND, rm.score("4s 5s 6s 9d joker Jd 7s 7h 7d Kc Qh 2c 3d", wild="8"))
"""


def main(folder, pythons):
    def run(*command, check=True, **env):
        env = {k: v for k, v in os.environ.items() if not k.startswith("RUMMY13_")} | env
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
        if check and done.returncode:
            sys.exit(done.stdout + done.stderr)
        return done

    run("git", "clone", ROOT, "clone")
    run(sys.executable, "-m", "build", "--outdir", "dist", "clone")
    (wheel,), (sdist,) = folder.glob("dist/*.whl"), folder.glob("dist/*.tar.gz")
    no_compiler = {"CC": "/bin/false"}
    ways = [
        *((python, wheel, {}, "compiled") for python in [sys.executable, *pythons]),
        (sys.executable, sdist, {}, "compiled"),
        (sys.executable, f"git+{ROOT.as_uri()}", {}, "compiled"),
        (sys.executable, sdist, no_compiler, "python"),
    ]
    for number, (python, source, env, backend) in enumerate(ways):
        run(python, "-m", "venv", f"venv{number}")
        tools = folder / f"venv{number}/bin"
        install = [tools / "pip", "install", "--no-cache-dir", "--force-reinstall", source]
        run(*install, **env)
        found = run(tools / "python", "-c", CHECK).stdout.strip()
        run(tools / "rummy13", "rules", "pool_201")
        print(
            run(python, "-V").stdout.strip(), Path(source).name, env or "", "->", found, flush=True
        )
        if found != f"{backend} 25":
            sys.exit(f"expected {backend} 25")
    if run(*install, check=False, RUMMY13_REQUIRE_COMPILED="1", **no_compiler).returncode == 0:
        sys.exit("RUMMY13_REQUIRE_COMPILED let a failed compile through")
    print("with RUMMY13_REQUIRE_COMPILED=1, a failed compile fails the install")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), sys.argv[1:])
