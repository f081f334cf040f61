"""The search's look-up tables for the rules in use, built once and kept for a while."""

from rummy13._hands.search.backend import walk
from rummy13._hands.search.layout import Layout
from rummy13._rules.rules import Rules, check_is_rules

_MOST_TABLES = 64
_tables: dict[str, walk.Table] = {}


def table_for(rules: Rules) -> walk.Table:
    """The tables for these rules. Threads that race here only build the same ones twice."""
    try:
        return _tables[rules._hand_key]
    except (KeyError, AttributeError):
        pass
    check_is_rules(rules)
    if len(_tables) >= _MOST_TABLES:
        _tables.clear()
    table = _tables[rules._hand_key] = walk.Table(Layout(rules))
    return table
