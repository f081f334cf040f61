import random
from itertools import combinations

import pytest
from hypothesis import given, strategies as st

import rummy13 as rm
from tests import brute
from tests.samples import random_hand, random_rules

THREE_DECKS = rm.Pack(decks=3, printed_jokers=6)


@pytest.mark.parametrize(
    ("cards", "wild", "options", "kind"),
    [
        ("6S 4S 5S", None, {}, "pure_sequence"),
        ("9D JK JD", None, {}, "impure_sequence"),
        ("7S 7H 7D 7C", None, {}, "set"),
        ("7S 7H 3C", "3", {}, "set"),
        ("7S JK JK", None, {}, "impure_sequence"),
        ("3S 3H JK", "3", {}, "impure_sequence"),
        ("7S 7S 7H", None, {}, None),
        ("4S 5S", None, {}, None),
        ("4H 5H 6H", "5", {}, "pure_sequence"),
        ("4H 5S 6H", "5", {}, "impure_sequence"),
        ("4H 5H 6H", "5", {"wild_in_pure": False}, "impure_sequence"),
        ("AS 2S 3S", None, {}, "pure_sequence"),
        ("QS KS AS", None, {}, "pure_sequence"),
        ("KS AS 2S", None, {}, None),
        ("QS KS AS", None, {"ace": "low"}, None),
        ("KS AS 2S", None, {"ace": "wraps"}, "pure_sequence"),
        ("7S 7H 7D 7C JK", None, {}, None),
        ("7S 7H 7D 7C JK", None, {"max_set_size": 5}, "set"),
        ("7S 7S 7S", None, {}, None),
        ("7S 7S 7S", None, {"tunnela": True}, "pure_sequence"),
        ("7S 7S 7S JK", None, {"tunnela": True}, None),
        ("JK JK JK", None, {"tunnela": True}, "impure_sequence"),
        ("7S 7S 7S", "7", {"tunnela": True, "wild_in_pure": False}, "impure_sequence"),
        ("AS 2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS KS JK", None, {}, None),
    ],
)
def test_a_group_has_its_strongest_reading(cards, wild, options, kind):
    rules = rm.Rules(pack=THREE_DECKS, melds=rm.MeldRules(**options))
    meld = rm.classify(cards, wild=wild, rules=rules)
    assert (meld and meld.kind) == kind


@pytest.mark.parametrize(
    ("cards", "laid", "roles"),
    [
        ("JD 9D JK", "9D JK JD", "9D 10D JD"),
        ("AS KS JK", "JK KS AS", "QS KS AS"),
        ("QS KS JK", "JK QS KS", "JS QS KS"),
        ("7H 7C 5D", "7H 7C 5D", "7H 7C 7S"),
        ("4H 5H 6H JK", "4H 5H 6H JK", "4H 5H 6H 7H"),
    ],
)
def test_a_meld_says_what_each_joker_stands_for(cards, laid, roles):
    meld = rm.classify(cards, wild="5")
    assert (str(meld), " ".join(map(str, meld.stands_for))) == (laid, roles)


@pytest.mark.once
@given(st.integers(0, 10**9))
def test_melds_are_exactly_the_groups_that_the_rules_allow(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, hand_sizes=(7, 8, 9))
    hand, wild = random_hand(rng, rules)
    groups = {group for size in range(10) for group in combinations(hand, size)}
    wild_cards = brute.wild_cards(wild, rules.pack)
    kinds = {group: brute.kind(brute.plain(group), wild_cards, rules.melds) for group in groups}
    found = rm.find_melds(hand, wild=wild, rules=rules)
    assert sorted((tuple(sorted(meld.cards)), meld.kind) for meld in found) == sorted(
        (group, kind) for group, kind in kinds.items() if kind
    )
    for meld in found:
        assert meld == rm.classify(meld.cards, wild=wild, rules=rules)
        roles = [role for role in meld.stands_for if role]
        assert brute.kind(brute.plain(roles), (), rules.melds) == (
            brute.PURE if meld.is_sequence else brute.SET
        )
        for card, role in zip(meld.cards, meld.stands_for, strict=True):
            assert card == role or brute.is_joker(brute.EVERY_CARD[card.code], wild_cards)


@given(st.integers(0, 10**9))
def test_judge_takes_for_a_meld_just_what_the_rules_do(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, hand_sizes=(13, 15))
    hand, wild = random_hand(rng, rules)
    wild_cards = brute.wild_cards(wild, rules.pack)
    jokers = [card for card in hand if brute.is_joker(brute.EVERY_CARD[card.code], wild_cards)]
    for key in (lambda card: card.code, lambda card: card.code % 13):
        naturals = sorted(hand - jokers, key=key)
        for _ in range(20):
            start = rng.randrange(len(naturals) + 1)
            group = naturals[start : start + rng.choice([0, 1, 2, 3, 3, 4, 9])]
            group += rng.sample(jokers, rng.randint(0, len(jokers)))
            for verdict in rm.judge([group], wild=wild, rules=rules).verdicts:
                kind = verdict.meld and verdict.meld.kind
                if kind != "jokers":
                    assert kind == brute.kind(brute.plain(sorted(group)), wild_cards, rules.melds)


def test_a_whole_deck_has_the_melds_that_counting_gives():
    deck = rm.Pack(decks=1, printed_jokers=0).cards
    runs_in_a_suit = sum(15 - size for size in range(3, 13)) + 1
    assert len(rm.find_melds(deck, wild=None)) == 4 * runs_in_a_suit + 13 * 5


def test_millions_of_melds_are_refused_with_a_way_out():
    table = {"wild": "8", "rules": rm.Rules(pack=THREE_DECKS)}
    with pytest.raises(rm.HandError, match="lower max_size") as caught:
        rm.find_melds(THREE_DECKS.cards, **table)
    assert caught.value.code == "too_many_melds"
    assert {len(meld.cards) for meld in rm.find_melds(THREE_DECKS.cards, max_size=3, **table)} == {
        3
    }


def test_jokers_alone_make_sequences_of_up_to_thirteen():
    jokers = "8S 8S 8S 8H 8H 8H 8D 8D 8D JK JK JK JK JK"
    found = rm.find_melds(jokers, wild="8", rules=rm.Rules(pack=THREE_DECKS))
    assert {len(meld.cards) for meld in found} == set(range(3, 14))
