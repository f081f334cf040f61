"""The steps that bring data of an earlier format version up to today's."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from rummy13._storage.shapes import StoredBoard, StoredRecord
from rummy13._version import STORAGE_VERSION

Keys: TypeAlias = Mapping[str, Any]
Upgrade: TypeAlias = Callable[[Keys], Keys]


def _adding(**new: Any) -> Upgrade:
    """The upgrade that adds keys, with the values that say what the old version meant."""
    return lambda keys: {
        **keys,
        **{key: value for key, value in new.items() if keys.get(key) is None},
    }


# For each version, what it changed in each stored class. A released entry is never edited.
UPGRADES: dict[int, dict[type, Upgrade]] = {
    2: {
        StoredBoard: _adding(checksum=None),
        StoredRecord: _adding(library="0.1.0", results=[]),
    },
}


def upgraded(version: int, cls: type, keys: Keys) -> Keys:
    """The keys of one object, from a version to today's. Objects inside it get their own turn."""
    for later in range(version + 1, STORAGE_VERSION + 1):
        if upgrade := UPGRADES[later].get(cls):
            keys = upgrade(keys)
    return keys
