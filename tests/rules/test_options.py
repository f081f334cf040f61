import pickle
from contextlib import nullcontext

import attrs
import numpy as np
import pytest

import rummy13 as rm

RANGES = {
    rm.Pack: {"decks": (1, 3), "printed_jokers": (0, 6)},
    rm.MeldRules: {"hand_size": (7, 21), "long_sequence": (3, 5), "max_set_size": (4, 13)},
    rm.ScoringRules: {"cap": (1, None), "loser_minimum": (0, 80)},
    rm.PlayRules: {"max_players": (2, 10), "missed_turns": (1, None), "turn_limit": (1, None)},
    rm.DropTable: dict.fromkeys(
        ["first", "middle", "wrong_show", "forfeit", "first_forfeit"], (0, None)
    ),
    rm.Points: {"deals": (1, None), "chips": (0, None), "point_value": (1, None)},
    rm.Pool: {"limit": (1, None)},
    rm.Reentry: {
        "times": (1, None),
        "offset": (0, None),
        "max_total": (0, None),
        "min_players": (1, None),
    },
    rm.Deals: {"deals": (1, None), "chips": (0, None)},
}


@pytest.mark.parametrize(
    ("cls", "name", "low", "high"),
    [(cls, name, *limits) for cls, options in RANGES.items() for name, limits in options.items()],
)
def test_a_number_is_checked_against_its_range(cls, name, low, high):
    for good in (low, high or 10**9):
        assert getattr(cls(**{name: good}), name) == good
    for bad in (low - 1, high + 1 if high else 10**5000):
        with pytest.raises(rm.RulesError, match=f"{cls.__name__}.{name}"):
            cls().replace(**{name: bad})


@pytest.mark.parametrize(
    ("cls", "name"),
    [(cls, field.name) for cls in [*RANGES, rm.Rules] for field in attrs.fields(cls) if field.init],
)
@pytest.mark.parametrize("value", ["77", 7.0, [], {}])
def test_no_option_takes_a_value_of_the_wrong_type(cls, name, value):
    with pytest.raises(rm.RulesError, match=f"{cls.__name__}.{name}"):
        cls(**{name: value})


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: rm.Pack(decks=True), "whole number from 1 to 3, not True"),
        (lambda: rm.Pack(wild_joker=False, wild_cards="rank_above"), "none is cut"),
        (lambda: rm.Pack(wild_joker=False, joker_cut="none"), "none is cut"),
        (lambda: rm.Pack(always_wild="2S"), "must be a rank"),
        (lambda: rm.Pack(wild_cards="opposite_color"), "did you mean 'opposite_colour'"),
        (lambda: rm.Pack(wild_joker=1), "true or false"),
        (lambda: rm.DropTable(wrong_show=None), "of 0 or more, not None"),
        (lambda: rm.MeldRules(ace="warps"), "did you mean 'wraps'"),
        (lambda: rm.MeldRules(pure_sequences=3), "a show needs only 2"),
        (lambda: rm.MeldRules(pure_sequences=-1), "from 0 to 3"),
        (lambda: rm.MeldRules(hand_size=8, sequences=3), "cannot hold"),
        (lambda: rm.Rules(melds=rm.MeldRules(tunnela=True)), "set Pack.decks to 3"),
        (lambda: rm.ScoringRules(values=[1] * 12), "13 numbers"),
        (lambda: rm.ScoringRules(values=[1] * 14), "13 numbers"),
        (lambda: rm.ScoringRules(values=[1] * 12 + [101]), r"values\[12\]"),
        (lambda: rm.ScoringRules(values=[-1] * 13), r"values\[0\]"),
        (lambda: rm.Rules(format=rm.Pool), r"an instance, as in Pool\(\)"),
        (lambda: rm.presets.named("pool_102"), "did you mean 'pool_"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(make, message):
    with pytest.raises(rm.RulesError, match=message):
        make()


def test_rules_are_frozen_hashable_values():
    rules = rm.Rules(melds=rm.MeldRules(ace="WRAPS"), scoring=rm.ScoringRules(values=[1] * 13))
    assert {rules: 1}[pickle.loads(pickle.dumps(rules))] == 1
    assert rules.melds.ace is rm.AceRule.WRAPS
    with pytest.raises(AttributeError):
        rules.pack = rm.Pack()
    with pytest.raises(TypeError):
        rm.Pack(2)


def test_a_default_that_depends_on_another_field_follows_it():
    assert rm.Deals().replace(deals=3).starting_chips == 240
    assert rm.Deals(chips=0).starting_chips == 0
    assert rm.DropTable().replace(middle=50).penalty("forfeit") == 50
    assert rm.DropTable(middle=None, wrong_show=70).penalty("forfeit") == 70
    assert rm.DropTable(forfeit=0).penalty("forfeit") == 0


@pytest.mark.parametrize(
    ("name", "differences"),
    [
        ("POINTS", {}),
        ("POOL_101", {"format": {"type": "pool", "limit": 101}}),
        (
            "POOL_201",
            {
                "format": {
                    "type": "pool",
                    "limit": 201,
                    "drops": {"first": 25, "middle": 50},
                    "reentry": {},
                }
            },
        ),
        ("DEALS_2", {"format": {"type": "deals", "deals": 2}}),
        ("DEALS_3", {"format": {"type": "deals", "deals": 3}}),
        (
            "PRACTICE",
            {
                "pack": {"printed_jokers": 4, "wild_joker": False},
                "play": {"wrong_show": "ends_deal"},
                "format": {"deals": None, "chips": 200},
            },
        ),
        ("POOL_101_STRICT", {"melds": {"wild_in_pure": False}, "format": {"type": "pool"}}),
        (
            "TEN_CARD",
            {
                "melds": {"hand_size": 10, "sequences": 1},
                "scoring": {"cap": 60},
                "format": {"drops": {"wrong_show": 60}},
            },
        ),
    ],
)
def test_each_preset_differs_from_the_defaults_as_the_rules_say(name, differences):
    assert (
        getattr(rm.presets, name) == rm.presets.named(name) == rm.from_dict(rm.Rules, differences)
    )


def test_numpys_integers_become_plain_ones():
    values = rm.ScoringRules(values=np.arange(13), cap=np.int64(5))
    assert {type(number) for number in (*values.values, values.cap)} == {int}


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: rm.Pack(decks=4), "out_of_range"),
        (lambda: rm.ScoringRules(values=[]), "out_of_range"),
        (lambda: rm.Pack(decks="2"), "bad_type"),
        (lambda: rm.new_scoreboard("pool_101", players=2), "bad_type"),
        (lambda: rm.Deals(tie="toss"), "unknown_word"),
        (lambda: rm.DropTable().penalty("drop"), "unknown_word"),
        (lambda: rm.MeldRules(pure_sequences=3), "contradictory"),
        (lambda: rm.MeldRules(hand_size=7, sequences=3), "contradictory"),
        (lambda: rm.ScoringRules(loser_minimum=81), "contradictory"),
        (lambda: rm.Rules(melds=rm.MeldRules(tunnela=True)), "contradictory"),
        (lambda: rm.Rules(format="pool"), "bad_format"),
    ],
)
def test_a_bad_setting_has_a_stable_code(make, code):
    with pytest.raises(rm.RulesError) as caught:
        make()
    assert caught.value.code == code


