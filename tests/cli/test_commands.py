import gzip
import json
import os
import subprocess
import sys

import pytest

import rummy13 as rm
from tests.game.tables import COSTS_25, GROUPS
from tests.processes import python
from tests.storage.golden import FOLDER

pytestmark = pytest.mark.once
KEYS = ["points", "raw_points", "can_declare", "melds", "deadwood", "problems", "charges"]
RECORD = FOLDER / "version_1/pool_record.json"


def test_score_prints_json(run):
    data = json.loads(run("score", *COSTS_25.split(), "--wild", "8", "--json")[1])
    assert list(data) == [*KEYS, "distance", "outs"]
    assert (data["points"], data["can_declare"], data["distance"]) == (25, False, 3)
    assert sorted(data["deadwood"]) == ["2C", "3D", "KC", "QH"]


@pytest.mark.parametrize("groups", [[GROUPS], GROUPS.split(), GROUPS.split(" | ")])
def test_judge_prints_json(run, groups):
    data = json.loads(run("judge", *groups, "--wild", "none", "--json")[1])
    assert (list(data), data["can_declare"], len(data["melds"])) == (KEYS, True, 4)


def test_rules_come_from_a_preset_or_a_file(run, tmp_path):
    assert run("rules")[1].split() == list(rm.presets.ALL)
    for name, rules in rm.presets.ALL.items():
        (tmp_path / "club").write_text(run("rules", name)[1])
        assert rm.load_rules("club") == rules
    (tmp_path / "club").write_text(run("rules", "ten_card")[1])
    assert (
        "points           60 (capped, from 70)"
        in run("judge", "KS KH KD KC QS QH QD", "--rules", "club", "--wild", "2")[1]
    )
    assert run("score", COSTS_25, "--rules", "practice")[0] == 0


def test_replay_tells_every_move(run):
    status, out, _ = run("replay", RECORD)
    assert status == 0
    assert out.splitlines()[0] == "Deal 1: 8S is cut, so 8 is wild; QC is open"
    assert "   1  seat 0 draws QS from the closed deck\n" in out
    assert f"seat 0 shows {GROUPS}\n" in out
    assert f"{len(json.loads(RECORD.read_text())['moves'])}  seat" in out
    assert "winner" in out.splitlines()[-1]


