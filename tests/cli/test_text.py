"""Users' text comes out as it went in, however a file was saved."""

import gzip
import json
import os
import subprocess
import sys
import time

import attrs
import pytest
from hypothesis import given, settings, strategies as st

import rummy13 as rm
from rummy13._files.loading import parse_record, read_record_file
from rummy13._files.text import _BLOCK, check_writable, read_text, write_whole
from tests.game.tables import READY
from tests.processes import output, python

pytestmark = pytest.mark.once
WESTERN = ["Zoë", "José", "Müller", "Åsa", "O\u2019Neil", "£5", "€20", "Asha", "½", "naïve"]
OTHERS = ["राम", "முருகன்", "অনিতা", "Иван", "李明", "علي", "₹100", "₨5", "♠", "♥♦", "A♣", "😀"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ROW_SIZE = len(f"a,{READY},K\n")


@st.composite
def saved_names(draw):
    encoding = draw(st.sampled_from([*UNICODE, "utf-8", "cp1252"]))
    words = st.sampled_from(WESTERN if encoding == "cp1252" else WESTERN + OTHERS)
    return encoding, draw(st.lists(words, min_size=1, max_size=4))


@settings(max_examples=150)
@given(saved_names(), st.sampled_from([1, 1, 1, 2, 2, 3, 10, 100, 2 * _BLOCK // ROW_SIZE]))
def test_batch_copies_every_name(run, tmp_path, saved, count):
    encoding, names = saved
    rows = [f"{names[number % len(names)]},{READY},K" for number in range(count)]
    (tmp_path / "a.csv").write_bytes("\n".join(["name,hand,wild", *rows, ""]).encode(encoding))
    status, out, _ = run("batch", "a.csv")
    assert (status, out.splitlines()[1:]) == (0, [f"{row},0" for row in rows])


@attrs.frozen(kw_only=True)
class Named(rm.Pool):
    title: str = ""


@settings(max_examples=150)
@given(saved_names(), st.sampled_from([0, 0, 1, 2 * _BLOCK]))
def test_a_rule_file_and_a_record_keep_their_text_wherever_it_lies(tmp_path, saved, margin):
    (encoding, names), path = saved, tmp_path / "saved"
    title, start = " ".join(names), " " * margin
    path.write_bytes(f'{start}format = {{type = "named", title = "{title}"}}'.encode(encoding))
    assert rm.load_rules(path, formats=[Named]).format.title == title
    record = rm.Record(setup=rm.new_game(players=2, seed=1).setup, tags={"who": title})
    path.write_bytes((start + json.dumps(rm.to_dict(record), ensure_ascii=False)).encode(encoding))
    assert parse_record(read_record_file(str(path)), []).tags == {"who": title}


@pytest.mark.parametrize("before_the_end", range(5))
def test_the_first_character_that_is_not_ascii_may_lie_across_the_end_of_the_block(
    run, tmp_path, before_the_end
):
    start = f"hand,wild,name\n{READY},K,".ljust(_BLOCK - before_the_end, "x")
    (tmp_path / "a.csv").write_text(f"{start}😀₹\n", "utf-8")
    assert run("batch", "a.csv")[1].endswith("x😀₹,0\n")


@pytest.mark.parametrize(("encoding", "first_write"), [("cp1252", 15), ("utf-16", 1)])
def test_how_a_pipe_is_written_to_does_not_decide_its_encoding(encoding, first_write):
    data = f"name,hand,wild\nZoë,{READY},K\n".encode(encoding)
    command, pipe = [sys.executable, "-m", "rummy13", "batch"], subprocess.PIPE
    with subprocess.Popen(command, bufsize=0, stdin=pipe, stdout=pipe) as process:
        process.stdin.write(data[:first_write])
        time.sleep(1)  # for it to start, and read that much
        assert process.communicate(data[first_write:])[0].decode().endswith(f"Zoë,{READY},K,0\n")


@pytest.mark.parametrize("suffix", ["", ".gz", ".bz2", ".xz", ".zip", ".GZ"])
def test_whatever_is_written_is_read(run, monkeypatch, tmp_path, suffix):
    write_whole(f"a.txt{suffix}", "₹100")
    assert read_text(f"a.txt{suffix}", 1) == "₹100"
    (tmp_path / "typed").write_text("drop\n")
    with open("typed") as typed:
        monkeypatch.setattr(sys, "stdin", typed)
        assert run("play", "points", "--seed", 1, "--save", f"g.json{suffix}")[0] == 0
    assert "seat 0 takes a first drop" in run("replay", f"g.json{suffix}")[1]
    for _ in range(2):  # the second page replaces the first
        assert run("review", f"g.json{suffix}", "--html", f"page{suffix}")[0] == 0
    assert read_text(f"page{suffix}", 1).startswith("<!doctype html>")


def test_printed_rules_load_back_whatever_the_locale(tmp_path):
    (path := tmp_path / "a.toml").write_text('format = {type = "named", title = "ë₹"}', "utf-8")
    arguments = "-m", "rummy13", "rules", path, "--formats", f"{__name__}:Named"
    path.write_bytes(python(*arguments, env={"PYTHONIOENCODING": "ascii"}).stdout)
    assert rm.load_rules(path, formats=[Named]).format.title == "ë₹"


def test_a_python_with_no_lzma_reads_all_but_xz(tmp_path):
    (tmp_path / "a.toml").write_text('base = "pool_101"')
    (tmp_path / "a.xz").write_text("")
    code = f"""
import os, sys; sys.modules.update(lzma=None, _lzma=None, bz2=None, _bz2=None)
import rummy13 as rm
os.chdir({str(tmp_path)!r})
print(rm.load_rules("a.toml").format.limit)
try:
    rm.load_rules("a.xz")
except rm.RulesError as error:
    print(error)
"""
    assert output(code).startswith("101\na.xz: this Python was built without lzma")


def test_the_limit_on_a_file_is_in_bytes(tmp_path):
    (path := tmp_path / "a.toml.gz").write_bytes(gzip.compress(f"# {'😀' * 250_000}".encode()))
    with pytest.raises(rm.RulesError, match="larger than 1 MB"):
        rm.load_rules(path)


def test_a_header_is_looked_for_only_in_the_first_million_characters(run, tmp_path):
    (tmp_path / "a.csv").write_text(("," * 600_000 + "\n") * 2 + f"hand,wild\n{READY},K\n")
    assert "no header was found in the first 1,000,000 characters" in run("batch", "a.csv")[2]


CODES = "\x1b]0;title\x07\x1b[2J\x9b31m\u202e\r"


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
@pytest.mark.parametrize(
    ("command", "content"),
    [
        ("batch", f'hand,wild,name\n{READY},K,"राम{CODES}"\n'),
        ("batch", json.dumps({"hand": READY, "wild": 2, "x": f"राम{CODES}"}, ensure_ascii=False)),
        ("rules", json.dumps({"format": {"type": "named", "title": f"राम{CODES}"}})),
    ],
    ids=["csv", "json_lines", "rules"],
)
def test_a_terminal_is_sent_nothing_to_obey(tmp_path, command, content):
    (tmp_path / "a").write_text(content, "utf-8", newline="")
    screen, terminal = os.openpty()
    arguments = "-m", "rummy13", command, tmp_path / "a", "--formats", f"{__name__}:Named"
    python(*arguments, capture_output=False, stdout=terminal, env={"PYTHONUTF8": "1"})
    os.close(terminal)
    shown = os.read(screen, 4096).decode().replace("\r\n", "")
    os.close(screen)
    assert ("राम" in shown, shown.isprintable()) == (True, True)


def test_a_file_is_sent_a_cells_control_characters_as_they_are(run, tmp_path):
    (tmp_path / "a.csv").write_text(f"hand,wild,name\n{READY},K,\x1b[31mred\n")
    assert run("batch", "a.csv")[1].endswith(",\x1b[31mred,0\n")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes")
def test_a_pipe_may_be_saved_to_and_a_folder_is_refused_before_play(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    check_writable(str(tmp_path / "pipe"))
    with pytest.raises(IsADirectoryError):
        check_writable(str(tmp_path))
