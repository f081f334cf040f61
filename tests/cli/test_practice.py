"""The commands play and review."""

import errno
import io
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import rummy13 as rm
from rummy13 import bots

pytestmark = pytest.mark.once


@pytest.fixture
def play(run, monkeypatch):
    def play(typed, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        return run("play", "--seed", 1, *arguments)

    return play


def saved(name="game.json"):
    return rm.from_dict(rm.Record, json.loads(Path(name).read_text()))


def test_a_mistyped_move_asks_again_and_the_end_of_input_quits_and_saves(play):
    card = rm.view(rm.new_game(players=3, seed=1), 0).hand[0]
    typed = ["dance", "", "7h", "show", "hint", " C ", "c", str(card).lower()]
    status, out, err = play(typed, "--save", "game.json")
    assert (status, err, out.count("Type help")) == (0, "", 4)
    assert "'dance' is no card and no move" in out
    own = [move.action for move in saved().moves if move.seat == 0]
    assert own == [rm.DrawClosed(), rm.Discard(card)]


def test_a_deal_ends_with_the_result_the_session_and_the_worst_moves(play):
    _, out, _ = play(["o", "quit"], "--rules", "pool_101", "expert")
    assert ("In this deal" in out, "Points (out at 101): you 0, ExpertBot 0." in out) == (
        False,
        True,
    )
    _, out, _ = play(["drop", "pack", "fold", "exit"], "--rules", "closed_joker", "points")
    assert re.findall(r"Over (\d) deals you lost (\d+) points", out) == [("2", "40"), ("3", "60")]
    assert "Dropping cost about" in out
    assert out.count("The closed joker is turned over") == 3
    assert not re.search("seat|draw_|\x1b|♠", out)


@pytest.mark.parametrize(
    ("action", "texts"),
    [
        (rm.DrawClosed(), ["draw", "deck", "closed", "draw from the deck", "take closed"]),
        (rm.DrawOpen(), ["take", "open", "draw open", "take the open card", "draw_open"]),
    ],
)
def test_a_move_is_taken_in_a_persons_words(play, action, texts):
    for number, text in enumerate(texts):
        play([text], "--save", f"{number}.json")
        assert saved(f"{number}.json").moves[0].action == action


def test_words_that_could_mean_another_move_make_none(play):
    top = rm.view(rm.new_game(players=3, seed=1), 0).open_card
    typed = ["pick", "take ks", "drop 7c", f"draw {top}", f"declare {top}", f"throw the {top}*"]
    play(typed, "--save", "game.json")
    assert [move.action for move in saved().moves[:2]] == [rm.DrawOpen(), rm.Discard(top)]


def test_the_prompt_offers_only_what_the_table_allows(play):
    Path("rules.toml").write_text("[format.drops]\nfirst = 'none'")
    _, out, _ = play(["drop"], "--rules", "rules.toml")
    assert "draw or take> This table does not let you drop now." in out


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_terminal_gets_signs_colour_and_arrow_keys_and_survives_a_stray_byte(no_colour):
    ours, theirs = os.openpty()
    env = os.environ | {"NO_COLOR": no_colour, "TERM": "xterm", "LC_ALL": "C.UTF-8"}
    env |= {"PYTHONIOENCODING": "utf-8:strict"}
    command, shown = [sys.executable, "-m", "rummy13", "play", "--seed=1"], b""
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as process:
        for keys in (b"\xffx\n", b"score\n", b"\x1b[A\n", b"exit\n"):
            start = len(shown)
            while not re.search(rb"\n.*drop> $", shown[start:]):
                shown += os.read(ours, 4096)
            os.write(ours, keys)
    os.close(ours), os.close(theirs)
    text = shown.decode(errors="replace")
    assert (process.returncode, "♠" in text, "\x1b[31m" in text) == (0, True, not no_colour)
    assert text.count("Chips: you 0") == 3


@pytest.mark.parametrize("declare", ["one_step", "two_steps"])
def test_a_player_is_told_of_a_show_and_can_make_it_in_a_word(play, declare):
    Path("rules.toml").write_text(
        f"[play]\ndeclare = '{declare}'\n[format.drops]\nfirst = 'none'\nmiddle = 'none'"
    )
    game, typed = rm.new_game(rm.load_rules("rules.toml"), players=2, seed=1), []
    while game.to_act:
        seat = game.to_act[0]
        action = (bots.DistanceBot() if seat == 0 else bots.PointsBot())(rm.view(game, seat))
        is_show = isinstance(action, rm.Declare | rm.SubmitGroups)
        if is_show and seat == 0:  # the word picks the finish card that the expert would
            action = bots.ExpertBot()(rm.view(game, seat))
        typed += ["show" if is_show else str(action)] if seat == 0 else []
        game = rm.apply(game, seat, action).game
    assert game.last_result.winner == 0
    status, out, _ = play(typed, "--rules", "rules.toml", "--save", "game.json", "points")
    assert (status, out.count("You can declare")) == (0, 1)
    assert rm.replay(saved()).last_result == game.last_result


def test_saving_never_replaces_a_file(play):
    Path("game.json").write_text("mine")
    status, _, err = play(["drop"], "--save", "game.json")
    assert (status, Path("game.json").read_text()) == (2, "mine")
    assert "game.json" in err


def test_a_saved_session_is_reviewed_as_text_and_as_a_page(play, run):
    play(["drop"], "--save", "game.json", "points")
    status, out, _ = run("review", "game.json", "--html", "page.html")
    assert (status, out.splitlines()[1].split()[:3]) == (0, ["seat", "0", "-20"])
    page = Path("page.html").read_text("utf-8")
    assert "<svg" in page
    assert "src=" not in page
    assert run("review", "game.json", "--html", "game.json")[0] == 2
    assert saved().moves


def test_a_player_who_cannot_be_dealt_in_is_told_why_the_session_ends(play):
    status, out, _ = play(["sit_out", "drop", "c"], "--rules", "points_table")
    assert (status, out.strip().splitlines()[-1][:22]) == (0, "You cannot be dealt in")


def test_a_page_replaces_a_page_and_never_a_record(play, run):
    for name in ("a.json", "b.json"):
        play(["drop"], "--save", name, "points")
    status, _, err = run("review", "--html", "a.json", "b.json")  # as the shell expands *.json
    assert (status, "a.json is not a page" in err, len(saved("a.json").moves) > 0) == (
        2,
        True,
        True,
    )
    Path("page.html").write_text("old")
    assert [run("review", "a.json", "--html", name)[0] for name in ("page.html", "p", "p")] == [
        0
    ] * 3
    assert Path("page.html").read_text("utf-8") == Path("p").read_text("utf-8")


def test_a_write_that_fails_leaves_the_old_page_whole_and_names_it(play, run, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    play(["drop"], "--save", "game.json", "points")
    Path("page.html").write_text("old")
    monkeypatch.setattr("os.fsync", full_disk)
    status, _, err = run("review", "game.json", "--html", "page.html")
    assert (status, err) == (2, "rummy13: page.html: No space left on device\n")
    assert (Path("page.html").read_text(), sorted(os.listdir())) == (
        "old",
        ["game.json", "page.html"],
    )


def test_a_file_that_cannot_be_saved_is_refused_before_play_and_an_empty_one_is_used(play):
    status, out, err = play(["drop"], "--save", "missing/game.json")
    assert (status, out, "missing/game.json" in err) == (2, "", True)
    Path("game.json").touch()
    assert (play(["drop"], "--save", "game.json")[0], saved().moves[0].action) == (0, rm.Drop())


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize(
    ("name", "typed", "own_moves"),
    [("SIGHUP", "", None), ("SIGHUP", "drop\nc\n", 2), ("SIGKILL", "drop\nc\n", 1)],
)
def test_a_session_that_is_killed_keeps_its_finished_deals(tmp_path, name, typed, own_moves):
    path = tmp_path / "game.json"
    command = [
        sys.executable,
        "-u",
        "-m",
        "rummy13",
        "play",
        "points",
        "--seed=1",
        f"--save={path}",
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(typed.encode())
        process.stdin.flush()
        shown = b""
        while shown.count(b"> ") <= typed.count("\n"):
            shown += process.stdout.read(1) or pytest.fail("it stopped")
        process.send_signal(getattr(signal, name))
        process.communicate(timeout=60)  # which closes its input, as closing a terminal does
    kept = sum(move.seat == 0 for move in saved(path).moves) if path.exists() else None
    assert kept == own_moves


def test_the_score_that_decides_the_match_comes_first(play, tmp_path):
    (tmp_path / "two.toml").write_text("format.deals = 2")
    out = play(["drop"], "--rules", "two.toml", "points")[1]
    assert "Points (the lowest wins): you 20, PointsBot 0. Chips: you -20, PointsBot 20." in out
