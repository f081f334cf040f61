"""An open points table on FastAPI, WebSockets and SQLite: python table_server.py table.db"""

import argparse
import asyncio
import hashlib
import json
import secrets
import socket
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Annotated, Any

import uvicorn
from fastapi import FastAPI, Query, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field, ValidationError

import rummy13 as rm
from rummy13 import bots, fair, wire

STAND_IN = bots.DistanceBot(drop_distance=None)
BAD_MESSAGE = rm.ParseError("send an action and a seq, or a seed", "bad_message")
MOST_UNREAD = 10_000  # messages
Outbox = asyncio.Queue[dict[str, Any]]


class Request(BaseModel):
    """From a client: an action with the seq that it last saw, or its seed for the next deal."""

    action: Any = None  # parse_action and apply check these two
    seq: Any = None
    seed: str | None = Field(None, max_length=100)
    updates: bool = False  # from now on, in place of whole messages


class Shuffle(BaseModel):
    secret: str = Field(default_factory=secrets.token_hex)
    seeds: dict[int, str] = {}

    def published(self, *, is_over: bool) -> dict[str, Any]:
        secret, seeds = self.secret if is_over else None, list(self.seeds.values())
        return {"promise": fair.commit(self.secret), "seeds": seeds, "secret": secret}


class Room(BaseModel):
    """What the server must remember beside the game."""

    seats: dict[str, int] = {}  # by the hash of each player's token
    dealt: Shuffle | None = None
    next: Shuffle = Field(default_factory=Shuffle)

    def shuffles(self, seen: rm.View) -> dict[str, Any]:
        """What a seat may know of them. Only those who played a deal may see its secret."""
        dealt = self.dealt.published(is_over=not seen.to_act) if self.dealt and seen.hand else None
        return {"dealt": dealt, "next": self.next.published(is_over=False)}


class Store:
    """Every move, the game when no deal was last being played, and each player's last deal."""

    def __init__(self, path: str) -> None:
        self.db = sqlite3.connect(path)
        self.db.executescript(
            "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;"
            "CREATE TABLE IF NOT EXISTS latest (name TEXT PRIMARY KEY, data TEXT);"
            "CREATE TABLE IF NOT EXISTS moves (seq INTEGER PRIMARY KEY, data TEXT);"
            "CREATE TABLE IF NOT EXISTS sent (key TEXT, seq INTEGER, deal_id INTEGER, data TEXT,"
            " PRIMARY KEY (key, seq));"
        )

    def open(self) -> tuple[rm.Game, Room]:
        if not (latest := dict(self.db.execute("SELECT name, data FROM latest"))):
            game = rm.new_game(rm.presets.POINTS_TABLE, players=6, chips=[None] * 6)
            self.save(game, Room())
            return self.open()
        game = rm.from_dict(rm.Game, json.loads(latest["game"]))
        rows = self.db.execute("SELECT data FROM moves WHERE seq > ? ORDER BY seq", [game.seq])
        moves = [rm.from_dict(rm.Move, json.loads(data)) for (data,) in rows]
        room = Room.model_validate_json(latest["room"])
        return rm.replay(rm.Record(start=game, moves=moves)), room

    def save(self, game: rm.Game, room: Room, step: rm.Step | None = None) -> None:
        with self.db:  # one transaction, on disk when the block ends
            self.db.execute("REPLACE INTO latest VALUES ('room', ?)", [room.model_dump_json()])
            if not game.to_act:
                self.db.execute("REPLACE INTO latest VALUES ('game', ?)", [dumps(game)])
            if step:
                self.db.execute("INSERT INTO moves VALUES (?, ?)", [game.seq, dumps(step.move)])
                self.keep_messages(step, room)

    def keep_messages(self, step: rm.Step, room: Room) -> None:
        """An audit needs every message of a deal, even those sent while its player was away."""
        for key, seat in room.seats.items():
            if (seen := rm.view(step.game, seat)).hand:
                message = json.dumps({**wire.message(step, seat), **room.shuffles(seen)})
                row = key, seen.seq, seen.deal_id, message
                self.db.execute(
                    "DELETE FROM sent WHERE key = ? AND deal_id < ?", [key, seen.deal_id]
                )
                self.db.execute("INSERT INTO sent VALUES (?, ?, ?, ?)", row)

    def missed(self, key: str, after: int) -> list[dict[str, Any]]:
        query = "SELECT data FROM sent WHERE key = ? AND seq > ? ORDER BY seq"
        return [json.loads(data) for (data,) in self.db.execute(query, [key, after])]


