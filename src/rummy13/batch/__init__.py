"""Hands by the million, as rows of card codes in NumPy arrays. Needs the ``research`` extra.

>>> from rummy13 import batch
>>> hands, wilds = batch.deal(1000, seed=1)
>>> hands.shape, batch.score(hands, wild=wilds).dtype
((1000, 13), dtype('int16'))
"""

from rummy13._extras import from_extra

with from_extra("research", "rummy13.batch"):
    from rummy13.batch._arrays import to_codes, to_hands
    from rummy13.batch._dealing import deal
    from rummy13.batch._questions import (
        Arrangements,
        arrange,
        best_discard,
        can_declare,
        distance,
        outs,
        score,
    )

__all__ = [
    "Arrangements",
    "arrange",
    "best_discard",
    "can_declare",
    "deal",
    "distance",
    "outs",
    "score",
    "to_codes",
    "to_hands",
]
