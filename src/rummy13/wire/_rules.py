"""The rules of a table as plain data. docs/options.md says what each option means."""

import marshal
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import attrs

from rummy13._codes import type_name
from rummy13._rules import rules as _rules
from rummy13._rules.options import Replaceable
from rummy13.wire._deriving import on_wire

if TYPE_CHECKING:
    from rummy13.wire._static import Rules as Rules
else:
    Rules = on_wire(_rules.Rules)


def rules_of(rules: _rules.Rules) -> Rules:
    """A fresh copy each time, since a server may change what it is given."""
    found: Rules = marshal.loads(_frozen(rules))
    return found


@lru_cache(maxsize=256)
def _frozen(rules: _rules.Rules) -> bytes:
    format = rules.format
    options = _plain(format) if isinstance(format, Replaceable) else {}
    known = {"type": type_name(type(format)), **options, "drops": _plain(format.drops)}
    parts = {name: _plain(getattr(rules, name)) for name in ("pack", "melds", "scoring", "play")}
    return marshal.dumps(parts | {"format": known})


def _plain(value: Any) -> Any:
    """An option, or a rule object less any fields of a subclass, which might be secret."""
    if isinstance(value, Replaceable):
        ours = next(cls for cls in type(value).__mro__ if cls.__module__.startswith("rummy13."))
        return {name: _plain(getattr(value, name)) for name in attrs.fields_dict(ours)}
    if isinstance(value, tuple):
        return list(value)
    return value if value is None or type(value) in (int, bool) else str(value)
