"""For testing variants, servers and bots. Needs the ``testing`` extra, which is hypothesis.

>>> from hypothesis import given
>>> from rummy13 import testing
>>> @given(testing.hands(), testing.wilds())
... def test_no_hand_costs_more_than_the_cap(hand, wild):
...     assert rm.score(hand, wild=wild) <= 80
>>> test_no_hand_costs_more_than_the_cap()
"""

from rummy13._extras import from_extra

with from_extra("testing", "rummy13.testing"):
    from rummy13.testing._checking import check_rules
    from rummy13.testing._strategies import cards, games, hands, rules, wilds

__all__ = ["cards", "check_rules", "games", "hands", "rules", "wilds"]
