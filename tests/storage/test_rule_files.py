import json

import attrs
import pytest
from hypothesis import given

import rummy13 as rm
from rummy13 import testing
from rummy13._files.loading import rules_as_toml
from tests.formats import FirstTo
from tests.values import check_round_trip

pytestmark = pytest.mark.once

CLUB = """# Café rules
base = "pool_201"

[melds]
ace = "wraps"

[scoring]
cap = "none"

[format]
limit = 151
drops.first = 15
"""
CLUB_RULES = rm.Rules(
    melds=rm.MeldRules(ace="wraps"),
    scoring=rm.ScoringRules(cap=None),
    format=rm.Pool(limit=151, drops=rm.DropTable(first=15, middle=50), reentry=rm.Reentry()),
)


@pytest.fixture
def load(tmp_path):
    def load(content, name="club.toml", **keywords):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return rm.load_rules(path, **keywords)

    return load


@pytest.mark.parametrize(
    "text", [CLUB, json.dumps(rm.to_dict(CLUB_RULES), indent=1)], ids=["toml", "json"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_however_it_was_saved(load, text, newline, encoding):
    assert load(text.replace("\n", newline).encode(encoding), "club.txt") == CLUB_RULES


def test_words_may_be_in_any_letter_case(load):
    text = CLUB.replace("wraps", "Wraps").replace("pool_201", "POOL_201").replace("none", "None")
    assert load(text + 'type = "Pool"') == CLUB_RULES


@pytest.mark.parametrize(
    ("base", "changes", "format"),
    [
        ("points", {"type": "deals"}, rm.Deals()),
        ("pool_101", {"type": "points"}, rm.Points()),
        ("deals_3", {"type": "points"}, rm.Points(deals=3)),
        ("practice", {"type": "Deals"}, rm.Deals(chips=200)),
        (
            "twenty_one_card",
            {"type": "deals"},
            rm.Deals(drops=rm.DropTable(first=30, middle=70, wrong_show=120)),
        ),
        (
            "pool_201",
            {"type": "first_to", "drops": {"first": 5}},
            FirstTo(drops=rm.DropTable(first=5, middle=50)),
        ),
    ],
)
def test_another_type_of_format_keeps_what_the_base_set(base, changes, format):
    rules = rm.from_dict(rm.Rules, {"base": base, "format": changes}, formats=[FirstTo])
    assert rules == rm.presets.named(base).replace(format=format)


def test_a_change_to_one_drop_keeps_the_others_of_a_format_of_ones_own(load):
    @attrs.frozen(kw_only=True)
    class Dear(FirstTo):
        drops: rm.DropTable = attrs.Factory(lambda: rm.DropTable(middle=70))

    rules = load('format.type = "dear"\nformat.drops.first = 5', formats=[Dear])
    assert rules.format.drops == rm.DropTable(first=5, middle=70)


def test_none_takes_away_what_the_base_has(load):
    assert load('base = "pool_201"\nformat.reentry = "none"').format.reentry is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format.drops.frist = 5", "format.drops.frist: no such key: did you mean 'first'"),
        ("scorring.cap = 5", "scorring: no such key: did you mean 'scoring'"),
        (
            "format.limit = 5",
            "format.limit: no such key with the type 'points': it belongs to pool",
        ),
        ('format.type = "pol"', "format.type: cannot be 'pol': did you mean 'pool'"),
        ('base = "pool_2001"', "did you mean 'pool_201'"),
        ('melds.ace = "wrap"', "melds.ace: cannot be 'wrap': did you mean 'wraps'"),
        ('pack.decks = "2"', "pack.decks: expected a whole number, not text"),
        ("pack.decks = 2.0", "pack.decks: expected a whole number"),
        ("pack.decks = true", "pack.decks: expected a whole number"),
        ("pack.decks = 4", "pack.decks: must be a whole number from 1 to 3, not 4"),
        ("pack.wild_joker = 1", "pack.wild_joker: expected true or false"),
        ('pack.wild_joker = "false"', "pack.wild_joker: expected true or false"),
        ('{"pack": {"joker_cut": null}}', "pack.joker_cut: cannot be None"),
        ("pack = 2", "pack: expected keys and values"),
        ('scoring.values = "1234567890123"', "scoring.values: expected a list"),
        ("scoring.values = [1, 2.5]", r"scoring.values\[1\]: expected a whole number"),
        ("melds.tunnela = true", "needs three copies"),
        ("version = 99", "upgrade rummy13"),
        ("pack.decks = ", "not valid TOML"),
        ("\n", "the file is empty"),
        ("base = \u201cpoints\u201d", "straight quotes"),
        ('{"pack": {"decks": 1, "decks": 2}}', "'decks' is given twice"),
        ("#" * 1_000_001, "larger than 1 MB"),
        ("a = " + "[" * 100_000, "nested"),
        ('{"a":' * 100_000, "nested"),
        ("a." * 400_000 + "a = 1", "nested"),
        *[
            (f"a = [{quotes}\n{quotes}, {{" + "a." * 400_000 + "a = 1}]", "nested")
            for quotes in ('"""', "'''")
        ],
        ("pack.decks = " + "9" * 5000, "not valid TOML"),
    ],
    ids=range(29),
)
def test_a_bad_file_is_refused_with_the_path_and_the_cause(load, text, message):
    with pytest.raises(rm.RulesError, match=f"club.toml: .*{message}"):
        load(text)


