"""Rules as a person writes them, which give only what they change from a preset."""

from collections.abc import Mapping
from typing import Any

import attrs

from rummy13 import presets
from rummy13._codes import Code
from rummy13._storage.codec import codec
from rummy13._storage.strict import ShapeError, check_keys


def laid_over(changes: dict[str, Any], formats: Mapping[str, type]) -> Any:
    """Every option of the rules: those of the preset named as ``base``, with these changes."""
    base = codec().unstructure(presets.named(changes.pop("base", "points")))
    for name in ("all_in", "table_stakes"):  # no preset sets them, and their defaults follow others
        base["format"].pop(name, None)
    format = changes.get("format")
    kind = format.get("type") if isinstance(format, Mapping) else None
    if isinstance(kind, str) and kind.lower() in formats.keys() - {base["format"]["type"]}:
        base["format"] = _carried_over(base["format"], formats[kind.lower()])
    _refuse_misplaced(base, [key for key in changes if key not in base], "")
    for part, options in changes.items():
        if part in base and part != "format" and isinstance(options, Mapping):  # a format's vary
            _refuse_misplaced(base, [key for key in options if key not in base[part]], f"{part}.")
    return _merged(base, check_keys(changes, [*base, "base"]))


def _carried_over(options: Mapping[str, Any], format: type) -> dict[str, Any]:
    """What a preset's format says that a format of another type can say too.

    That is each option that the preset sets, where the standard table has another value. For the
    rest the new type keeps its own defaults, so that plain Deals does not get Points' one deal.
    """
    standard, kept = codec().unstructure(presets.POINTS)["format"], {}
    for field in attrs.fields(format):
        name, default = field.alias, field.default
        if isinstance(default, attrs.Factory) and not default.takes_self:  # type: ignore[arg-type]
            default = default.factory()
        if options.get(name) not in (None, standard.get(name)):
            kept[name] = options[name]
        elif attrs.has(type(default)):  # so that a change to one drop leaves the others
            kept[name] = codec().unstructure(default)
    return kept


def _refuse_misplaced(base: Mapping[str, Any], unknown_keys: list[str], path: str) -> None:
    for key in unknown_keys:
        for part, options in base.items():
            if key in options:
                message = f"no such key here: it belongs in {part!r}"
                raise ShapeError(message, Code.UNKNOWN_KEY, f"{path}{key}")


def _merged(base: object, changes: object) -> object:
    """Merge key by key, at any depth."""
    if not isinstance(base, Mapping) or not isinstance(changes, Mapping):
        return changes
    return {**base, **{key: _merged(base.get(key), value) for key, value in changes.items()}}
