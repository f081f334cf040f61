import ast
import re

import pytest

import rummy13 as rm
from tests import api
from tests.processes import ROOT, output, python

pytestmark = pytest.mark.once


SOURCES = {path: path.read_text("utf-8") for path in (ROOT / "src/rummy13").rglob("*.py")}


def test_a_change_to_the_public_api_shows_in_its_list():
    listed = set(api.SNAPSHOT.read_text().splitlines())
    assert sorted(api.facts() ^ listed) == [], "if it is meant, run python -m tests.api"


def test_every_code_is_documented():
    page = (ROOT / "docs/errors.md").read_text()
    codes = [fact.split()[1] for fact in api.facts() if fact.startswith("code ")]
    assert [code for code in codes if f"`{code}`" not in page] == []


def test_every_code_comes_from_the_registry_and_every_registered_one_is_used():
    for path, text in SOURCES.items():
        for node in ast.walk(ast.parse(text)):
            called = getattr(getattr(node, "func", None), "id", "")
            if called == "Problem" or called.endswith(("Error", "Warning")):
                place = 0 if called == "Problem" else 1
                named = [keyword.value for keyword in node.keywords if keyword.arg == "code"]
                for code in [*node.args[place : place + 1], *named]:
                    assert not re.search("['\"]", ast.unparse(code)), f"{path}:{node.lineno}"
    used = set(re.findall(r"\b(?:Problem)?Code\.[A-Z_]+", "".join(SOURCES.values())))
    assert used == set(api.CODES)


def test_only_a_hand_and_the_solver_know_how_a_hand_keeps_its_cards():
    readers = {path.name for path, text in SOURCES.items() if re.search(r"(?<!13)\._codes", text)}
    assert readers == {"hand.py", "solver.py"}


def test_every_public_name_is_there_and_no_other():
    assert {name for name in dir(rm) if not name.startswith("_")} <= {*rm.__all__, *api.MODULES}
    assert output("from rummy13 import *; print(Game.__name__)") == "Game"
    with pytest.raises(AttributeError):
        rm.nothing  # noqa: B018


def test_playing_imports_nothing_heavy():
    code = """
import sys, rummy13 as rm
from rummy13 import bots, simulation
rm.view(rm.new_game(players=2, seed=1), 0)
print({"numpy", "cattrs", "Cython", "cython", "tqdm"} & set(sys.modules))
"""
    assert output(code) == "set()"


@pytest.mark.parametrize(
    ("module", "package", "extra"),
    [
        ("batch", "numpy", "research"),
        ("pettingzoo", "gymnasium", "pettingzoo"),
        ("vector", "gymnasium", "rl"),
        ("testing", "hypothesis", "testing"),
    ],
)
def test_a_missing_extra_gives_the_command_that_installs_it(module, package, extra):
    code = f"import sys; sys.modules['{package}'] = None; from rummy13.{module} import *"
    assert python("-c", code, text=True).stderr.endswith(f'pip install "rummy13[{extra}]"\n')


def test_a_trained_policy_can_be_served_without_gymnasium():
    code = """
import sys; sys.modules.update(gymnasium=None, pettingzoo=None)
from rummy13.pettingzoo import ACTIONS, observe
from rummy13.vector import Tables
print(len(ACTIONS), Tables(count=1, seed=1).masks.shape)
"""
    assert output(code) == "109 (1, 109)"
