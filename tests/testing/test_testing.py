import itertools
from fractions import Fraction

import attrs
import pytest
from hypothesis import Phase, find, settings

import rummy13 as rm
from rummy13 import testing
from tests.formats import FirstTo, Streak
from tests.game.tables import rules_with

pytestmark = pytest.mark.once
COUNTER = itertools.count()


@attrs.frozen
class Impure(FirstTo):
    def settle(self, standings, deal):
        return standings.replace(state=(next(COUNTER),))


@attrs.frozen
class Crashing(FirstTo):
    def settle(self, standings, deal):
        return standings.replace(state=(1 // (2 - standings.deals),))


@attrs.frozen
class Unsaveable(FirstTo):
    rate: Fraction = Fraction(1, 3)


def test_a_sound_format_passes():
    assert testing.check_rules(rm.Rules(format=Streak()), matches=3) is None


@pytest.mark.parametrize(
    ("format", "message"),
    [
        (Impure(), "replays to another game"),
        (Crashing(), "by zero"),
        (Unsaveable(), "cannot be stored"),
    ],
)
def test_an_unsound_format_is_caught(format, message):
    with pytest.raises(AssertionError, match=f"match 0, with 2 players, at move .*{message}"):
        testing.check_rules(rm.Rules(format=format))


def test_the_strategies_reach_the_rare_cases():
    quick = settings(max_examples=2000, phases=[Phase.generate])
    assert len(find(testing.hands(size=14), lambda hand: rm.JOKER in hand, settings=quick)) == 14
    assert find(testing.hands(), lambda hand: rm.can_declare(hand, wild=2), settings=quick)
    short = rules_with(
        rm.Pool(limit=81, reentry=rm.Reentry(min_players=1)), grouping="submitted", turn_limit=3
    )
    for phase in rm.Phase:
        games = testing.games(
            rm.presets.POINTS_TABLE if phase == "waiting" else short, players=4, max_moves=30
        )
        assert find(games, lambda game, wanted=phase: game.phase is wanted, settings=quick)
