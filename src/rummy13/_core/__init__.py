"""All that is compiled: the exact search, the bots' policy, and quick play.

Other layers import only these names. A ``Solver`` answers about hands, a ``Policy`` chooses moves,
and a ``DealBatch`` plays many deals. ``layouts`` names the places in the arrays that they exchange.
"""

from typing import TYPE_CHECKING, Literal

from rummy13._core import layouts
from rummy13._core.backend import load_compiled

_compiled = load_compiled()
BACKEND: Literal["compiled", "python"] = "python" if _compiled is None else "compiled"

__all__ = ["DealBatch", "DealConfig", "Expert", "Model", "Policy", "Solver", "solver_for"]
__all__ += ["card_counts", "full_count", "plain_groups", "sorted_cards"]

if TYPE_CHECKING or _compiled is None:
    from rummy13._core.play.batch import DealBatch
    from rummy13._core.play.config import DealConfig
    from rummy13._core.policy.choices import Policy
    from rummy13._core.policy.expert import Expert
    from rummy13._core.policy.model import Model
    from rummy13._core.prices import full_count
    from rummy13._core.search.reading import card_counts, plain_groups, sorted_cards
    from rummy13._core.search.solver import Solver, solver_for
else:
    globals().update({name: getattr(_compiled, name) for name in __all__})

__all__ += ["BACKEND", "layouts"]
