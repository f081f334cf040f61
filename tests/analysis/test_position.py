"""A typed position is a view like any other."""

import json

import pytest
from hypothesis import given, settings, strategies as st

import rummy13 as rm
from rummy13 import analysis, bots
from rummy13._cli import main

HAND = "4S 5S 6S 7S 9D 10D JD 7H 7C 7D KC QC 3D"


@settings(max_examples=30 if rm.BACKEND == "compiled" else 2)
@given(st.sampled_from(list(rm.presets.ALL.values())), st.integers(0, 10**9))
def test_any_moment_of_play_can_be_typed_in(rules, seed):
    players = 2 + seed % 3
    chips = [500] * players if getattr(rules.format, "open_seats", False) else None
    game = rm.new_game(rules, players=players, seed=seed, chips=chips)
    while game.phase in ("draw", "discard") and game.seq < 16:
        real = rm.view(game, seat := game.to_act[0])
        seats = real.seats[seat:] + real.seats[:seat]
        took = {n: each.known for n, each in enumerate(seats)}
        table = {"wild": real.cut_card, "pile": real.open_pile, "rules": rules}
        seen = analysis.position(real.hand, players=players, took=took, **table)
        assert (seen.phase, seen.unseen, seen.closed_size) == (
            real.phase,
            real.unseen,
            real.closed_size,
        )
        assert seen.turns <= real.turns
        assert rm.from_dict(rm.View, rm.to_dict(seen)) == seen
        assert rm.view(world := analysis.sample_game(seen, seed=1), 0) == seen
        assert rm.apply(world, 0, bots.hint(seen).action).game.seq == 1
        assert all(0 <= chance <= 1 for chance in analysis.holdings(seen, 1).values())
        game = rm.apply(game, seat, bots.DistanceBot(drop_distance=None)(real)).game


def test_the_pile_was_thrown_in_turn_and_the_score_gives_the_seats():
    pool = {"totals": [156, 59, 53], "rules": rm.presets.POOL_201}
    seen = analysis.position(HAND, wild="8S", pile="AH 2H 3H 4H 5H", **pool)
    assert [" ".join(map(str, seat.threw)) for seat in seen.seats] == ["3H", "4H", "2H 5H"]
    assert (seen.turns, seen.starter, seen.scoreboard.totals) == (4, 2, (156, 59, 53))


@pytest.mark.parametrize(("wild", "rank"), [("8", 8), ("8H", 8), (None, None), ("JK", 1)])
def test_a_hand_that_has_drawn_needs_only_its_wild(wild, rank):
    seen = analysis.position(f"{HAND} 2H", wild=wild)
    assert (seen.wild, seen.phase, str(seen.drawn)) == (rank, "discard", "2H")
    assert rm.from_dict(rm.View, rm.to_dict(seen)) == seen


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"pile": ""}, "needs the pile"),
        ({"pile": "KC", "took": {1: "KC"}}, "3 of KC, but the pack has only 2"),
        ({"pile": "8S 8S"}, "no card that is left"),
        ({"took": {2: "KC"}}, "the seats are 0 to 1"),
        ({"took": {0: "AH"}}, "holds no AH"),
        ({"took": {1: rm.Pack(decks=1).cards[13:27]}}, "seat 1 cannot hold 14"),
        ({"pile": rm.Pack(decks=1).cards[13:43], "players": 6}, "30 cards.* only 26"),
        ({"players": 3, "totals": [1, 2], "rules": rm.presets.POOL_101}, "totals"),
        ({"totals": [90, 10]}, "totals count only in a pool"),
        ({"totals": [10, 101, 5], "rules": rm.presets.POOL_101}, "seat 1 has a total at the"),
        ({"pile": "AH 2H 3H", "rules": rm.Rules(play=rm.PlayRules(turn_limit=2))}, "limit is 2"),
    ],
)
def test_an_impossible_position_is_refused(given, message):
    with pytest.raises(rm.RummyError, match=message):
        analysis.position(HAND, **{"wild": "8S", "pile": "AH"} | given)


@pytest.mark.skipif(rm.BACKEND != "compiled", reason="interpreted, three draws take minutes")
def test_the_command_lists_each_discard_with_its_exact_chances(capsys):
    flags = ["--wild", "8S", "--pile", "AH", "--took", "1:2H", "--json"]
    assert main(["hint", f"{HAND} KH", *flags]) == 0
    data = json.loads(capsys.readouterr().out)
    (kept,) = (each for each in data["choices"] if each["action"] == "discard KH")
    # The outs are two JC, two AC, seven eights and two printed jokers, among 89 unseen cards.
    assert (len(kept["outs"]), kept["show_chances"][0], kept["points"]) == (13, 13 / 89, 23)
    assert (len(data["choices"]), len(kept["show_chances"])) == (14, 3)
    assert data["choices"][0]["action"].split()[1] in data["reason"]


def test_the_command_takes_the_score_and_score_names_a_discard(capsys):
    flags = ["--wild", "8S", "--pile", "JC", "--totals", "156,59", "53", "--rules", "pool_201"]
    assert main(["hint", HAND, *flags]) == 0
    heading, best, *_, reason = capsys.readouterr().out.splitlines()
    assert (heading.split(), best.split()[0]) == (["choice", "value", "match"], "draw_open")
    assert reason == "JC completes a valid show."
    assert main(["score", HAND, "JC", "--wild", "8", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["discard"] == "3D"


def test_a_hand_that_is_already_a_show_is_told_so():
    seen = analysis.position(HAND.replace("3D", "JC"), wild="8", pile="2D")
    assert "already a valid show" in bots.hint(seen).reason
