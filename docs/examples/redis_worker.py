"""A worker that holds no game. Run as many as you like, and kill any of them at any moment.

Usage: python redis_worker.py REDIS_URL

Your gateway calls `open_table` and `request`, and relays each seat's stream to its client.
"""

import json
import logging
import random
import sys
import time
from collections import defaultdict
from functools import partial
from typing import Any, NamedTuple

from redis import ConnectionError, Redis, RedisError, TimeoutError

import rummy13 as rm
from rummy13 import wire

TURN_SECONDS = 30.0
PAUSE_SECONDS = 5.0  # between deals
RETRY_SECONDS = 1.0  # after a timer has failed, or Redis has
POLL_MILLISECONDS = 100
BATCH = 100  # requests
KEPT_MESSAGES = 100  # for each seat
FAILED = rm.RummyError("the server could not make that move; try it again", "server_error")


class Job(NamedTuple):
    """A request, or with no id, a timer. Its time is in seconds, by Redis's clock."""

    time: float
    request_id: str = ""
    seat: str = ""
    json: str = ""


def open_table(db: Redis, table: str, rules: rm.Rules, players: int) -> None:
    game = rm.new_game(rules, players=players)
    with db.pipeline() as write:
        save(write, table, game, None, now(db))
        write.execute()


def request(db: Redis, table: str, seat: int, seq: object, action: str) -> None:
    """`seq` and `action` are as the client sent them, and may be anything."""
    db.xadd("requests", {"table": table, "seat": seat, "json": json.dumps([seq, action])})


def whole_message(db: Any, table: str, seat: int) -> wire.Message:
    """For a client that connects, or has missed one of the updates in its stream."""
    return wire.message(rm.from_dict(rm.Game, json.loads(db.get(f"game:{table}"))), seat)


def now(db: Any) -> float:
    seconds, microseconds = db.time()
    return float(seconds + microseconds / 1e6)


def save(
    write: Any, table: str, latest: rm.Game | rm.Step, before: rm.Game | None, at: float
) -> None:
    """Queue the game, its timer and its messages, which are then written together or not at all."""
    game = latest if isinstance(latest, rm.Game) else latest.game
    write.set(f"game:{table}", json.dumps(rm.to_dict(rm.trim_history(game))))
    if not (game.to_act or game.needs_deal):
        write.zrem("timers", table)
    elif before is None or clock(before) != clock(game):
        write.zadd("timers", {table: at + (TURN_SECONDS if game.to_act else PAUSE_SECONDS)})
    seats = range(game.scoreboard.players)
    news = (
        wire.updates(latest, seats)
        if isinstance(latest, rm.Step)
        else [wire.message(game, n) for n in seats]
    )
    for seat, message in enumerate(news):
        send(write, table, seat, message)


def send(write: Any, table: str, seat: int | str, message: object) -> None:
    write.xadd(f"messages:{table}:{seat}", {"json": json.dumps(message)}, maxlen=KEPT_MESSAGES)


def clock(game: rm.Game) -> object:
    """What a timer runs for. The draw and the discard of a turn share one."""
    seen = rm.view(game, None)
    return (seen.deal_id, seen.turns) if game.phase in ("draw", "discard") else game.decision_seq


def is_waiting(db: Any, table: str, job: Job) -> bool:
    """Whether no other worker has done the job, and no move has started a new timer."""
    if job.request_id:
        return bool(db.xrange("requests", job.request_id, job.request_id))
    return bool(db.zscore("timers", table) == job.time)


def serve(table: str, job: Job, write: Any) -> None:
    if not is_waiting(write, table, job):
        return
    game, at = rm.from_dict(rm.Game, json.loads(write.get(f"game:{table}"))), now(write)
    write.multi()
    if job.request_id:
        seq, action = json.loads(job.json)
        try:
            step = rm.apply(game, int(job.seat), rm.parse_action(action), expect_seq=seq)
        except rm.RummyError as refusal:
            send(write, table, job.seat, {"error": wire.error(refusal)})
        else:
            save(write, table, step, game, at)
        write.xdel("requests", job.request_id)
        return
    owing: list[int | None] = [*game.to_act] or [None]
    for seat in owing:  # those who owe groups or answers share one timer
        if seat is None or seat in game.to_act:
            step = rm.apply(game, seat, rm.NextDeal() if seat is None else rm.Timeout())
            save(write, table, step, game, at)
            game = step.game


def give_up(table: str, job: Job, write: Any) -> None:
    """Tell the player whose request failed. A timer is tried again, while it has a game."""
    if not is_waiting(write, table, job):
        return
    has_game, at = write.exists(f"game:{table}"), now(write)
    write.multi()
    if job.request_id:
        write.xdel("requests", job.request_id)
        send(write, table, job.seat, {"error": wire.error(FAILED)})
    elif has_game:
        write.zadd("timers", {table: at + RETRY_SECONDS})
    else:
        write.zrem("timers", table)


def waiting_jobs(db: Any) -> dict[str, list[Job]]:
    """Each table's oldest jobs, in order. None of them came after one that is left out."""
    jobs, until = defaultdict(list), now(db)
    requests = db.xrange("requests", count=BATCH)
    for request_id, asked in requests:
        came = int(request_id.partition("-")[0]) / 1_000  # an id starts with its millisecond
        job = Job(came, request_id, asked.get("seat", ""), asked.get("json", ""))
        jobs[asked.get("table", "")].append(job)
    until = min(until, came) if len(requests) == BATCH else until
    for table, due in db.zrangebyscore("timers", 0, until, withscores=True):
        jobs[table] = sorted([*jobs[table], Job(float(due))], key=lambda job: job.time)
    return jobs


def poll(db: Any) -> None:
    db.xread({"requests": "0"}, count=1, block=POLL_MILLISECONDS)  # it only waits for one
    tables = list(waiting_jobs(db).items())
    random.shuffle(tables)  # so that workers seldom race for the same job
    for table, jobs in tables:
        for job in jobs:
            # A transaction runs again if anyone else writes one of these first.
            watched = f"game:{table}", f"messages:{table}:{job.seat}"
            try:
                db.transaction(partial(serve, table, job), *watched)
            except (ConnectionError, TimeoutError):
                raise  # it is no fault of the job's
            except Exception:
                logging.exception("a job at table %r failed", table)
                db.transaction(partial(give_up, table, job), *watched)


def work(url: str) -> None:
    db = Redis.from_url(url, decode_responses=True)
    while True:
        try:
            poll(db)
        except RedisError as error:
            logging.warning("waiting for Redis: %s", error)
            time.sleep(RETRY_SECONDS)


if __name__ == "__main__":
    work(sys.argv[1])
