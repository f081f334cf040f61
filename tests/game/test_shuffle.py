"""The shuffle against its specification, written out again here, and against pinned vectors."""

import hashlib
import json
import re
from collections import Counter

import pytest

import rummy13 as rm
from rummy13 import fair
from rummy13._shuffle import Stream
from tests.processes import output
from tests.values import check_round_trip

PACK = [code for code in range(53) for _ in range(2)]


def specified(cards, label, tagged_seed):
    stream = hashlib.shake_256(b"rummy13/" + label + b"\0" + tagged_seed).digest(4096)
    words = (int.from_bytes(stream[n : n + 4], "big") for n in range(0, len(stream), 4))
    cards = list(cards)
    for i in reversed(range(1, len(cards))):
        j = next(word for word in words if word < 2**32 - 2**32 % (i + 1)) % (i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def draw_all(game):
    drawn = []
    for _ in range(rm.view(game, None).closed_size):
        seat = game.to_act[0]
        game = rm.apply(game, seat, rm.DrawClosed()).game
        drawn.append(rm.view(game, seat).drawn)
        game = rm.apply(game, seat, rm.Discard(drawn[-1])).game
    return game, [card.code for card in drawn]


@pytest.mark.parametrize(
    ("seed", "tagged"),
    [(1, b"i1"), (-7, b"i-7"), ("1", b"s1"), ("रमी", b"s" + "रमी".encode()), (b"1", b"b1")],
)
def test_deals_and_reshuffles_follow_the_specification(seed, tagged):
    game = rm.new_game(rm.presets.POOL_101, players=2, seed=seed)
    for deal in (b"deal/1", b"deal/2"):
        pack, seen = specified(PACK, deal, tagged), rm.view(game, 1)
        assert seen.hand == rm.Hand.from_codes(pack[13:26])
        assert [seen.cut_card.code, seen.open_card.code] == pack[26:28]
        game, drawn = draw_all(game)
        assert drawn == pack[28:]
        pile = pack[27:]
        for reshuffle in (b"/reshuffle/1", b"/reshuffle/2"):
            game, drawn = draw_all(game)
            assert drawn == specified(pile[:-1], deal + reshuffle, tagged)
            pile = pile[-1:] + drawn
        game = rm.apply(rm.apply(game, 0, rm.Forfeit()).game, None, rm.NextDeal()).game


def test_a_large_pack_reads_on_past_the_first_block_of_the_stream():
    assert Stream(1, "x").shuffled(range(400)) == specified(range(400), b"x", b"i1")


def test_the_seed_shuffles_what_is_not_stacked():
    game = rm.new_game(players=2, seed=1, stacked="JK AS")
    assert rm.view(game, 0).hand == rm.Hand.from_codes(
        [52, 0, *specified(PACK[1:-1], b"deal/1", b"i1")[:11]]
    )


def test_a_place_stacked_as_none_takes_the_next_shuffled_card():
    game = rm.new_game(players=2, seed=1, stacked=[*[None] * 26, "AS"])
    shuffled, seen = specified(PACK[1:], b"deal/1", b"i1"), rm.view(game, 1)
    assert seen.hand == rm.Hand.from_codes(shuffled[13:26])
    assert (seen.cut_card.code, seen.open_card.code) == (0, shuffled[26])
    check_round_trip(game)
    assert rm.new_game(players=2, seed=1, stacked=[None] * 106)
    for stacked, code in [([None] * 10_001, "too_long"), ({"AS", "KS"}, "bad_type")]:
        with pytest.raises(rm.RummyError) as caught:
            rm.new_game(players=2, seed=1, stacked=stacked)
        assert caught.value.code == code


def test_a_word_that_would_bias_the_choice_is_passed_over():
    stream, third = Stream(1, "bias"), 2**30
    thirds = Counter(stream.below(3 * third) // third for _ in range(3000))
    assert max(thirds.values()) < 1100  # without rejection the first third would get half


@pytest.mark.parametrize(
    ("seed", "hand"),
    [
        (0, "JS QS 3H 5H 8H 9H KH 3D QD 4C 10C JC JK"),
        ("rummy", "2S 7S 7S JS 3H 6H 6D 6D 10D JD QD QD 7C"),
        (bytes(range(32)), "AS 4H 9H 10H KH KH JD JD AC AC 5C 9C KC"),
    ],
)
def test_the_pinned_vectors_never_change(seed, hand):
    assert str(rm.view(rm.new_game(players=2, seed=seed), 0).hand) == hand


@pytest.mark.parametrize(
    "seed", ["", b"", 1.5, True, [1], "x" * 1025, b"x" * 1025, 10**1024, 10**5000], ids=range(9)
)
def test_a_bad_seed_is_refused(seed):
    for call in (
        lambda: rm.new_game(players=2, seed=seed),
        lambda: rm.new_game(players=2, deal_seed=seed),
        lambda: rm.NextDeal(seed=seed),
        lambda: fair.commit(seed),
    ):
        with pytest.raises(rm.RulesError, match="seed") as caught:
            call()
        assert caught.value.code == "bad_seed"


def test_with_no_seed_a_secret_one_is_drawn_and_kept():
    first, second = (rm.new_game(players=2) for _ in range(2))
    assert len(first.setup.seed) == 32
    assert first.setup.seed != second.setup.seed
    assert rm.replay(rm.Record(setup=first.setup)) == first


def test_a_seed_that_will_be_revealed_cannot_be_the_matchs():
    mixed = fair.mix("secret", ["a"])
    for seeds in ({"seed": mixed}, {"seed": 7, "deal_seed": 7}):
        with pytest.raises(rm.RulesError, match="give away every"):
            rm.new_game(players=2, **seeds)


@pytest.mark.parametrize("ending", [(None, rm.VoidDeal()), (1, rm.Drop())], ids=["void", "drop"])
@pytest.mark.parametrize("seed", ["match", "first", "last"])
def test_a_deal_cannot_take_a_seed_that_the_match_has_used(ending, seed):
    game = start = rm.new_game(rm.presets.POOL_201, players=2, seed="match", deal_seed="first")
    moves = [(0, rm.Drop()), (None, rm.NextDeal(seed="last")), ending]
    for move in moves:
        game = rm.from_dict(rm.Game, rm.to_dict(rm.apply(game, *move).game))
    with pytest.raises(rm.IllegalActionError, match="same cards again") as caught:
        rm.apply(game, None, rm.NextDeal(seed=seed))
    assert caught.value.code == "bad_seed"

    moves.append((None, rm.NextDeal(seed=seed)))  # as an earlier release took it
    replayed = rm.replay(rm.Record(start=start, moves=[rm.Move(*move) for move in moves]))
    assert rm.view(replayed, 0).hand == rm.view(rm.new_game(players=2, seed=seed), 0).hand


def test_a_table_that_is_waiting_has_not_used_its_first_seed():
    game = rm.new_game(rm.presets.POINTS_TABLE, players=2, chips=[90, None], deal_seed="first")
    game = rm.apply(rm.apply(game, 1, rm.Join()).game, None, rm.NextDeal(seed="first")).game
    assert rm.view(game, 0).hand == rm.view(rm.new_game(players=2, seed="first"), 0).hand


def test_a_record_that_was_stored_with_empty_seeds_deals_the_same_cards():
    setup = rm.new_game(rm.presets.POOL_201, players=2, seed="x").setup
    moves = [rm.Move(0, rm.Drop()), rm.Move(None, rm.NextDeal(seed="y"))]
    text = json.dumps(rm.to_dict(rm.Record(setup=setup, moves=moves)))
    record = rm.from_dict(rm.Record, json.loads(re.sub("text:[xy]", "text:", text)))
    game = rm.from_dict(rm.Game, rm.to_dict(rm.replay(record)))
    assert rm.view(game, 0).hand == rm.Hand.from_codes(specified(PACK, b"deal/1", b"s")[:13])


@pytest.mark.once
def test_a_seed_gives_the_same_match_in_every_process_and_on_both_backends():
    code = "from tests.storage.golden import *; print(json.dumps(rm.to_dict(played('pool')[0])))"
    settings = [("1", "0"), ("2", "1")]
    first, second = (output(code, PYTHONHASHSEED=h, RUMMY13_PURE=pure) for h, pure in settings)
    assert first == second


@pytest.mark.parametrize("seed", ["x" * 1024, b"x" * 1024, 10**1023, "\ud800", 0], ids=range(5))
def test_a_seed_at_the_edge_is_taken_and_stored(seed):
    check_round_trip(rm.new_game(players=2, seed=seed))


def test_each_voided_deal_and_its_reshuffles_have_a_label_of_their_own():
    game = rm.new_game(rm.presets.POOL_101, players=2, seed=1)
    for label in (b"deal/1/void/1", b"deal/1/void/2"):
        game = rm.apply(rm.apply(game, None, rm.VoidDeal()).game, None, rm.NextDeal()).game
        pack = specified(PACK, label, b"i1")
        game, drawn = draw_all(game)
        assert drawn == pack[28:]
        game, drawn = draw_all(game)
        assert drawn == specified(pack[27:-1], label + b"/reshuffle/1", b"i1")


@pytest.mark.parametrize("players", [2, 10])
def test_the_toss_follows_the_specification(players):
    cards = [card.code for card in rm.toss(players=players, seed=1).cards]
    assert cards == specified(range(52), b"toss", b"i1")[:players]


@pytest.mark.parametrize("players", [1, 11])
def test_a_toss_is_for_two_to_ten(players):
    with pytest.raises(rm.RulesError, match="players must be"):
        rm.toss(players=players, seed=1)
