import json
import random
import re
from typing import get_args, get_type_hints

import pytest
from fastapi import FastAPI
from jsonschema import Draft202012Validator
from pydantic import TypeAdapter, ValidationError

import rummy13 as rm
from rummy13 import wire
from rummy13._cli import main
from rummy13._game.actions import PLAYER_ACTIONS
from rummy13.testing._moves import some_move
from tests import schema
from tests.game.tables import GROUPS, Table, rules_with

pytestmark = pytest.mark.once

MESSAGE = TypeAdapter(wire.Message)
VALIDATOR = Draft202012Validator(wire.schema())
TABLES = {
    **rm.presets.ALL,
    "submitted": rules_with(
        rm.Pool(limit=41, reentry=rm.Reentry()), grouping="submitted", turn_limit=4
    ),
}


KNOWN_WORDS = {
    word
    for choice in re.findall(r'"enum": (\[.*?\])', json.dumps(wire.schema()))
    for word in json.loads(choice)
}


def words_in(message):
    view = message["view"]
    yield view["phase"]
    yield from (seat[key] for seat in view["seats"] for key in ("status", "standing"))
    yield from (word for row in view["sheet"] for word in row["outcomes"] if word)
    yield from (meld["kind"] for meld in (view["show"] or {"melds": []})["melds"])


def test_the_shipped_schema_is_that_of_the_types(capsys):
    assert wire.schema() == schema.generated(), "run python -m tests.schema"
    assert schema.STUB.read_text() == schema.stub(), "run python -m tests.schema"
    Draft202012Validator.check_schema(wire.schema())
    assert main(["schema"]) == 0
    assert json.loads(capsys.readouterr().out) == wire.schema()


def test_each_kind_of_event_and_of_a_players_action_has_one_shape():
    def tags(union, key):
        return sorted(get_args(get_type_hints(shape)[key])[0] for shape in get_args(union))

    assert tags(wire.Event, "kind") == sorted(rm.EventKind)
    assert tags(wire.Action, "type") == sorted(PLAYER_ACTIONS)
    assert set(get_args(get_args(get_type_hints(wire.View)["phase"])[0])) == set(rm.Phase)


@pytest.mark.parametrize("name", TABLES)
def test_messages_from_random_play_are_just_what_the_schema_says(name):
    rng, game, validated = random.Random(name), None, set()
    for number in range(500):
        if game is None or game.is_over:
            game = rm.new_game(TABLES[name], players=rng.choice([2, 4, 6]), seed=number)
        move = some_move(game, rng.randrange, mishaps=20)
        step = rm.apply(game, move.seat, move.action)
        game, seat = step.game, rng.choice([None, move.seat, *step.game.to_act])
        sent = wire.message(step, seat)
        assert repr(json.loads(json.dumps(sent))) == repr(sent), "it is not plain data"
        assert MESSAGE.validate_python(sent, strict=True) == sent, "it has a key that has no type"
        assert set(words_in(sent)) <= KNOWN_WORDS, "the types pass it as a later release's word"
        assert tuple(map(rm.parse_action, sent["legal"])) == rm.legal_actions(rm.view(game, seat))
        assert wire.message(game, seat) == sent | {"events": []}
        if (kinds := tuple(event["kind"] for event in sent["events"])) not in validated:
            VALIDATOR.validate(sent)  # slow, so once for each run of events
            validated.add(kinds)
    assert not VALIDATOR.is_valid(sent | {"events": [{"kind": "cut", "number": 1, "seq": 1}]})


def passes(check, error, data):
    try:
        check(data)
    except error:
        return False
    return True


