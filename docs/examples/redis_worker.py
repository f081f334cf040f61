"""A worker that holds no game. Run as many as you like, and kill any of them at any moment.

Usage: python redis_worker.py REDIS_URL

Your gateway calls `open_table` and `request`, and relays each seat's stream to its client.
"""

import json
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from redis import Redis, ResponseError, WatchError

import rummy13 as rm
from rummy13 import wire

TURN_SECONDS = 30.0
PAUSE_SECONDS = 5.0  # between deals
RETRY_MILLISECONDS = 1_000  # after which a request that was never finished goes to another worker
POLL_MILLISECONDS = 100
KEPT_MESSAGES = 100  # for each seat


def open_table(db: Redis, table: str, rules: rm.Rules, players: int) -> None:
    game = rm.new_game(rules, players=players)
    with db.pipeline() as write:
        save(write, table, game, None)
        write.execute()


def request(db: Redis, table: str, seat: int, seq: int, action: str) -> None:
    db.xadd("requests", {"table": table, "seat": seat, "seq": seq, "action": action})


def save(write: Any, table: str, latest: rm.Game | rm.Step, before: rm.Game | None) -> None:
    """Queue the game, its timer and its messages, which are then written together or not at all."""
    game = latest if isinstance(latest, rm.Game) else latest.game
    write.set(f"game:{table}", json.dumps(rm.to_dict(rm.trim_history(game))))
    if not (game.to_act or game.needs_deal):
        write.zrem("timers", table)
    elif before is None or clock(before) != clock(game):
        seconds = TURN_SECONDS if game.to_act else PAUSE_SECONDS
        write.zadd("timers", {table: time.time() + seconds})
    for seat in range(game.scoreboard.players):
        send(write, table, seat, wire.message(latest, seat))


def send(write: Any, table: str, seat: int, message: object) -> None:
    write.xadd(f"messages:{table}:{seat}", {"json": json.dumps(message)}, maxlen=KEPT_MESSAGES)


def clock(game: rm.Game) -> object:
    """What a timer runs for. The draw and the discard of a turn share one."""
    seen = rm.view(game, None)
    return (seen.deal, seen.turns) if game.phase in ("draw", "discard") else game.decision_seq


def load(write: Any, table: str) -> rm.Game | None:
    """Read a game and start a transaction, which fails if anyone else writes that game first."""
    write.watch(f"game:{table}")
    stored = write.get(f"game:{table}")
    return stored and rm.from_dict(rm.Game, json.loads(stored))


def serve(write: Any, request_id: str, asked: dict[str, str]) -> None:
    table, seat = asked["table"], int(asked["seat"])
    game = load(write, table)
    write.multi()
    try:
        if game:
            action = rm.parse_action(asked["action"])
            save(write, table, rm.apply(game, seat, action, expect_seq=int(asked["seq"])), game)
    except rm.RummyError as refusal:
        send(write, table, seat, {"error": wire.error(refusal)})
    write.xack("requests", "workers", request_id).xdel("requests", request_id).execute()


def time_out(write: Any, table: str) -> None:
    game, due = load(write, table), write.zscore("timers", table)
    if game and due is not None and due <= time.time():  # or someone has just moved
        move = (game.to_act[0], rm.Timeout()) if game.to_act else (None, rm.NextDeal())
        write.multi()
        save(write, table, rm.apply(game, *move), game)
        write.execute()


def requests(db: Any, worker: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Those that another worker left unfinished, and then a new one."""
    yield from db.xautoclaim("requests", "workers", worker, RETRY_MILLISECONDS)[1]
    for _, new in db.xreadgroup("workers", worker, {"requests": ">"}, 1, POLL_MILLISECONDS):
        yield from new


def work(url: str) -> None:
    db, worker = Redis.from_url(url, decode_responses=True), secrets.token_hex(8)
    with suppress(ResponseError):  # another worker has made the group
        db.xgroup_create("requests", "workers", id="0", mkstream=True)
    while True:  # what loses a race is still pending, and so is tried again
        for request_id, asked in requests(db, worker):
            with db.pipeline() as write, suppress(WatchError):
                serve(write, request_id, asked)
        for table in db.zrangebyscore("timers", 0, time.time()):
            with db.pipeline() as write, suppress(WatchError):
                time_out(write, str(table))


if __name__ == "__main__":
    work(sys.argv[1])
