"""The exhaustive count of `make perft`, on a corner of the pack."""

from math import comb

import pytest

from tests.long.perft import TABLES, perft

pytestmark = pytest.mark.once


def test_every_hand_of_some_cards_is_a_show_just_if_melds_build_it():
    codes = [0, 1, 2, 3, 11, 12, 13, 14, 15, 25, 26, 27, 52]
    counts = []
    for options, cut in TABLES:
        hands, built, found = perft(options, cut, codes)
        assert built == found
        counts.append((hands, len(built)))
    assert counts[0][0] == comb(13, 7)
    assert all(shows for _, shows in counts)
