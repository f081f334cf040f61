import pytest

import rummy13 as rm
from tests import digests

pytestmark = [
    pytest.mark.once,
    pytest.mark.skipif(rm.BACKEND != "compiled", reason="interpreted, these take a minute"),
]


@pytest.mark.parametrize(
    ("kind", "printed_by_0_2_0"),
    [
        (digests.hands, "21f6a77b30a6a4e3"),
        (digests.arrays, "647efe2ec05ea25c"),
        (digests.bot_moves, "8da94c8071b6fcc4"),
        (digests.quick_play, "b83ebd00abdcbed3"),
        (digests.play_outs, "6c87621dbe3b139a"),
    ],
)
def test_seeded_answers_are_those_of_the_last_release(kind, printed_by_0_2_0):
    assert digests.digest(kind, 2) == printed_by_0_2_0
