"""Draw images/phases.svg from the table of phases in architecture.md. It needs Graphviz's dot."""

import re
import subprocess
from pathlib import Path

FOLDER = Path(__file__).parent
IN_A_DEAL = ("draw", "discard", "submit")
LAYOUT = """
    rankdir=LR; compound=true; bgcolor=white; pad=0.2; nodesep=0.4; ranksep=0.6
    node [shape=box, style="rounded,filled", fillcolor="#f2f2f2", fontname=monospace, fontsize=12]
    edge [color="#555555", arrowsize=0.7]
    subgraph cluster_deal {
        label="a deal"; fontname="sans-serif"; style=rounded; color="#6aa84f"; margin=20
        draw; discard; submit
    }
"""


def listed_changes() -> set[tuple[str, str]]:
    """Each pair of phases that the table has a change between."""
    page = (FOLDER / "architecture.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (`.*?) \|", page.partition("## The phases")[2], re.M)
    return {(old, new) for old, cell in rows for new in re.findall(r"`(\w+)`", cell)}


def arrows() -> dict[str, str]:
    """Each arrow and its style. If every phase of a deal leads to another, the box has one."""
    changes, found = listed_changes(), {}
    for old, new in sorted(changes):
        if old in IN_A_DEAL and all((phase, new) in changes for phase in IN_A_DEAL):
            found[f"{IN_A_DEAL[-1]}->{new}"] = "[ltail=cluster_deal]"
        else:
            found[f"{old}->{new}"] = ""
    return found


if __name__ == "__main__":
    lines = "\n".join(f"{arrow} {style}" for arrow, style in arrows().items())
    command = ["dot", "-Tsvg", "-o", str(FOLDER / "images/phases.svg")]
    subprocess.run(command, input=f"digraph phases {{{LAYOUT} {lines}}}", text=True, check=True)
