"""The exact search. Other code asks a ``Solver``, and imports nothing else from this folder."""

from rummy13._hands.search.backend import BACKEND, Solver
from rummy13._rules.rules import Rules, check_is_rules

__all__ = ["BACKEND", "Solver", "solver_for"]

_MOST_SOLVERS = 64
_solvers: dict[str, Solver] = {}


def solver_for(rules: Rules) -> Solver:
    """The solver for a table, kept for a while. Threads that race here only build it twice."""
    try:
        return _solvers[rules._hand_key]
    except (KeyError, AttributeError):
        pass
    check_is_rules(rules)
    if len(_solvers) >= _MOST_SOLVERS:
        _solvers.clear()
    solver = _solvers[rules._hand_key] = Solver(rules)
    return solver
