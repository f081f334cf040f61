"""Plot the scores and distances of dealt hands: python plot_hands.py PICTURE [HANDS]"""

import sys

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import rummy13 as rm
from rummy13 import batch

count = int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000
hands, wilds = batch.deal(count, seed=1)
points = batch.score(hands, wild=wilds, threads=2)
distance = batch.distance(hands, wild=wilds, threads=2)
# At the standard table a wild code is a rank. The manual has a count that serves any table.
jokers = ((hands == rm.JOKER.code) | (hands % 13 + 1 == wilds[:, None])).sum(axis=1)

figure = Figure(figsize=(10, 3.8), layout="constrained")
left, right = figure.add_subplot(1, 2, 1), figure.add_subplot(1, 2, 2)

shares = np.bincount(points, minlength=81) / count
left.bar(np.arange(80), shares[:80], width=0.9)
left.set(title=f"Score as dealt ({shares[80]:.0%} are at the cap of 80, not shown)")
left.set(xlabel="points", ylabel="share of all hands")

for held in range(5):
    chosen = distance[np.minimum(jokers, 4) == held]
    shares = np.bincount(chosen, minlength=9) / max(1, len(chosen))
    right.plot(shares, marker="o", label="4 or more" if held == 4 else str(held))
right.set(title="Distance from a show, by jokers held")
right.set(xlabel="cards to replace", ylabel="share of such hands")
right.legend(title="jokers", frameon=False)

for axes in (left, right):
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
figure.savefig(sys.argv[1], dpi=130)
