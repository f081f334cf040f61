"""Chart when a first drop pays, by distance and jokers: python first_drop.py chart.png"""

import argparse

import numpy as np
from matplotlib.figure import Figure

from rummy13 import batch, simulation

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("picture")
parser.add_argument("--hands", type=int, default=200, help="for each cell")
parser.add_argument("--deals", type=int, default=10, help="for each hand")
options = parser.parse_args()

hands, wilds = batch.deal(100_000, seed=1)
distances, jokers = batch.distance(hands, wild=wilds), batch.arrange(hands, wild=wilds).jokers
figure = Figure(figsize=(9, 3.2), layout="constrained")
for axes, players in zip(figure.subplots(1, 2), (2, 6), strict=True):
    chips = np.full((4, 6), np.nan)
    for held, far in np.ndindex(chips.shape):
        rows = np.flatnonzero((jokers == held) & (distances == far + 1))[: options.hands]
        if len(rows) == options.hands:
            found = [
                simulation.play_out(
                    hand, wild=wilds[row], players=players, deals=options.deals, seed=row
                )
                for hand, row in zip(batch.to_hands(hands[rows]), rows, strict=True)
            ]
            chips[held, far] = mean = np.mean([each.mean_chips.value for each in found])
            axes.text(
                far, held, f"{mean:+z.0f}" + "\ndrop" * bool(mean < -20), ha="center", va="center"
            )
    axes.imshow(chips, cmap="RdBu", vmin=-120, vmax=80, origin="lower", aspect="auto", alpha=0.6)
    axes.set(title=f"Chips from playing on, {players} players", xlabel="distance", ylabel="jokers")
    axes.set(xticks=range(6), xticklabels=range(1, 7), yticks=range(4))
figure.savefig(options.picture, dpi=100)
