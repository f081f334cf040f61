"""A rule that the builder wrote is never silently ignored."""

import json

import attrs
import pytest

import rummy13 as rm
from rummy13 import testing
from tests.formats import FirstTo

pytestmark = pytest.mark.once
frozen = attrs.frozen(kw_only=True)


def subclass(base, decorate, annotate=False, **body):
    annotations = {name: type(value) for name, value in body.items() if annotate}
    cls = type("Mine", (base,), body | {"__annotations__": annotations, "__module__": __name__})
    return decorate(cls) if decorate else cls


UNSLOTTED = attrs.frozen(kw_only=True, slots=False)
IGNORED = [
    ("limit", {"format": subclass(rm.Pool, frozen, limit=240)()}),
    ("limit", {"format": subclass(rm.Pool, UNSLOTTED, limit=240)()}),
    ("limit", {"format": subclass(rm.Pool, None, limit=240)()}),
    ("limit", {"format": subclass(rm.Pool, None, True, limit=240)()}),
    ("limit", {"format": subclass(rm.Pool, frozen, limit=property(lambda _: 240))()}),
    ("limit", {"format": subclass(subclass(rm.Pool, frozen, limit=240), frozen)()}),
    ("wins", {"format": subclass(FirstTo, None, wins=5)()}),
    ("first", {"format": rm.Pool(drops=subclass(rm.DropTable, frozen, first=5)())}),
    ("third", {"format": rm.Pool(drops=subclass(rm.DropTable, frozen, True, third=5)())}),
    ("ace", {"melds": subclass(rm.MeldRules, frozen, ace="wraps")()}),
    ("most_jokers", {"melds": subclass(rm.MeldRules, frozen, True, most_jokers=1)()}),
    ("most_jokers", {"melds": subclass(rm.MeldRules, None, most_jokers=1)()}),
    ("knights", {"pack": subclass(rm.Pack, frozen, True, knights=4)()}),
]


@pytest.mark.parametrize(("name", "parts"), IGNORED)
def test_a_rule_that_would_never_be_read_is_refused(name, parts):
    with pytest.raises(rm.RulesError, match=f"Mine.{name} is ignored.*; ") as caught:
        rm.Rules(**parts)
    assert caught.value.code == "ignored_rule"


@pytest.mark.parametrize("slip", [{"limit": 240}, {"prices": lambda self, deal: [0, 0]}])
def test_what_was_stored_under_such_a_format_still_opens_and_replays(slip):
    game = rm.new_game(rm.Rules(format=subclass(rm.Pool, frozen)()), players=2, seed=1)
    data = rm.to_dict(rm.Record(setup=game.setup, moves=[rm.Move(0, rm.Drop())]))
    formats = [subclass(rm.Pool, frozen, **slip)]
    board = rm.replay(rm.from_dict(rm.Record, data, formats=formats)).scoreboard
    assert (board.totals, board.standings.limit) == ((20, 0), 101)
    with pytest.raises(rm.RulesError, match="Mine"):
        rm.from_dict(rm.Rules, {"format": {"type": "mine"}}, formats=formats)


@pytest.mark.parametrize(
    ("format", "limit"),
    [
        (subclass(rm.Pool, frozen, True, limit=240, bonus=5)(), 240),
        (subclass(rm.Pool, frozen, True, limit=240)(limit=50), 50),
        (subclass(subclass(rm.Pool, frozen, limit=1), frozen, True, limit=240)(), 240),
        (subclass(rm.Pool, None, BONUS=5)(), 101),
        (subclass(rm.Pool, frozen, stats=lambda self: 1, size=lambda self: 2)(), 101),
    ],
)
def test_a_subclass_that_works_is_taken(format, limit):
    assert rm.new_scoreboard(rm.Rules(format=format), players=2).standings.limit == limit


@pytest.mark.parametrize(
    ("name", "method", "advice"),
    [
        ("prices", lambda self, deal: deal.points, "did you mean price"),
        ("Price", lambda self, deal: deal.points, "did you mean price"),
        ("setle", lambda self, standings, deal: standings, "did you mean settle"),
        ("price", lambda self, deal, standings: deal.points, "take the deal and nothing else"),
        ("price", lambda self: [], "take the deal and nothing else"),
        ("sides", staticmethod(lambda deal: deal.points), "did you mean side"),
        ("settle", lambda self, deal: deal, "take the standings and the deal and"),
    ],
)
def test_a_method_that_would_never_be_called_is_refused(name, method, advice):
    with pytest.raises(rm.RulesError, match=f"Mine.{name} is never called; .*{advice}"):
        rm.Rules(format=subclass(rm.Pool, frozen, **{name: method})())


