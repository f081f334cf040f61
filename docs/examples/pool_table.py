"""Six bots play Pool 201, saved after each move: python pool_table.py FILE

Run it again with the same file, and the match carries on from where it stopped.
"""

import argparse
import itertools
import json
import os
import random
from pathlib import Path

import rummy13 as rm
from rummy13 import bots

# Who sits in each seat, and the chance that it runs out of time over a decision.
SEATS: list[tuple[bots.Bot, float]] = [
    (bots.DistanceBot(), 0.0),
    (bots.PointsBot(), 0.0),
    (bots.DistanceBot(), 0.1),
    (bots.DistanceBot(drop_distance=None), 0.0),
    (bots.PointsBot(), 0.1),
    (bots.DistanceBot(drop_distance=4), 0.4),
]
NEWS = {
    rm.EventKind.FORFEITED,
    rm.EventKind.DEAL_ENDED,
    rm.EventKind.KNOCKED_OUT,
    rm.EventKind.REENTERED,
    rm.EventKind.DECLINED,
    rm.EventKind.WON_MATCH,
}


def open_table(path: Path, seed: int | None) -> rm.Game:
    """The saved game, or else a new one."""
    if path.exists():
        return rm.from_dict(rm.Game, json.loads(path.read_bytes()))
    return rm.new_game(rm.presets.POOL_201, players=len(SEATS), seed=seed)


def save(game: rm.Game, path: Path) -> None:
    """Replace the file in one step, so that a crash leaves the old game or the new one."""
    draft = path.with_name(path.name + ".tmp")
    with draft.open("w", encoding="utf-8") as file:
        file.write(json.dumps(rm.to_dict(game)))
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def advance(game: rm.Game) -> rm.Step:
    """Make one move. Its luck depends on the game alone, so a restart changes nothing."""
    if game.needs_deal:
        return rm.apply(game, None, rm.NextDeal())
    assert game.setup is not None  # only a sampled game has none
    luck = random.Random(f"{game.setup.seed!r}/{game.seq}")
    seat = game.to_act[0]
    bot, slowness = SEATS[seat]
    if luck.random() < slowness:
        return rm.apply(game, seat, rm.Timeout())
    return rm.apply(game, seat, bot(rm.view(game, seat), luck.getrandbits(64)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--stop-after", type=int, metavar="N", help="moves to make in this run")
    parser.add_argument("--seed", type=int, metavar="S", help="for a new match; secret by default")
    options = parser.parse_args()

    try:
        game = open_table(options.file, options.seed)
    except (OSError, ValueError) as error:  # bad JSON and a RecordError are both ValueErrors
        parser.error(f"cannot carry on from {options.file}: {error}")

    for _ in itertools.count() if options.stop_after is None else range(options.stop_after):
        if game.is_over:
            break
        step = advance(game)
        game = step.game
        save(game, options.file)  # before anyone hears of it
        for event in step.events_for(None):
            if event.kind in NEWS:
                print(event)

    print(f"\n{'Over' if game.is_over else 'Paused'} after {game.seq} moves")
    print(game.scoreboard)


if __name__ == "__main__":
    main()