@pytest.mark.parametrize("action", sorted(PLAYER_ACTIONS))
def test_the_schema_and_pydantic_take_just_the_keys_that_parse_action_does(action):
    groups = [["AS", "2S"]]
    base = {
        "discard": {"card": "AS"},
        "declare": {"card": "AS"},
        "submit_groups": {"groups": groups},
    }
    actions = Draft202012Validator({"$ref": "#/$defs/Action", "$defs": wire.schema()["$defs"]})
    values = {"card": "AS", "groups": groups, "accept": False, "version": 1}
    for extra in [
        *values.items(),
        *dict.fromkeys(values).items(),
        ("acept", False),
        ("version", 2),
    ]:
        data = {"type": action, **base.get(action, {}), **dict([extra])}
        expected = passes(rm.parse_action, rm.ParseError, data)
        assert actions.is_valid(data) == expected, data
        assert passes(TypeAdapter(wire.Action).validate_python, ValidationError, data) == expected


def test_what_a_later_release_may_add_passes_the_schema_and_pydantic():
    sent = wire.message(Table().game, 0) | {"news": 1}
    sent["events"] = [{"number": 1, "seq": 1, "kind": "knocked", "seat": 0}]
    sent["view"] |= {"phase": "passing", "news": 1}
    sent["view"]["seats"][0] |= {"status": "knocked", "standing": "invited"}
    VALIDATOR.validate(sent)
    assert MESSAGE.validate_python(sent)["events"][0]["kind"] == "knocked"
    sent["events"][0]["kind"] = "discarded"  # a kind that is known must still be whole
    assert not VALIDATOR.is_valid(sent)
    assert not passes(MESSAGE.validate_python, ValidationError, sent)


def test_fastapi_takes_the_types_as_they_are():
    app = FastAPI()

    @app.post("/move")
    def move(action: wire.Action) -> wire.Message: ...

    described = app.openapi()
    assert "requestBody" in described["paths"]["/move"]["post"]
    assert {"Message", "Discard", "DealtEvent"} <= described["components"]["schemas"].keys()


def test_a_message_has_what_a_screen_shows_worked_out():
    table = Table(format=rm.Pool(limit=61, reentry=rm.Reentry(offset=1)))
    table.play("0 draw closed")
    seats = wire.message(table.step, 0)["view"]["seats"]
    assert [(seat["drop_price"], seat["drops_left"]) for seat in seats] == [
        (40, 3),
        (20, 3),
        (20, 3),
    ]
    table.play(f"0 declare QS: {GROUPS}")
    events = {event["kind"]: event for event in wire.message(table.step, None)["events"]}
    assert [
        " ".join(meld["cards"]) for meld in events["declared"]["show"]["melds"]
    ] == GROUPS.split(" | ")
    assert events["deal_ended"]["result"]["shows"][1]["loose"] == ["QH", "3D", "2C", "KC"]
    assert events["reentry_offered"]["offer"] == {"total": 26, "chips": None}

    table = Table(format=rm.Points(point_value=2))
    table.play("0 draw closed", "0 declare QS")
    view = wire.message(table.game, 1)["view"]
    assert view["result"]["chips"] == view["sheet"][0]["chips"] == [210, -50, -160]


@pytest.mark.parametrize("wrap", [lambda action: action, rm.AutoPlay])
def test_only_the_player_is_told_why_a_show_was_wrong(wrap):
    table = Table()
    table.play("0 draw closed", (0, wrap(rm.Declare("KD", GROUPS.replace("KD", "QS")))))

    def problems(seat):
        events = wire.message(table.step, seat)["events"]
        return next(event["problems"] for event in events if event["kind"] == "wrong_show")

    assert [(found["code"], found["group"]) for found in problems(0)] == [
        ("mixed", ["KS", "KH", "QS"])
    ]
    assert problems(1) == problems(None) == []


