"""Every text that the library prints for cards or groups reads back the same, or is refused."""

import contextlib
import io
import re

import pytest
from hypothesis import given

import rummy13 as rm
from rummy13._cli import main
from tests.search.test_search import tables

pytestmark = pytest.mark.once


def read_back(read, text):
    try:
        return read(text)
    except rm.ParseError:
        return None


def groups_in(text):
    return rm.SubmitGroups(text).groups


@given(tables(rm.Rules()))
def test_the_text_of_a_value_reads_back(case):
    hand, table = case
    best = rm.arrange(hand, **table)
    groups = tuple(filter(None, [*(meld.cards for meld in best.melds), best.deadwood]))
    title = re.search("<title>(.*)</title>", best._repr_svg_())[1]
    assert groups_in(str(best)) == groups_in(title) == groups
    assert rm.Hand(str(hand)) == rm.Hand(str(best)) == hand
    for meld in best.melds:
        assert groups_in(str(meld)) == (meld.cards,)
    for action in (rm.Declare(hand[0], best.groups), rm.SubmitGroups(groups), rm.Discard(hand[0])):
        assert rm.parse_action(str(action)) == action
    stored = rm.to_dict(rm.SubmitGroups(groups))["groups"]
    assert groups_in(str(stored)) == groups
    for value in (hand, hand[0], best, best.groups, *best.melds, *best.problems):
        assert read_back(rm.Hand, repr(value)) is None
    for problem in rm.judge([hand[:1], hand[1:3], hand[3:6], hand[6:]], **table).problems:
        assert read_back(rm.Hand, str(problem)) is None


@given(tables(rm.Rules()))
def test_a_line_of_the_command_line_reads_back_or_is_refused(case):
    hand, table = case
    best = rm.arrange(hand, **table)
    groups = [*(meld.cards for meld in best.melds), *filter(None, [best.deadwood])]
    for command in ("score", "judge"):
        with contextlib.redirect_stdout(io.StringIO()) as out:
            assert main([command, str(best), "--wild", str(table["wild"])]) == 0
        for line, group in zip(out.getvalue().splitlines(), groups, strict=False):
            assert read_back(groups_in, line) is None
            assert read_back(groups_in, line[17:]) in (None, (group,))
            assert read_back(rm.Hand, line[17:]) in (None, rm.Hand(group))
