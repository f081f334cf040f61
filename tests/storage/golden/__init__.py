"""Matches whose stored forms are kept, in a folder for each format version.

The moves come from plain rules of thumb, so that they do not depend on the search or the bots.
"""

import json
import random
from pathlib import Path

import rummy13 as rm
from rummy13._version import STORAGE_VERSION
from tests.formats import Streak
from tests.game.tables import COSTS_25, COSTS_80, GROUPS, LOW, READY, rules_with

FOLDER = Path(__file__).parent
RELEASED = (1, 2, 3, 4, 5)  # the format versions whose files may never be written again
RULES = {
    "pool": rules_with(rm.Pool(limit=81, reentry=rm.Reentry(offset=1)), grouping="submitted"),
    "deals": rules_with(rm.Deals(tie="extra_deal"), turn_limit=9, ace="wraps", deal_show=True),
    "streak": rules_with(Streak(), decks=3, tunnela=True, open_joker="first_card_only"),
}
SEEDS = {"pool": bytes(range(32)), "deals": 2**70, "streak": "रमी"}


def played(name):
    """The last game, and every step on the way."""
    stacked = f"{READY} {COSTS_25} {COSTS_80} 8S QC QS"
    game = rm.new_game(RULES[name], players=3, seed=SEEDS[name], stacked=stacked)
    script = [(0, rm.DrawClosed()), (0, rm.Declare("QS", GROUPS))]
    rng, steps = random.Random(1), []
    while not game.is_over:
        steps.append(rm.apply(game, *(script.pop(0) if script else _move(game, rng.random()))))
        game = steps[-1].game
    return game, steps


def _move(game, roll):
    if game.needs_deal:
        return None, rm.NextDeal()
    seen = rm.view(game, game.to_act[0])
    if game.phase == "reentry":
        return seen.seat, rm.Reenter()
    if game.phase == "submit":
        return seen.seat, rm.SubmitGroups([seen.hand[:3], seen.hand[3:]])
    if seen.deal > 1 and seen.turns > 72:
        return seen.seat, rm.Drop() if game.phase == "draw" else rm.Declare(seen.hand[0])
    if seen.deal > 2 and roll < 0.2:
        return seen.seat, rm.Timeout() if roll < 0.1 else rm.Forfeit()
    if game.phase == "draw":
        takes = roll > 0.95 and rm.DrawOpen() in rm.legal_actions(seen)
        return seen.seat, rm.DrawOpen() if takes else rm.DrawClosed()
    return seen.seat, rm.Discard(seen.hand[int(roll * len(seen.hand))])


def values(name):
    """What is kept of a match, by the name of its file."""
    game, steps = played(name)
    found = {"record": rm.Record(setup=game.setup, moves=[step.move for step in steps])}
    if name == "pool":
        found |= {"rules": game.rules, "scoreboard": game.scoreboard}
        for step in steps:
            found.setdefault(f"game_{step.game.phase}", step.game)
            if rm.view(step.game, None).reshuffles and step.game.phase == "discard":
                found.setdefault("game_reshuffled", step.game)
                found.setdefault("view", rm.view(step.game, step.move.seat))
            for event in step.events_for(0):
                if event.kind in ("dealt", "deal_ended"):
                    found.setdefault(f"event_{event.kind}", event)
    return {f"{name}_{key}.json": value for key, value in (found | {"game_over": game}).items()}


def open_table():
    """What is kept of a session with open seats, which format version 2 brought."""
    game = rm.new_game(
        rm.presets.POINTS_TABLE.replace_format(all_in=False),
        players=3,
        seed=1,
        chips=[500, None, None],
        deal_seed="first",
    )
    found = {"game_waiting": game}
    moves = [
        (2, rm.Join(100)),
        (None, rm.NextDeal()),
        (1, rm.Join()),
        (0, rm.AutoPlay(rm.DrawOpen())),
    ]
    moves += [(1, rm.SitOut()), (2, rm.Leave()), (2, rm.Join(50)), (2, rm.AddChips(40))]
    moves += [(1, rm.SitIn()), (None, rm.NextDeal(seed=b"second")), (1, rm.DrawClosed())]
    for move in moves:
        game = rm.apply(game, *move).game
    record = rm.Record(setup=game.setup, moves=[rm.Move(*move) for move in moves])
    found |= {"game": game, "view": rm.view(game, 1), "record": record}
    return {f"open_{key}.json": value for key, value in found.items()}