def test_replace_format_keeps_the_rest():
    changed = rm.presets.POOL_101_STRICT.replace_format(limit=51)
    assert changed == rm.Rules(melds=rm.MeldRules(wild_in_pure=False), format=rm.Pool(limit=51))


@pytest.mark.parametrize(("ace", "fits"), [("low", False), ("high_or_low", True), ("wraps", True)])
def test_a_show_that_is_one_pure_run_must_fit_beside_every_wild_rank(ace, fits):
    """With sevens wild, the run of seven can only be 8 to the ace."""
    melds = {"hand_size": 7, "sequences": 1, "long_sequence": 5, "wild_in_pure": False, "ace": ace}
    with nullcontext() if fits else pytest.raises(rm.RulesError):
        rm.Rules(melds=rm.MeldRules(**melds))


def test_a_format_that_is_all_in_cannot_have_side_payments():
    class Tipping(rm.Points):
        def side(self, deal):
            return [0] * len(deal.seats)

    assert rm.Rules(format=Tipping()).format.all_in is False
    with pytest.raises(rm.RulesError, match="all_in"):
        rm.Rules(format=Tipping(all_in=True))


def test_a_format_with_open_seats_must_keep_chips():
    class Chipless(rm.Points):
        def start(self, standings):
            return standings.replace(open_seats=True)

    with pytest.raises(rm.RulesError, match="must keep chips"):
        rm.new_scoreboard(rm.Rules(format=Chipless()), players=2)


def test_a_rule_object_shows_only_what_differs_from_the_defaults():
    assert repr(rm.Rules()) == "Rules()"
    house = rm.Rules(melds=rm.MeldRules(ace="wraps"), format=rm.Pool(limit=201))
    assert repr(house) == "Rules(melds=MeldRules(ace='wraps'), format=Pool(limit=201))"
    for rules in [
        house.replace(pack={"always_wild": 2}),
        *rm.presets.ALL.values(),
        rm.presets.POINTS_TABLE.replace_format(all_in=False),
    ]:
        assert eval(repr(rules), {name: getattr(rm, name) for name in rm.__all__}) == rules
