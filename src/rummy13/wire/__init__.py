"""The contract with clients: messages of plain JSON data, their types, and their schema.

A message goes one way, and later releases only add to it. The types are TypedDicts, which pydantic
and FastAPI take as they are.
"""

import json
from importlib.resources import files
from typing import Any

from rummy13.wire._building import Message, Update, error, merge, message, update, updates, verdicts
from rummy13.wire._moves import Action, Event
from rummy13.wire._views import Error, Verdict, View

__all__ = [
    "Action",
    "Error",
    "Event",
    "Message",
    "Update",
    "Verdict",
    "View",
    "error",
    "merge",
    "message",
    "schema",
    "update",
    "updates",
    "verdicts",
]


def schema() -> dict[str, Any]:
    """The JSON Schema of a :class:`Message`.

    ``Update``, ``Action``, ``Verdict`` and ``Error`` are under its ``$defs``.

    >>> from rummy13 import wire
    >>> wire.schema()["required"]
    ['view', 'events', 'legal']
    """
    found: dict[str, Any] = json.loads(files(__name__).joinpath("schema.json").read_bytes())
    return found
