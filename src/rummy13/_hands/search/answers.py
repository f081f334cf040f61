"""The answer about one hand of an array, written as a row of numbers."""

from rummy13._hands.search.discards import best_discard_of
from rummy13._hands.search.distance import distance_to_show
from rummy13._hands.search.grouping import Melds
from rummy13._hands.search.keeping import Keeper
from rummy13._hands.search.masks import code_at, lowest_place
from rummy13._hands.search.outs import outs_of
from rummy13._hands.search.points import least_points
from rummy13._hands.search.walk import Search

QUESTIONS = ("score", "can_declare", "distance", "best_discard", "outs", "arrange")
SCORE = 0
CAN_DECLARE = 1
DISTANCE = 2
BEST_DISCARD = 3
OUTS = 4
ARRANGE = 5


def answer_width(question: int, hand_size: int) -> int:
    """How many numbers an answer has. ``write_melds`` says what those of an arrangement are."""
    if question == ARRANGE:
        return 6 + hand_size + hand_size // 2
    return 53 if question == OUTS else 1


def write_answer(question: int, search: Search, keeper: Keeper, out: memoryview, at: int) -> None:
    """Write the answer to any question but the last."""
    if question == SCORE:
        out[at] = least_points(search, search.lookups.cap)
    elif question == CAN_DECLARE:
        out[at] = search._shows(0)
    elif question == DISTANCE:
        out[at] = distance_to_show(search, keeper)
    elif question == BEST_DISCARD:
        out[at] = best_discard_of(search)
    else:
        for code in range(53):
            out[at + code] = 0
        rest = outs_of(search, keeper)
        while rest:
            out[at + code_at(lowest_place(rest))] = 1
            rest &= rest - 1


def write_melds(
    search: Search, melds: Melds, codes: bytes, first: int, out: memoryview, at: int
) -> None:
    """Write six counts, then the meld of each card, then the kind of each meld. None is -1."""
    size = search.lookups.hand_size
    out[at + 5] = search.jokers
    points = melds._arrange(search)
    out[at], out[at + 1] = min(points, search.lookups.cap), points
    out[at + 2], out[at + 3], out[at + 4] = melds._can_declare(search), melds.pure, melds.sequences
    at += 6
    for index in range(size + size // 2):
        out[at + index] = -1
    free = (1 << size) - 1  # the places in the row whose cards have no meld yet
    for place in range(melds.count):
        meld = melds.order[place]
        out[at + size + place] = melds.kind[meld]
        for index in range(melds.size[meld]):
            code, alike = melds.codes[32 * meld + index], 0
            for other in range(size):
                alike |= (codes[first + other] == code) << other
            alike &= free
            out[at + lowest_place(alike)] = place
            free ^= alike & -alike
