"""A worker that holds no game. Run as many as you like, and kill any of them at any moment.

Usage: python redis_worker.py REDIS_URL

Your gateway calls `open_table` and `request`, and relays each seat's stream to its client.
"""

import json
import logging
import secrets
import sys
import time
from contextlib import suppress
from functools import partial
from typing import Any

from redis import ConnectionError, Redis, RedisError, ResponseError, TimeoutError
from redis.backoff import ExponentialBackoff
from redis.retry import Retry

import rummy13 as rm
from rummy13 import wire

TURN_SECONDS = 30.0
PAUSE_SECONDS = 5.0  # between deals
RETRY_MILLISECONDS = 1_000  # after which a request that was never finished goes to another worker
POLL_MILLISECONDS = 100
KEPT_MESSAGES = 100  # for each seat
FOR_EVER = -1  # as a number of retries


def open_table(db: Redis, table: str, rules: rm.Rules, players: int) -> None:
    game = rm.new_game(rules, players=players)
    with db.pipeline() as write:
        save(write, table, game, None)
        write.execute()


def request(db: Redis, table: str, seat: int, seq: object, action: str) -> None:
    """`seq` and `action` are as the client sent them, and may be anything."""
    db.xadd("requests", {"table": table, "seat": seat, "json": json.dumps([seq, action])})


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


def serve(request_id: str, asked: dict[str, str], write: Any) -> None:
    table, seat, (seq, action) = asked["table"], int(asked["seat"]), json.loads(asked["json"])
    game = rm.from_dict(rm.Game, json.loads(write.get(f"game:{table}")))
    write.multi()
    try:
        save(write, table, rm.apply(game, seat, rm.parse_action(action), expect_seq=seq), game)
    except rm.RummyError as refusal:
        send(write, table, seat, {"error": wire.error(refusal)})
    finish(request_id, write)


def finish(request_id: str, db: Any) -> None:
    db.xack("requests", "workers", request_id)
    db.xdel("requests", request_id)


def time_out(table: str, write: Any) -> None:
    due = write.zscore("timers", table)
    if due is not None and due <= time.time():  # or someone has just moved
        game = rm.from_dict(rm.Game, json.loads(write.get(f"game:{table}")))
        move = (game.to_act[0], rm.Timeout()) if game.to_act else (None, rm.NextDeal())
        write.multi()
        save(write, table, rm.apply(game, *move), game)


def succeeds(db: Redis, table: str | None, job: Any) -> bool:
    """Run a job, again if anyone else writes its game first. One that fails stops no other."""
    try:
        db.transaction(job, f"game:{table}")
    except RedisError:
        raise
    except Exception:
        logging.exception("a job at table %r was dropped", table)
        return False
    return True


def poll(db: Any, worker: str) -> None:
    """Serve what another worker left unfinished, then a new request, and then the timers."""
    with suppress(ResponseError):  # the group is there, unless Redis has lost its data
        db.xgroup_create("requests", "workers", id="0", mkstream=True)
    db.xreadgroup("workers", worker, {"requests": ">"}, 1, POLL_MILLISECONDS)
    db.xautoclaim("requests", "workers", worker, RETRY_MILLISECONDS, justid=True)
    # The reply to this has one shape under every protocol, which that to xreadgroup does not.
    for claim in db.xpending_range("requests", "workers", "-", "+", KEPT_MESSAGES, worker):
        for request_id, asked in db.xrange("requests", claim["message_id"], claim["message_id"]):
            if not succeeds(db, asked.get("table"), partial(serve, request_id, asked)):
                finish(request_id, db)
    for table in db.zrangebyscore("timers", 0, time.time()):
        if not succeeds(db, table, partial(time_out, table)):
            db.zrem("timers", table)


def work(url: str) -> None:
    db, worker = Redis.from_url(url, decode_responses=True), secrets.token_hex(8)
    retry = Retry(ExponentialBackoff(), FOR_EVER, (ConnectionError, TimeoutError, ResponseError))
    while True:
        retry.call_with_retry(partial(poll, db, worker), logging.warning)


if __name__ == "__main__":
    work(sys.argv[1])
