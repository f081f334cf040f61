"""The server corrects the sheet of a live game, or closes its table."""

import pytest

import rummy13 as rm
from rummy13 import analysis, fair, wire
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
    step = rm.apply(rm.trim_history(game), None, rm.Amend(game.scoreboard.index_of(4), None))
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


def test_an_index_that_could_mean_two_rows_is_refused_and_a_logged_one_cannot():
    game, _ = played(rm.presets.PRACTICE, 12)
    with pytest.raises(rm.IllegalActionError, match="could mean deal 3 or deal 10") as caught:
        rm.apply(rm.trim_history(game), None, rm.Amend(2, None))
    assert caught.value.code == "doubtful_index"
    move = rm.apply(game, None, rm.Amend(9, {0: "won", 1: 7})).move
    check_round_trip(move)
    for each in (game, rm.trim_history(game)):
        board = rm.apply(each, None, move.action).game.scoreboard
        assert board.history[board.index_of(10)].points == (0, 7)


def test_an_id_is_never_used_again_after_a_void_or_a_strike_out():
    game, ids = played(rm.presets.POOL_201, 2)[0], []
    for action in [rm.NextDeal(), rm.VoidDeal(), rm.Amend(-1, None), rm.NextDeal(), rm.Drop()]:
        step = rm.apply(game, game.to_act[0] if action == rm.Drop() else None, action)
        game = rm.from_dict(rm.Game, rm.to_dict(step.game))
        ids.append((rm.view(game, 0).deal, rm.view(game, 0).deal_id))
    assert ids == [(3, 3), (3, 3), (2, 3), (2, 4), (2, 4)]
    sent, board = wire.message(game, 0)["view"], game.scoreboard
    assert [row["deal_id"] for row in sent["sheet"]] == [row.deal_id for row in board.history]
    assert (sent["deal_id"], sent["result"]["deal_id"], game.last_result.deal_id) == (4, 4, 4)
    assert (board.index_of(1), board.index_of(4)) == (-2, -1)
    for gone in (0, 2, 3, 5, None, "1", True):
        with pytest.raises(rm.IllegalActionError, match="no row of the score sheet"):
            board.index_of(gone)
    assert rm.settle(rm.amend(board, -1, None), ["won", 2]).history[-1].deal_id == 5


def test_a_trimmed_game_sends_five_rows_however_many_are_struck_out():
    whole, _ = played(rm.presets.PRACTICE, 12)
    short = rm.trim_history(whole)
    for last in range(11, 6, -1):
        whole, short = (rm.apply(game, None, rm.Amend(-1, None)).game for game in (whole, short))
        short = rm.from_dict(rm.Game, rm.to_dict(rm.trim_history(short)))
        assert (sent := wire.message(short, 0)) == wire.message(whole, 0)
        assert [row["deal_id"] for row in sent["view"]["sheet"]] == [*range(last - 4, last + 1)]


def with_a_quitter(rules):
    """Seat 0 drops for 20 and then leaves, and seat 1 drops."""
    game = rm.new_game(rules, players=3, seed=1)
    for move in [(0, rm.Drop()), (0, rm.Leave()), (1, rm.Drop())]:
        game = rm.apply(game, *move).game
    return game


@pytest.mark.parametrize(
    ("right", "totals"),
    [
        ({1: 25}, (20, 25, 0)),
        (["first_drop", 25, "won"], (20, 25, 0)),
        ({"0": 7}, (7, 20, 0)),
        (None, (0, 0, 0)),
    ],
)
def test_no_correction_brings_back_a_player_who_left_a_game(right, totals):
    game = rm.apply(with_a_quitter(rm.presets.POOL_101), None, rm.Amend(0, right)).game
    check_round_trip(game)
    assert (game.scoreboard.totals, game.scoreboard.active) == (totals, (1, 2))
    assert not next_hand(game)


