"""Every reader under atheris, which steers its input toward code that it has not yet reached.

An undocumented error, or a call of over two seconds, is a failure. `make fuzz SECONDS=600` gives
each reader longer. A failing input is left in the current folder.
"""

import contextlib
import io
import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["rummy13"]):
    import rummy13 as rm
    from rummy13._cli import main as command_line
    from rummy13._files.loading import rules_as_toml
    from rummy13._storage import codec, strict  # noqa: F401 (they would load too late to be watched)

from tests.game.test_actions import PLAYERS, SERVERS
from tests.storage.damage import ODD_VALUES, at, damaged, paths
from tests.storage.test_damage import exercise
from tests.storage.test_golden import FILES, VALUES, load

HAND = "4s 5s 6s 9d joker Jd 7s 7h 7d Kc Qh 2c 3d"
CODES = list(rm.Hand(HAND).codes)
STORED = [
    (type(VALUES[name]), load(name, v))
    for v, name in FILES
    if "record" not in name or "open" in name
]
PLACES = [list(paths(data)) for _, data in STORED]


def notation(data, _path):
    text = data.decode("utf-8", "surrogateescape")
    with contextlib.suppress(rm.ParseError):
        hand = rm.Hand.parse(text)
        assert rm.Hand.parse(str(hand)) == hand
        assert rm.Hand(card for group in rm.SubmitGroups(text).groups for card in group) == hand
    with contextlib.suppress(rm.RummyError):
        rm.judge(text, wild="8"), rm.sort_hand(text, wild="8")


def actions(data, _path):
    try:
        parsed = rm.parse_action(data)
    except rm.ParseError:
        return
    assert type(parsed) in (*map(type, PLAYERS), rm.SitOut, rm.SitIn)
    assert rm.parse_action(rm.to_dict(parsed)) == parsed


def rule_files(data, path):
    path.write_bytes(data)
    try:
        rules = rm.load_rules(path)
    except rm.RulesError:
        return
    assert rm.from_dict(rm.Rules, rm.to_dict(rules)) == rules


def sheets(data, path):
    path.write_bytes(data)
    out = io.TextIOWrapper(io.BytesIO())
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(io.StringIO()):
        assert command_line(["batch", str(path)]) in (0, 1, 2)
    with contextlib.suppress(rm.IllegalActionError):
        rm.settle(rm.new_scoreboard(players=3), data.decode("latin-1").split(",")[:3])


def stored_data(data, _path):
    """The bytes choose a stored value, some places in it, and what to put there."""
    choose = atheris.FuzzedDataProvider(data).ConsumeIntInRange
    number = choose(0, len(STORED) - 1)
    (cls, whole), places = STORED[number], PLACES[number]
    value = whole
    for _ in range(choose(1, 3)):
        place, other = (places[choose(0, len(places) - 1)] for _ in range(2))
        news = [ODD_VALUES[choose(0, len(ODD_VALUES) - 1)], at(whole, other), choose(0, 9)]
        with contextlib.suppress(LookupError, TypeError):  # an earlier change removed the place
            value = damaged(value, place, news[choose(0, 2)])
    with contextlib.suppress(rm.RecordError):
        exercise(rm.from_dict(cls, value))


# Each reader, and the samples that it starts from.
READERS = {
    stored_data: [],
    sheets: [
        f"id,hand,wild\n1,{HAND},8\n",
        f'hand;wild\r\n"{HAND}";K\r\n"\r\n',
        json.dumps({"hand": CODES, "wild": 8}) + "\n" + json.dumps({"hand": HAND, "wild": None}),
        "\t".join([*(f"card{n}" for n in range(1, 14)), "wild"])
        + "\n"
        + "\t".join([*HAND.split(), "2"]),
        "won,20 first drop,71.0",
    ],
    rule_files: [
        *map(rules_as_toml, rm.presets.ALL.values()),
        json.dumps(rm.to_dict(rm.presets.POOL_201)),
        'base = "pool_101"\nformat.reentry = {times = 2}',
    ],
    actions: [
        form for one in PLAYERS + SERVERS for form in (str(one), json.dumps(rm.to_dict(one)))
    ],
    notation: [
        HAND,
        "10♥ ♠5, [Ten of Hearts]-🃏🂺",
        "As2s3s | 7 ♦\ufe0f PJ",
        "AS 2S 3S, JK (as 6H)",
    ],
}


def fuzz(name, seconds):
    reader = next(reader for reader in READERS if reader.__name__ == name)
    with tempfile.TemporaryDirectory() as folder:
        (corpus := Path(folder, "corpus")).mkdir()
        for number, sample in enumerate(READERS[reader]):
            (corpus / str(number)).write_text(sample, "utf-8")
        flags = [name, str(corpus), f"-max_total_time={seconds}", "-timeout=2", "-seed=1"]
        atheris.Setup(flags, lambda data: reader(data, Path(folder, "input")))
        atheris.Fuzz()


def in_own_process(reader, seconds):
    command = [sys.executable, "-m", "tests.long.fuzz", seconds, reader.__name__]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    summary = [line for line in done.stderr.splitlines() if "DONE" in line]
    report = done.stdout + done.stderr[-3_000:] if done.returncode else summary[0]
    print(f"{reader.__name__}: {report}", flush=True)
    return done.returncode


if __name__ == "__main__":
    if sys.argv[2:]:
        fuzz(sys.argv[2], sys.argv[1])
    with ThreadPoolExecutor(2) as pool:
        sys.exit(any(list(pool.map(in_own_process, READERS, sys.argv[1:2] * len(READERS)))))
