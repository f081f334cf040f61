import os
import random
import runpy
import shutil
import traceback
import zlib
from pathlib import Path

import pytest

import rummy13 as rm
from tests.long import installed, known_answers
from tests.processes import ROOT, output, python
from tests.samples import random_hand, random_rules
from tests.search.test_short_cuts import short_cut_rules

pytestmark = pytest.mark.once
compiled_only = pytest.mark.skipif(rm.BACKEND != "compiled", reason="the search is not compiled")


def checksum(seed, tables, hands=20):
    """Of the answers about some hands at each of some random tables."""
    rng, total = random.Random(seed), 0
    for _ in range(tables):
        rules = random_rules(rng, hand_sizes=(*range(7, 14), 13, 13, 16, 21))
        rules = short_cut_rules(rng) if rng.random() < 0.3 else rules
        for number in range(hands):
            hand, wild = random_hand(rng, rules)
            calls = [rm.score, rm.arrange, rm.can_declare]
            calls += (
                [rm.distance] if number < 20 and len(hand) < 14 else []
            )  # it is slow to interpret
            answers = [call(hand, wild=wild, rules=rules) for call in calls]
            total = zlib.crc32(repr(answers).encode(), total)
    return total


@pytest.mark.skipif(not os.environ.get("RUMMY13_REQUIRE_COMPILED"), reason="either backend will do")
def test_a_build_that_must_compile_is_used():
    assert output("import rummy13; print(rummy13.BACKEND)", RUMMY13_PURE="0") == "compiled"


@compiled_only
def test_both_backends_give_the_same_answers():
    code = f"from {__name__} import *; print(rm.BACKEND, checksum(1, 40))"
    assert output(code, RUMMY13_PURE="1") == f"python {checksum(1, 40)}"


@compiled_only
@pytest.mark.parametrize("name", ["_search/meld_search.py", "_search/bits.pxd", "_sizes.py"])
def test_an_edit_to_the_search_is_never_hidden_by_an_old_build(tmp_path, name):
    shutil.copytree(rm.__path__[0], tmp_path / "rummy13")
    code = "import rummy13; print(rummy13.BACKEND)"
    assert python("-c", code, cwd=tmp_path).stdout.split() == [b"compiled"]
    with (tmp_path / "rummy13" / name).open("a") as file:
        file.write("# an edit\n")
    done = python("-c", code, cwd=tmp_path)
    assert done.stdout.split() == [b"python"]
    assert b"has changed since it was compiled" in done.stderr


def test_running_interpreted_by_accident_is_never_silent(tmp_path):
    unbuilt = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(rm.__path__[0], tmp_path / "rummy13", ignore=unbuilt)
    for pure, warns in [("0", True), ("1", False)]:
        done = python("-c", "import rummy13", cwd=tmp_path, env={"RUMMY13_PURE": pure})
        assert (done.returncode, b"Install a C compiler" in done.stderr) == (0, warns)


def test_the_workers_of_a_command_do_not_repeat_that_warning(tmp_path):
    unbuilt = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(rm.__path__[0], tmp_path / "rummy13", ignore=unbuilt)
    code = """
import multiprocessing, rummy13._cli
multiprocessing.set_start_method("spawn")
exit(rummy13._cli.main("simulate random random --matches 4 --jobs 2".split()))
"""
    done = python("-c", code, cwd=tmp_path, env={"RUMMY13_PURE": "0"})
    assert (done.returncode, done.stderr.count(b"Install a C compiler")) == (0, 1)


def test_the_answers_that_other_platforms_are_held_to_are_given_here():
    known_answers.main(rm.BACKEND)


def test_one_wrong_answer_fails_that_check(monkeypatch):
    monkeypatch.setattr(rm, "distance", lambda hand, **table: 3)
    with pytest.raises(SystemExit, match=r"^distances gives"):
        known_answers.main(rm.BACKEND)


@compiled_only
def test_threads_that_share_the_look_ups_get_the_answers_of_one():
    installed.main("compiled")


def test_a_traceback_names_the_real_module_and_line():
    with pytest.raises(rm.HandError) as caught:
        rm.score("4s 5s", wild="8")
    *_, caller, raiser = traceback.extract_tb(caught.tb)
    for frame, words in [(caller, "self._loaded("), (raiser, "raise hand_refusal(")]:
        path = Path(rm.__path__[0]).parent / frame.filename
        assert path.as_posix().endswith("rummy13/_search/solver.py")
        assert words in path.read_text().splitlines()[frame.lineno - 1]


@pytest.mark.parametrize(
    "statement",
    [
        "LANE = 8",
        "LANE: int = 8",
        "WIDE, LANE = 4, 8",
        "[WIDE, *LANE] = 4, 8",
        "def LANE(): ...",
        "from math import pi as LANE",
        "if True:\n    LANE = 8",
    ],
)
def test_the_build_refuses_a_name_that_two_modules_define(tmp_path, statement):
    package = shutil.copytree(ROOT / "src/rummy13", tmp_path / "rummy13")
    join = runpy.run_path(str(ROOT / "setup.py"))["Join"]
    assert "def bit_at" in join(package).source()
    with (package / "_players/policy/rng.py").open("a") as file:
        print(statement, file=file)
    with pytest.raises(SystemExit, match="LANE is defined by both"):
        join(package)
