import csv
import io
import json
import os
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.game.tables import COSTS_25, READY
from tests.processes import python

pytestmark = pytest.mark.once
CLEAN = f"name,hand,wild\nZoë,{COSTS_25},8\nb,{READY},K\n"
SCORED = f"name,hand,wild,points\nZoë,{COSTS_25},8,25\nb,{READY},K,0\n"


@pytest.fixture
def score(run, tmp_path):
    def score(content, *flags, name="hands.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return run("batch", name, *flags)

    return score


@pytest.mark.parametrize(
    "content",
    [
        *[CLEAN.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")],
        *[CLEAN.replace("\n", ending) for ending in ("\r\n", "\r", "\n\n", "\n,,\n", ",,\n")],
        *[CLEAN.replace(",", separator) for separator in (";", "\t", ", ")],
        "sep=;\n" + CLEAN.replace(",", ";"),
        '{Club} night,,\n"hand"\n\n' + CLEAN,
        CLEAN.replace("hand,wild", '" Hand ",WILD'),
        CLEAN.replace("\nb", "\nname,hand,wild\nb"),
        CLEAN.rstrip(),
    ],
    ids=range(18),
)
def test_a_file_as_a_spreadsheet_saves_it_scores_like_a_clean_one(score, content):
    assert score(content) == (0, SCORED, "")


def test_tabs_stay_tabs(score):
    assert score(CLEAN.replace(",", "\t"), name="hands.tsv")[1] == SCORED.replace(",", "\t")


def test_a_bad_row_is_reported_by_line_and_the_rest_are_scored(score):
    rows = ['"two\nlines",AS,8', f"c,{READY},", f'"d,{READY},8', "e,AS,2S,8", f"f,{READY},8.0"]
    status, out, err = score("title\n" + CLEAN + "\n".join(rows))
    assert status == 1
    assert [line.split(": ")[1] for line in err.splitlines()] == [f"line {n}" for n in (5, 7, 8, 9)]
    assert [row[3] for row in csv.reader(io.StringIO(out))] == [
        "points",
        "25",
        "0",
        "",
        "",
        "",
        "",
        "0",
    ]


def test_wild_fills_the_gaps(score):
    assert score(f"hand\n{COSTS_25}\n", "--wild", "7")[1].endswith(",15\n")
    assert score(f"hand,wild\n{COSTS_25},\n{COSTS_25},8\n", "--wild", "7")[1].count(",15\n") == 1
    assert score(f"hand\n{COSTS_25}\n", "--rules", "practice")[1].endswith(",25\n")


def test_no_cell_can_run_as_a_formula(score):
    cells = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t1", "a;=1", "a\r=1", "-5", "+1.5e3", "a=b"]
    text = io.StringIO()
    csv.writer(text).writerows([["hand", "wild", "=x"], *([READY, "8", cell] for cell in cells)])
    rows = list(csv.reader(io.StringIO(score(text.getvalue())[1], newline="")))
    assert [row[2] for row in rows] == [
        *["'=x", "'=1+1", "'+A1", "'-A1", "'@SUM(A1)", "' =1", "'\t1", "a;'=1", "a\r=1"],
        *["-5", "+1.5e3", "a=b"],
    ]


def test_points_that_a_file_already_has_are_kept(score):
    assert score(SCORED)[1].splitlines()[0] == "name,hand,wild,old_points,points"


def test_json_lines_keep_their_other_fields_as_written(score):
    lines = [
        f'{{"id": 0.10000000000000000001, "Hand": "{COSTS_25}", "wild": 7}}',
        "",
        json.dumps({"hand": READY.split(), "wild": None, "points": 9}),
        "{broken",
        json.dumps({"hand": READY}),
        "{}",
    ]
    status, out, err = score("\n".join(lines))
    assert out.splitlines()[0] == lines[0][:-1] + ', "points": 15}'
    rows = [json.loads(line) for line in out.splitlines()]
    assert ([row["points"] for row in rows], rows[1]["old_points"]) == ([15, 0, None, None], 9)
    assert (status, [line.split(": ")[1] for line in err.splitlines()]) == (
        1,
        ["line 4", "line 5", "line 6"],
    )


def test_an_endless_line_spoils_only_its_row(score):
    status, out, err = score(CLEAN.replace("\nb", "\n" + "x" * 2_500_000 + "\nb"))
    assert (status, out.splitlines()[-1], "line 3" in err) == (1, f"b,{READY},K,0", True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no header"),
        ("cards,wild\n", "no header"),
        ("hand\n", "no column called wild"),
        ("hand,wild,Hand\n", "once each"),
        ('[{"hand": "AS"}]', "JSON Lines"),
        (b"PK\x03\x04", "not a text file"),
    ],
)
def test_a_file_that_is_no_list_of_hands_is_refused(score, content, message):
    status, out, err = score(content)
    assert (status, out) == (2, "")
    assert message in err


def test_stdin_streams_and_a_closed_pipe_is_no_error():
    assert python("-m", "rummy13", "batch", input=CLEAN.encode("utf-16")).stdout.decode() == SCORED
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-m", "rummy13", "batch"], bufsize=0, **pipes
    ) as process:
        process.stdin.write((CLEAN + f"c,{READY},K\n" * 600).encode())
        assert process.stdout.readline() == b"name,hand,wild,points\n"  # before the input ends
        process.stdout.close()
        with suppress(BrokenPipeError):
            process.stdin.write(f"c,{READY},K\n".encode() * 600)
        process.stdin.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
def test_progress_shows_on_a_terminal():
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    streams = {"capture_output": False, "stdout": subprocess.PIPE, "stderr": terminal}
    done = python("-m", "rummy13", "batch", input=CLEAN.encode(), **streams)
    os.close(terminal)
    assert (done.stdout.decode(), b"rows" in os.read(screen, 4096)) == (SCORED, True)
    os.close(screen)
