"""The versions of the library, of stored data, and of a client's message."""

__version__ = "0.5.0"

STORAGE_VERSION = 5
"""Of what ``to_dict`` writes. ``_storage/upgrades.py`` brings older data up to it."""
MESSAGE_VERSION = 1
"""Of an action on its own. Clients send these, so a change to storage must not touch it."""


def since(version: int) -> dict[str, int]:
    """The metadata of a field that was first stored in a version. Older data gets its default."""
    return {"since": version}
