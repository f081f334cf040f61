"""What else a show may need: a long sequence, few jokers, or no sequence at all."""

import random

import pytest

import rummy13 as rm
from rummy13 import batch
from rummy13._search import Solver
from tests.game.tables import rules_with
from tests.samples import random_hand
from tests.values import check_round_trip

ONE_JOKER = {"sequence_jokers": 1}
NO_SEQUENCES = {"hand_size": 7, "sequences": 0, "pure_sequences": 0}
ALL_PURE = {"hand_size": 7, "pure_sequences": 2}
CAP = {"hand_size": 7, "no_pure_sequence": "cap"}


@pytest.mark.parametrize(
    ("options", "hand", "points", "is_show"),
    [
        ({"long_sequence": 4}, "4S 5S 6S 9D JK JD 2S 2H 2D 2C KS KH KD", 57, False),
        ({"long_sequence": 4}, "4S 5S 6S 9D JK JD QD 2H 2D 2C KS KH KD", 0, True),
        ({"long_sequence": 4}, "AH 2H 3H 4H 6S 7S 8S 9C 9D 9S KS KH KD", 0, True),
        ({"long_sequence": 4}, "6S 7S 8S 9S 10S JS 2S 2H 2D 2C KS KH KD", 38, False),
        ({"long_sequence": 4}, "6S 7S 8S 9S 10S JS QS 2H 2D 2C KS KH KD", 0, True),
        (ONE_JOKER, "AS 2S 3S 4H 5H JK 7H 9S 9H 9D KS KH KD", 0, True),
        (ONE_JOKER, "AS 2S 3S 4H 5C JK 7H 9S 9H 9D KS KH KD", 4, False),
        (ALL_PURE, "AS 2S 3S 7H 8H 9H JK", 0, False),
        (ALL_PURE | {"loose_jokers": True}, "AS 2S 3S 7H 8H 9H JK", 0, True),
        (NO_SEQUENCES, "2S 2H 2D 2C KS KH KD", 0, True),
        (NO_SEQUENCES, "2S 2H 2D 3C KS KH QD", 33, False),
        ({"hand_size": 7, "pure_sequences": 0}, "2S JK 4S 7H 8H JK KD", 10, False),
        (CAP, "2S 2H 2D 3C 3S 3H 4D", 80, False),
        (CAP, "2S 2H 2D 3C 3S 3H 4S", 10, False),
        (CAP | {"short_of_sequences": "all_count"}, "2S 2H 2D 3C 3S 3H 4S", 19, False),
    ],
)
def test_a_hand_costs_the_same_however_it_is_asked(options, hand, points, is_show):
    table = {"wild": "5" if "sequence_jokers" in options else None, "rules": rules_with(**options)}
    best, codes = rm.arrange(hand, **table), batch.to_codes([hand], rules=table["rules"])
    arrays = batch.arrange(codes, **table)
    for groups in (best.groups, rm.sort_hand(hand, **table)):
        judged = rm.judge(groups, **table)
        assert (judged.points, judged.can_declare) == (points, is_show)
    assert (
        (best.points, best.can_declare) == (arrays.points, arrays.can_declare) == (points, is_show)
    )
    assert rm.score(hand, **table) == batch.score(codes, **table) == points
    assert rm.can_declare(hand, **table) == (rm.distance(hand, **table) == 0) == is_show
    check_round_trip(best)


@pytest.mark.parametrize(
    ("options", "cards", "kind"),
    [
        (ONE_JOKER, "9D JK JK", "set"),
        (ONE_JOKER, "JK JK 5S", "set"),
        (ONE_JOKER, "4H 5H JK", "impure_sequence"),
        (ONE_JOKER | {"wild_in_pure": False}, "4H 5H JK", "set"),
        (ONE_JOKER | {"wild_in_pure": False}, "3H 4H 5H JK", None),
        ({"sequence_jokers": 2}, "JK JK 5S", "impure_sequence"),
    ],
)
def test_a_group_with_too_many_jokers_for_a_sequence_may_be_a_set(options, cards, kind):
    meld = rm.classify(cards, wild="5", rules=rules_with(**options))
    assert (meld and meld.kind) == kind
    found = rm.find_melds(cards, wild="5", rules=rules_with(**options))
    assert [each.kind for each in found if len(each.cards) == len(cards.split())] == [kind] * bool(
        kind
    )


