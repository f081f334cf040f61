"""Grade moves, tell luck from skill, and guess what a rival holds.

Every figure is one model's estimate, fitted to bots and not to people. None needs NumPy.

>>> from rummy13 import analysis
>>> seen = rm.view(rm.new_game(players=2, seed=1), 0)
>>> sorted(str(choice.action) for choice in analysis.evaluate(seen))
['draw_closed', 'draw_open', 'drop']
"""

from rummy13.analysis._choices import Choice, evaluate
from rummy13.analysis._determinizing import sample_game
from rummy13.analysis._holdings import holdings
from rummy13.analysis._logs import review_log
from rummy13.analysis._position import position
from rummy13.analysis._report import Review, SeatReview
from rummy13.analysis._reviewing import review

__all__ = [
    "Choice",
    "Review",
    "SeatReview",
    "evaluate",
    "holdings",
    "position",
    "review",
    "review_log",
    "sample_game",
]
