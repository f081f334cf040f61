"""The search, over every row of an array."""

from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from rummy13._cards.hand import Hand
from rummy13._codes import Code
from rummy13._errors import HandError, RummyError
from rummy13._hands.checks import checked
from rummy13._hands.search import BACKEND, solver_for
from rummy13._rules.rules import STANDARD, Rules
from rummy13.batch._arrays import hand_rows, in_row, output, wild_rows
from rummy13.batch._chunks import in_chunks

# Rows that take some milliseconds: long beside Python's share of the work, and short for Ctrl-C.
_CHUNK_ROWS = {"score": 65_536, "can_declare": 65_536, "distance": 1_024}
_INTERPRETED_SLOWDOWN = 128


def score(
    hands: Any,
    *,
    wild: Any,
    rules: Rules = STANDARD,
    threads: int = 1,
    out: NDArray[Any] | None = None,
) -> NDArray[np.int16]:
    """:func:`rummy13.score` for each row of card codes.

    ``hands`` is any integer array of shape (N, hand size). ``wild`` is one wild for all, or a wild
    code for each row. The first row that is no hand is a :class:`~rummy13.HandError` with its
    ``row``, and ``out`` may then be partly written.

    >>> from rummy13 import batch
    >>> batch.score(batch.to_codes(["4s 5s 6s 9d JK Jd 7s 7h 7d Kc Qh 2c 3d"]), wild="8")
    array([25], dtype=int16)
    """
    return _answer("score", hands, wild, rules, threads, out)


def can_declare(
    hands: Any,
    *,
    wild: Any,
    rules: Rules = STANDARD,
    threads: int = 1,
    out: NDArray[Any] | None = None,
) -> NDArray[np.bool_]:
    """:func:`rummy13.can_declare` for each row, with the arguments of :func:`score`.

    >>> from rummy13 import batch
    >>> batch.can_declare([range(13)], wild=None)
    array([ True])
    """
    return _answer("can_declare", hands, wild, rules, threads, out)


def distance(
    hands: Any,
    *,
    wild: Any,
    rules: Rules = STANDARD,
    threads: int = 1,
    out: NDArray[Any] | None = None,
) -> NDArray[np.int16]:
    """:func:`rummy13.distance` for each row, with the arguments of :func:`score`.

    >>> from rummy13 import batch
    >>> batch.distance([[*range(12), 20]], wild=None)
    array([1], dtype=int16)
    """
    return _answer("distance", hands, wild, rules, threads, out)


def _answer(
    question: str, hands: Any, wild: Any, rules: Rules, threads: int, out: NDArray[Any] | None
) -> NDArray[Any]:
    rows = hand_rows(hands, rules)
    wilds = wild_rows(wild, len(rows), rules)
    answers = output(out, (len(rows),), np.bool_ if question == "can_declare" else np.int16)
    solver = solver_for(rules)

    def work(chunk: slice) -> None:
        found = np.empty(chunk.stop - chunk.start, np.int16)
        codes, wild_codes = _as_bytes(rows[chunk]), _as_bytes(wilds[chunk])
        bad = solver.answer_rows(question, codes, wild_codes, found.data)
        if bad >= 0:
            _refuse(chunk.start + bad, rows, wilds, rules)
        answers[chunk] = found

    size = _CHUNK_ROWS[question] // (1 if BACKEND == "compiled" else _INTERPRETED_SLOWDOWN)
    in_chunks(work, len(rows), size, threads)
    return answers


def _as_bytes(numbers: NDArray[Any]) -> bytes:
    """A private copy, a byte a number. One that does not fit becomes 255, which is no code."""
    if numbers.itemsize > 1 and (numbers.min() < 0 or numbers.max() > 255):
        numbers = np.where((numbers < 0) | (numbers > 255), 255, numbers)
    return numbers.astype(np.uint8, copy=False).tobytes()


def _refuse(row: int, rows: NDArray[Any], wilds: NDArray[Any], rules: Rules) -> NoReturn:
    try:
        checked(Hand.from_codes(rows[row].tolist()), int(wilds[row]), rules, 0)
    except RummyError as error:
        raise in_row(row, error) from None
    raise in_row(row, HandError("it changed while it was being read", Code.BAD_ARRAY))
