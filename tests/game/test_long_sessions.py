"""Trimmed histories, and records of a part of a match."""

import json
import random

import pytest

import rummy13 as rm
from rummy13 import wire
from rummy13.testing._moves import some_move
from tests.formats import Streak
from tests.game.tables import rules_with
from tests.values import check_round_trip

pytestmark = pytest.mark.once

FORMATS = [
    rm.presets.POINTS_TABLE.format,
    rm.Points(deals=40, chips=900, all_in=True),
    rm.Deals(deals=30),
    rm.Pool(limit=400, reentry=rm.Reentry(times=2)),
    Streak(),
]


@pytest.mark.parametrize("seed", range(10))
def test_a_trimmed_game_plays_on_and_sends_what_the_whole_one_does(seed):
    rng = random.Random(seed)
    rules = rules_with(FORMATS[seed % len(FORMATS)], turn_limit=2)
    whole = short = rm.new_game(rules, players=4, seed=seed)
    while not whole.is_over and whole.seq < 200:
        move = some_move(whole, rng.randrange, mishaps=12)
        step, short_step = (rm.apply(game, move.seat, move.action) for game in (whole, short))
        assert wire.message(step, move.seat) == wire.message(short_step, move.seat)
        whole, short = step.game, rm.trim_history(short_step.game, keep=seed % 7)
        if not whole.to_act:
            check_round_trip(short)
            assert short.scoreboard.places == whole.scoreboard.places
    assert short.scoreboard.history[:] == whole.scoreboard.history[-max(5, seed % 7) :]


def session(deals):
    game = rm.new_game(rm.presets.POINTS_TABLE, players=2, seed=1)
    for _ in range(deals):
        game = rm.apply(rm.apply(game, game.to_act[0], rm.Drop()).game, None, rm.NextDeal()).game
    return game


def test_a_trimmed_game_does_not_grow():
    early, late = (len(json.dumps(rm.to_dict(rm.trim_history(session(n))))) for n in (5, 1000))
    assert late < 1.1 * early


def test_a_trimmed_scoreboard_still_shows_damage_to_its_totals():
    data = rm.to_dict(rm.trim_history(session(9).scoreboard, keep=2))
    data["standings"]["totals"][0] += 1
    with pytest.raises(rm.RecordError):
        rm.from_dict(rm.Scoreboard, data | {"checksum": None})


def test_a_record_can_be_one_deal_and_keeps_its_tags():
    start = rm.trim_history(session(8))
    step = rm.apply(start, 0, rm.Drop())
    move = rm.Move(0, rm.Drop(), tags={"at": 1790000000, "player": "=दो", "bot": False})
    data = json.loads(json.dumps(rm.to_dict(rm.Record(start=start, moves=[move], tags={"t": 7}))))
    record = rm.from_dict(rm.Record, data)
    assert (rm.replay(record), record.moves, record.tags) == (step.game, (move,), {"t": 7})
    assert [wire.message(each, 0) for each in rm.replay_steps(record)] == [wire.message(step, 0)]
    data["results"][0]["points"][0] += 1
    with pytest.raises(rm.RecordError, match="in deal 9"):
        rm.replay(rm.from_dict(rm.Record, data))


@pytest.mark.parametrize(
    ("tags", "code"),
    [({"at": 1.5}, "bad_type"), ({1: "a"}, "bad_type"), ({"note": "x" * 2000}, "too_long")],
)
def test_tags_are_plain_and_small(tags, code):
    with pytest.raises(rm.RecordError) as caught:
        rm.Move(0, rm.Drop(), tags=tags)
    assert caught.value.code == code


def test_a_trimmed_sheet_starts_with_the_totals_that_it_carried():
    board = rm.new_scoreboard(rm.presets.POOL_201, players=2)
    for deal in (["won", 10], [7, "won"], ["won", 5]):
        board = rm.settle(board, deal)
    rows = [line.split() for line in str(rm.trim_history(board, keep=1)).splitlines()]
    assert rows[1:3] == [["to", "deal", "2", "7", "10"], ["deal", "3", "won", "5"]]
    with pytest.raises(rm.RulesError, match="keep must be"):
        rm.trim_history(board, keep=-1)


def test_a_record_that_starts_from_a_game_has_that_games_setup_and_no_other():
    game, other = (rm.new_game(players=2, seed=seed) for seed in (1, 2))
    assert rm.Record(start=game).setup == game.setup
    for keywords, code in [
        ({"start": game, "setup": other.setup}, "bad_type"),
        ({"start": game.setup}, "bad_type"),
        ({"start": game, "moves": [rm.Drop()]}, "bad_type"),
        ({}, "no_setup"),
    ]:
        with pytest.raises(rm.RecordError) as caught:
            rm.Record(**keywords)
        assert caught.value.code == code


def test_tags_may_fill_their_two_thousand_characters_in_any_script():
    room = 2_000 - len('{"a":"","b":1}')
    assert len(rm.Move(0, rm.Drop(), tags={"a": "र" * room, "b": 1}).tags) == 2
    with pytest.raises(rm.RummyError) as caught:
        rm.Move(0, rm.Drop(), tags={"a": "र" * (room + 1), "b": 1})
    assert caught.value.code == "too_long"


def visited(game, rng, count):
    """Each game on the way, as people come, add chips and go, and now and then play a deal."""
    for _ in range(count):
        seat, board = rng.randrange(3), game.scoreboard
        if game.to_act or (game.needs_deal and rng.random() < 0.03):
            move = (game.to_act[0], rm.Drop()) if game.to_act else (None, rm.NextDeal())
        elif seat in board.empty:
            move = seat, rm.Join(rng.randrange(200))
        else:
            move = seat, rng.choice([rm.Leave(), rm.AddChips(7), rm.AddChips(50)])
        yield move, (game := rm.apply(game, *move).game)


@pytest.mark.parametrize("seed", range(3))
def test_visitors_do_not_make_a_trimmed_game_grow_and_its_deals_can_still_be_corrected(seed):
    short = rm.new_game(rm.presets.POINTS_TABLE, players=3, seed=1, chips=[None] * 3)
    for move, whole in visited(short, random.Random(seed), 700):
        short = rm.trim_history(rm.apply(short, *move).game)
        assert len(short.scoreboard._lines) <= 6 * (1 + 5 * 3)  # five a seat round each deal
        for name in ("standings", "gains", "places"):
            assert getattr(short.scoreboard, name) == getattr(whole.scoreboard, name)
    assert short == rm.trim_history(whole)
    check_round_trip(short)
    for index in range(-5, 0):
        row = [outcome and str(outcome) for outcome in short.scoreboard.history[index].outcomes]
        assert rm.amend(short.scoreboard, index, row) == short.scoreboard


def test_a_thousand_visitors_to_an_empty_table_are_stored_as_one():
    board = rm.new_scoreboard(rm.presets.POINTS_TABLE, players=2, chips=[None, None])
    for _ in range(1000):
        board = rm.leave(rm.join(board, 1, chips=100), 1)
    rows = [row.split() for row in str(rm.trim_history(board)).splitlines()[1:3]]
    assert rows == [["joined", "+100000", "chips"], ["left", "-100000", "chips"]]