def test_a_format_of_ones_own_loads_when_it_is_listed(load):
    text = '[format]\ntype = "first_to"\nwins = 5'
    assert load(text, formats=[FirstTo]).format == FirstTo(wins=5)
    with pytest.raises(rm.RulesError, match=r"formats=\["):
        load(text)
    with pytest.raises(rm.RulesError, match=r"format\.wins: expected a whole number"):
        load(text.replace("5", '"5"'), formats=[FirstTo])


def test_a_format_that_would_come_back_as_another_is_not_stored():
    pool = attrs.make_class("Pool", {}, bases=(FirstTo,), frozen=True)
    typed = attrs.make_class(
        "Typed", {"type": attrs.field(default=1)}, bases=(FirstTo,), frozen=True
    )
    for cls in (pool, typed):
        with pytest.raises(rm.RulesError, match="rename"):
            rm.to_dict(rm.Rules(format=cls()))


@given(testing.rules())
def test_any_rules_round_trip_and_print_as_a_file_that_loads_back(tmp_path_factory, rules):
    for value in (rules, rules.pack, rules.format, rules.format.drops):
        check_round_trip(value)
    path = tmp_path_factory.getbasetemp() / "printed.toml"
    path.write_text(rules_as_toml(rules))
    assert rm.load_rules(path) == rules


def test_cards_hands_and_arrangements_are_stored_too():
    show = rm.judge("4S 5S 6S | 9D JK JD | 7S 7S", wild="8")
    for value in (rm.JOKER, rm.Hand("AS AS"), show, show.melds[1], show.problems[0]):
        check_round_trip(value)


def test_stored_rules_may_not_lose_a_key_but_a_file_may(load):
    data = rm.to_dict(rm.presets.POOL_201)
    del data["format"]
    with pytest.raises(rm.RecordError, match="format: this key is missing"):
        rm.from_dict(rm.Rules, data)
    assert load(json.dumps(data)) == rm.Rules()
    with pytest.raises(rm.RulesError, match="it belongs in 'melds'"):
        load("hand_size = 10")
    with pytest.raises(rm.RulesError, match=r"pack\.closed_joker: .* it belongs in 'play'"):
        load("[pack]\nclosed_joker = 1")


def test_a_format_may_hold_any_plain_data_and_gain_a_field():
    @attrs.frozen
    class Rich(FirstTo):
        rate: int | float = 1.5
        names: frozenset[str] = frozenset("ab")
        terms: rm.Reentry | None = None

    board = rm.new_scoreboard(rm.Rules(format=Rich(terms=rm.Reentry())), players=2)
    data = json.loads(json.dumps(rm.to_dict(board)))
    del data["rules"]["format"]["rate"]
    assert rm.from_dict(rm.Scoreboard, data, formats=[Rich]) == board
    with pytest.raises(rm.RulesError, match="expected a list"):
        rm.from_dict(Rich, {"names": "ab"})
