"""The example's workers, on a real Redis. `make redis` runs this."""

import json
import runpy
import socket
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
import redis

import rummy13 as rm
from tests.game.tables import GROUPS, Table
from tests.processes import ROOT

EXAMPLE = ROOT / "docs/examples/redis_worker.py"
example = SimpleNamespace(**runpy.run_path(str(EXAMPLE)))

# A worker that is killed at its first transaction, just before it or just after it.
DOOMED = """
import os, runpy, signal, sys
from redis.client import Pipeline
_, example, url, moment = sys.argv
execute = Pipeline.execute
def die(pipeline):
    if moment == "after":
        execute(pipeline)
    os.kill(os.getpid(), signal.SIGKILL)
Pipeline.execute = die
runpy.run_path(example)["work"](url)
"""


def wait_until(is_done):
    deadline = time.monotonic() + 30
    while not is_done():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def lobby(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    url, log = f"redis://127.0.0.1:{port}", tmp_path / "log"
    log.touch()
    options = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--logfile", log]
    processes = [subprocess.Popen(["redis-server", *options], cwd=tmp_path)]

    def start(*arguments):
        """A Python program, or with no arguments, Redis again."""
        command = [sys.executable, *arguments] if arguments else ["redis-server", *options]
        processes.append(subprocess.Popen(command, cwd=tmp_path))
        return processes[-1]

    try:
        wait_until(lambda: "Ready to accept" in log.read_text())
        with redis.Redis.from_url(url, decode_responses=True) as db:
            example.open_table(db, "t", rm.presets.POOL_101, 2)
            yield db, url, start
    finally:
        for process in reversed(processes):
            process.kill()
            process.wait()


def game_in(db):
    return rm.from_dict(rm.Game, json.loads(db.get("game:t")))


def messages(db, seat):
    return [json.loads(fields["json"]) for _, fields in db.xrange(f"messages:t:{seat}")]


@pytest.mark.parametrize("moment", ["before", "after"])
@pytest.mark.parametrize("cause", ["request", "timer"])
def test_a_move_is_made_once_though_its_worker_is_killed(lobby, cause, moment):
    db, url, start = lobby
    if cause == "request":
        example.request(db, "t", 0, 0, "draw_closed")
    else:
        db.zadd("timers", {"t": 0})
    assert start("-c", DOOMED, EXAMPLE, url, moment).wait(30) == -9
    assert game_in(db).seq == (moment == "after")

    start(EXAMPLE, url)
    wait_until(lambda: game_in(db).seq)
    example.request(db, "t", 0, 0, "draw_closed")  # as a client that heard nothing would
    wait_until(lambda: not db.xlen("requests"))
    assert [message["view"]["seq"] for message in messages(db, 1)] == [0, 1]
    refusal = "stale_seq" if cause == "request" else "not_your_turn"
    assert messages(db, 0)[-1]["error"]["code"] == refusal
    assert db.zscore("timers", "t") > time.time()


def test_workers_that_race_make_each_move_once_and_a_turn_has_one_clock(lobby):
    db, url, start = lobby
    for _ in range(3):
        start(EXAMPLE, url)
    for seq in range(20):
        game, due = game_in(db), db.zscore("timers", "t")
        seen = rm.view(game, game.to_act[0])
        action = f"discard {seen.drawn}" if seen.drawn else "draw_closed"
        for _ in range(3):
            example.request(db, "t", seen.seat, seq, action)
        wait_until(lambda seq=seq: game_in(db).seq > seq)
        assert (db.zscore("timers", "t") == due) == (action == "draw_closed")
    wait_until(lambda: not db.xlen("requests"))
    assert [sent["view"]["seq"] for sent in messages(db, 0) if "view" in sent] == list(range(21))


@pytest.mark.parametrize("protocol", [2, 3])
def test_a_bad_request_stops_no_worker_and_no_table(lobby, protocol):
    db, url, start = lobby
    worker = start(EXAMPLE, f"{url}?protocol={protocol}")
    example.request(db, "t", 0, 1.5, "draw_closed")
    example.request(db, "no such table", 0, 0, "draw_closed")
    db.xadd("requests", {"not": "a request"})
    db.zadd("timers", {"no such table": 0})
    example.request(db, "t", 0, 0, "draw_closed")
    wait_until(lambda: not db.xlen("requests") and db.zcard("timers") == 1)
    assert messages(db, 0)[1]["error"]["code"] == "unknown_seq"
    assert (game_in(db).seq, worker.poll()) == (1, None)


def test_a_worker_outlives_a_restart_of_redis(lobby, tmp_path):
    db, url, start = lobby
    worker = start(EXAMPLE, url)
    example.request(db, "t", 0, 0, "draw_closed")
    wait_until(lambda: game_in(db).seq)
    db.shutdown(save=True)
    time.sleep(0.5)
    start()
    wait_until(lambda: (tmp_path / "log").read_text().count("Ready to accept") == 2)
    with redis.Redis.from_url(url, decode_responses=True) as again:
        example.request(again, "t", 0, 1, f"discard {rm.view(game_in(again), 0).drawn}")
        wait_until(lambda: game_in(again).seq == 2)
    assert worker.poll() is None


def test_a_show_that_was_sent_in_time_beats_its_timer_though_the_workers_start_late(lobby):
    db, url, start = lobby
    tables = [f"t{number}" for number in range(3 * example.BATCH)]
    game = Table(2, declare="two_steps")
    game.play("0 draw_open", "0 declare QC")
    for table in tables:
        db.set(f"game:{table}", json.dumps(rm.to_dict(game.game)))
    for table in tables[1:]:
        example.request(db, table, 0, 2, f"submit_groups: {GROUPS}")
    time.sleep(0.01)
    db.zadd("timers", dict.fromkeys(tables, time.time()))
    time.sleep(0.01)
    example.request(db, tables[0], 0, 2, f"submit_groups: {GROUPS}")  # this one is late
    for _ in range(3):
        start(EXAMPLE, url)
    wait_until(lambda: not db.xlen("requests"))
    results = [json.loads(db.get(f"game:{table}"))["last_result"] for table in tables]
    assert [each["seats"][0]["outcome"] for each in results] == ["wrong_show"] + ["won"] * 299


def test_every_seat_that_owes_its_groups_is_timed_out(lobby):
    db, url, start = lobby
    table = Table(3, grouping="submitted")
    table.play("0 draw_open", "0 declare QC")
    db.set("game:t", json.dumps(rm.to_dict(table.game)))
    db.zadd("timers", {"t": 0})
    start(EXAMPLE, url)
    wait_until(lambda: game_in(db).needs_deal)
    assert game_in(db).last_result.points == (0, 80, 80)


@pytest.mark.parametrize("damage", ["set", "rpush"])  # Redis itself refuses to get the second
def test_a_job_that_fails_is_told_keeps_its_timer_and_stops_no_other_table(lobby, damage):
    db, url, start = lobby
    example.open_table(db, "other", rm.presets.POOL_101, 2)
    stored = db.getdel("game:t")
    getattr(db, damage)("game:t", "not a game")
    db.zadd("timers", {"t": 0})
    for table in ("t", "other"):
        example.request(db, table, 0, 0, "draw_closed")
    start(EXAMPLE, url)
    wait_until(lambda: not db.xlen("requests"))
    assert messages(db, 0)[-1]["error"]["code"] == "server_error"
    assert json.loads(db.get("game:other"))["seq"] == 1
    db.set("game:t", stored)
    wait_until(lambda: game_in(db).seq)  # by its timer


def test_a_worker_waits_for_as_long_as_redis_is_away(monkeypatch):
    waits = []

    def sleep(seconds):
        waits.append(seconds)
        if len(waits) > 2_000:
            raise KeyboardInterrupt

    def poll(_db):
        raise redis.ConnectionError

    monkeypatch.setattr(time, "sleep", sleep)
    monkeypatch.setitem(example.work.__globals__, "poll", poll)
    with pytest.raises(KeyboardInterrupt):
        example.work("redis://127.0.0.1")
    assert set(waits) == {example.RETRY_SECONDS}
