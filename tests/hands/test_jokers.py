"""Joker rules beyond the standard table's."""

import pytest

import rummy13 as rm
from rummy13 import batch
from tests import brute
from tests.game.tables import COSTS_25, rules_with
from tests.hands.test_drawing import words
from tests.values import check_round_trip

OPPOSITE = rules_with(wild_cards="opposite_colour")
NEIGHBOURS = rules_with(wild_cards="rank_and_neighbours")
SETS = rules_with(jokers_alone="set", printed_jokers=6, wild_cards="rank_and_neighbours")


@pytest.mark.parametrize(
    ("options", "wild", "cards"),
    [
        ({}, "8S", "8S 8H 8D 8C"),
        ({}, "JK", "AS AH AD AC"),
        ({"joker_cut": "none"}, "JK", ""),
        ({"wild_cards": "opposite_colour"}, "8S", "8H 8D"),
        ({"wild_cards": "opposite_colour"}, "KH", "KS KC"),
        ({"wild_cards": "opposite_colour"}, "JK", "AH AD"),
        ({"wild_cards": "opposite_colour"}, 14 + 7, "8H 8D"),
        ({"wild_cards": "opposite_colour"}, None, ""),
        ({"wild_cards": "rank_above"}, "KH", "AS AH AD AC"),
        ({"wild_cards": "rank_above"}, "JK", "2S 2H 2D 2C"),
        ({"wild_cards": "rank_above"}, "8", "8S 8H 8D 8C"),
        ({"wild_cards": "rank_and_neighbours"}, "8S", "7S 8S 9S 8H 8D 8C"),
        ({"wild_cards": "rank_and_neighbours"}, "KH", "KS AH QH KH KD KC"),
        ({"wild_cards": "rank_and_neighbours"}, "JK", "AS 2S KS AH AD AC"),
        ({"always_wild": "2", "wild_joker": False}, None, "2S 2H 2D 2C"),
        ({"always_wild": 2, "joker_cut": None}, "JK", "2S 2H 2D 2C"),
        ({"always_wild": "two", "wild_cards": "opposite_colour"}, "8S", "2S 2H 8H 2D 8D 2C"),
    ],
)
def test_the_cut_decides_the_wild_cards(options, wild, cards):
    rules = rm.Rules(pack=rm.Pack(**options))
    assert rm.wild_cards(wild, rules=rules) == tuple(rm.Hand(cards))
    check_round_trip(rules)
    check_round_trip(rm.arrange(COSTS_25, wild=wild, rules=rules))


@pytest.mark.parametrize("rules", [OPPOSITE, NEIGHBOURS])
@pytest.mark.parametrize("rank", ["8", 8, rm.Rank.EIGHT])
def test_a_rank_is_refused_where_the_suit_of_the_cut_matters(rules, rank):
    codes = batch.to_codes([COSTS_25])
    for call in (
        lambda: rm.score(COSTS_25, wild=rank, rules=rules),
        lambda: rm.judge(COSTS_25, wild=rank, rules=rules),
        lambda: batch.score(codes, wild=rank, rules=rules),
        lambda: batch.distance(codes, wild=codes[:, 0] * 0 + 8, rules=rules),
    ):
        with pytest.raises(rm.HandError, match="give the cut card") as caught:
            call()
        assert caught.value.code == "needs_cut_card"


def test_the_code_of_a_cut_card_is_a_wild_code_only_where_its_suit_matters():
    for code, rules in [(14, rm.Rules()), (67, OPPOSITE)]:
        with pytest.raises(rm.ParseError, match="no wild rank"):
            rm.score(COSTS_25, wild=code, rules=rules)


