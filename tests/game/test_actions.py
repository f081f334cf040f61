import json

import numpy as np
import pytest
from hypothesis import given, strategies as st

import rummy13 as rm
from rummy13 import analysis
from tests.values import check_round_trip

PLAYERS = [
    *[
        rm.DrawClosed(),
        rm.DrawOpen(),
        rm.Drop(),
        rm.Leave(),
        rm.Reenter(),
        rm.Reenter(accept=False),
    ],
    *[rm.Discard("10H"), rm.Declare("JK"), rm.Declare("2S", "4S 5S 6S | 7H"), rm.Declare("2S", [])],
    rm.SubmitGroups("KH AS | JK"),
]
SERVERS = [
    rm.Timeout(),
    rm.Timeout("AS"),
    rm.Forfeit("AS | 2S"),
    rm.NextDeal(),
    rm.NextDeal("KH AS"),
]

WORDS = st.sampled_from(["type", "card", "groups", "accept", "declare", "reenter", "AS", "timeout"])
ANYTHING = st.recursive(
    WORDS | st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.binary(),
    lambda inner: st.lists(inner) | st.dictionaries(WORDS | st.integers(), inner),
    max_leaves=8,
)


@pytest.mark.parametrize("action", PLAYERS, ids=str)
def test_a_players_action_reads_back_from_every_form(action):
    data = rm.to_dict(action)
    for message in (
        str(action),
        str(action).upper(),
        data,
        json.dumps(data),
        json.dumps(data).encode(),
    ):
        assert rm.parse_action(message) == action
    check_round_trip(rm.Move(1, action))
    assert rm.from_dict(rm.Action, data) == action


@pytest.mark.parametrize("action", SERVERS, ids=str)
def test_a_client_cannot_send_a_servers_action(action):
    for message in (str(action), rm.to_dict(action)):
        with pytest.raises(rm.ParseError) as caught:
            rm.parse_action(message)
        assert caught.value.code == "server_action"
    check_round_trip(action)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({"type": "discrad"}, "did you mean 'discard'"),
        ({"type": "discard"}, "needs its card"),
        ({"type": "discard", "card": 5}, "a card is text"),
        ({"type": "discard", "crad": "AS"}, "did you mean 'card'"),
        ({"type": "drop", "seat": 1}, "no key 'seat'"),
        ({"type": "reenter", "accept": "no"}, "true or false"),
        ({"type": "submit_groups", "groups": None}, "needs its groups"),
        ({"type": "submit_groups", "groups": [["AS"] * 10**6]}, "more than 22"),
        ({"type": "submit_groups", "groups": "AS " * 23}, "more than 22"),
        ({"type": "submit_groups", "groups": [[["AS"]]]}, "a card is text"),
        ({}, "needs a 'type'"),
        (None, "text or a mapping"),
        ("drop now", "'now' does not belong"),
        ("discard", "needs its card"),
        ("reenter maybe", "true or false"),
        ("{" * 900, "not valid JSON"),
        ("x" * 10**6, "at most 1,000"),
    ],
    ids=range(17),
)
def test_a_bad_message_is_refused_with_its_cause(message, cause):
    with pytest.raises(rm.ParseError, match=cause):
        rm.parse_action(message)


@pytest.mark.once
@given(
    ANYTHING
    | st.fixed_dictionaries({"type": WORDS}, optional={"card": ANYTHING, "groups": ANYTHING})
)
def test_anything_at_all_is_a_players_action_or_a_parse_error(message):
    try:
        action = rm.parse_action(message)
    except rm.ParseError:
        return
    assert type(action) in map(type, PLAYERS)


@pytest.mark.parametrize(
    "call",
    [
        lambda step: rm.apply(step, 0, rm.Drop()),
        lambda step: rm.view(step, 0),
        lambda step: rm.legal_actions(step.game),
        lambda step: analysis.sample_game(step.game, seed=1),
        lambda step: rm.settle(step.game, ["won", 5]),
        lambda step: rm.replay({}),
        lambda step: rm.to_dict(step),
    ],
)
def test_one_value_in_the_place_of_another_is_named(call):
    with pytest.raises(rm.RummyError, match=r"expected an? [A-Z]|^Step is not") as caught:
        call(rm.apply(rm.new_game(players=2, seed=1), 0, rm.DrawClosed()))
    assert caught.value.code == "bad_type"


def test_an_action_and_a_move_print_what_they_are():
    assert [str(action) for action in SERVERS[:3]] == ["timeout", "timeout: AS", "forfeit: AS | 2S"]
    assert (str(rm.Action()), repr(rm.Move(0, rm.Drop()))) == (
        "Action()",
        "<Move seat=0 action=Drop>",
    )
    with pytest.raises(rm.ParseError, match="not 'no'") as caught:
        rm.Reenter(accept="no")
    assert caught.value.code == "bad_type"


@pytest.mark.parametrize(
    "message",
    ['{"type": "drop", "type": "draw_closed"}', b'{"type": "discard", "card": "AS", "card": "2S"}'],
)
def test_a_key_given_twice_is_refused(message):
    with pytest.raises(rm.ParseError, match="is given twice"):
        rm.parse_action(message)


@pytest.mark.parametrize("action", PLAYERS)
def test_a_key_whose_value_is_null_is_as_good_as_absent(action):
    flat = dict.fromkeys(["card", "groups", "accept", "stacked"]) | rm.to_dict(action)
    assert rm.parse_action(flat | {"version": None}) == rm.from_dict(rm.Action, flat) == action
    assert rm.from_dict(type(action), flat) == action


@pytest.mark.parametrize(
    ("seat", "action"),
    [
        ("0", rm.Drop()),
        (True, rm.Drop()),
        (1.0, rm.Drop()),
        (10**400, rm.Drop()),
        (0, "drop"),
        (0, rm.Drop),
        (0, rm.Action()),
    ],
    ids=range(7),
)
def test_a_move_that_could_not_be_loaded_cannot_be_made(seat, action):
    with pytest.raises(rm.IllegalActionError):
        rm.Move(seat, action)


def test_a_moves_seat_may_be_any_integer():
    assert type(rm.Move(np.int8(1), rm.Drop()).seat) is int
