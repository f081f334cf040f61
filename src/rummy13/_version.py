"""The versions of the library, of stored data, and of a client's message."""

__version__ = "0.3.0"

STORAGE_VERSION = 4
"""Of what ``to_dict`` writes. ``_storage/upgrades.py`` has a step from each earlier one."""

MESSAGE_VERSION = 1
"""Of an action on its own. Clients send these, so a change to storage must not touch it."""