def twenty_one():
    """What is kept of a deal with value cards, a wrong show and a special show, likewise."""
    dublees = "AS AS 2H 2H 3D 3D 4C 4C 5S 5S 6H 6H 9S 9S KD KD 7S 8S JC QH 2C"
    stacked = [*[None] * 21, *dublees.split(), *[None] * 21, "8S", "QC"]
    game = rm.new_game(
        rm.presets.TWENTY_ONE_CARD, players=3, seed=1, stacked=stacked, chips=[0, 50, 9]
    )
    moves = [(0, rm.DrawOpen()), (0, rm.Declare("QC")), (1, rm.DrawOpen()), (1, rm.Declare("QC"))]
    steps = []
    for move in moves:
        steps.append(rm.apply(game, *move))
        game = steps[-1].game
    record = rm.Record(setup=game.setup, moves=[step.move for step in steps])
    found = {
        "game": game,
        "record": record,
        "event": steps[1].events_for(0)[0],
        "toss": rm.toss(players=3, seed=1),
    }
    return {f"twenty_one_{key}.json": value for key, value in found.items()}


def closed_joker():
    """What is kept of a deal under the options that format version 3 brought."""
    rules = rules_with(
        rm.Points(drops=rm.DropTable(leave=60)),
        closed_joker=1,
        first_drop="first_turn",
        long_sequence=4,
        sequence_jokers=1,
        loose_jokers=True,
        no_pure_sequence="cap",
    )
    game = rm.new_game(rules, players=3, seed=1, stacked=f"{LOW} {READY} {COSTS_80} 8S QC")
    moves = [(0, rm.Timeout()), (2, rm.Leave()), (1, rm.DrawOpen()), (1, rm.Declare("QC", GROUPS))]
    for move in moves:
        before, game = game, rm.apply(game, *move).game
    record = rm.Record(setup=game.setup, moves=[rm.Move(*move) for move in moves])
    found = {"game_in_play": before, "view": rm.view(before, 0), "view_seen": rm.view(before, 1)}
    found |= {"game": game, "record": record}
    return {f"closed_{key}.json": value for key, value in found.items()}


def two_steps():
    """Likewise for a trimmed match with a voided deal, a show in two steps, and tags."""
    rules = rules_with(rm.Deals(deals=9, point_value=2, all_in=True), declare="two_steps")
    game = rm.new_game(rules, players=3, seed=1, chips=[900, 900, 900])
    while game.scoreboard.standings.deals < 6:
        move = (None, rm.NextDeal()) if game.needs_deal else (game.to_act[0], rm.Drop())
        game = rm.apply(game, *move).game
    start = game = rm.trim_history(game)
    deal = rm.NextDeal(stacked=f"{READY} {COSTS_25} {COSTS_80} 8S QC")
    moves = [(None, rm.NextDeal()), (None, rm.VoidDeal()), (None, deal), (0, rm.DrawOpen())]
    moves += [(0, rm.Declare("QC")), (1, rm.Leave("4S 5S 6S")), (0, rm.SubmitGroups(GROUPS))]
    moves += [(None, rm.EndMatch(winners=[0, 2]))]
    found = {}
    for move in moves:
        game = rm.apply(game, *move).game
        if rm.view(game, 0).is_declaring:
            found |= {"game_declaring": game, "view": rm.view(game, 0)}
    tagged = [rm.Move(*move, tags={"at": at}) for at, move in enumerate(moves)]
    record = rm.Record(start=start, moves=tagged, tags={"table": "t7", "rated": True})
    found |= {"game": game, "record": record}
    return {f"steps_{key}.json": value for key, value in found.items()}


def every_value():
    """Each file's value, by its name."""
    first = {file: value for name in RULES for file, value in values(name).items()}
    return first | open_table() | twenty_one() | closed_joker() | two_steps()


def write():
    """Write the folder of today's format version. Once that is released, the tests hold to it."""
    if STORAGE_VERSION in RELEASED:
        print(f"version {STORAGE_VERSION} is released, so its golden files are left as they are")
        return
    folder = FOLDER / f"version_{STORAGE_VERSION}"
    folder.mkdir(exist_ok=True)
    for file, value in every_value().items():
        (folder / file).write_text(json.dumps(rm.to_dict(value)) + "\n")
