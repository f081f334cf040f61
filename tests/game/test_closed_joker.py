"""The cut lies face down until a seat holds a pure sequence."""

import json
import random

import pytest

import rummy13 as rm
from rummy13 import bots, wire
from rummy13._cli import main
from rummy13._players.sampling import possible_game
from rummy13.pettingzoo import observe
from tests import brute
from tests.game.tables import COSTS_80, LOW, READY, rules_with
from tests.game.test_secrets import perception
from tests.samples import random_hand, random_rules
from tests.values import check_round_trip

BOTS = [bots.ExpertBot(), bots.DistanceBot(), bots.CasualBot(), bots.PointsBot(), bots.RandomBot()]


def deal(cut="8S", rest="QC 9C", **options):
    """Seat 0 has no pure sequence until it draws 4H or AH, and seat 1 has three."""
    rules = rules_with(closed_joker=options.pop("closed_joker", 1), **options)
    return rm.new_game(rules, players=3, seed=1, stacked=f"{LOW} {READY} {COSTS_80} {cut} {rest}")


def test_a_seat_sees_the_cut_from_the_deal_or_from_the_draw_that_earns_it():
    game = deal(rest="4H")
    assert [str(rm.view(game, seat).cut_card) for seat in (0, 1, None)] == ["None", "8S", "None"]
    assert (rm.view(game, 0).cut_is_closed, rm.view(game, 1).cut_is_closed) == (True, False)
    step = rm.apply(game, 0, rm.DrawOpen())
    told = [str(step.events_for(seat)[-1].card) for seat in (0, 1, None)]
    assert (step.events_for(2)[-1].kind, told) == ("saw_cut", ["8S", "None", "None"])
    game = rm.apply(step.game, 0, rm.Discard("4H")).game  # it goes on seeing it
    assert str(rm.view(game, 0).wild) == "8"
    assert [seat.saw_cut for seat in rm.view(game, None).seats] == [True, True, False]
    check_round_trip(game)


@pytest.mark.parametrize("grouping", ["best", "submitted"])
def test_the_cut_opens_to_all_when_play_stops_and_scores_every_hand(grouping):
    game = deal(cut="2C", grouping=grouping)
    for move in [(0, rm.Timeout()), (1, rm.DrawOpen()), (1, rm.Declare("QC"))]:
        game = (step := rm.apply(game, *move)).game
    assert "2C is cut" in map(str, step.events_for(None))
    assert str(rm.view(game, None).cut_card) == "2C"
    for seat in game.to_act:
        game = rm.apply(game, seat, rm.Timeout()).game
    result = game.last_result
    assert (result.points, str(result.cut_card), str(result.finish_card)) == (
        (33, 0, 80),
        "2C",
        "QC",
    )
    assert [seat.saw_cut for seat in result.seats] == [False, True, False]


def test_a_seat_is_barred_only_from_the_jokers_that_it_knows_of():
    game = deal(cut="3S", rest="QC 9C 3D", open_joker="first_card_only")
    for move in [(0, rm.DrawClosed()), (0, rm.Discard("3H"))]:
        game = rm.apply(game, *move).game
    assert rm.DrawOpen() not in rm.legal_actions(rm.view(game, 1))
    with pytest.raises(rm.IllegalActionError, match="joker cannot be taken"):
        rm.apply(game, 1, rm.DrawOpen())
    game = rm.apply(game, 1, rm.Timeout()).game
    assert str(rm.view(rm.apply(game, 2, rm.DrawOpen()).game, 2).drawn) == "3H"


