import random
from hashlib import shake_256

import pytest

import rummy13 as rm
from rummy13 import fair
from rummy13.testing._moves import some_move
from tests.game.tables import rules_with

SECRET, SEEDS = bytes(range(32)), ["one", "दो"]
PROMISE = fair.commit(SECRET)


def test_the_promise_and_the_mix_are_as_the_manual_specifies():
    assert shake_256(b"rummy13/fair/commit\0b" + SECRET).hexdigest(32) == PROMISE
    fields = b"\0\0\0\x21b" + SECRET + b"\0\0\0\4sone" + b"\0\0\0\7s" + "दो".encode()
    assert fair.mix(SECRET, SEEDS) == shake_256(b"rummy13/fair/mix\0b" + fields).digest(32)
    lists = [["ab", "c"], ["a", "bc"], ["c", "ab"], ["abc"], ["abc", ""], [], [1], ["1"]]
    assert len({fair.mix(SECRET, seeds) for seeds in lists}) == len(lists)


@pytest.mark.parametrize("seeds", ["abc", {"a", "b"}, {0: "a"}, [None]])
def test_seeds_with_no_order_are_refused(seeds):
    with pytest.raises(rm.RulesError):
        fair.mix(SECRET, seeds)


def pass_turn(game):
    game = rm.apply(game, seat := game.to_act[0], rm.DrawClosed()).game
    return rm.apply(game, seat, rm.Discard(rm.view(game, seat).drawn)).game


def test_a_deal_with_its_own_seed_is_the_first_deal_of_that_seed_and_moves_no_other():
    start = rm.apply(rm.new_game(rm.presets.POOL_201, players=2, seed=1), 0, rm.Drop()).game
    own, first = rm.apply(start, None, rm.NextDeal(seed="x")).game, rm.new_game(players=2, seed="x")
    assert rm.view(own, 0).hand == rm.view(first, 0).hand
    own = rm.from_dict(rm.Game, rm.to_dict(own))
    for _ in range(170):
        own, first = pass_turn(own), pass_turn(first)
        assert rm.view(own, 0).open_pile == rm.view(first, 0).open_pile
    assert rm.view(own, 0).reshuffles == 2

    def third_deal(game):
        game = rm.apply(game, game.to_act[0], rm.Drop()).game
        return rm.view(rm.apply(game, None, rm.NextDeal()).game, 0).hand

    assert third_deal(own) == third_deal(rm.apply(start, None, rm.NextDeal()).game)


@pytest.mark.parametrize("number", range(12))
def test_every_view_of_an_honest_deal_verifies_and_of_another_seed_does_not(number):
    rng, seed = random.Random(number), fair.mix(SECRET, SEEDS)
    rules = rules_with(
        rm.presets.POINTS_TABLE.format, decks=1, hand_size=7, wild_joker=number % 2 == 0
    )
    game = rm.new_game(rules, players=5, seed=0, chips=[90, None, 90, 90, 90], deal_seed=seed)
    while game.to_act:
        move = some_move(game, rng.randrange, mishaps=number)
        game = rm.apply(game, move.seat, move.action).game
        assert fair.verify(PROMISE, SECRET, SEEDS, rm.view(game, rng.randrange(5)))
    for seat in [None, *range(5)]:
        seen = rm.from_dict(rm.View, rm.to_dict(rm.view(game, seat)))
        assert fair.verify(PROMISE.upper(), SECRET, SEEDS, seen)
        assert not fair.verify(PROMISE, SECRET, SEEDS[::-1], seen)


def test_a_false_promise_is_named():
    seen = rm.view(rm.new_game(players=2, seed=fair.mix(SECRET, SEEDS)), 0)
    audit = fair.verify(fair.commit("other"), SECRET, SEEDS, seen)
    assert audit.mismatches == ("the secret is not the one that was promised",)


def test_a_server_that_swaps_two_cards_of_the_closed_deck_is_caught():
    game = rm.new_game(players=2, seed=fair.mix(SECRET, SEEDS))
    data = rm.to_dict(game)
    closed = data["deal"]["closed"]
    closed[:2] = closed[1::-1]
    rigged = rm.apply(rm.from_dict(rm.Game, data), 0, rm.DrawClosed()).game
    audit = fair.verify(PROMISE, SECRET, SEEDS, rm.view(rigged, 0))
    assert str(audit) == "seat 0's cards are not those that the seeds give"


def test_a_rigged_reshuffle_is_caught_and_a_very_long_deal_is_not_blamed():
    game = rm.new_game(players=6, seed=fair.mix(SECRET, SEEDS))
    while not rm.view(game, None).reshuffles:
        game = pass_turn(game)
    data = rm.to_dict(game)
    data["deal"]["closed"].reverse()
    rigged = pass_turn(pass_turn(pass_turn(rm.from_dict(rm.Game, data))))
    assert not fair.verify(PROMISE, SECRET, SEEDS, rm.view(rigged, None))
    for _ in range(1_100):
        game = pass_turn(game)
    assert fair.verify(PROMISE, SECRET, SEEDS, rm.view(game, 0))
