import bz2
import csv
import gzip
import io
import json
import lzma
import os
import random
import subprocess
import sys
import threading
import zipfile
from contextlib import suppress

import polars as pl
import pyarrow as pa
import pytest

import rummy13 as rm
from rummy13._files.csv_records import CsvReader
from rummy13._files.lines import Lines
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


def zipped(content, names=("hands.csv",)):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, content)
    return packed.getvalue()


PACKERS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "ZIP": zipped}


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_compressed_file_is_unpacked_and_a_damaged_one_is_named(score, suffix):
    packed, name = PACKERS[suffix](CLEAN.encode("utf-16")), f"[no pattern].csv.{suffix}"
    assert score(packed, name=name) == (0, SCORED, "")
    for damaged in (packed[:-20], packed[:40] + bytes(20) + packed[60:], CLEAN):
        status, _, err = score(damaged, name=name)
        assert (status, "it is damaged, or is not compressed" in err) == (2, True), err
    status, _, err = score(packed)
    assert (status, "name ends in .gz" in err) == (2, True), err


def test_a_zip_is_read_only_if_it_has_one_file(score):
    from_a_mac = zipped(CLEAN, ["club/", "club/hands.csv", "__MACOSX/club/._hands.csv"])
    assert score(from_a_mac, name="hands.zip") == (0, SCORED, "")
    assert "a zip of several files" in score(zipped(CLEAN, ["a.csv", "b.csv"]), name="a.zip")[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(4))
def test_a_character_across_the_end_of_the_first_block_does_not_hide_the_encoding(
    score, encoding, shift
):
    row = f"{'x' * shift}{'राम😀' * 300},{READY},K"
    status, out, _ = score(("name,hand,wild\n" + f"{row}\n" * 40).encode(encoding))
    assert (status, out.splitlines()[1:]) == (0, [f"{row},0"] * 40)


def test_a_late_stray_byte_comes_out_as_it_went_in(tmp_path):
    rows = f"a,{READY},K\n".encode() * 2_000 + f"Zo\xeb,{READY},K".encode("cp1252")
    done = python("-m", "rummy13", "batch", input=b"name,hand,wild\n" + rows)
    assert done.stdout.splitlines()[-1] == rows.splitlines()[-1] + b",0"


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_file_is_not_read_while_it_is_written(tmp_path, stream):
    (path := tmp_path / "hands.csv").write_text(CLEAN, "utf-8")
    with path.open("ab") as same:
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: same}
        done = python("-m", "rummy13", "batch", path, capture_output=False, **streams)
    assert done.returncode == 2
    assert b"hands.csv is both read and written" in (done.stderr or path.read_bytes())
    assert path.read_text("utf-8").count(READY) == 1


def test_a_long_cell_that_is_nearly_a_number_is_copied(score):
    cell = "1" * 900_000 + "-"  # a pattern that backtracked would take hours over it
    assert score(f"name,hand,wild\n{cell},{READY},K\n")[1].endswith(f"{cell},{READY},K,0\n")


CODES = list(rm.Hand(COSTS_25).codes)
WIDE = ",".join(f"Card {n}" for n in range(1, 14))


@pytest.mark.parametrize(
    "content",
    [
        f'hand,wild\n"{CODES}",8\n',
        f"hand,wild\n[ {' '.join(map(str, CODES))}],8\n",
        f"hand,wild\n{' '.join(map(str, CODES))},8.0\n",
        json.dumps({"hand": CODES, "wild": 8}),
        f"{WIDE},wild\n{COSTS_25.replace(' ', ',')},8\n",
        f"wild,{WIDE.replace('Card ', 'c')}\n8,{','.join(f'{code}.0' for code in CODES)}\n",
        json.dumps({f"card_{n}": card for n, card in enumerate(COSTS_25.split())} | {"wild": 8}),
    ],
)
def test_a_hand_may_be_card_codes_or_a_column_for_each_card(score, content):
    status, out, err = score(content)
    assert (status, out.rstrip("}\n")[-3:].strip(", "), err) == (0, "25", "")


def test_ranks_with_no_suits_are_not_taken_for_codes(score):
    assert "ranks with no suits" in score("hand,wild\n2 3 4 5 6 7 8 9 10 11 12 13 2,8\n")[2]


def test_an_unnamed_column_is_kept_wherever_its_first_cell_comes(score):
    rows = f"{COSTS_25},8,,\n" * 300 + f"{COSTS_25},8,late,\n"
    out = score("hand,wild,,\n" + rows)[1].splitlines()
    assert [out[0], out[1], out[-1]] == [
        "hand,wild,,points",
        f"{COSTS_25},8,,25",
        f"{COSTS_25},8,late,25",
    ]


def test_a_row_with_too_many_cells_keeps_them_in_its_last_one(score):
    assert score("hand,wild\nAS,2S,8\n")[1] == 'hand,wild,points\nAS,"2S,8",\n'


@pytest.mark.parametrize("separator", "\t,")
@pytest.mark.parametrize("marks", ['"|x|x', 'x|x|"', '"|"|x', '"|"|"'])
@pytest.mark.parametrize("count", [1, 2, 3])
def test_ditto_marks_lose_no_row(score, separator, marks, count):
    first, second, last = marks.split("|")
    rows = [["a", "b", "hand", "wild", "c"], *[[first, second, COSTS_25, "8", last]] * count]
    status, out, err = score("".join(separator.join(row) + "\n" for row in rows))
    assert (status, err) == (0, "")
    assert list(csv.reader(io.StringIO(out)))[1:] == [[*row, "25"] for row in rows[1:]]


def test_a_cell_may_still_run_over_several_lines(score):
    text = f'hand,wild,note\n{COSTS_25},8,"\none, two, three\n"\n'
    assert list(csv.reader(io.StringIO(score(text)[1])))[1:] == [
        [COSTS_25, "8", "\none, two, three\n", "25"]
    ]