def everything(step, seat):
    seen, found = rm.view(step.game, seat), [perception(step, seat)]
    if seat is not None:
        found.append({key: numbers.tolist() for key, numbers in observe(seen).items()})
        found.append(rm.to_dict(possible_game(seen, seed=1)))
    if seat in seen.to_act:
        found += [bots.hint(seen), *(bot(seen, 1) for bot in BOTS)]
    return found


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"open_joker": "first_card_only", "joker_show": 4},
        {
            "format": rm.Points(),
            "wild_cards": "rank_and_neighbours",
            "value_cards": rm.ValueCards(),
        },
    ],
)
def test_two_deals_that_differ_only_in_the_cut_look_the_same_to_a_seat_that_has_not_seen_it(
    options,
):
    games = [deal(cut, "QC 9C 6C 10C 9H", **options) for cut in ("3S", "JH")]
    moves = [(0, rm.DrawClosed()), (0, rm.Discard("3H")), (1, rm.Timeout()), (2, rm.DrawOpen())]
    moves += [(2, rm.Declare("3H")), (0, rm.DrawClosed()), (0, rm.Discard("6C"))]
    for move in moves:
        steps = [rm.apply(game, *move) for game in games]
        games = [step.game for step in steps]
        for seat in (0, 2, None):
            assert everything(steps[0], seat) == everything(steps[1], seat)
        assert wire.message(steps[0], 1) != wire.message(steps[1], 1)


def test_a_sample_has_a_cut_of_its_own_and_hands_that_fit_who_saw_it():
    game = deal()
    samples = [possible_game(rm.view(game, 0), seed=seed) for seed in range(20)]
    assert len({rm.view(sample, 1).cut_card for sample in samples}) > 10
    for sample in samples:
        hands = [brute.plain(rm.view(sample, seat).hand) for seat in (1, 2)]
        assert [brute.pure_sequences(h, set(), game.rules.melds) > 0 for h in hands] == [
            True,
            False,
        ]
        check_round_trip(sample)
    assert str(rm.view(possible_game(rm.view(game, 1), seed=1), 1).cut_card) == "8S"


@pytest.mark.parametrize("seed", range(40))
def test_a_seat_sees_the_cut_just_when_brute_force_finds_the_pure_sequences(seed):
    rng = random.Random(seed)
    melds = random_rules(rng, hand_sizes=(9, 10, 13)).melds
    needed = rng.randint(1, 3)
    melds = melds.replace(
        wild_in_pure=True, sequences=3, pure_sequences=3, long_sequence=3, joker_show=None
    )
    rules = rules_with(decks=3, printed_jokers=6).replace(
        melds=melds, play={"closed_joker": needed}
    )
    for family in ("one_suit", "duplicates", "near_win"):
        hand, _ = random_hand(rng, rules, family)
        seen = rm.view(rm.new_game(rules, players=2, seed=seed, stacked=hand), 0)
        assert seen.seats[0].saw_cut == (
            brute.pure_sequences(brute.plain(hand), set(), melds) >= needed
        )


def test_a_newcomer_does_not_see_what_the_seats_last_player_saw():
    game = rm.apply(deal(format=rm.presets.POINTS_TABLE.format), 1, rm.Leave()).game
    assert rm.view(game, 1).cut_is_closed
    check_round_trip(rm.view(game, 1))


def test_a_replay_tells_the_cut_and_who_saw_it(tmp_path, capsys):
    (path := tmp_path / "deal.json").write_text(
        json.dumps(rm.to_dict(rm.Record(setup=deal().setup)))
    )
    assert main(["replay", str(path)]) == 0
    printed = capsys.readouterr().out
    assert ("8S is cut face down, so 8 is wild" in printed, printed.count("sees the cut")) == (
        True,
        1,
    )


def test_the_reasons_for_a_wrong_show_do_not_tell_an_unseen_cut():
    def reasons(cut):
        game = rm.apply(deal(cut=cut), 0, rm.DrawOpen()).game
        step = rm.apply(game, 0, rm.Declare("QC", "2S 5D 6D | 2H 2H 2D 2D 3H 3H 3C 3C 5C 5C"))
        (event,) = [event for event in step.events_for(0) if event.kind == "wrong_show"]
        return [problem.code for problem in event.problems]

    assert reasons("2C") == reasons("8S")  # with twos wild, the first group would be a sequence
    assert reasons("2C").count("mixed") == 2