@pytest.mark.parametrize(
    "name", ["pirce", "prce", "prixe", "pricing", "get_price", "strat", "starts", "sid", "sides"]
)
def test_a_slip_of_the_pen_is_a_misspelling(name):
    with pytest.raises(rm.RulesError, match=f"Mine.{name} is never called; did you mean"):
        rm.Rules(format=subclass(rm.Pool, frozen, **{name: lambda self, deal: 1})())


@pytest.mark.parametrize(
    "name", ["prize", "stake", "stats", "size", "restart", "state", "aside", "side_pot", "prizes"]
)
def test_a_word_of_its_own_is_no_misspelling(name):
    format = subclass(rm.Pool, frozen, **{name: lambda self, deal: 1})()
    assert rm.Rules(format=format).format is format


@frozen
class Prizes(rm.Pool):
    def prize(self, seat):
        return seat

    def start(self, standings):
        return standings.replace(state=tuple(self.prize(seat) for seat in range(2)))


def test_a_helper_that_the_format_calls_passes_the_check():
    testing.check_rules(rules := rm.Rules(format=Prizes()), matches=1, max_moves=5)
    assert rm.new_scoreboard(rules, players=2).standings.state == (0, 1)


def test_a_mapping_changes_only_what_it_names():
    large = rm.presets.TWENTY_ONE_CARD
    wraps = large.replace(melds={"ace": "wraps"}, scoring={"value_cards": {"copies": [1, 2, 3]}})
    assert (wraps.melds.hand_size, wraps.melds.ace, wraps.scoring.cap) == (21, "wraps", 120)
    assert wraps.scoring.value_cards == rm.ValueCards(copies=(1, 2, 3))
    cheap = rm.presets.POOL_201.replace_format(drops={"first": 15})
    assert cheap == rm.presets.POOL_201.replace(format={"drops": {"first": 15}})
    assert cheap.format.drops == rm.DropTable(first=15, middle=50)
    assert rm.Pool().replace(reentry={"offset": 1}).reentry == rm.Reentry(offset=1)
    assert rm.Rules(format=FirstTo()).replace_format(drops={"first": 5}).format.drops.first == 5


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"melds": {"aces": "low"}}, "MeldRules has no option 'aces': did you mean 'ace'"),
        ({"melds": {1: 2}}, "MeldRules has no option 1"),
        ({"melds": {"hand_size": {"a": 1}}}, "hand_size must be a whole number"),
        ({"play": {"turn_limit": {}}}, "turn_limit must be a whole number"),
    ],
)
def test_a_slip_in_a_mapping_is_named(changes, message):
    with pytest.raises(rm.RulesError, match=message):
        rm.Rules().replace(**changes)


@pytest.mark.parametrize(("good", "equal"), [(3, 3.0), (1, True)])
def test_a_format_that_could_not_be_read_is_refused_after_an_equal_one_was_stored(good, equal):
    data = json.loads(json.dumps(rm.to_dict(rm.Rules(format=FirstTo(wins=good)))))
    assert rm.from_dict(rm.Rules, data, formats=[FirstTo]).format.wins == good
    for value in (rm.Rules(format=FirstTo(wins=equal)), FirstTo(wins=equal)):
        with pytest.raises(rm.RulesError, match="cannot be stored"):
            rm.to_dict(value)


def test_under_a_price_a_scorekeeper_may_enter_what_a_played_deal_could_cost():
    double = subclass(rm.Pool, frozen, price=lambda self, deal: [2 * n for n in deal.points])
    board = rm.new_scoreboard(rm.Rules(format=double(limit=500)), players=3)
    row = rm.settle(board, ["won", 160, "40 first drop"]).history[0]
    assert (row.points, row.outcomes) == ((0, 160, 40), ("won", "scored", "first_drop"))
    with pytest.raises(rm.IllegalActionError, match="costs 0"):
        rm.settle(board, ["5 won", 1, 1])
