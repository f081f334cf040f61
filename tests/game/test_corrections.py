"""The server corrects the sheet of a live game, or closes its table."""

import pytest

import rummy13 as rm
from rummy13 import fair, wire
from tests.values import check_round_trip

pytestmark = pytest.mark.once


def played(rules, deals, players=2, **options):
    """A game between deals in which each starter has dropped, and its moves."""
    game, moves = rm.new_game(rules, players=players, seed=1, **options), []
    while game.to_act or len(game.scoreboard.history) < deals:
        move = rm.Move(game.to_act[0], rm.Drop()) if game.to_act else rm.Move(None, rm.NextDeal())
        game = rm.apply(game, move.seat, move.action).game
        moves.append(move)
    return game, moves


def kinds(step):
    return [event.kind for event in step.events_for(None)]


def next_hand(game):
    return rm.view(rm.apply(game, None, rm.NextDeal()).game, 0).hand


def test_clients_and_records_follow_a_correction():
    game, moves = played(rm.presets.POOL_101, 2, totals=[5, 0])
    step = rm.apply(game, None, rm.Amend(-1, ["won", 43]), expect_seq=game.seq)
    assert step.game.scoreboard.totals == (25, 43)
    sent = wire.message(step, 0)
    assert [(event["kind"], event["deal"]) for event in sent["events"]] == [("amended", 2)]
    assert sent["view"]["last_result"]["points"] == sent["view"]["sheet"][-1]["points"] == [0, 43]
    assert next_hand(step.game) == next_hand(game)
    record = rm.Record(setup=game.setup, moves=[*moves, step.move])
    assert rm.replay(rm.from_dict(rm.Record, rm.to_dict(record))) == step.game
    with pytest.raises(rm.IllegalActionError, match="look at the game again"):
        rm.apply(step.game, None, step.move.action, expect_seq=game.seq)


@pytest.mark.parametrize("deals", [1, 3])
def test_a_deal_that_is_struck_out_is_not_dealt_again(deals):
    game, _ = played(rm.presets.POOL_101, deals, deal_seed="first")
    struck = rm.apply(game, None, rm.Amend(0, None)).game
    check_round_trip(struck)
    assert len(struck.scoreboard.history) == deals - 1
    assert next_hand(struck) == next_hand(game)


def test_a_correction_of_a_trimmed_game_replays_on_the_whole_one():
    game, moves = played(rm.presets.PRACTICE, 8)
    step = rm.apply(rm.trim_history(game), None, rm.Amend(0, None))
    whole = rm.replay(rm.Record(setup=game.setup, moves=[*moves, step.move]))
    assert whole.scoreboard == rm.amend(game.scoreboard, 3, None)
    assert whole.scoreboard.standings == step.game.scoreboard.standings
    check_round_trip(step.game)


def test_a_correction_may_end_a_match_and_another_may_reopen_it():
    game, _ = played(rm.Rules(format=rm.Pool(limit=51)), 1)
    ended = rm.apply(game, None, rm.Amend(0, [60, "won"]))
    assert (kinds(ended), ended.game.is_over) == (["amended", "knocked_out", "won_match"], True)
    assert rm.apply(ended.game, None, rm.Amend(0, [6, "won"])).game.needs_deal


def test_a_deal_under_way_must_finish_first():
    game = rm.apply(played(rm.presets.POOL_101, 1)[0], None, rm.NextDeal()).game
    with pytest.raises(rm.IllegalActionError) as caught:
        rm.apply(game, None, rm.Amend(0, None))
    assert caught.value.code == "wrong_phase"


@pytest.mark.parametrize("action", [rm.Amend(0, None), rm.EndMatch()], ids=str)
def test_an_honest_deal_passes_its_audit_whatever_the_server_does_next(action):
    game = rm.new_game(rm.presets.POINTS_TABLE, players=2, deal_seed=fair.mix("audited", []))
    dropped = rm.apply(game, 0, rm.Drop())
    sent = [wire.message(each, 1) for each in (game, dropped, rm.apply(dropped.game, None, action))]
    assert fair.verify(fair.commit("audited"), "audited", [], sent)


@pytest.mark.parametrize("winners", [[], [1]])
def test_closing_an_open_table_cashes_everyone_out(winners):
    game, _ = played(rm.presets.POINTS_TABLE, 1, players=3, chips=[500, 300, None])
    step = rm.apply(game, None, rm.EndMatch(winners))
    paid = {event.seat: event.chips for event in step.events_for(None) if event.kind == "emptied"}
    assert (paid, step.game.is_over) == ({0: 480, 1: 320}, True)
    assert step.game.scoreboard == rm.end_match(game.scoreboard, winners)
    check_round_trip(step.game)


def test_a_record_in_which_a_table_closed_with_its_chips_on_it_replays_so():
    game, moves = played(rm.presets.POINTS_TABLE, 1)
    data = rm.to_dict(rm.Record(setup=game.setup, moves=[*moves, rm.Move(None, rm.EndMatch([1]))]))
    del data["first_version"]
    old = rm.from_dict(rm.Record, data | {"version": 3})
    data["moves"][-1]["action"]["cashes_out"] = False  # as version 4 stored it again
    for record in (old, rm.from_dict(rm.Record, data | {"version": 4})):
        assert rm.replay(record).scoreboard.chips == (780, 820)
        check_round_trip(ended := rm.replay(rm.from_dict(rm.Record, rm.to_dict(record))))
        assert (ended.scoreboard.chips, ended.is_over) == ((780, 820), True)


@pytest.mark.parametrize(("winners", "places"), [([], (2, 1, 3)), ([0], (1, 2, 3))])
def test_an_open_table_that_is_ended_keeps_its_gains_and_its_places(winners, places):
    game, _ = played(rm.presets.POINTS_TABLE, 1, players=3, chips=[300, 500, None])
    board = rm.apply(game, None, rm.EndMatch(winners)).game.scoreboard
    for kept in (board, rm.trim_history(board, keep=0)):
        check_round_trip(kept)
        assert (kept.gains, kept.places, kept.chips) == ((-20, 20, 0), places, (0, 0, 0))
