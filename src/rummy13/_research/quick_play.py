"""Which tables the compiled play serves, and its seeds."""

from collections.abc import Iterator
from struct import unpack

from rummy13._rules.format import own_methods
from rummy13._rules.rules import Rules
from rummy13._shuffle import Seed, check_seed, derive


def unplayed_options(rules: Rules) -> Iterator[str]:
    """The options of these rules that ``_core/play/deal.py`` does not play."""
    if rules.scoring.value_cards is not None:
        yield "ScoringRules.value_cards"
    for name in own_methods(rules.format):
        yield f"{type(rules.format).__name__}.{name}"


def table_seeds(seed: Seed, count: int) -> tuple[int, ...]:
    """A number of 64 bits for each table. A larger count only adds to them."""
    return unpack(f">{count}Q", derive(check_seed(seed), "tables", 8 * count))
