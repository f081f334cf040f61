"""The exact search. Other code asks a ``Solver``, and imports nothing else from this folder."""

from rummy13._hands.search.backend import BACKEND, Solver, solver_for

__all__ = ["BACKEND", "Solver", "solver_for"]
