"""One table over TCP, a JSON object to a line: python table_server.py table.db --players 2"""

import argparse
import asyncio
import json
import secrets
import sqlite3
from typing import Any

import rummy13 as rm


class Store:
    """The latest game, to carry on from, and every move, to replay."""

    def __init__(self, path: str) -> None:
        self.db = sqlite3.connect(path)
        self.db.executescript(
            "CREATE TABLE IF NOT EXISTS game (data TEXT, tokens TEXT);"
            "CREATE TABLE IF NOT EXISTS moves (seq INTEGER PRIMARY KEY, data TEXT);"
        )

    def open(self, rules: rm.Rules, players: int) -> tuple[rm.Game, list[str]]:
        """The saved game, or else a new one, and the secret by which each seat is known."""
        if row := self.db.execute("SELECT data, tokens FROM game").fetchone():
            return rm.from_dict(rm.Game, json.loads(row[0])), row[1].split()
        game = rm.new_game(rules, players=players, seed=secrets.token_bytes(32))
        tokens = [secrets.token_urlsafe() for _ in range(players)]
        with self.db:
            self.db.execute("INSERT INTO game VALUES (?, ?)", (dumps(game), " ".join(tokens)))
        return game, tokens

    def save(self, step: rm.Step) -> None:
        with self.db:  # one transaction, on disk when the block ends
            self.db.execute("UPDATE game SET data = ?", (dumps(step.game),))
            self.db.execute("INSERT INTO moves VALUES (?, ?)", (step.game.seq, dumps(step.move)))


class Table:
    """No method awaits between reading ``game`` and replacing it, so none needs a lock."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.store = options, Store(options.database)
        self.game, self.tokens = self.store.open(rm.presets.named(options.rules), options.players)
        self.clients: dict[int, asyncio.StreamWriter] = {}
        self.timed_decision = -1
        self.start_timer()

    def move(self, seat: int | None, action: rm.Action, seq: int) -> None:
        step = rm.apply(self.game, seat, action, expect_seq=seq)
        if step.game.seq > self.game.seq:
            self.store.save(step)  # before anyone hears of it
            self.game = step.game
            for other in list(self.clients):
                self.show(other, step.events_for(other))
            self.start_timer()

    def start_timer(self) -> None:
        """One timer for each decision. Another seat's forfeit or answer does not restart it."""
        decision = self.game.decision_seq
        if decision != self.timed_decision and not self.game.is_over:
            self.timed_decision = decision
            wait = self.options.pause if self.game.needs_deal else self.options.seconds
            asyncio.get_running_loop().call_later(wait, self.time_is_up, decision)

    def time_is_up(self, decision: int) -> None:
        while decision == self.timed_decision and not self.game.is_over:
            if self.game.needs_deal:
                self.move(None, rm.NextDeal(), decision)
            else:
                self.move(self.game.to_act[0], rm.Timeout(), decision)

    def show(self, seat: int, events: tuple[rm.Event, ...] = ()) -> None:
        seen = rm.view(self.game, seat)
        legal = [rm.to_dict(action) for action in rm.legal_actions(seen)]
        told = [rm.to_dict(event) for event in events]
        send(self.clients[seat], view=rm.to_dict(seen), legal=legal, events=told)

    def answer(self, seat: int, line: bytes) -> dict[str, Any]:
        try:
            message = json.loads(line)
            action, seq = message["action"], int(message["seq"])
        except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
            return {"error": "bad_message", "message": "send an object with action and seq"}
        try:
            self.move(seat, rm.parse_action(action), seq)
        except rm.RummyError as error:  # its text holds no secret
            return {"error": error.code, "message": str(error)}
        return {"saved": self.game.seq}

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """A client sends its token and gets the whole view, so reconnecting is just connecting."""
        try:
            token = (await asyncio.wait_for(reader.readline(), 10)).strip()
            for seat, expected in enumerate(self.tokens):
                if secrets.compare_digest(token, expected.encode()):
                    if seat in self.clients:
                        self.clients[seat].close()
                    self.clients[seat] = writer
                    self.show(seat)
                    while line := await reader.readline():
                        send(writer, **self.answer(seat, line))
        except (OSError, ValueError):  # a lost connection, or a line beyond the reader's limit
            pass
        finally:
            writer.close()


def dumps(value: object) -> str:
    return json.dumps(rm.to_dict(value))


def send(writer: asyncio.StreamWriter, **message: Any) -> None:
    if writer.transport.get_write_buffer_size() > 1_000_000:
        writer.transport.abort()  # a client that does not read must not hold up the table
    if not writer.is_closing():
        writer.write(json.dumps(message).encode() + b"\n")


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database")
    parser.add_argument("--rules", default="pool_101", choices=list(rm.presets.ALL))
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=30, help="for each decision")
    parser.add_argument("--pause", type=float, default=5, help="seconds between deals")
    options = parser.parse_args()

    table = Table(options)
    server = await asyncio.start_server(table.serve, "127.0.0.1", options.port)
    port = server.sockets[0].getsockname()[1]
    print(json.dumps({"port": port, "tokens": table.tokens}), flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())
