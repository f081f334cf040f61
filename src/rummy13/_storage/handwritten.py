"""Rules as a person writes them, which give only what they change from a preset."""

from collections.abc import Mapping
from typing import Any

from rummy13._codes import Code
from rummy13._storage.strict import ShapeError, check_keys


def laid_over(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Any:
    """Every option of the rules. ``base`` has a preset's, part by part."""
    _refuse_misplaced(base, [key for key in changes if key not in base], "")
    for part, options in changes.items():
        if part in base and part != "format" and isinstance(options, Mapping):  # a format's vary
            _refuse_misplaced(base, [key for key in options if key not in base[part]], f"{part}.")
    return _merged(base, check_keys(changes, [*base, "base"]))


def _refuse_misplaced(base: Mapping[str, Any], unknown_keys: list[str], path: str) -> None:
    for key in unknown_keys:
        for part, options in base.items():
            if key in options:
                message = f"no such key here: it belongs in {part!r}"
                raise ShapeError(message, Code.UNKNOWN_KEY, f"{path}{key}")


def _merged(base: object, changes: object) -> object:
    """Merge key by key, at any depth. Another type of format starts afresh."""
    if not isinstance(base, Mapping) or not isinstance(changes, Mapping):
        return changes
    kind = changes.get("type")
    if isinstance(kind, str) and "type" in base and kind.lower() != base["type"]:
        return changes
    return {**base, **{key: _merged(base.get(key), value) for key, value in changes.items()}}
