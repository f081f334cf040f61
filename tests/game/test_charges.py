"""Results and refusals explain themselves."""

import json
import random
import re

import attrs
import pytest
from pydantic import TypeAdapter

import rummy13 as rm
from rummy13 import wire
from rummy13._hands.problems import SENTENCES, params_of
from rummy13.testing._moves import some_move
from tests import brute
from tests.game.tables import Table, rules_with
from tests.processes import ROOT
from tests.samples import random_hand, random_rules
from tests.storage.test_golden import VERSIONS, load
from tests.values import check_round_trip

pytestmark = pytest.mark.once

PARAMS = {
    code: set(re.findall(r"`(\w+)`", params.partition(":")[0]))
    for codes, params in re.findall(
        r"^\| (`.*?) \| (.*?) \|",
        (ROOT / "docs/errors.md").read_text().partition("## What a player")[2].split("## Prob")[0],
        re.M,
    )
    for code in re.findall(r"\w+", codes)
}


def lines(scored):
    return [(charge.kind, charge.points) for charge in scored.charges]


@pytest.mark.parametrize("seed", range(40))
def test_a_hands_charges_are_the_cards_that_count_and_the_cap(seed):
    rules = random_rules(rng := random.Random(seed))
    for _ in range(30):
        hand, wild = random_hand(rng, rules)
        best, wilds = rm.arrange(hand, wild=wild, rules=rules), brute.wild_cards(wild, rules.pack)
        for shown in (best, rm.judge([hand[:3], hand[3:6], hand[6:]], wild=wild, rules=rules)):
            cards = [charge for charge in shown.charges if charge.kind == "card"]
            assert sum(charge.points for charge in cards) == shown.raw_points
            assert sum(charge.points for charge in shown.charges) == shown.points
            assert {charge.kind for charge in shown.charges} <= {"card", "cap"}
            assert len(hand - [charge.card for charge in cards]) == len(hand) - len(cards)
            for charge in cards:
                assert charge.points == brute.value(
                    brute.plain([charge.card]), wilds, rules.scoring
                )


@attrs.frozen(kw_only=True)
class Doubled(rm.Points):
    def price(self, deal):
        return [2 * points for points in deal.points]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ([rm.Drop()], [("first_drop", 20)]),
        ([rm.Timeout()], [("missed_turns", 40)]),
        ([rm.Forfeit()], [("lost_connection", 40)]),
        ([rm.Leave()], [("leave", 40)]),
        ([rm.DrawClosed(), rm.Declare("4S")], [("wrong_show", 80)]),
    ],
)
def test_a_fixed_penalty_names_its_cause_and_a_price_what_it_changed(moves, expected):
    game = rm.new_game(rules_with(Doubled(), missed_turns=1), players=2, seed=1, stacked="4S")
    for move in moves:
        game = rm.apply(game, 0, move).game
    assert lines(game.last_result.seats[0]) == [*expected, ("price", expected[0][1])]
    sent = wire.message(game, None)["view"]["result"]["charges"]
    assert sent == [
        [{"kind": k, "points": n, "card": None} for k, n in lines(game.last_result.seats[0])],
        [],
    ]


def test_a_deal_show_and_a_minimum_each_have_a_line():
    game = Table(deal_show=True, loser_minimum=15).game
    for move in (rm.DrawClosed(), rm.Declare("QS")):
        game = rm.apply(game, 0, move).game
    assert lines(game.last_result.seats[1])[-2:] == [("deal_show", -13), ("minimum", 3)]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_stored_result_has_the_lines_that_can_be_known(version):
    result = rm.from_dict(rm.Game, load("pool_game_draw.json", version)).last_result
    assert [sum(points for _, points in lines(seat)) for seat in result.seats] == [0, 65, 80]
    assert {kind for seat in result.seats for kind, _ in lines(seat)} <= {"card", "cap"}


def test_a_stored_count_that_the_usual_values_do_not_explain_is_one_line():
    rules = rm.Rules(scoring=rm.ScoringRules(values=[1] * 13))
    data = rm.to_dict(rm.judge("KS QH", wild=None, rules=rules))
    del data["counted"], data["values"]
    assert lines(rm.from_dict(rm.Arrangement, data | {"version": 3})) == [("other", 2)]


@pytest.mark.parametrize("seed", range(12))
def test_a_problem_stored_with_only_its_sentence_gets_its_params_back(seed):
    rules = random_rules(rng := random.Random(seed))
    for _ in range(40):
        hand, wild = random_hand(rng, rules)
        cut = rng.randint(1, 5)
        for problem in rm.judge([hand[:cut], hand[cut : cut + 3]], wild=wild, rules=rules).problems:
            data = rm.to_dict(problem)
            assert data.pop("params") == problem.params
            assert str(rm.from_dict(rm.Problem, data | {"version": 3})) == str(problem)


def test_the_manual_and_the_wire_have_each_problems_params():
    page = (ROOT / "docs/errors.md").read_text().partition("## Problems")[2]
    for code in SENTENCES:
        (row,) = re.findall(rf"^\| [^|]*`{code}`[^|]*\|([^|]*)", page, re.M)
        assert tuple(re.findall(r"`(\w+)`", row)) == params_of(code)
        assert set(params_of(code)) <= wire.schema()["$defs"]["Params"]["properties"].keys()


def test_each_refusal_that_a_player_can_meet_has_the_params_in_the_manual():
    strict = {"open_joker": "first_card_only", "throw_back": False, "hand_size": 7}
    formats = [rm.Pool(drops=rm.DropTable(middle=None)), rm.presets.POINTS_TABLE.format]
    texts = ["drop", "draw_open", "sit_out", "timeout", "discard 4\x1b", "x" * 2_000, "{", "join"]
    met, shape = set(), TypeAdapter(wire.Error)
    for seed in range(12):
        rng = random.Random(seed)
        game = rm.new_game(rules_with(formats[seed % 2], **strict), players=3, seed=seed)
        while game.seq < 120:
            seat = rng.choice([*game.to_act, rng.randrange(3)])
            card = rng.choice([rm.view(game, seat).drawn or "KC", "4S"])
            for text in [*texts, f"discard {card}", f"declare {card}: 4S"]:
                seq = rng.choice([game.seq] * 5 + [0, 999])
                try:
                    rm.apply(game, seat, rm.parse_action(text), expect_seq=seq)
                except rm.RummyError as error:
                    sent = wire.error(error)
                    assert set(sent["params"]) == PARAMS[sent["code"]], sent
                    assert shape.validate_json(json.dumps(sent), strict=True) == sent
                    assert sent["params"].get("text", "").isprintable()
                    met.add(error.code)
            if game.is_over:
                break
            move = some_move(game, rng.randrange)
            game = rm.apply(game, move.seat, move.action).game
    assert PARAMS.keys() - met <= {
        "doubtful_note",
        "doubtful_groups",
        "seat_is_taken",
        "table_waiting",
        "match_over",
        "format_forbids",  # which test_allows.py has
    }


def test_only_the_player_who_made_a_wrong_show_sees_why_after_reconnecting():
    game = rm.apply(rm.new_game(players=3, seed=1), 0, rm.DrawClosed()).game
    step = rm.apply(game, 0, rm.Declare(rm.view(game, 0).hand[0]))
    told = wire.message(step, 0)["events"][0]["problems"]
    check_round_trip(step.game)
    later = rm.apply(step.game, 1, rm.DrawClosed()).game
    assert told
    assert [wire.message(later, seat)["view"]["problems"] for seat in (0, 1, None)] == [
        told,
        [],
        [],
    ]
