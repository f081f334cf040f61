"""The code that is compiled: the exact search, and the quick play that is built on it.

Other code imports only these names. A ``Solver`` answers about hands, a ``Player`` chooses moves,
and a ``Room`` plays many deals.
"""

from rummy13._hands.search.backend import (
    BACKEND,
    Network,
    Player,
    Room,
    Solver,
    Terms,
    full_count,
    solver_for,
)

__all__ = ["BACKEND", "Network", "Player", "Room", "Solver", "Terms", "full_count", "solver_for"]
