"""The search against a brute force, and the properties that any right answer has."""

import random
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

from hypothesis import given, settings, strategies as st

import rummy13 as rm
from rummy13 import testing
from rummy13._search import Solver
from rummy13._search.bits import ACES
from tests import brute, packing
from tests.samples import random_hand, random_rules


@st.composite
def tables(draw, rules=None, extra=0, **options):
    """A hand, and the keywords to go with it."""
    rng = random.Random(draw(st.integers(0, 10**9)))
    rules = rules or random_rules(rng, **options)
    hand, wild = random_hand(rng, rules, extra=extra)
    return hand, {"wild": wild, "rules": rules}


@st.composite
def shrinking_tables(draw):
    rules = draw(testing.rules().filter(lambda rules: rules.melds.hand_size <= 13))
    return draw(testing.hands(rules)), {"wild": draw(testing.wilds(rules)), "rules": rules}


def wilds_of(table):
    return brute.wild_cards(table["wild"], table["rules"].pack)


def oracle(hand):
    return packing if len(hand) > 13 else brute


def check_points(hand, table):
    raw_points, shows = oracle(hand).solve(brute.plain(hand), wilds_of(table), table["rules"])
    points = brute.points(brute.plain(hand), wilds_of(table), table["rules"], raw_points, shows)
    best = rm.arrange(hand, **table)
    assert (best.raw_points, best.points, best.can_declare) == (raw_points, points, shows)
    assert (rm.score(hand, **table), rm.can_declare(hand, **table)) == (points, shows)
    judged = rm.judge(best.groups, **table)
    assert (judged.melds, judged.deadwood) == (best.melds, best.deadwood)
    assert (judged.raw_points, judged.points, judged.can_declare) == (raw_points, points, shows)
    assert rm.Hand(card for group in best.groups for card in group) == hand
    assert (
        set(brute.plain(best.wild_cards)) == set(brute.plain(judged.wild_cards)) == wilds_of(table)
    )


def check_distance(hand, table):
    cards, melds, found = brute.plain(hand), table["rules"].melds, rm.distance(hand, **table)
    reaches = packing.reaches if len(hand) > 10 else brute.reaches
    assert reaches(cards, wilds_of(table), melds, found)
    assert not (found and reaches(cards, wilds_of(table), melds, found - 1))


def check_outs(hand, table):
    expected = brute.outs(brute.plain(hand), wilds_of(table), table["rules"], oracle(hand).reaches)
    assert brute.plain(rm.outs(hand, **table)) == expected


@settings(max_examples=300)
@given(tables() | tables(rm.Rules()) | shrinking_tables())
def test_points_and_shows_agree_with_brute_force(case):
    check_points(*case)


@settings(max_examples=80)
@given(tables() | tables(rm.Rules()))
def test_distance_agrees_with_brute_force(case):
    check_distance(*case)


@settings(max_examples=60)
@given(tables(extra=1))
def test_the_distance_after_a_draw_is_the_least_that_a_discard_leaves(case):
    hand, table = case
    least = min(rm.distance(hand - card, **table) for card in set(hand))
    assert [rm.distance(form, **table) for form in (hand, str(hand), list(hand))] == [least] * 3


@settings(max_examples=25)
@given(tables(hand_sizes=(7, 8, 9)))
def test_outs_agree_with_brute_force(case):
    check_outs(*case)


@settings(max_examples=15)
@given(tables())
def test_an_out_is_a_card_that_lowers_the_distance(case):
    hand, table = case
    now, outs = rm.distance(hand, **table), rm.outs(hand, **table)
    left = sorted(set(rm.Hand(table["rules"].pack.cards) - hand))
    for card in random.Random(now).sample(left, 2) + list(outs[:1]):
        nearest = min(rm.distance(hand + card - thrown, **table) for thrown in set(hand))
        assert (nearest < now) == (card in outs)


@given(tables(), st.permutations(range(4)), st.randoms(use_true_random=False))
def test_card_order_and_the_names_of_suits_change_nothing(case, suits, rng):
    hand, table = case
    if table["wild"] >= 14:  # the cut card has a suit too, so only the order changes
        suits = range(4)
    cards = [rm.Card(c.rank, rm.Suit(suits[c.suit])) if c.rank else c for c in hand]
    rng.shuffle(cards)
    assert rm.arrange(cards, **table).raw_points == rm.arrange(hand, **table).raw_points
    assert rm.distance(cards, **table) == rm.distance(hand, **table)


