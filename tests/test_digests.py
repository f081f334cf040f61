import pytest

import rummy13 as rm
from tests import digests

pytestmark = [
    pytest.mark.once,
    pytest.mark.skipif(rm.BACKEND != "compiled", reason="interpreted, these take a minute"),
]


@pytest.mark.parametrize(
    ("kind", "printed_by_0_2_0"),
    [(digests.hands, "21f6a77b30a6a4e3"), (digests.arrays, "647efe2ec05ea25c")],
)
def test_seeded_answers_about_hands_never_change(kind, printed_by_0_2_0):
    assert digests.digest(kind, 2) == printed_by_0_2_0
