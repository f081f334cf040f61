"""Merged, the updates are the whole messages."""

import json
import random
from copy import deepcopy

import pytest
from hypothesis import given, settings, strategies as st
from jsonschema import Draft202012Validator
from pydantic import TypeAdapter

import rummy13 as rm
from rummy13 import bots, fair, testing, wire
from rummy13.testing._moves import some_move
from tests.processes import python

pytestmark = pytest.mark.once

UPDATE = TypeAdapter(wire.Update)


def mutable_parts(data):
    if isinstance(data, dict | list):
        yield data
        for part in data.values() if isinstance(data, dict) else data:
            yield from mutable_parts(part)


@settings(max_examples=60)
@given(testing.games(max_moves=0), st.integers(0, 2**32))
def test_merged_updates_are_the_messages_for_every_seat_under_any_rules(game, seed):
    rng, seats = random.Random(seed), [None, *range(game.scoreboard.players)]
    held, mishaps = {seat: wire.message(game, seat) for seat in seats}, rng.choice([5, 30, 60])
    while not game.is_over and game.seq < 50:
        move = some_move(game, rng.randrange, mishaps)
        step = rm.apply(rm.trim_history(game), move.seat, move.action)
        rng.shuffle(seats)
        together = wire.updates(step, seats)
        parts = list(map(id, mutable_parts(together)))
        assert len(set(parts)) == len(parts)
        for seat, update in zip(seats, together, strict=True):
            sent = json.loads(json.dumps(update))
            assert sent == wire.update(step, seat)
            held[seat], game = wire.merge(held[seat], sent), step.game
            assert held[seat] == wire.message(step, seat)
        assert UPDATE.validate_python(sent, strict=True) == sent


def test_a_client_that_missed_an_update_can_tell():
    game = rm.new_game(players=3, seed=1)
    first = rm.apply(game, 0, rm.Drop())
    message, update = wire.message(game, 2), wire.update(first, 2)
    kept = deepcopy([message, update])
    merged = wire.merge(message, update)
    assert [message, update] == kept
    later = wire.update(rm.apply(first.game, 1, rm.Drop()), 2)
    for pair in [(message, later), (merged, update)]:
        with pytest.raises(rm.IllegalActionError) as caught:
            wire.merge(*pair)
        assert caught.value.code == "missed_update"


def test_updates_are_a_fifth_of_the_bytes_fit_the_schema_and_pass_the_audit():
    game = rm.new_game(rm.presets.POOL_101, players=6, seed=1, deal_seed=fair.mix("secret", []))
    validator = Draft202012Validator({"$ref": "#/$defs/Update", "$defs": wire.schema()["$defs"]})
    held, small, whole = [wire.message(game, 0)], 0, 0
    while not game.is_over:
        seat = game.to_act[0] if game.to_act else None
        action = rm.NextDeal() if seat is None else bots.DistanceBot()(rm.view(game, seat))
        step = rm.apply(game, seat, action)
        game, update = step.game, wire.update(step, 0)
        held.append(wire.merge(held[-1], update))
        small, whole = small + len(json.dumps(update)), whole + len(json.dumps(held[-1]))
        if not game.to_act or game.seq < 3:
            validator.validate(update)
    assert small <= whole / 5
    first_deal = [message for message in held if message["view"]["deal"] == 1]
    assert fair.verify(fair.commit("secret"), "secret", [], first_deal)


def test_a_later_releases_action_is_passed_in_legal_but_not_from_a_client():
    sent = wire.message(rm.new_game(players=2, seed=1), 0)
    sent["legal"].append({"type": "knock"})
    TypeAdapter(wire.Message).validate_python(sent)
    Draft202012Validator(wire.schema()).validate(sent)
    with pytest.raises(ValueError, match="knock"):
        TypeAdapter(wire.Action).validate_python({"type": "knock"})
    sent["legal"].append({"type": "discard"})
    assert not Draft202012Validator(wire.schema()).is_valid(sent)


def test_mypy_narrows_an_event_by_its_kind(tmp_path):
    code = """
from rummy13 import wire
def cards(message: wire.Message, update: wire.Update) -> list[str]:
    found = [e["card"] for e in update["events"] if e["kind"] == "drew_open"]
    for e in message["events"]:
        if e["kind"] == "discarded":
            found.append(e["card"])
    return found + [a["card"] for a in message["legal"] if a["type"] == "discard"]
"""
    done = python("-m", "mypy", "--strict", "-c", code, cwd=tmp_path, text=True)
    assert done.returncode == 0, done.stdout
