"""The server of the guide, with real clients over loopback."""

import json
import runpy
import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import rummy13 as rm
from rummy13 import fair, wire
from tests.processes import ROOT

pytestmark = pytest.mark.once


class Client:
    def __init__(self, stack, url, token):
        self.socket = stack.enter_context(connect(url, proxy=None, max_queue=None))
        self.socket.send(token)
        self.latest, self.events, self.messages = None, [], []

    def read(self):
        message = json.loads(self.socket.recv(30))
        if "view" in message:
            self.latest = message
            self.messages.append(message)
            self.events += message["events"]
        return message

    def view(self, ready=lambda view: True):
        while self.latest is None or not ready(self.latest["view"]):
            self.read()
        return self.latest["view"]

    def ask(self, **request):
        self.socket.send(json.dumps(request))
        while "view" in (message := self.read()):
            pass
        return message


class Server:
    def __init__(self, process, stack):
        self.process, self.stack, self.url = process, stack, process.stdout.readline().strip()

    def seat(self, *tokens):
        """A client for each token, each seated before the next connects."""
        clients = []
        for token in tokens:
            clients.append(Client(self.stack, self.url, token))
            clients[-1].view()
        return clients


@contextmanager
def serving(database, *flags):
    """The server is killed outright at the end."""
    command = [sys.executable, ROOT / "docs/examples/table_server.py", database, *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process, ExitStack() as stack:
        try:
            yield Server(process, stack)
        finally:
            process.kill()


def play(clients, acknowledged, moves):
    """Make the first legal move so many times, and return the last view."""
    view = clients[0].view(lambda view: view["to_act"])
    for _ in range(moves):
        mover = clients[view["to_act"][0]]
        mover.view(lambda own, seq=view["seq"]: own["seq"] >= seq)
        action = mover.latest["legal"][0]
        seq = mover.ask(seq=view["seq"], action=action)["saved"]
        acknowledged[seq] = rm.Move(view["to_act"][0], rm.parse_action(action))
        view = clients[0].view(lambda view, seq=seq: view["seq"] >= seq)
    return view


def stored_record(database):
    with closing(sqlite3.connect(database)) as db:
        rows = db.execute("SELECT seq, data FROM moves ORDER BY seq")
        moves = {seq: rm.from_dict(rm.Move, json.loads(data)) for seq, data in rows}
        (data,) = db.execute("SELECT data FROM latest WHERE name = 'game'").fetchone()
    return rm.Record(setup=rm.from_dict(rm.Game, json.loads(data)).setup, moves=moves.values())


def test_a_killed_server_loses_nothing_that_it_acknowledged_and_its_deal_verifies(tmp_path):
    database, acknowledged = tmp_path / "table.db", {}
    with serving(database) as server:
        (first,) = server.seat("a")
        promise = first.latest["next"]["promise"]
        assert first.ask(seed="my seed") == {"saved": 1}
    with serving(database, "--pause", "0.01") as server:
        before = play(server.seat("a", "b"), acknowledged, 5)
    assert before["phase"] == "discard"
    with serving(database) as server:
        clients = server.seat("a", "b")
        assert clients[0].view() == before
        view = play(clients, acknowledged, 3)
        assert clients[0].latest["dealt"]["secret"] is None
        assert "saved" in clients[0].ask(seq=view["seq"], action={"type": "drop"})
        dealt = clients[0].latest["dealt"]

    record = stored_record(database)
    assert acknowledged.items() <= dict(enumerate(record.moves, 1)).items()
    game = rm.replay(record)
    assert game.scoreboard.chips == (760, 840, 0, 0, 0, 0)
    messages = [wire.message(step, 0) for step in rm.replay_steps(record)]
    assert fair.verify(promise, dealt["secret"], ["my seed"], messages)


def test_a_bad_message_gets_an_error_and_a_newcomer_takes_the_seat_of_one_who_left(tmp_path):
    with serving(tmp_path / "table.db", "--pause", "0.01") as server:
        first, second = server.seat("a", "b")
        seq = first.view(lambda view: view["to_act"])["seq"]
        assert first.ask(seq=seq, action={"type": "draw_closed"}) == {"saved": seq + 1}
        for request, code in [
            ({"seq": seq, "action": {"type": "draw_closed"}}, "stale_seq"),
            ({"seq": seq, "action": {"type": "add_chips", "chips": 9}}, "server_action"),
            ({"seq": seq + 1, "action": {"type": "discard", "card": "1S"}}, "bad_card"),
            ({"action": {"type": "leave"}}, "unknown_seq"),
            ({"seed": "\ud83d"}, "bad_message"),
        ]:
            assert first.ask(**request)["error"]["code"] == code
        assert second.ask(seq=seq + 1, action="drop")["error"]["params"] == {"to_act": [0]}
        assert "saved" in first.ask(seq=seq + 1, action={"type": "leave"})
        with pytest.raises(ConnectionClosed):
            first.read()
        assert second.view(lambda view: view["result"])["result"]["chips"][:2] == [-40, 40]
        view = (newcomer := server.seat("c")[0]).view()
        assert newcomer.latest["dealt"] is None
        assert (view["seat"], view["hand"], view["seats"][0]["chips"]) == (0, [], 800)
        server.seat(*"defg")
        with pytest.raises(ConnectionClosed):
            server.seat("one too many")


def test_the_server_plays_for_an_absent_player_and_then_sits_them_out(tmp_path):
    with serving(tmp_path / "table.db", "--pause", "0.01", "--seconds", "0.2") as server:
        first, second = server.seat("a", "b")
        second.view(lambda view: view["to_act"])
        first.socket.close()
        view = second.view(lambda view: view["deal"] and view["phase"] == "waiting")
        assert [seat["standing"] for seat in view["seats"][:3]] == ["sitting_out", "in", "empty"]
        told = {(event["kind"], event.get("seat")) for event in second.events}
        assert ("auto_played", 0) in told
        assert told & {("timed_out", 1), ("declared", 0)}  # a lucky hand wins before seat 1's turn
        assert [client.view()["seat"] for client in server.seat(*"cdefg")] == [2, 3, 4, 5, 0]


def test_a_player_who_was_away_across_a_restart_is_sent_what_the_audit_needs(tmp_path):
    database = tmp_path / "table.db"
    with serving(database, "--pause", "0.01") as server:
        first, second = server.seat("a", "b")
        promise = first.latest["next"]["promise"]
        view = play([first, second], {}, 2)
    with serving(database) as server:  # the deal ends before the first player is back
        (second,) = server.seat("b")
        second.ask(seq=view["seq"], action="draw_closed")
        second.ask(seq=view["seq"] + 1, action="leave")
        back = Client(server.stack, f"{server.url}?after={view['seq']}", "a")
        back.view(lambda view: view["result"])
    dealt = back.latest["dealt"]
    assert fair.verify(promise, dealt["secret"], dealt["seeds"], first.messages + back.messages)


def test_a_player_who_is_broke_and_has_gone_gives_way_to_a_newcomer(tmp_path):
    example = runpy.run_path(str(ROOT / "docs/examples/table_server.py"))
    store = example["Store"](tmp_path / "table.db")
    broke = rm.new_game(rm.presets.POINTS_TABLE, players=6, chips=[79] * 6)
    store.save(broke, example["Room"](seats={f"old {seat}": seat for seat in range(6)}))
    store.db.close()
    with serving(tmp_path / "table.db") as server:
        assert [client.view()["seat"] for client in server.seat("a", "b")] == [0, 1]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
def test_ctrl_c_stops_the_server_while_clients_are_connected(tmp_path):
    with serving(tmp_path / "table.db") as server:
        server.seat("a", "b")
        server.process.send_signal(signal.SIGINT)
        assert (server.process.wait(20), server.process.stderr.read()) == (0, "")