def test_a_format_of_ones_own_is_imported_on_request(run, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    record = FOLDER / "version_1/streak_record.json"
    assert run("replay", record)[0] == 2
    assert run("replay", record, "--formats", "tests.formats:Streak")[0] == 0


def test_simulate_gives_the_same_report_on_any_number_of_processes():
    command = ["-m", "rummy13", "simulate", "points", "random", "--matches", 6, "--json"]
    one, two, many = (json.loads(python(*command, "--jobs", jobs).stdout) for jobs in (1, 2, 64))
    assert one == two == many
    assert (one["matches"], [bot["name"] for bot in one["bots"]]) == (6, ["PointsBot", "RandomBot"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "required: COMMAND"),
        (["scoer"], "invalid choice"),
        (["score", COSTS_25], "--wild is required"),
        (["score", COSTS_25, "--wild", ""], "no wild rank"),
        (["score", "4S\n5", "--wild", "8"], "its suit is missing"),
        (["score", "4S", "--wild", "8"], "got 1 card"),
        (["score", COSTS_25, "--wild", "8", "--rules", "pool101"], "did you mean 'pool_101'"),
        (["judge", "AS", "--wild", "8", "--rules", "no\nfile.toml"], "no file.toml: "),
        (["rules", "."], ".: Is a directory" if os.name == "posix" else ".: Permission denied"),
        (["rules", "a.toml", "--formats", "nowhere:Class"], "cannot import"),
        (["replay", "cut.json"], "not valid JSON"),
        (["replay", RECORD, "--rules", "points"], "not played under points"),
        (["batch", "cut.json", "--wild", "x"], "no wild rank"),
        (["simulate", "pionts", "random"], "did you mean 'points'"),
        (["simulate", "points"], "at least two"),
        (["simulate", "--matches", "0"], "matches must be"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, tmp_path, monkeypatch, arguments, message):
    monkeypatch.setattr(sys, "path", sys.path[:])
    (tmp_path / "cut.json").write_text(RECORD.read_text()[:500])
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize(("hand", "status"), [(COSTS_25.replace("S", "♠"), 0), ("♠", 2)])
def test_an_ascii_terminal_will_do(hand, status):
    ascii_only = {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONIOENCODING": "ascii",
    }
    done = python("-m", "rummy13", "score", hand, "--wild", "8♥", env=ascii_only)
    assert (done.returncode, len(done.stderr.splitlines())) == (status, status // 2)
    assert (done.stdout + done.stderr).isascii()


@pytest.mark.parametrize(
    "arguments",
    [
        ["AS 2S 3S 4S, 5H 6H 7H, 9C 10C JC, 7S 7D 7C"],
        ["AS", "2S", "3S", "4S,", "5H", "6H", "7H,", "9C", "10C", "JC,", "7S", "7D", "7C"],
        [
            "AS",
            "2S",
            "3S",
            "4S",
            "|",
            "5H",
            "6H",
            "7H",
            "|",
            "9C",
            "10C",
            "JC",
            "|",
            "7S",
            "7D",
            "7C",
        ],
        ["AS2S3S4S", "5H6H7H", "9C10CJC", "7S7D7C"],
        ["AS,2S,3S,4S", "5H-6H-7H", "9C,10C,JC", "7S,7D,7C"],
        ["AS 2S 3S 4S", "5H6H7H", "9C10CJC", "7S7D7C"],
        ["AS 2S 3S 4S | 5H 6H 7H", "9C, 10C, JC", "7S 7D 7C"],
        ["AS 2S 3S 4S", "5H 6H 7H", "9C 10C JC", "seven of spades", "7D", "7C"],
    ],
)
def test_groups_divide_across_the_arguments_of_judge(run, arguments):
    status, out, err = run("judge", *arguments, "--wild", "K")
    assert (status, out.splitlines()[-1], err) == (0, "valid show       yes", "")


def test_groups_that_are_in_doubt_are_not_judged(run):
    status, out, err = run("judge", "AS 2S, 3S | KD", "--wild", "8")
    assert (status, out, err.count("\n"), err[:20]) == (2, "", 1, "rummy13: cannot tell")


def test_the_command_line_takes_the_cut_card_where_its_suit_matters(run, tmp_path):
    (tmp_path / "club.toml").write_text('pack.wild_cards = "opposite_colour"')
    hand, flags = "4S 5S 6S 9D 8H JD 7S 7H 7D KC QH 8C 3D", ["--rules", "club.toml"]
    assert "points           31" in run("score", hand, "--wild", "8S", *flags)[1]
    assert "give the cut card" in run("score", hand, "--wild", "8", *flags)[2]
    (tmp_path / "hands.csv").write_text(f"hand,wild\n{hand},8S\n{hand},21\n{hand},\n")
    assert run("batch", "hands.csv", "--wild", "8C", *flags)[1].count(",31\n") == 3
    game = rm.new_game(rm.load_rules("club.toml"), players=2, seed=1, stacked=[None] * 26 + ["8S"])
    (tmp_path / "match.json").write_text(json.dumps(rm.to_dict(rm.Record(setup=game.setup))))
    assert "8S is cut, so 8H, 8D are wild" in run("replay", "match.json")[1]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["rules"], ["schema"], ["--help"]], ids=str)
def test_a_full_stdout_is_an_error_like_any_other(arguments):
    with open("/dev/full", "w") as full:
        for stderr in (full, subprocess.PIPE):
            streams = {"capture_output": False, "stdout": full, "stderr": stderr}
            done = python("-m", "rummy13", *arguments, env={"PYTHONUNBUFFERED": ""}, **streams)
            assert done.returncode == 2
    assert done.stderr == b"rummy13: stdout: No space left on device\n"


SAVED = json.dumps(
    rm.to_dict(rm.Record(setup=rm.new_game(players=2, seed=1).setup, tags={"note": "\u201c"})),
    ensure_ascii=False,
)


def test_a_compressed_record_is_read(run, tmp_path):
    (tmp_path / "match.json.gz").write_bytes(gzip.compress(SAVED.encode()))
    assert run("replay", "match.json.gz")[1].startswith("Deal 1")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"{SAVED}\n{SAVED}\n".encode(), "a second object starts on line 2; give each a file"),
        (f"[{SAVED}, {SAVED}]".encode(), "it holds a list; give a file with just one record"),
        (gzip.compress(SAVED.encode()), "if it is compressed"),
        (SAVED.encode()[:-9], "not valid JSON"),
        (b"[" * 100_000, "nested"),
        (b'{"moves": [' + b"[]," * 5_000_000, "more than 5,000,000 opening brackets"),
    ],
    ids=range(6),
)
def test_a_file_that_is_not_one_record_is_refused_for_its_true_cause(run, tmp_path, content, cause):
    (tmp_path / "match.json").write_bytes(content)
    status, _, err = run("replay", "match.json")
    assert (status, cause in err, "quotes" in err.replace("double quotes", "")) == (2, True, False)
