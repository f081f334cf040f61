"""Rules written out as TOML. The standard library only reads it."""

import json
from collections.abc import Iterator
from typing import Any

from rummy13._rules.rules import Rules
from rummy13._storage.dicts import to_dict


def rules_as_toml(rules: Rules) -> str:
    """Every option, as a file to edit that ``load_rules`` reads back."""
    data = to_dict(rules)
    del data["type"]
    return "\n".join(_toml_lines(data, ""))


def _toml_lines(table: dict[str, Any], prefix: str) -> Iterator[str]:
    for key, value in table.items():
        if not isinstance(value, dict):
            yield f"{key} = {_toml_value(value)}"
    for key, value in table.items():
        if isinstance(value, dict):
            yield f"\n[{prefix}{key}]"
            yield from _toml_lines(value, f"{prefix}{key}.")


def _toml_value(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_toml_value, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key} = {_toml_value(item)}' for key, item in value.items())}}}"
    return json.dumps("none" if value is None else value, ensure_ascii=False)
