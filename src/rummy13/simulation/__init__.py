"""Matches between bots, with confidence intervals.

>>> from rummy13 import bots, simulation
>>> report = simulation.run(rm.Rules(), [bots.PointsBot(), bots.RandomBot()], matches=20, seed=1)
>>> report.bots[0].win_rate.low > 0.5
True
"""

from rummy13.simulation._playing_out import PlayOut, play_out
from rummy13.simulation._report import BotReport, Estimate, Report
from rummy13.simulation._running import run

__all__ = ["BotReport", "Estimate", "PlayOut", "Report", "play_out", "run"]
