"""Whatever is passed to a public function, only the library's own errors come out."""

import inspect
from importlib import import_module

import attrs
import numpy as np
import pandas as pd
import pytest
from hypothesis import strategies as st

import rummy13 as rm
from rummy13 import bots, pettingzoo, wire
from tests import api
from tests.game.tables import GROUPS, READY

pytestmark = pytest.mark.once

GAME = rm.new_game(rm.presets.POOL_101, players=2, seed=1)
STEP = rm.apply(GAME, 0, rm.DrawClosed())
POOL = rm.new_scoreboard(rm.Rules(format=rm.Pool(limit=51, reentry=rm.Reentry())), players=3)
BOARD = rm.settle(POOL, ["won", 30, 60])
OPEN = rm.new_scoreboard(rm.presets.POINTS_TABLE, players=3, chips=[90, 90, None])
HAND = rm.Hand(READY)
LOG = [("a", "hand", READY), ("b", "hand", ""), ("", "cut", "8S"), ("", "open", "2H")]

ODD = [
    *[None, True, -1, 3, 10**5000, 1.5, float("nan"), 1j, "", "x", "\0", b"x", object(), int, len],
    *[
        [],
        [None],
        [[]],
        [[None]],
        [1.5],
        ["x"],
        (object(),),
        {},
        {"a": 1},
        {1, 2},
        range(2),
        slice(1),
    ],
    *[np.array(3), np.array("x"), np.array([]), np.zeros((2, 2)), np.ma.masked, [np.array(3)]],
    *[pd.NA, pd.DataFrame([[1, 2]]), pd.Series([1, 2])],
    *[rm.JOKER, HAND, rm.Rules, rm.Rules(), rm.Drop(), GAME, STEP, BOARD, bots.PointsBot()],
]

# A good value for each argument that needs one, by its name or by "function.name".
GOOD = {
    "hand": READY, "best_discard.hand": READY + " 2H", "cards": READY, "groups": GROUPS,
    "wild": "8", "card": "AS", "copies.card": rm.JOKER, "value": "AS", "text": "AS", "code": 0,
    "codes": [0], "to_hands.codes": [HAND.codes], "rank": None, "suit": None, "index": 0,
    "rules": rm.Rules(), "players": 2, "seed": 1, "seat": 0, "reenter.seat": 2, "game": GAME,
    "seen": rm.view(GAME, 0), "action": rm.DrawClosed(), "message": "drop", "board": BOARD,
    "deal": ["won", 5, None], "record": rm.Record(setup=GAME.setup), "setup": GAME.setup,
    "to_dict.value": GAME, "cls": rm.Rules, "data": {}, "path": "rules.toml", "name": "points",
    "hands": [HAND.codes], "to_codes.hands": [READY], "count": 1, "matches": 1, "max_moves": 1,
    "bots": [bots.RandomBot()] * 2, "outcome": "won", "total": 0, "by_seat": [1, 2, 3],
    "pay.deal": BOARD.history[0], "standings": rm.new_scoreboard(players=3).standings,
    "join.board": OPEN, "join.seat": 2, "add_chips.board": OPEN, "sit_out.board": OPEN,
    "sit_in.board": OPEN, "chips": 5, "secret": b"s", "player_seeds": ["a"], "promise": "00",
    "step_or_game": STEP, "best_discard.hands": [(HAND + "2H").codes], "deals": 2,
    "agent": "player_0", "step.action": 0, "amend.deal": ["won", 5, 70],
    "verify.seen": [], "winners": [0], "match": GAME, "judged": rm.judge(GROUPS, wild="8"),
    "draws": 1, "log": LOG, "position.hand": HAND + "2H", "seats": [0, None],
    "refusal": rm.ParseError("no", "bad_action"), "shuffle.cards": list(HAND), "step": STEP,
    "merge.message": wire.message(GAME, 0), "update": wire.update(STEP, 0),
}  # fmt: skip

# These are the engine's own calls to a format, which it makes with the right types.
NOT_FOR_USERS = {"start", "settle"}


def an_env():
    table = pettingzoo.RummyEnv()
    table.reset(seed=1)
    return table


def public_calls():
    """Each function, each constructor that is public, and each method of a sample value."""
    samples = [
        HAND,
        rm.JOKER,
        rm.Pack(),
        rm.DropTable(),
        rm.Rules(),
        rm.Pool(),
        STEP,
        BOARD.standings,
    ]
    samples += [bots.RandomBot(), bots.PointsBot(), bots.DistanceBot(), bots.CasualBot(), an_env()]
    for module in [rm, *(import_module(f"rummy13.{name}") for name in api.MODULES)]:
        for name in module.__all__:
            value = getattr(module, name)
            is_made = inspect.isclass(value) and attrs.has(value) and name not in api.ONLY_READ
            if inspect.isfunction(value) or is_made:
                yield f"{module.__name__}.{name}", value
    for sample in samples:
        ours = [base for base in type(sample).__mro__ if base.__module__.startswith("rummy13")]
        for name in sorted({name for base in ours for name in vars(base)} - NOT_FOR_USERS):
            is_public = not name.startswith("_") or name in (
                "__add__",
                "__sub__",
                "__call__",
                "__contains__",
            )
            if is_public and inspect.isroutine(getattr(sample, name)):
                yield f"{type(sample).__name__}.{name}", getattr(sample, name)


CALLS = dict(public_calls())


def try_out(call, arguments):
    places = inspect.signature(call).parameters.values()
    first = [arguments.pop(p.name) for p in places if p.kind is p.POSITIONAL_ONLY]
    result = call(*first, **arguments)
    if isinstance(result, st.SearchStrategy):
        result.validate()
    elif isinstance(result, rm.Action | rm.Move | rm.Record | rm.Setup | rm.Rules | rm.Offer):
        rm.from_dict(type(result), rm.to_dict(result))


@pytest.mark.parametrize(("name", "call"), list(CALLS.items()), ids=list(CALLS))
def test_a_wrong_type_meets_only_our_own_errors(name, call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rules.toml").write_text("base = 'points'")
    short, parameters = name.rpartition(".")[2], inspect.signature(call).parameters
    good = {
        key: GOOD.get(f"{short}.{key}", GOOD.get(key))
        for key, p in parameters.items()
        if p.kind is not p.VAR_KEYWORD
        and (p.default is p.empty or key in ("matches", "max_moves", "deals", "setup"))
    }
    try_out(call, dict(good))
    faults = {}
    for key in parameters:
        for number, odd in enumerate(ODD):
            try:
                try_out(call, good | {key: odd})
            except (rm.RummyError, FileNotFoundError):
                pass
            except Exception as error:
                faults.setdefault(key, f"ODD[{number}]: {error!r}"[:150])
    assert not faults, faults
