"""The private base of all that plays well: bots, analysis, simulation and training.

``policy`` and ``play`` are compiled, and the rest of the library imports only these names from
them. A ``Policy`` chooses moves, and a ``DealBatch`` plays many deals.
"""

from typing import TYPE_CHECKING

from rummy13._core import EXTENSION

__all__ = ["DealBatch", "DealConfig", "Expert", "Model", "Policy"]
__all__ += ["HiddenHand", "TableValues", "card_counts", "full_count", "hand_summary", "resample"]

if TYPE_CHECKING or EXTENSION is None:
    from rummy13._players.play.batch import DealBatch
    from rummy13._players.play.config import DealConfig
    from rummy13._players.policy.by_distance import Policy
    from rummy13._players.policy.expert import Expert
    from rummy13._players.policy.model import Model
    from rummy13._players.policy.observation import card_counts
    from rummy13._players.policy.prices import full_count
    from rummy13._players.policy.resampling import HiddenHand, resample
    from rummy13._players.policy.table_values import TableValues, hand_summary
else:
    globals().update({name: getattr(EXTENSION, name) for name in __all__})