class Table:
    """No method awaits between reading ``game`` and replacing it, so none needs a lock."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.store = options, Store(options.database)
        self.game, self.room = self.store.open()
        self.clients: dict[int, Outbox] = {}
        self.takes_updates: set[int] = set()
        self.timed_decision = -1
        self.start_timer()

    def move(self, seat: int | None, action: rm.Action, seq: int, room: Room | None = None) -> None:
        step, room = rm.apply(self.game, seat, action, expect_seq=seq), room or self.room
        if step.game.seq == self.game.seq:
            return
        if isinstance(action, rm.Leave):
            others = {key: other for key, other in room.seats.items() if other != seat}
            room = room.model_copy(update={"seats": others})
        game = step.game if step.game.to_act else rm.trim_history(step.game)
        self.store.save(game, room, step)  # before anyone hears of it
        self.game, self.room = game, room
        takers = [other for other in self.clients if other in self.takes_updates]
        updates = dict(zip(takers, wire.updates(step, takers), strict=True))
        for other in self.clients:
            self.send(other, updates.get(other) or wire.message(step, other))
        self.start_timer()

    def send(self, seat: int, message: wire.Message | wire.Update) -> None:
        self.clients[seat].put_nowait({**message, **self.room.shuffles(rm.view(self.game, seat))})

    def start_timer(self) -> None:
        """One timer for each decision. Another seat's coming or going does not restart it."""
        if (decision := self.game.decision_seq) != self.timed_decision:
            self.timed_decision = decision
            wait = self.options.seconds if self.game.to_act else self.options.pause
            asyncio.get_running_loop().call_later(wait, self.time_is_up, decision)

    def time_is_up(self, decision: int) -> None:
        while decision == self.timed_decision and self.game.phase != "waiting":
            absent = set(self.game.scoreboard.active) - set(self.clients)
            if self.game.to_act:
                seen = rm.view(self.game, seat := self.game.to_act[0])
                action = rm.AutoPlay(STAND_IN(seen)) if seat in absent else rm.Timeout()
                self.move(seat, action, decision)
            elif absent:
                self.move(min(absent), rm.SitOut(), self.game.seq)
            else:
                seed = fair.mix(self.room.next.secret, self.room.next.seeds.values())
                room = Room(seats=self.room.seats, dealt=self.room.next)
                self.move(None, rm.NextDeal(seed=seed), decision, room)

    def admit(self, key: str, outbox: Outbox, after: int | None) -> int | None:
        """The seat of a player who is back, or else an empty one, if there is any."""
        gone = set(self.game.scoreboard.out) - set(self.clients)  # sitting out, or short of chips
        if gone and not (key in self.room.seats or self.game.scoreboard.empty):
            self.move(min(gone), rm.Leave(), self.game.seq)  # an absent player makes room
        if key in self.room.seats:
            self.move(self.room.seats[key], rm.SitIn(), self.game.seq)
        elif empty := self.game.scoreboard.empty:
            room = self.room.model_copy(update={"seats": self.room.seats | {key: empty[0]}})
            self.move(empty[0], rm.Join(), self.game.seq, room)
        for message in [] if after is None else self.store.missed(key, after):
            outbox.put_nowait(message)
        if (seat := self.room.seats.get(key)) is not None:
            self.clients[seat] = outbox
            self.takes_updates.discard(seat)
            self.send(seat, wire.message(self.game, seat))
        return seat

    def answer(self, seat: int, text: str) -> dict[str, Any]:
        try:
            request = Request.model_validate_json(text)
            if request.updates:
                self.takes_updates.add(seat)
            if request.seed is not None:
                room = self.room.model_copy(deep=True)
                room.next.seeds[seat] = request.seed
                self.store.save(self.game, room)
                self.room = room
            if request.action is not None:
                self.move(seat, rm.parse_action(request.action), request.seq)
        except ValidationError:
            return {"error": wire.error(BAD_MESSAGE)}
        except rm.RummyError as error:
            return {"error": wire.error(error)}
        return {"saved": self.game.seq}


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.table = Table(app.state.options)
    yield


app = FastAPI(lifespan=lifespan)


@app.websocket("/table")
async def serve(
    client: WebSocket, after: Annotated[int | None, Query(ge=0, lt=2**53)] = None
) -> None:
    """A client first sends a secret token that it chose. The same token finds its seat again.

    One that connects again gives the seq that it last saw as `after`, and is sent what it missed.
    """
    table, outbox, seat = app.state.table, Outbox(), None
    await client.accept()
    sender = asyncio.create_task(send_all(client, outbox))
    try:
        token = await asyncio.wait_for(client.receive_text(), 10)
        seat = table.admit(key := hashlib.sha256(token.encode()).hexdigest(), outbox, after)
        while key in table.room.seats:
            text = await client.receive_text()
            if table.clients.get(seat) is not outbox or outbox.qsize() > MOST_UNREAD:
                break  # it has connected again elsewhere, or has stopped reading
            outbox.put_nowait(table.answer(seat, text))
    except (WebSocketDisconnect, TimeoutError, KeyError):  # a binary frame is a KeyError
        pass
    finally:
        if table.clients.get(seat) is outbox:
            del table.clients[seat]
        outbox.put_nowait({})
        await sender


async def send_all(client: WebSocket, outbox: Outbox) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # it has gone
        while message := await outbox.get():
            await client.send_json(message)
        await client.close()


def dumps(value: object) -> str:
    return json.dumps(rm.to_dict(value))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database")
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=30, help="for each decision")
    parser.add_argument("--pause", type=float, default=5, help="seconds between deals")
    app.state.options = parser.parse_args()
    listener = socket.create_server(("127.0.0.1", app.state.options.port))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"ws://127.0.0.1:{listener.getsockname()[1]}/table", flush=True)
    config = uvicorn.Config(app, log_level="warning", ws_max_size=4096, timeout_graceful_shutdown=2)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
