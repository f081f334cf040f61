"""Random hands, in bulk. The same seed must give the same rows in every release."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rummy13._arguments import check_flag, check_number
from rummy13._codes import Code
from rummy13._errors import HandError
from rummy13._rules.rules import STANDARD, Rules, check_is_rules
from rummy13._rules.wilds import wilds_by_cut
from rummy13._shuffle import Seed, check_seed, derive
from rummy13.batch._arrays import output
from rummy13.batch._chunks import in_chunks

_CHUNK_ROWS = 8_192  # packs, which together fit in a processor's cache


def deal(
    count: int,
    *,
    seed: Seed,
    rules: Rules = STANDARD,
    start: int = 0,
    threads: int = 1,
    out: tuple[NDArray[Any], NDArray[Any]] | None = None,
    drawn: bool = False,
) -> tuple[NDArray[np.uint8], NDArray[np.int8]]:
    """Hands, each from a freshly shuffled pack, and the wild code of the card cut after each.

    A study gets the same hands however it is cut into chunks.

    >>> from rummy13 import batch
    >>> hands, wilds = batch.deal(100, seed=1)
    >>> bool((batch.deal(10, seed=1, start=90)[0] == hands[90:]).all())
    True

    :param count: how many hands.
    :param seed: it stands for an endless list of hands.
    :param start: the place of the first in that list.
    :param threads: how many to share the rows among.
    :param out: a pair of arrays in which to write.
    :param drawn: whether each hand has one card more, as :func:`best_discard` needs.
    :returns: an array with a row for each hand, and one of the wild codes.
    :raises ~rummy13.RulesError: for a number out of range, or a bad seed.
    """
    check_is_rules(rules)
    count, start = check_number("count", count, 0, 2**48), check_number("start", start, 0)
    if out is not None and (not isinstance(out, tuple | list) or len(out) != 2):
        raise HandError("out must be a pair of arrays: the hands and the wilds", Code.BAD_ARRAY)
    check_flag("drawn", drawn)
    size = rules.melds.hand_size + drawn
    hands = output(out[0] if out else None, (count, size), np.uint8)
    wilds = output(out[1] if out else None, (count,), np.int8)
    pack = np.array([card.code for card in rules.pack.cards], np.uint8)
    wild_of_cut = np.array([wilds.code for wilds in wilds_by_cut(rules.pack)], np.int8)
    key = int.from_bytes(derive(check_seed(seed), "batch"))

    def work(chunk: slice, _pause: object) -> None:
        # NumPy promises that PCG64's raw stream never changes. Its shuffles may.
        source = np.random.PCG64(key).advance((start + chunk.start) * (size + 1))
        cards = _top_cards(pack, source.random_raw((chunk.stop - chunk.start, size + 1)))
        hands[chunk] = cards[:size].T
        wilds[chunk] = wild_of_cut[cards[size]]

    in_chunks(work, count, _CHUNK_ROWS, threads)
    return hands, wilds


def _top_cards(pack: NDArray[np.uint8], words: NDArray[np.uint64]) -> NDArray[np.uint8]:
    """The first steps of a Fisher-Yates shuffle for each row of words. A pack is a column."""
    count, steps = words.shape
    packs = np.repeat(pack, count)
    columns = np.arange(count)
    fractions = (words >> np.uint64(11)).astype(np.int64).T
    cards = np.empty((steps, count), np.uint8)
    for step in range(steps):
        picks = (step + (fractions[step] * (len(pack) - step) >> 53)) * count + columns
        cards[step] = packs.take(picks)
        packs[picks] = packs[step * count : (step + 1) * count]
    return cards