@given(tables(rm.Rules()))
def test_swapping_a_loose_card_for_a_printed_joker_never_costs_more(case):
    hand, table = case
    best = rm.arrange(hand, **table)
    for card in best.deadwood if hand.count(rm.JOKER) < 2 else ():
        assert rm.arrange(hand - card + rm.JOKER, **table).raw_points <= best.raw_points


@given(tables(), st.randoms(use_true_random=False))
def test_no_grouping_beats_arrange(case, rng):
    hand, table = case
    melds, groups, rest = list(rm.find_melds(hand, max_size=5, **table)), [], hand
    for meld in rng.sample(melds, min(len(melds), 12)):
        if all(meld.cards.count(card) <= rest.count(card) for card in meld.cards):
            groups.append(meld.cards)
            rest -= meld.cards
    judged, best = rm.judge([*groups, rest], **table), rm.arrange(hand, **table)
    assert judged.raw_points >= best.raw_points
    assert judged.can_declare <= best.can_declare


@settings(max_examples=300)
@given(tables())
def test_a_joker_is_left_loose_only_where_no_meld_can_take_it(case):
    hand, table = case
    best = rm.arrange(hand, **table)
    for joker in {
        card
        for card in best.deadwood
        if not best.can_declare and card in (rm.JOKER, *best.wild_cards)
    }:
        loose = [[card] for card in rm.Hand(best.deadwood) - joker]
        for index, meld in enumerate(best.melds):
            others = [m.cards for m in best.melds[:index] + best.melds[index + 1 :]]
            moved = rm.judge([(*meld.cards, joker), *others, *loose], **table)
            assert len(moved.deadwood) >= len(best.deadwood)


@settings(max_examples=25)
@given(tables(extra=1, hand_sizes=(7, 8, 10)))
def test_best_discard_wins_if_it_can_and_else_leaves_fewest_points(case):
    hand, table = case

    def merit(cards):
        raw_points, shows = brute.solve(cards, *(at := (wilds_of(table), table["rules"])))
        return not shows, brute.points(cards, *at, raw_points, shows), raw_points

    solved = {card: merit(brute.plain(hand - card)) for card in set(hand)}
    choice = rm.best_discard(hand, **table)
    assert solved[choice.card] == min(solved.values())
    assert choice.arrangement == rm.arrange(hand - choice.card, **table)


@settings(max_examples=60)
@given(tables(hand_sizes=(7, 8, 9)), st.sets(st.integers(1, 13), min_size=3, max_size=12))
def test_every_search_keeps_to_the_ranks_that_the_look_ups_allow_in_a_set(case, barred):
    (hand, table), kind = case, brute.kind

    def narrowed(cards, wild, *rest):
        ranks = {card[0] for card in cards if not brute.is_joker(card, wild)}
        found = kind(cards, wild, *rest)
        return None if found == brute.SET and ranks & barred else found

    solver = Solver(table["rules"])
    solver.lookups.set_cards &= ~sum(ACES << rank - 1 for rank in barred)
    cards, at = brute.plain(hand), (wilds_of(table), table["rules"])
    with patch.object(brute, "kind", narrowed):
        expected = *brute.solve(cards, *at), brute.distance(cards, *at), brute.outs(cards, *at)
    asked = solver.raw_points, solver.can_declare, solver.distance, solver.outs
    *found, outs = (ask(hand, table["wild"]) for ask in asked)
    assert (*found, brute.plain(outs)) == expected
    assert solver.arrange(hand, table["wild"]).raw_points == expected[0]


def test_threads_get_the_answers_that_one_thread_gets():
    rng = random.Random(1)
    every_rules = [random_rules(rng) for _ in range(80)]  # more than the search keeps tables for
    cases = [(*random_hand(rng, rules), rules) for rules in every_rules for _ in range(5)]

    def answer(case):
        return rm.arrange(case[0], wild=case[1], rules=case[2])

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(answer, cases)) == list(map(answer, cases))
