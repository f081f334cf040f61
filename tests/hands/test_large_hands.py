"""Hands of up to 21 cards, and the special shows."""

import random

import pytest
from hypothesis import given, settings

import rummy13 as rm
from rummy13 import batch
from tests import brute, packing
from tests.hands.test_drawing import words
from tests.samples import FAMILIES, random_hand, random_rules
from tests.search import test_search
from tests.search.test_search import tables, wilds_of
from tests.values import check_round_trip

RULES = rm.presets.TWENTY_ONE_CARD
TABLE = {"wild": "8S", "rules": RULES}
DUBLEES = "AS AS | 3S 3S | 5H 5H | 9H 9H | KH KH | 2D 2D | 8D 8D | JK JK"
TUNNELAS = "AS AS AS | 8D 8D 8D | JK JK JK"
JOKERS = "7S 8S 9S 8H 8H 8C JK JK"
SEVEN_MELDS = "AS 2S 3S | 4H 4H 4H | 9D 10D JD | KS KH KD | 5C JK 7C | QS QH 8C | 2H 2D 2C"
JUNK = ["5S", "QS", "2H", "7H", "QH", "4D", "6D", "10D", "KD", "3C", "6C", "9C", "QC", "AC"]


def filled(groups):
    return f"{groups} | {' '.join(JUNK[: 21 - len(rm.Hand(groups))])}"


@pytest.mark.parametrize(
    ("groups", "kinds"),
    [(DUBLEES, ["dublee"] * 8), (TUNNELAS, ["pure_sequence"] * 3), (JOKERS, ["jokers"])],
)
def test_a_special_show_costs_nothing_whatever_else_is_held(groups, kinds):
    hand = filled(groups)
    assert (rm.score(hand, **TABLE), rm.distance(hand, **TABLE), rm.outs(hand, **TABLE)) == (
        0,
        0,
        (),
    )
    assert batch.can_declare(batch.to_codes([hand], rules=RULES), **TABLE).all()
    for shown in (rm.arrange(hand, **TABLE), rm.judge(hand, **TABLE)):
        assert (shown.can_declare, shown.raw_points) == (True, 0)
        assert [meld.kind for meld in shown.melds] == kinds
        assert rm.Hand(shown.deadwood) == rm.Hand(hand) - groups
        assert words(shown._repr_svg_())[1].startswith("a valid show")
        check_round_trip(shown)
    assert rm.best_discard(f"{hand} JC", **TABLE).arrangement.can_declare


def test_an_ordinary_show_of_21_cards_may_have_seven_melds():
    best = rm.arrange(SEVEN_MELDS, **TABLE)
    assert (best.can_declare, len(best.melds), best.deadwood) == (True, 7, ())
    action = rm.Declare("JC", SEVEN_MELDS)
    assert rm.parse_action(str(action)) == rm.parse_action(rm.to_dict(action)) == action


@pytest.mark.parametrize(
    ("groups", "code", "message", "distance"),
    [
        (DUBLEES.replace("AS AS", "AS JH"), "too_few_dublees", "needs 8, not 7", 1),
        (DUBLEES.replace("AS AS", "AS 8C"), "too_few_dublees", "needs 8, not 7", 1),
        (DUBLEES.replace("AS AS | 3S 3S", "3S 3S 3S"), "too_few_dublees", "needs 8, not 6", 1),
        (DUBLEES.replace("AS | 3S", "AS 3S"), "too_few_dublees", "only 6 of the 8 lie so", 0),
        (TUNNELAS.replace("AS AS AS", "AS AS JH"), "too_few_tunnelas", "needs 3, not 2", 1),
        (JOKERS.replace("7S ", ""), "too_few_jokers", "needs 8, not 7", 1),
        (JOKERS.replace("9S", "9S |"), "too_few_jokers", "only 5 of the 8 lie so", 0),
    ],
)
def test_judge_explains_a_near_miss(groups, code, message, distance):
    shown = rm.judge(filled(groups), **TABLE)
    assert (shown.problems[0].code, shown.points > 0) == (code, True)
    assert shown.problems[0].message.endswith(message)
    assert rm.distance(filled(groups), **TABLE) == distance


def test_a_dublee_is_no_meld_in_any_other_hand():
    assert rm.classify("AS AS", **TABLE) is None
    assert rm.judge("2S 3S 4S | AS AS", **TABLE).points == 20
    assert [p.code for p in rm.judge(DUBLEES, **TABLE).problems] == ["wrong_count"]


def test_the_outs_of_seven_dublees_are_the_twins_of_the_odd_cards():
    hand = "AS AS 3S 3S 5H 5H 9H 9H KH KH 2D 2D 6D 6D QS 2H JD 4C 7C 10C AC"
    assert rm.outs(hand, **TABLE) == tuple(rm.Hand("QS 2H JD 4C 7C 10C AC"))


def test_three_printed_jokers_are_a_tunnela_only_where_the_table_says_so():
    without = RULES.replace(melds=RULES.melds.replace(joker_tunnela=False))
    assert rm.classify("JK JK JK", **TABLE).is_pure
    assert not rm.classify("JK JK JK", wild="8S", rules=without).is_pure
    assert not rm.classify("JK JK 8H", **TABLE).is_pure


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: rm.MeldRules(joker_tunnela=True), "needs tunnela"),
        (lambda: rm.MeldRules(tunnela_show=2), "needs tunnela"),
        (lambda: rm.MeldRules(dublee_show=7), "hand_size of 13"),
        (lambda: rm.MeldRules(tunnela=True, tunnela_show=5), "hand_size of 13"),
        (lambda: rm.MeldRules(joker_show=14), "hand_size of 13"),
        (lambda: rm.Rules(pack=rm.Pack(decks=1), melds=rm.MeldRules(dublee_show=2)), "two copies"),
        (lambda: rm.Rules(melds=rm.MeldRules(joker_show=11)), "the 10 jokers"),
        (lambda: rm.Rules(scoring=RULES.scoring), "rank_and_neighbours"),
        (lambda: RULES.replace(format=rm.Pool()), "a Pool keeps none"),
    ],
)
def test_a_show_or_a_payment_that_cannot_happen_is_contradictory(make, message):
    with pytest.raises(rm.RulesError, match=message) as caught:
        make()
    assert caught.value.code == "contradictory"


@pytest.mark.once
@settings(max_examples=40)
@given(tables(hand_sizes=(7, 8, 9, 10)))
def test_the_two_brute_forces_agree(case):
    hand, table = case
    cards, wild, rules = brute.plain(hand), wilds_of(table), table["rules"]
    assert packing.solve(cards, wild, rules) == brute.solve(cards, wild, rules)
    assert brute.distance(cards, wild, rules, packing.reaches) == brute.distance(cards, wild, rules)


def large_case(seed):
    """Hands of one suit have too many melds for a quick test, and are left to the long one."""
    rng = random.Random(seed)
    rules = RULES if seed % 2 else random_rules(rng, hand_sizes=range(14, 22))
    hand, wild = random_hand(rng, rules, rng.choice([f for f in FAMILIES if f != "one_suit"]))
    return hand, {"wild": wild, "rules": rules}


@pytest.mark.once
@pytest.mark.parametrize("seed", range(30))
def test_points_and_shows_agree_with_brute_force(seed):
    test_search.check_points(*large_case(seed))


@pytest.mark.once
@pytest.mark.parametrize("seed", range(12))
def test_distance_agrees_with_brute_force(seed):
    test_search.check_distance(*large_case(seed))