@pytest.mark.parametrize("right", [{1: 25}, ["first_drop", 25, "won"]])
def test_another_seat_can_be_corrected_after_a_player_has_left_an_open_table(right):
    game = with_a_quitter(rm.presets.POINTS_TABLE)
    assert rm.apply(game, None, rm.Amend(0, right)).game.scoreboard.chips == (0, 775, 845)
    with pytest.raises(rm.IllegalActionError, match="took 780 chips away, but would take 775"):
        rm.apply(game, None, rm.Amend(0, {0: 25}))


def test_a_record_in_which_a_correction_brought_a_player_back_replays_so():
    game = with_a_quitter(rm.presets.POOL_101)
    moves = [rm.Move(None, rm.Amend(0, [20, 25, "won"])), rm.Move(None, rm.NextDeal())]
    record = rm.to_dict(rm.Record(start=game, moves=moves)) | {"first_version": 4}
    assert rm.replay(rm.from_dict(rm.Record, record)).scoreboard.active == (0, 1, 2)


def told(game, *actions):
    """What the last of some corrections, or answers of seat 0, tells after its first event."""
    for action in actions:
        step = rm.apply(game, None if isinstance(action, rm.Amend) else 0, action)
        game = step.game
    return [(event.kind, event.seat) for event in step.events_for(None)[1:]]


def test_a_win_is_told_once_and_so_is_its_undoing():
    game, _ = played(rm.Rules(format=rm.Pool(limit=20)), 1)
    assert told(game, rm.Amend(0, {0: 30})) == []
    assert told(game, rm.Amend(0, {0: 5})) == [("reinstated", 0), ("win_undone", 1)]
    assert told(game, rm.Amend(0, ["won", 20])) == [
        *[("reinstated", 0), ("win_undone", 1)],
        *[("knocked_out", 1), ("won_match", 0)],
    ]


def test_an_offer_a_re_entry_or_an_entered_leave_that_is_undone_is_told():
    game, _ = played(rm.Rules(format=rm.Pool(limit=21, reentry=rm.Reentry())), 1, players=3)
    out, back = rm.Amend(0, {0: 30}), rm.Amend(0, {0: 5})
    assert told(game, out) == [("knocked_out", 0), ("reentry_offered", 0)]
    assert told(game, out, back) == [("offer_withdrawn", 0), ("reinstated", 0)]
    assert told(game, out, rm.Reenter(), back) == [("reentry_undone", 0)]
    assert told(game, rm.Amend(0, {0: "leave"})) == [("left", 0)]
    assert told(game, rm.Amend(0, {0: "leave"}), back) == [("reinstated", 0)]


def test_a_correction_tells_the_chips_that_it_moves():
    game, _ = played(rm.presets.POINTS_TABLE.replace_format(rake=10), 2)
    step = rm.apply(game, None, rm.Amend(0, {0: 50}))
    assert step.transfers == tuple(
        rm.Transfer(seat, chips, "correction", 1) for seat, chips in [(0, -30), (1, 27), (None, 3)]
    )
    assert [(event["kind"], event.get("chips")) for event in wire.message(step, 0)["events"]] == [
        ("amended", None),
        *[("chips_corrected", -30), ("chips_corrected", 27)],
    ]
    assert step.events_for(0)[0].deal_id == 1


@pytest.mark.parametrize(
    ("later", "results"),
    [([], [-20, 18]), ([rm.Amend(0, {0: 50})], [-50, 45]), ([rm.Amend(0, None)], [0, 0])],
)
def test_a_reviews_result_is_after_the_rake_and_any_correction(later, results):
    game, moves = played(rm.presets.POINTS_TABLE.replace_format(rake=10, point_value=2), 1)
    moves += [rm.Move(None, action) for action in later]
    review = analysis.review(rm.Record(setup=game.setup, moves=moves))
    assert [seat.result for seat in review.seats] == results
    assert ("later corrected to 50, 0" in review.to_html()) == (results[0] == -50)
