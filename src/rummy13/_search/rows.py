"""One question about each hand of an array, answered as rows of 16-bit numbers, without the GIL.

The hand ``4S 5S 6S 9D JK JD ...`` comes as the row of codes ``3 4 5 34 52 36 ...``. Its score is
one number, and its outs are a flag for each card code. ``layouts`` has the row of an arrangement.
"""

from struct import calcsize

from rummy13._core import shim as cython
from rummy13._core.shim import lowest_place
from rummy13._search.arranging import Arranger
from rummy13._search.bits import bit_at, lowest_card, lowest_code, without_lowest
from rummy13._search.discards import best_discard_of
from rummy13._search.distance import distance_to_show, outs_of
from rummy13._search.layouts import (
    ARRANGE,
    BEST_DISCARD,
    CAN_DECLARE,
    CAN_DECLARE_AT,
    DISTANCE,
    JOKERS_AT,
    MELDS_AT,
    NO_MELD,
    OUTS,
    POINTS_AT,
    PURE_AT,
    RAW_POINTS_AT,
    SCORE,
    SEQUENCES_AT,
)
from rummy13._search.meld_search import MeldSearch
from rummy13._search.points import least_points, score_of
from rummy13._search.savings import MOST_SHARED_JOKERS
from rummy13._sizes import CARD_CODES, DUBLEE_SIZE, STANDARD_HAND

BLOCK_ROWS = 256
QUEUES = MOST_SHARED_JOKERS + 1
NO_ROW = -1


class Rows:
    """The hands of an array, a question, and room for its answers."""

    def __init__(self, hand: MeldSearch, question: int, count: int) -> None:
        self._hand, self._question, self._count = hand, question, count
        self._next_row, self._arranger = 0, Arranger()
        self._arranger.start(self._hand)
        self.size = self._hand.lookups.hand_size + (question == BEST_DISCARD)
        self._width = CARD_CODES if question == OUTS else 1
        if question == ARRANGE:
            self._width = MELDS_AT + self.size + self.size // DUBLEE_SIZE
        self.answers = bytearray(calcsize("h") * count * self._width)
        self._out = memoryview(self.answers).cast("h")
        if not cython.compiled:  # compiled, these are arrays
            self._once, self._twice = [0] * BLOCK_ROWS, [0] * BLOCK_ROWS
            self._thrice, self._jokers = [0] * BLOCK_ROWS, [0] * BLOCK_ROWS
            self._face_values = [0] * BLOCK_ROWS
            self._queues, self._lengths = [[0] * BLOCK_ROWS for _ in range(QUEUES)], [0] * QUEUES

    def answer(self, codes: bytes, wilds: bytes, effort: int) -> int:
        """Answer for more rows, until ``is_done`` or the search has spent ``effort``.

        Return the first row that is no hand, or ``NO_ROW``.
        """
        self._hand.effort = 0
        while not self.is_done() and self._hand.effort < effort:
            row = self._next_row
            if self._question == SCORE and self._hand.savings is not None:
                self._next_row = min(row + BLOCK_ROWS, self._count)
                bad = self._score_block(codes, wilds, row, self._next_row - row)
                if bad != NO_ROW:
                    return bad
            elif self._hand.load(codes, row * self.size, self.size, wilds[row]):
                self._write_answer(codes, row)
                self._next_row += 1
            else:
                return row
        return NO_ROW

    def is_done(self) -> bool:
        return self._next_row == self._count

    def _write_answer(self, codes: bytes, row: int) -> None:
        at = row * self._width
        if self._question == SCORE:
            self._out[at] = score_of(self._hand)
        elif self._question == CAN_DECLARE:
            self._out[at] = self._hand.can_show()
        elif self._question == DISTANCE:
            self._out[at] = distance_to_show(self._hand)
        elif self._question == BEST_DISCARD:
            self._out[at] = best_discard_of(self._hand)
        elif self._question == ARRANGE:
            self._write_arrangement(codes, row * self.size, at)
        else:
            outs = outs_of(self._hand)
            while outs:
                self._out[at + lowest_code(outs)] = 1
                outs = without_lowest(outs)

    def _write_arrangement(self, codes: bytes, first: int, at: int) -> None:
        self._out[at + JOKERS_AT] = self._hand.jokers
        self._arranger.arrange()
        self._out[at + POINTS_AT] = self._arranger.points
        self._out[at + RAW_POINTS_AT] = self._arranger.raw_points
        self._out[at + CAN_DECLARE_AT] = self._arranger.can_declare()
        self._out[at + PURE_AT] = self._arranger.pure
        self._out[at + SEQUENCES_AT] = self._arranger.sequences
        for column in range(MELDS_AT, self._width):
            self._out[at + column] = NO_MELD
        size = self.size
        unplaced = bit_at(size) - 1  # a bit for each card of the row that has no meld yet
        for meld in range(self._arranger.count):
            self._out[at + MELDS_AT + size + meld] = self._arranger.kind_at(meld)
            for index in range(self._arranger.size_at(meld)):
                code, copies = self._arranger.code_at(meld, index), 0
                for column in range(size):
                    copies |= (codes[first + column] == code) << column
                self._out[at + MELDS_AT + lowest_place(copies & unplaced)] = meld
                unplaced ^= lowest_card(copies & unplaced)

    def _score_block(self, codes: bytes, wilds: bytes, first: int, count: int) -> int:
        """As ``answer``, for the scores of some rows.

        A processor is slow to recover from a branch that it did not expect, so the rows are first
        read with none. Only the hands that have a pure run need more. Those are queued by their
        count of jokers, so that hands which branch alike are scored together.
        """
        size, cap = self.size, self._hand.lookups.cap
        least_without_pure = cap if self._hand.lookups.caps_without_pure else 0
        for queue in range(QUEUES):
            self._lengths[queue] = 0
        for index in range(count):
            row = first + index
            # Given the usual size as a constant, C lays the loop over the cards out flat.
            if not (
                self._hand.load(codes, row * STANDARD_HAND, STANDARD_HAND, wilds[row])
                if size == STANDARD_HAND
                else self._hand.load(codes, row * size, size, wilds[row])
            ):
                return row
            self._out[row] = min(cap, max(self._hand.face_value, least_without_pure))
            self._once[index], self._twice[index] = self._hand.held_once, self._hand.held_twice
            self._thrice[index], self._jokers[index] = self._hand.held_thrice, self._hand.jokers
            self._face_values[index] = self._hand.face_value
            queue = min(self._hand.jokers, QUEUES - 1)
            self._queues[queue][self._lengths[queue]] = index
            self._lengths[queue] += self._hand.pure_run_starts() != 0

        for queue in range(QUEUES):
            for position in range(self._lengths[queue]):
                index = self._queues[queue][position]
                self._hand.hold(self._once[index], self._twice[index], self._thrice[index])
                self._hand.set_wilds(wilds[first + index])
                self._hand.jokers = self._jokers[index]
                self._hand.face_value = self._face_values[index]
                self._out[first + index] = least_points(self._hand, cap)
        return NO_ROW
