"""``rummy13 schema``."""

import json
from argparse import Namespace


def run_schema(_arguments: Namespace) -> None:
    from rummy13 import wire  # its types are slow to import, and no other command needs them

    print(json.dumps(wire.schema(), indent=2))