@pytest.mark.parametrize("way", rm.WildCards)
@pytest.mark.parametrize("joker_cut", rm.JokerCut)
def test_batch_deals_the_same_cards_and_the_codes_of_the_same_cuts(way, joker_cut):
    rules = rules_with(wild_cards=way, joker_cut=joker_cut)
    hands, wilds = batch.deal(300, seed=1, rules=rules)
    usual, ranks = batch.deal(300, seed=1)
    cuts = [rm.Card.from_code(code - 14) for code in batch.deal(300, seed=1, rules=OPPOSITE)[1]]
    assert (hands == usual).all()
    assert [cut.rank or 1 for cut in cuts] == ranks.tolist()
    assert rm.JOKER in cuts
    for cut, code in zip(cuts, wilds, strict=True):
        assert set(brute.plain(rm.wild_cards(code, rules=rules))) == brute.wild_cards(
            cut, rules.pack
        )
    assert (
        batch.score(hands, wild=wilds, rules=rules) == batch.score(hands, wild=cuts, rules=rules)
    ).all()


def test_a_picture_marks_the_wild_cards_and_no_others_of_their_rank():
    drawn = words(rm.judge("8S 8H", wild="8C", rules=OPPOSITE)._repr_svg_())
    assert drawn[1:] == ["8 points, wild cards 8H, 8D", "8", "8", "wild", "loose"]


@pytest.mark.parametrize(
    ("cards", "kind"),
    [
        ("JK JK JK", "set"),
        ("8H 8D JK 7S", "set"),
        ("JK JK JK JK JK", None),
        ("7S 8S 9S", "pure_sequence"),
        ("7S 8S JK", "set"),
        ("5H JK JK JK JK", "impure_sequence"),
    ],
)
def test_jokers_alone_may_be_a_set(cards, kind):
    meld = rm.classify(cards, wild="8S", rules=SETS)
    assert (meld and meld.kind) == kind
    if kind is None:
        assert rm.judge(cards, wild="8S", rules=SETS).verdicts[0].problem.code == "too_long"


@pytest.mark.parametrize(
    ("hand", "options", "points", "distance"),
    [
        ("AH 2H 3H 4H JK JK JK", {}, 0, 0),  # 4H JK JK JK is the second sequence
        ("AH 2H 3H 7S 8S 9S JK", {}, 0, 0),  # the wild cards are the pure one
        ("AH 2H 3H JK JK JK JK", {}, 0, 1),
        ("AH 2H 3H 5C 6C JK JK JK JK", {"sequences": 3}, 0, 0),  # 5C and 6C must lie apart
        ("AH 2H 3H JK JK JK JK JK", {"sequences": 1}, 0, 1),  # five are neither one set nor two
        ("AH 2H 3H KS KH KD KC JK JK JK JK JK", {"sequences": 1}, 0, 0),
        ("AH 2H 3H 7S 8S 8H JK", {}, 0, 1),
    ],
)
def test_jokers_that_are_a_set_are_no_second_sequence(hand, options, points, distance):
    rules = SETS.replace(melds=SETS.melds.replace(hand_size=len(hand.split()), **options))
    table = {"wild": "8S", "rules": rules}
    best = rm.arrange(hand, **table)
    assert (best.points, rm.distance(hand, **table)) == (points, distance)
    assert best.can_declare == rm.judge(best.groups, **table).can_declare == (distance == 0)


def test_a_run_may_hold_three_wild_cards_in_their_own_places_but_not_lend_them_too():
    hand = "6S 7S 8S 9S 2H 4H 3D 5D JC KC QH QD 10H"
    # With 6S 7S 8S pure, the 9S is the only joker. It can save 20 of the other 64.
    assert rm.score(hand, wild="8S", rules=NEIGHBOURS) == 44


@pytest.mark.parametrize("value", ["2", '"2"', '"Two"'])
def test_a_rule_file_may_give_a_rank_in_any_way(tmp_path, value):
    (tmp_path / "twos.toml").write_text(f'[pack]\nalways_wild = {value}\njoker_cut = "none"')
    assert rm.load_rules(tmp_path / "twos.toml").pack == rm.Pack(always_wild=2, joker_cut="none")
