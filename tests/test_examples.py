"""The programs that come with the manual. The server has a file of its own."""

import pytest

import rummy13 as rm
from tests.processes import ROOT, python

pytestmark = pytest.mark.once
many_bot_moves = pytest.mark.skipif(rm.BACKEND != "compiled", reason="minutes, when interpreted")


def run(name, *arguments):
    done = python(ROOT / "docs/examples" / name, *arguments, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@many_bot_moves
def test_a_pool_table_that_is_restarted_ends_as_an_unbroken_one_does(tmp_path):
    whole = run("pool_table.py", tmp_path / "whole.json", "--seed", 1)
    paused = run("pool_table.py", tmp_path / "broken.json", "--seed", 1, "--stop-after", 101)
    resumed = run("pool_table.py", tmp_path / "broken.json")
    assert "Paused after 101 moves" in paused
    assert resumed[resumed.index("Over after") :] == whole[whole.index("Over after") :]


@many_bot_moves
def test_the_club_variant_passes_its_check_and_is_simulated():
    assert "matches: 30, cut short: 0" in run("club.py")


@many_bot_moves
def test_the_drop_chart_is_drawn(tmp_path):
    python(
        ROOT / "docs/examples/first_drop.py",
        tmp_path / "chart.png",
        "--hands",
        2,
        "--deals",
        5,
        check=True,
    )
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


def test_the_plot_is_drawn(tmp_path):
    python(ROOT / "docs/examples/plot_hands.py", tmp_path / "plot.png", 2_000, check=True)
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


@many_bot_moves
def test_a_tournament_knocks_out_all_but_one_and_keeps_every_chip():
    lines = run("tournament.py", 14).splitlines()
    rounds = [line for line in lines if line.startswith("after")]
    assert len(rounds) > 2
    assert all(line.endswith("with 7000 chips") for line in rounds)
    assert (sum("is out" in line for line in lines), lines[-1][-4:]) == (13, "wins")


@many_bot_moves
def test_openspiel_searches_a_deal_to_its_end():
    *moves, returns = run("openspiel_search.py", 12, 1).splitlines()
    assert moves[0].startswith("seat 0")
    assert sum(map(float, returns.split()[1:])) == 0
    assert returns != "returns: 0.0 0.0"


def test_the_openspiel_game_passes_openspiels_own_test_and_deals_anew():
    code = """
import pyspiel, openspiel_search
game = pyspiel.load_game("rummy13")
pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
hands = set()
for byte in range(3):
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(byte)
    hands.add(state.information_state_string(0))
print(len(hands))"""
    done = python("-c", code, cwd=ROOT / "docs/examples", text=True)
    assert (done.stderr, done.stdout.split()[-1]) == ("", "3")
