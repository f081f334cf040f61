"""The chance of a show, against a brute force that tries every draw and every discard."""

import random
import signal
import sys
import threading
import time
import traceback
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given, settings, strategies as st

import rummy13 as rm
from tests import brute
from tests.samples import random_hand, random_rules

HAND = "4S 5S 6S 7S 9D 10D JD 7H 7C 7D KC QC 3D"
COMPILED = rm.BACKEND == "compiled"
only_compiled = pytest.mark.skipif(not COMPILED, reason="interpreted, it takes minutes")


def exact(hand, left, draws, rules, is_show):
    """With no cut-off, and no use of the distance."""
    is_show = cache(is_show)

    @cache
    def waiting(hand, left, draws):
        if is_show(hand) or not (draws and left):
            return Fraction(is_show(hand))
        return sum(drawn(hand + card, left - card, draws - 1) for card in left) / len(left)

    def drawn(hand, left, draws):
        return max(waiting(hand - card, left, draws) for card in set(hand))

    return (drawn if len(hand) > rules.melds.hand_size else waiting)(hand, left, draws)


def near_a_show(rng, rules, most_left):
    """A hand, and a few cards that may come. Some are outs, so that the chance is seldom 0."""
    hand, wild = random_hand(rng, rules, "near_win", extra=rng.randrange(2))
    table, pack = {"wild": wild, "rules": rules}, rm.Hand(rules.pack.cards) - hand
    for _ in range(rng.randrange(3)):
        new, old = rng.choice(pack), rng.choice(hand)
        hand, pack = hand + new - old, pack - new + old
    cut = [wild] if isinstance(wild, rm.Card) else []
    if any(card not in pack for card in cut):
        return near_a_show(rng, rules, most_left)
    outs, pack = rm.outs(hand[: rules.melds.hand_size], **table), pack - cut
    cards = sorted(pack, key=lambda card: rng.random() / (1 + 3 * (card in outs)))
    left = rm.Hand(cards[: rng.randint(2, most_left)])
    return hand, left, table | {"gone": pack - left}


@settings(max_examples=80 if COMPILED else 5)
@given(st.integers(0, 10**9))
def test_it_agrees_with_trying_everything_at_any_table(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, hand_sizes=(7, 7, 8, 9, 10, 13, 21) if COMPILED else (7,))
    draws = rng.randint(0, (4 if rules.melds.hand_size <= 10 else 3) if COMPILED else 3)
    hand, left, table = near_a_show(rng, rules, [9, 30, 16, 7, 5][draws])

    def is_show(cards):
        return rm.can_declare(cards, wild=table["wild"], rules=rules)

    expected = exact(hand, left, draws, rules, is_show)
    assert rm.show_chance(hand, draws=draws, **table) == float(expected)


@pytest.mark.once
@pytest.mark.parametrize("seed", range(8))
def test_it_agrees_where_the_brute_force_judges_each_show_too(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, hand_sizes=(7,))
    hand, left, table = near_a_show(rng, rules, 6)
    wilds = brute.wild_cards(table["wild"], rules.pack)

    def is_show(cards):
        return brute.solve(brute.plain(cards), wilds, rules)[1]

    expected = exact(hand, left, 2, rules, is_show)
    assert rm.show_chance(hand, draws=2, **table) == float(expected)


@pytest.mark.parametrize(
    ("draws", "chance"),
    [(1, 11 / 90), (2, 0.239201), pytest.param(3, 0.348523, marks=only_compiled)],
)
def test_a_hand_that_was_worked_out(draws, chance):
    found = rm.show_chance(HAND, wild="8S", draws=draws, gone="JC JC")
    assert found == pytest.approx(chance, abs=5e-7)


def test_only_a_wild_that_is_a_card_is_out_of_the_pack():
    assert rm.show_chance(HAND, wild="8", draws=1, gone="JC JC") == 12 / 91


def test_what_cannot_be_is_refused():
    with pytest.raises(rm.HandError, match="3 of 8S, but the pack has only 2"):
        rm.show_chance(HAND, wild="8S", draws=1, gone="8S 8S")
    with pytest.raises(rm.HandError, match="got 12 cards"):
        rm.show_chance(HAND[3:], wild="8S", draws=1)
    with pytest.raises(rm.RulesError, match=r"draws.* 4"):
        rm.show_chance(HAND, wild="8S", draws=5)
    large = rm.presets.TWENTY_ONE_CARD
    with pytest.raises(rm.RulesError, match=r"draws.* 3"):
        rm.show_chance(large.pack.cards[:21], wild="8S", draws=4, rules=large)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no pthread_kill")
def test_another_thread_runs_beside_it_and_ctrl_c_stops_it():
    slow = rm.presets.POOL_101_STRICT.replace(melds={"sequence_jokers": 1})
    main = threading.get_ident()

    def is_searching():
        """Compiled, the search has no frame, and its caller's stays on top."""
        names = [each.name for each in traceback.extract_stack(sys._current_frames()[main])]
        return names[-1] == "show_chance" if COMPILED else "_wins" in names

    def interrupt():
        for _ in range(3):  # so that a glimpse of the caller on its way in is not enough
            time.sleep(0.01)
            while not is_searching():
                time.sleep(0.01)
        signal.pthread_kill(main, signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt) as stopped:
        rm.show_chance(HAND, wild="8S", draws=4, gone="JC JC", rules=slow)
    assert "_wins" in str(stopped.getrepr(style="native"))  # and not after it
