"""The server of the guide, with real clients over loopback."""

import json
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager

import pytest

import rummy13 as rm
from rummy13 import bots
from tests.processes import ROOT

pytestmark = pytest.mark.once


class Client:
    def __init__(self, stack, port, token):
        connection = stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=30))
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.stream = stack.enter_context(connection.makefile("rw"))
        self.state, self.events = None, []
        self.send(token)

    def send(self, line):
        print(line, file=self.stream, flush=True)

    def read(self):
        message = json.loads(self.stream.readline())
        if "view" in message:
            self.state = message["view"]
            self.events += message["events"]
        return message

    def view(self, seq=0):
        while self.state is None or self.state["seq"] < seq:
            self.read()
        return rm.from_dict(rm.View, self.state)

    def ask(self, seq, action):
        self.send(json.dumps({"seq": seq, "action": action}))
        while "view" in (message := self.read()):
            pass
        return message


@contextmanager
def server(database, *flags):
    """Yield a function that connects a seat. The server is killed outright at the end."""
    command = [sys.executable, ROOT / "docs/examples/table_server.py", database, *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process, ExitStack() as stack:
        try:
            found = json.loads(process.stdout.readline())
            yield lambda seat: Client(stack, found["port"], [*found["tokens"], "wrong"][seat])
        finally:
            process.kill()


def play(clients, acknowledged, moves):
    """Play up to so many moves, and return the last view."""
    seen = clients[0].view()
    while seen.phase != "over" and moves:
        seq = seen.seq + 1  # between deals, wait for the server's own move
        if seen.to_act:
            seat = seen.to_act[0]
            action = bots.PointsBot()(clients[seat].view(seen.seq))
            seq = clients[seat].ask(seen.seq, rm.to_dict(action))["saved"]
            acknowledged[seq] = rm.Move(seat, action)
            moves -= 1
        seen = clients[0].view(seq)
    return seen


def test_a_match_survives_a_killed_server_with_no_acknowledged_move_lost(tmp_path):
    database, acknowledged = tmp_path / "table.db", {}
    flags = ["--rules", "deals_2", "--players", "3", "--pause", "0.01"]
    with server(database, *flags) as connect:
        before = play([connect(seat) for seat in range(3)], acknowledged, 1)
    assert before.phase == "discard"
    for moves in (5, 5_000):
        with server(database, *flags) as connect:
            clients = [connect(seat) for seat in range(3)]
            assert clients[0].view().seq >= before.seq
            assert moves > 5 or clients[0].view() == before
            before = play(clients, acknowledged, moves)
    assert before.phase == "over"

    with closing(sqlite3.connect(database)) as db:
        rows = db.execute("SELECT seq, data FROM moves ORDER BY seq")
        moves = {seq: rm.from_dict(rm.Move, json.loads(data)) for seq, data in rows}
        game = rm.from_dict(rm.Game, json.loads(db.execute("SELECT data FROM game").fetchone()[0]))
    assert acknowledged.items() <= moves.items()
    assert rm.view(rm.replay(rm.Record(setup=game.setup, moves=moves.values())), 0) == before


def test_a_bad_message_gets_an_error_and_a_client_may_reconnect(tmp_path):
    with server(tmp_path / "table.db") as connect:
        assert connect(2).stream.readline() == ""
        first = connect(0)
        assert first.ask(0, "draw_closed") == {"saved": 1}
        for seq, action, code in [
            (0, "draw_closed", "stale_seq"),
            (1, "timeout", "server_action"),
            (None, "drop", "bad_message"),
        ]:
            assert first.ask(seq, action)["error"] == code
        assert connect(0).view() == first.view()


def test_the_timers_play_out_a_match_that_nobody_attends(tmp_path):
    with server(tmp_path / "table.db", "--rules", "points", "--seconds", "0.02") as connect:
        assert connect(1).view(5).scoreboard.totals == (40, 0)
