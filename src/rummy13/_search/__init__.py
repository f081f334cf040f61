"""The exact search: every question about one hand. docs/algorithm.md explains it.

The rest of the engine imports only these names, and ``layouts``.
"""

from typing import TYPE_CHECKING

from rummy13._core import EXTENSION

__all__ = ["Solver", "plain_groups", "solver_for", "sorted_cards"]

if TYPE_CHECKING or EXTENSION is None:
    from rummy13._search.reading import plain_groups, sorted_cards
    from rummy13._search.solver import Solver, solver_for
else:
    globals().update({name: getattr(EXTENSION, name) for name in __all__})
