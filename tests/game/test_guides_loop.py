"""The loop at the top of the guide to servers, just as it is printed there."""

import doctest
import json
import random

import pytest

import rummy13 as rm
from tests.game.tables import rules_with
from tests.game.test_transfers import any_move
from tests.processes import ROOT

pytestmark = pytest.mark.once
BLOCKS = (ROOT / "docs/servers.md").read_text("utf-8").split("```pycon\n")
SOURCE = "".join(
    example.source
    for block in BLOCKS[1:]
    if "def handle(" in block or "def restore(" in block
    for example in doctest.DocTestParser().get_examples(block.partition("```")[0])
    if not example.want
)
FORMATS = [
    rm.presets.POINTS_TABLE.format,
    rm.Pool(limit=300, reentry=rm.Reentry(times=9, min_players=1)),
    rm.Deals(deals=30),
]


def server(game):
    sent = []
    names = {"games": {"t": game}, "database": {"t": [json.dumps(rm.to_dict(game))]}}
    exec(SOURCE, names := names | {"send": lambda *message: sent.append(message), "sent": sent})
    return names


@pytest.mark.parametrize("seed", range(9))
def test_a_server_that_restarts_after_every_move_is_as_one_that_never_does(seed):
    rng, rules = random.Random(seed), rules_with(FORMATS[seed % 3], hand_size=7, turn_limit=1)
    steady, restarting = (server(rm.new_game(rules, players=4, seed=seed)) for _ in range(2))
    for _ in range(300):
        game = steady["games"]["t"]
        move = any_move(game, rng)
        if rng.random() < 0.1:
            move = rm.Move(None, rm.Amend(rng.randrange(-9, 9), {rng.randrange(4): 33}))
        if isinstance(move.action, rm.EndMatch | rm.Leave | rm.SitOut) and game.seq < 100:
            continue  # so that the sheet grows long enough to be trimmed
        for each in (steady, restarting):
            each["handle"]("t", move.seat, game.seq, move.action)
        restarting["games"]["t"] = restarting["restore"]("t")
        assert rm.to_dict(restarting["games"]["t"]) == rm.to_dict(steady["games"]["t"])
    assert restarting["sent"] == steady["sent"]
    assert any(
        sent["error"]["code"] == "doubtful_index" for _, sent in steady["sent"] if "error" in sent
    )