@pytest.mark.parametrize("hand", [COSTS_25, "no hand"])
def test_lost_quotes_are_read_in_one_pass(score, monkeypatch, hand):
    put_back, read_again = Lines.put_back, []
    monkeypatch.setattr(
        Lines, "put_back", lambda s, lines: (read_again.extend(lines), put_back(s, lines))
    )
    status, out, err = score("name,hand,wild\n" + f'seat 1","{hand}","8\n' * 500)
    assert (status, err.count("its quotes are wrong"), out.count("seat 1")) == (1, 500, 500)
    assert len(read_again) < 2 * 500


def test_a_later_header_may_put_the_columns_in_another_order(score):
    text = f"hand,wild,round\n{COSTS_25},8,7\nRound,Hand,Wild\n7,{COSTS_25},8\n"
    assert score(text) == (0, "hand,wild,round,points\n" + f"{COSTS_25},8,7,25\n" * 2, "")
    status, out, err = score(text + f"hand,table,wild\n{COSTS_25},7,8\n")
    assert (status, out.splitlines()[-1]) == (1, f"{COSTS_25},7,8,")
    assert "line 6: the header on line 5 has columns that the first lacks" in err


def test_a_null_wild_is_missing_as_an_empty_cell_is(score):
    line = f'{{"hand": "{COSTS_25}", "wild": null}}\n'
    status, out, err = score(line * 3)
    assert (status, out.count('"points": null'), err.count("it gives no wild")) == (1, 3, 3)
    assert score(line, "--wild", "7")[:2] == (0, line[:-2] + ', "points": 15}\n')


def test_json_numbers_are_copied_even_where_a_key_is_renamed(score):
    start = '{"x": {"points": [1e400, "\\"points\\":"]}, '
    start += f'"n": {"9" * 5000}, "hand": "{READY}", "wild": 8, '
    assert score(start + '"points" : 1.10}')[1] == start + '"old_points" : 1.10, "points": 0}\n'
    assert "twice" in score(f'{{"hand": "{READY}", "wild": 8, "Wild": 2}}')[2]


@pytest.mark.parametrize("start", ["", '{"hand": "'])
def test_an_overlong_line_is_named(score, start):
    assert "1,000,000 characters" in score(start + "x" * 1_100_000)[2]


@pytest.mark.parametrize(
    ("cell", "name", "written"),
    [
        ('a;"=1+1";', "a.csv", 'a;\'"=1+1";'),
        ('"=1+1"', "a.csv", '\'"=1+1"'),
        ("a\t=1", "a.csv", "a\t'=1"),
        ("a\n=1;b", "a.csv", "a\n'=1;b"),
        ("a,=1", "a.tsv", "a,'=1"),
        ("-1,5", "a.tsv", "-1,5"),
    ],
)
def test_no_part_of_a_cell_can_run_as_a_formula(score, cell, name, written):
    separator = "," if name == "a.csv" else "\t"
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(
        [["hand", "wild", "x"], [READY, "8", cell]]
    )
    out = score(text.getvalue(), name=name)[1]
    assert list(csv.reader(io.StringIO(out), delimiter=separator))[1][2] == written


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
        json.dumps({"hand": READY.split(), "wild": "none", "points": 9}),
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
        (zipped(CLEAN, ["xl/workbook.xml", "xl/styles.xml"]), "not a text file"),
        (pa.compress(CLEAN.encode(), "zstd", asbytes=True), "not a text file"),
        (pl.DataFrame({"hand": [READY]}).write_ipc(None).getvalue(), "not a text file"),
        *[
            (json.dumps(data, indent=indent), 'orient="records"')
            for indent in (None, 2)
            for data in (
                {"hand": {"0": READY}, "wild": {"0": 8}},
                {"hand": [READY], "wild": [8]},
                {"0": {"hand": READY, "wild": 8}},
                {"columns": ["a", "b"], "data": [[READY, 8]]},
            )
        ],
    ],
    ids=lambda value: str(value)[:12] if isinstance(value, str) else "bytes",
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

        def feed():  # without end, and in a thread, since either pipe may fill up
            with suppress(OSError):
                process.stdin.write(CLEAN.encode())
                while True:
                    process.stdin.write(f"c,{READY},K\n".encode())

        (feeder := threading.Thread(target=feed)).start()
        assert process.stdout.readline() == b"name,hand,wild,points\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
        feeder.join()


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


@pytest.mark.parametrize("seed", range(40))
def test_the_quick_loop_for_usual_rows_changes_nothing(score, monkeypatch, seed):
    rng, delimiter = random.Random(seed), ",;\t"[seed % 3]
    names = [
        "a",
        "=1+1",
        "-20",
        "2026-01-02",
        '"b, c"',
        '"d\ne"',
        '"',
        'f"g',
        '"h',
        "",
        " i",
        "hand",
    ]
    hands = [COSTS_25] * 8 + [f'"{COSTS_25}"', "", "4S", "hand", '"']
    wilds = ["8"] * 8 + [" k ", "8.0", "", "none", "wild"]
    rows = [["name", "hand", "wild"]]
    for _ in range(60):
        row = [rng.choice(names if rng.random() < 0.3 else "xyz"), *map(rng.choice, (hands, wilds))]
        rows.append(rng.choice([row] * 20 + [[], row[:2], [*row, ""], [*row, "j"], rows[0]]))
    text = "".join(delimiter.join(row) + rng.choice(["\n", "\r\n"]) for row in rows)
    quickly = score(text)
    monkeypatch.setattr(CsvReader, "offer", lambda *_: 0)
    assert score(text) == quickly
