"""What the type checker and the manual know about the state machine."""

import html
import random
import re
import runpy
from typing import get_args

import pytest

import rummy13 as rm
from rummy13._game import actions
from rummy13._game.draft import changed
from rummy13.testing._moves import some_move
from tests.game.tables import rules_with
from tests.processes import ROOT, python

pytestmark = pytest.mark.once
DRAWING = runpy.run_path(str(ROOT / "docs/draw_phases.py"))


def test_a_misspelt_field_is_a_type_error(tmp_path):
    code = """
from rummy13._game.draft import Draft, changed
def slip(draft: Draft) -> None:
    changed(draft.deal, finsh_card=None)
    changed(draft.deal, drew_open="4S")
"""
    report = python("-m", "mypy", "-c", code, cwd=tmp_path, text=True).stdout
    assert 'Unexpected keyword argument "finsh_card"' in report
    assert re.search('"drew_open" .* has incompatible type "str"', report)


def test_a_misspelt_field_fails_when_it_runs_too():
    with pytest.raises(TypeError, match="finsh_card"):
        changed(rm.new_game(players=2, seed=1)._deal, finsh_card=3)


def test_every_action_is_known_to_the_machine():
    defined = {
        v for v in vars(actions).values() if isinstance(v, type) and issubclass(v, rm.Action)
    }
    assert defined == {rm.Action, *actions.SPECS}
    for_table = {kind for kind in actions.SPECS if actions.SPECS[kind].sender.name == "TABLE"}
    assert set(get_args(actions.TableAction)) == for_table
    assert set(get_args(actions.SeatAction)) == actions.SPECS.keys() - for_table


def test_the_manual_lists_exactly_the_changes_of_phase_that_play_makes():
    found, played, rng = set(), set(), random.Random(1)
    for seed in range(900):
        pool = rm.Pool(limit=rng.choice([30, 90]), reentry=rm.Reentry(min_players=1))
        format = pool if seed % 8 else rm.presets.POINTS_TABLE.format
        rules = rules_with(format, grouping=rng.choice(["best", "submitted"]), turn_limit=3)
        rules = rules.replace(play={"declare": rng.choice(["one_step", "two_steps"])})
        game = rm.new_game(rules, players=3, seed=seed)
        while not game.is_over and game.seq < 60:
            move = some_move(game, rng.randrange, mishaps=60)
            before, game = game, rm.apply(game, move.seat, move.action).game
            if not isinstance(move.action, rm.Amend):
                found.add((before.phase, game.phase))
            played.add(type(move.action))
    assert played == set(actions.SPECS), "testing/_moves.py must play every action"
    assert {(old, new) for old, new in found if old != new} == DRAWING["listed_changes"]()


def test_the_picture_of_the_phases_is_drawn_from_that_list():
    picture = html.unescape((ROOT / "docs/images/phases.svg").read_text())
    assert set(re.findall(r"<title>(\w+->\w+)</title>", picture)) == set(DRAWING["arrows"]())
