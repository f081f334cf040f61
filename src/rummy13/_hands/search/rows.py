"""The score of many hands. A processor is slow to recover from a branch that it did not expect.

So a block of rows is first read with none. Only the hands that have a pure run need more, and those
are queued by their count of jokers, so that hands which branch alike are scored together.
"""

from typing import TYPE_CHECKING

from rummy13._hands.search.points import least_points
from rummy13._hands.search.walk import Search

if TYPE_CHECKING:  # Cython reads this branch too
    import cython
else:
    from rummy13._hands.search import interpreted as cython


class Block:
    """Up to 256 hands that wait to be scored."""

    def __init__(self) -> None:
        if not cython.compiled:  # compiled, these are arrays
            self.one, self.two, self.three = [0] * 256, [0] * 256, [0] * 256
            self.total, self.jokers = [0] * 256, [0] * 256
            self.queues = [0] * 4 * 256

    def _score(
        self,
        search: Search,
        codes: bytes,
        wilds: bytes,
        answers: memoryview,
        first: int,
        count: int,
    ) -> int:
        """Score so many rows. Return the first that is no hand, or -1."""
        size, cap = search.lookups.hand_size, search.lookups.cap
        lengths = 0  # of the four queues, 16 bits each
        for place in range(count):
            row = first + place
            # Given the usual size as a constant, C lays the loop over the cards out flat.
            if not (
                search._load(codes, row * 13, 13, wilds[row])
                if size == 13
                else search._load(codes, row * size, size, wilds[row])
            ):
                return row
            answers[row] = min(cap, search.total)
            self.one[place], self.two[place], self.three[place] = (
                search.one,
                search.two,
                search.three,
            )
            self.total[place], self.jokers[place] = search.total, search.jokers
            queue = min(search.jokers, 3)
            self.queues[256 * queue + (lengths >> 16 * queue & 511)] = place
            has_run = search._run_starts(search.one, 0) != 0
            lengths += has_run << 16 * queue

        for queue in range(4):
            length = lengths >> 16 * queue & 511
            for index in range(length):
                place = self.queues[256 * queue + index]
                search.one, search.two, search.three = (
                    self.one[place],
                    self.two[place],
                    self.three[place],
                )
                search.total, search.jokers = self.total[place], self.jokers[place]
                search._take_wilds(wilds[first + place])
                answers[first + place] = least_points(search, cap)
        return -1