def test_a_message_stays_under_28_kb_in_a_long_session_of_the_largest_hands():
    rules = rm.presets.TWENTY_ONE_CARD.replace_format(deals=None)
    game = rm.new_game(rules.replace(play=rm.PlayRules(turn_limit=700)), players=6, seed=1)
    for _ in range(120):
        while game.to_act:
            game = rm.apply(game, game.to_act[0], rm.Drop()).game
        game = rm.apply(game, None, rm.NextDeal()).game
    while game.to_act:  # until every seat has taken and thrown all that is remembered
        seat, turns = game.to_act[0], rm.view(game, None).turns
        game = rm.apply(game, seat, rm.DrawOpen() if turns // 6 % 2 else rm.DrawClosed()).game
        step = rm.apply(game, seat, rm.Discard(rm.view(game, seat).drawn))
        game = step.game
    sent = wire.message(step, 0)
    assert [row["deal"] for row in sent["view"]["sheet"]] == [117, 118, 119, 120, 121]
    assert len(json.dumps(sent)) < 28_000


@pytest.mark.parametrize("name", ["POOL_101", "POOL_101_STRICT", "TWENTY_ONE_CARD", "POINTS_TABLE"])
def test_a_client_can_rebuild_the_rules_from_a_message(name):
    rules = getattr(rm.presets, name)
    table = wire.message(rm.new_game(rules, players=2, seed=1), None)["view"]["table"]
    assert rm.from_dict(rm.Rules, table["rules"]) == rules
    assert (table["format"], table["point_value"]) == (
        ("pool", None) if "POOL" in name else ("points", 1)
    )


def test_the_last_result_stays_during_the_next_deal():
    table = Table(players=2)
    table.play("0 drop")
    result = wire.message(table.game, 0)["view"]["result"]
    table.play("next")
    seen = wire.message(table.game, 0)["view"]
    assert result is not None
    assert (seen["result"], seen["last_result"]) == (None, result)


def test_verdicts_and_errors_are_as_the_schema_says():
    labels = wire.verdicts(rm.judge("4S 5S 6S | 9D JK JD | 7S 7S 7D | KC QH 2C 3D", wild="8"))
    assert [(label["kind"], label["points"]) for label in labels] == [
        *[("pure_sequence", 0), ("impure_sequence", 0), (None, 21), (None, 25)]
    ]
    with pytest.raises(rm.ParseError) as caught:
        rm.parse_action("jump")
    refusal = wire.error(caught.value)
    assert refusal == {"code": caught.value.code, "message": str(caught.value), "params": {}}
    for name, value in [("Error", refusal), *(("Verdict", label) for label in labels)]:
        schema = {"$ref": f"#/$defs/{name}", "$defs": wire.schema()["$defs"]}
        Draft202012Validator(schema).validate(value)


def standings(game):
    return [seat["standing"] for seat in wire.message(game, None)["view"]["seats"]]


@pytest.mark.parametrize(("chips", "standing"), [(99, "short_of_chips"), (100, "in")])
def test_a_seat_is_short_of_chips_only_below_the_least_that_the_table_asks(chips, standing):
    game = rm.new_game(rm.presets.POINTS_TABLE, players=3, seed=1, chips=[chips, 500, None])
    game = rm.apply(game, 0, rm.Drop()).game  # it pays 20, and the table asks for 80
    assert standings(game) == [standing, "in", "empty"]


def test_only_a_seat_with_an_offer_may_reenter():
    table = Table(players=4, format=rm.Pool(limit=41, reentry=rm.Reentry(max_total=30)))
    table.play("0 draw_closed", "0 declare QS")  # the others pay 25, 80 and 43
    assert standings(table.game) == ["in", "in", "may_reenter", "may_reenter"]
    table.play("2 reenter no")
    assert standings(table.game) == ["in", "in", "out", "may_reenter"]


def test_a_seat_that_has_lost_its_last_chip_is_out():
    rules = rm.Rules(format=rm.Deals(all_in=True))
    game = rm.new_game(rules, players=3, seed=1, chips=[10, 500, 500])
    for seat in (0, 1):
        game = rm.apply(game, seat, rm.Forfeit()).game
    assert standings(game) == ["out", "in", "in"]
