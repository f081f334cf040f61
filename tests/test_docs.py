"""Every example in the README and the manual runs, and prints what the page says."""

import codeop
import doctest
import inspect
import json
import re
import shlex
import sys
import tomllib
import types
from enum import StrEnum
from importlib import import_module

import attrs
import pytest

import rummy13 as rm
from rummy13._cli import main
from rummy13._rules.options import Number
from tests import api
from tests.processes import ROOT, python

BLOCK = re.compile(r"^```(?:\{code-block\} )?(\w+)\n(?::caption: (\S+)\n\n)?(.*?)^```", re.M | re.S)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

pytestmark = pytest.mark.once


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```pycon" in page.read_text("utf-8")],
    ids=lambda page: page.name,
)
def test_the_examples_on_a_page_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "__main__", script := types.ModuleType("__main__"))
    names = vars(script)
    for language, file, text in BLOCK.findall(page.read_text("utf-8")):
        if file:
            (tmp_path / file).write_text(text, "utf-8")
        elif language == "python":
            exec(compile(text, page.name, "exec"), names)
        elif language == "pycon":
            session = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
            session.globs, report = names, []
            doctest.DocTestRunner(verbose=False).run(session, out=report.append, clear_globs=False)
            assert not report, "".join(report)
        elif language == "console":
            command, expected = text.split("\n", 1)
            capsys.readouterr()
            assert main(shlex.split(command.removeprefix("$ rummy13"))) == 0
            printed = capsys.readouterr().out
            assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), (
                printed
            )
        else:
            assert language in ("sh", "text"), f"a block of {language} would go untested"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_session_can_be_pasted_into_python(page):
    """Python's prompt needs an empty line after a loop or a function, and doctest does not."""
    for language, _, text in BLOCK.findall(page.read_text("utf-8")):
        is_typed = language == "python" and page.stem in ("README", "quickstart")
        lines = text.splitlines() if is_typed else re.findall(r"^(?:>>>|\.\.\.) ?(.*)", text, re.M)
        pending = []
        for line in lines if is_typed or language == "pycon" else []:
            pending.append(line)
            if codeop.compile_command("\n".join(pending), page.name):
                pending.clear()
        assert not pending


def test_the_table_of_options_says_what_each_field_declares():
    page = (ROOT / "docs/options.md").read_text()
    rows = {row[0]: row for row in re.findall(r"^\| `(\w+\.\w+)` \| `(.*?)` \|(.*)", page, re.M)}
    parts = [rm.Pack, rm.MeldRules, rm.ScoringRules, rm.PlayRules, rm.Points, rm.Pool, rm.Reentry]
    for cls in [*parts, rm.Deals, rm.DropTable, rm.ValueCards]:
        for field in (field for field in attrs.fields(cls) if field.name != "drops"):
            name, default, meaning = rows.pop(f"{cls.__name__}.{field.name}")
            usual = getattr(cls(), field.name)
            assert default == json.dumps("none" if usual is None else usual), name
            if isinstance(number := field.validator, Number):
                assert (
                    f"{number.low} {f'to {number.high}' if number.high else 'or more'}" in meaning
                )
            if isinstance(field.default, StrEnum):
                assert all(f'"{word}"' in default + meaning for word in field.type), name
    assert not rows


def test_the_table_of_layers_is_the_linters_list():
    page = (ROOT / "docs/architecture.md").read_text().split("\n## ")[1]
    listed = [set(re.findall(r"\w+", row)) for row in re.findall(r"^\| (`.*?) \|", page, re.M)]
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    assert listed == [set(layer.split(" | ")) for layer in layers]


def test_the_reference_has_every_public_name():
    listed = re.findall(
        r"^\.\. (?:auto(?!module)\w+|data):: (\w+)", (ROOT / "docs/api.md").read_text(), re.M
    )
    assert set(rm.__all__) - set(listed) == {"presets"}


def public_values():
    for module in [rm, *(import_module(f"rummy13.{name}") for name in api.MODULES)]:
        yield from ((f"{module.__name__}.{name}", getattr(module, name)) for name in module.__all__)


def test_every_public_name_is_in_the_built_reference(tmp_path):
    """A preset is a row of the page of options instead."""
    built = ROOT / "docs/_build/html/api.html"
    sources = [ROOT / "docs/api.md", *(ROOT / "src").rglob("__init__.py*")]
    if not built.exists() or built.stat().st_mtime < max(p.stat().st_mtime for p in sources):
        built = tmp_path / "api.html"
        python("-m", "sphinx", "-q", ROOT / "docs", tmp_path, check=True)
    ids = set(re.findall(r'id="([\w.]+)"', built.read_text("utf-8")))
    options = (ROOT / "docs/options.md").read_text("utf-8")
    names = {name for name, _ in public_values()} - ids
    assert {
        name for name in names if f"`{name.removeprefix('rummy13.presets.')}`" not in options
    } == set()


def test_a_function_of_several_arguments_lists_them():
    lacking = []
    for name, value in public_values():
        if inspect.isfunction(value) and not re.search(r":func:`(score|env)`", value.__doc__):
            own = inspect.signature(value).parameters.keys()
            if len(own) > 1:
                own -= {"hand", "cards", "groups", "wild", "rules"}
                lacking += [
                    f"{name}({each})" for each in own if f":param {each}:" not in value.__doc__
                ]
    assert lacking == []
