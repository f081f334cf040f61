"""Computer players. Each is a pure function of a view and a seed, so none can cheat.

>>> from rummy13 import bots
>>> game, bot = rm.new_game(players=2, seed=1), bots.ExpertBot()
>>> while not game.is_over:
...     seat = game.to_act[0]
...     game = rm.apply(game, seat, bot(rm.view(game, seat), 0)).game
>>> len(game.scoreboard.winners)
1
"""

from rummy13.bots._hints import Hint, hint
from rummy13.bots._playing import Bot, CasualBot, DistanceBot, ExpertBot, PointsBot, RandomBot

__all__ = ["Bot", "CasualBot", "DistanceBot", "ExpertBot", "Hint", "PointsBot", "RandomBot", "hint"]