@pytest.mark.parametrize(
    ("options", "groups", "reasons"),
    [
        (
            {"long_sequence": 5, "hand_size": 8},
            "AS 2S 3S 4S | 7H 8H 9H JK",
            ["a sequence of 5 cards"],
        ),
        (ONE_JOKER | {"hand_size": 7}, "AS 2S 3S | 7H JK JK 10H", ["2 sequences", "has 2 jokers"]),
        (NO_SEQUENCES | {"sequences": 1}, "2S 2H 2D 2C | KS KH KD", ["needs 1 sequence, not 0"]),
        (NO_SEQUENCES | {"loose_jokers": True}, "2S 2H 2D | KS KH | JK JK", ["KS KH is too short"]),
    ],
)
def test_judge_says_what_is_lacking(options, groups, reasons):
    problems = rm.judge(groups, wild=None, rules=rules_with(**options)).problems
    assert all(reason in str(problem) for reason, problem in zip(reasons, problems, strict=True))


def test_a_grouping_with_no_pure_sequence_pays_the_cap_and_keeps_its_raw_points():
    judged = rm.judge("2S 2H 2D | 3C 3S 3H | 4S", wild=None, rules=rules_with(**CAP))
    assert (judged.points, judged.raw_points) == (80, 19)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (NO_SEQUENCES | {"long_sequence": 4}, "it needs none"),
        ({"hand_size": 7, "long_sequence": 5}, "cannot hold"),
        ({"pure_sequences": 0, "no_pure_sequence": "cap"}, "asks for none"),
        ({"cap": None, "no_pure_sequence": "cap"}, "there is no cap"),
        ({"printed_jokers": 0, "wild_joker": False, "loose_jokers": True}, "the pack has none"),
        ({"printed_jokers": 0, "wild_joker": False, **ONE_JOKER}, "the pack has none"),
        ({"closed_joker": 2}, "more than the MeldRules.pure_sequences"),
        ({"closed_joker": 1, "wild_joker": False}, "needs Pack.wild_joker"),
        ({"closed_joker": 1, "wild_in_pure": False}, "needs MeldRules.wild_in_pure"),
        (  # with twos and nines wild, no seven cards in a row are natural
            {"hand_size": 7, "sequences": 1, "long_sequence": 5, "wild_in_pure": False}
            | {"always_wild": 9},
            "some cuts leave no run",
        ),
    ],
)
def test_an_option_that_the_others_make_impossible_or_empty_is_refused(options, message):
    with pytest.raises(rm.RulesError, match=message) as caught:
        rules_with(**options)
    assert caught.value.code == "contradictory"


def test_a_hand_that_lacks_only_its_long_sequence_is_told_so_however_it_is_scored():
    rules = rm.Rules(melds=rm.MeldRules(long_sequence=4))
    groups = "4S 5S 6S | 9D JK JD | 2S 2H 2D 2C | KS KH KD"
    for call in (rm.judge, rm.arrange):
        assert call(groups, wild=None, rules=rules).problems[0].code == "no_long_sequence"


def test_a_sequence_over_the_limit_is_blamed_on_its_jokers():
    groups = "4S JK JK 7S | AH 2H 3H | 9D 10D JD | KS KH KD"
    (problem,) = rm.judge(groups, wild="5", rules=rules_with(**ONE_JOKER)).problems
    assert (problem.code, rm.Hand(problem.group)) == ("too_many_jokers", rm.Hand("4S JK JK 7S"))


def test_a_run_may_stop_short_of_a_wild_cards_place_to_keep_within_its_limit():
    pack = rm.Pack(printed_jokers=5, wild_cards="rank_and_neighbours")
    melds = {"sequences": 3, "pure_sequences": 2, "wild_in_pure": False, "sequence_jokers": 2}
    rules = rm.Rules(pack=pack, melds=rm.MeldRules(hand_size=11, max_set_size=5, **melds))
    assert rm.judge("7S 8S 9S | 10D JD QD KD | AC 2C JK JK", wild="4C", rules=rules).can_declare
    hand = rm.Hand("7S 9S 4H JD AC 3C 4C 4C 6C JK JK")  # it lacks five of those cards
    assert rm.distance(hand + "2C", wild="4C", rules=rules) == 4
    assert rm.Card.parse("2C") in rm.outs(hand, wild="4C", rules=rules)


@pytest.mark.parametrize("seed", range(6))
def test_the_searches_agree_where_a_lone_card_must_take_the_last_five_slots(seed):
    rules = rm.Rules(
        pack=rm.Pack(decks=3, wild_cards="rank_and_neighbours"),
        melds=rm.MeldRules(hand_size=8, sequences=0, pure_sequences=0, tunnela=True, ace="low"),
    )
    rng, general = random.Random(seed), Solver(rules, short_cuts=False)
    for hand, wild in (random_hand(rng, rules) for _ in range(100)):
        assert general.outs(hand, wild) == rm.outs(hand, wild=wild, rules=rules)
