"""arrange, outs and best_discard over arrays."""

import random

import numpy as np
import pytest

import rummy13 as rm
from rummy13 import batch
from tests.game.tables import READY
from tests.samples import random_hand, random_rules

KINDS = list(rm.MeldKind)


def shuffled_rows(seed, extra=0, count=12):
    rng = random.Random(seed)
    rules = rm.Rules() if seed % 3 == 0 else random_rules(rng)
    hands, wilds = zip(*(random_hand(rng, rules, extra=extra) for _ in range(count)), strict=True)
    rows = batch.to_codes(hands, rules=rules, drawn=bool(extra))
    return rules, np.random.default_rng(seed).permuted(rows, axis=1), wilds


@pytest.mark.parametrize("seed", range(24))
def test_each_row_is_arranged_as_one_hand_is(seed):
    rules, rows, wilds = shuffled_rows(seed)
    found = batch.arrange(rows, wild=wilds, rules=rules)
    for n, (row, wild) in enumerate(zip(rows, wilds, strict=True)):
        hand = rm.Hand.from_codes(row)
        best = rm.arrange(hand, wild=wild, rules=rules)
        kinds = [KINDS[kind] for kind in found.kinds[n] if kind >= 0]
        melds = [rm.Hand.from_codes(row[found.groups[n] == meld]) for meld in range(len(kinds))]
        assert list(zip(kinds, melds, strict=True)) == [(m.kind, rm.Hand(m)) for m in best.melds]
        assert rm.Hand.from_codes(row[found.groups[n] == -1]) == rm.Hand(best.deadwood)
        assert (found.points[n], found.raw_points[n]) == (best.points, best.raw_points)
        assert found.can_declare[n] == best.can_declare
        assert found.pure_sequences[n] == sum(meld.is_pure for meld in best.melds)
        assert found.sequences[n] == sum(meld.is_sequence for meld in best.melds)
        assert found.jokers[n] == sum(card in (rm.JOKER, *best.wild_cards) for card in hand)


@pytest.mark.parametrize("seed", range(6))
def test_each_row_has_the_outs_of_one_hand(seed):
    rules, rows, wilds = shuffled_rows(seed, count=4)
    for row, wild, flags in zip(
        rows, wilds, batch.outs(rows, wild=wilds, rules=rules), strict=True
    ):
        expected = rm.outs(rm.Hand.from_codes(row), wild=wild, rules=rules)
        assert flags.nonzero()[0].tolist() == [card.code for card in expected]


@pytest.mark.parametrize("seed", range(9))
def test_the_best_discard_wins_or_else_leaves_fewest_raw_points(seed):
    rules, rows, wilds = shuffled_rows(seed, extra=1, count=6)
    codes = batch.best_discard(rows, wild=wilds, rules=rules)
    for row, wild, code in zip(rows, wilds, codes, strict=True):
        hand = rm.Hand.from_codes(row)
        kept = {card: rm.arrange(hand - card, wild=wild, rules=rules) for card in hand}
        costs = {card: (not best.can_declare, best.raw_points) for card, best in kept.items()}
        assert costs[rm.Card.from_code(code)] == min(costs.values())
        assert code == rm.best_discard(hand, wild=wild, rules=rules).card.code


def test_threads_no_rows_and_bad_rows():
    hands, wilds = batch.deal(300, seed=1)
    one, two = (batch.arrange(hands, wild=wilds, threads=threads) for threads in (1, 2))
    assert (one.groups == two.groups).all()
    assert batch.arrange(hands[:0], wild=None).kinds.shape == (0, 4)
    assert batch.outs(hands[:0], wild=None).shape == (0, 53)
    hands[7, :3] = 0
    for call, rows in [
        (batch.arrange, hands),
        (batch.outs, hands),
        (batch.best_discard, np.c_[hands[7:8], [0]]),
    ]:
        with pytest.raises(rm.HandError, match="of AS, but the pack has only 2"):
            call(rows, wild=None)
    with pytest.raises(rm.HandError, match=r"shape \(N, 14\)"):
        batch.best_discard(batch.to_codes([READY]), wild=None)


def test_hands_with_a_card_drawn_can_be_dealt_and_read():
    rows, wilds = batch.deal(5, seed=1, drawn=True)
    hands, codes = batch.to_hands(rows, drawn=True), batch.best_discard(rows, wild=wilds)
    assert [len(hand) for hand in hands] == [14] * 5
    assert all(code in hand.codes for code, hand in zip(codes, hands, strict=True))
