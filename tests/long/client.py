"""Build the example client on types generated from the schema, and let it play and audit a deal."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.processes import ROOT
from tests.test_server import serving

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(shutil.copytree(ROOT / "docs/examples/client", Path(temporary, "client")))
        with (folder / "schema.json").open("w") as file:
            subprocess.run([sys.executable, "-m", "rummy13", "schema"], stdout=file, check=True)
        for command in ("npm install --silent --no-audit --no-fund", "npm run --silent build"):
            subprocess.run(command.split(), cwd=folder, check=True)
        with serving(folder / "table.db", "--pause", "1") as server:
            subprocess.run(["node", "client.js", server.url], cwd=folder, check=True, timeout=120)
