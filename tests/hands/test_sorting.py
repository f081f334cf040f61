from itertools import chain, combinations

import pytest
from hypothesis import given, settings, strategies as st

import rummy13 as rm
from rummy13 import testing


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        (  # no pure sequence, so arrange leaves both sets loose
            "AS AH AD AC 10S 10H KS KH 4S 4H 4D 4C 7S",
            "AS AH AD AC | 4S 4H 4D 4C | 10S 10H | KS KH | 7S",
        ),
        (  # the joker completes the sequence, which then takes a fourth card
            "9D JD QD JK 2S 2H 5C 5C 9S KH 4D 7H AC",
            "9D JK JD QD | 2S 2H | 9S | 7H KH | 4D | AC 5C 5C",
        ),
        (  # a valid show, and its finish card
            "AS 2S 3S 4S 5H 6H 7H 9D 10D JD KS KH KD 2C",
            "AS 2S 3S 4S | 5H 6H 7H | 9D 10D JD | KS KH KD | 2C",
        ),
    ],
)
def test_melds_come_first_then_pairs_then_suits(hand, expected):
    groups = {" ".join(map(str, group)) for group in rm.sort_hand(hand, wild=None)}
    assert groups == set(expected.split(" | "))


@settings(max_examples=150)
@given(st.just(rm.Rules()) | testing.rules(), st.booleans(), st.data())
def test_no_meld_is_left_loose_and_submitting_costs_no_more_than_the_score(rules, over, data):
    hand = data.draw(testing.hands(rules, size=rules.melds.hand_size + over))
    table = {"wild": data.draw(testing.wilds(rules)), "rules": rules}
    groups = rm.sort_hand(hand, **table)
    assert rm.Hand(chain(*groups)) == hand
    if over:
        if rm.best_discard(hand, **table).arrangement.can_declare:
            assert len(groups[-1]) == 1
            assert rm.judge(groups[:-1], **table).can_declare
            return
    else:
        judged = rm.judge(groups, **table)
        assert (judged.points, judged.can_declare) == (
            rm.score(hand, **table),
            rm.can_declare(hand, **table),
        )
        if judged.can_declare:
            return
    loose = [card for group in groups if not rm.classify(group, **table) for card in group]
    assert not any(rm.classify(three, **table) for three in combinations(loose, 3))


@pytest.mark.parametrize("hand", ["AS 2S 3S", "AS 2S 3S 4S 5S 6S 7S 9S 10S JS QS KS AH 2H 3H"])
def test_it_takes_a_hand_or_one_card_over(hand):
    with pytest.raises(rm.HandError, match="expected a hand of 13"):
        rm.sort_hand(hand, wild=None)


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        (  # side by side comes before a pair of one rank, and that before a pair with a gap
            "3S 5S 9H 9D QC JC AH 7C 7C 4D 4D KH 6H",
            "KH AH | JC QC | 9H 9D | 3S 5S | 6H | 4D 4D | 7C 7C",
        ),
        (  # 7S is in the pair that two cards would complete, and not in the one with a gap
            "5S 7S 8S KS KS 2H 2H 10H 10H 4D 4D JC JC",
            "7S 8S | 5S KS KS | 2H 2H 10H 10H | 4D 4D | JC JC",
        ),
        (  # two sets hold more cards than the longest set and whatever it leaves
            "5S 5H 5D 5C 5S 5H 9S 9S KS KS 2D 2D JC",
            "5S 5H 5D | 5S 5H 5C | 9S 9S KS KS | 2D 2D | JC",
        ),
    ],
)
def test_the_most_useful_groups_are_made_first(hand, expected):
    groups = [" ".join(map(str, group)) for group in rm.sort_hand(hand, wild=None)]
    assert groups == expected.split(" | ")
