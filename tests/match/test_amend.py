import random

import pytest

import rummy13 as rm
from rummy13.testing._moves import some_move
from tests.formats import Streak
from tests.game.tables import rules_with
from tests.values import check_round_trip

pytestmark = pytest.mark.once

POOL = rm.Rules(format=rm.Pool(limit=101, reentry=rm.Reentry(offset=1)))


def sheet(rules, *lines, **options):
    """Each line is a deal's entries, or a function and its arguments."""
    board = rm.new_scoreboard(rules, players=3, **options)
    for line in lines:
        board = rm.settle(board, line) if isinstance(line, list) else line[0](board, *line[1:])
    return board


def test_a_re_entry_stands_on_the_terms_that_the_new_scores_give():
    later = [10, "won", 40], (rm.reenter, 2), [5, 6, "won"]
    board = rm.amend(sheet(POOL, ["won", 34, 70], *later), 0, ["won", 43, 70])
    assert board.totals == (15, 49, 44)
    assert board == sheet(POOL, ["won", 43, 70], *later)
    check_round_trip(board)


def test_the_last_deal_of_a_match_that_is_over_can_be_corrected():
    board = sheet(rm.presets.POOL_101, ["won", 80, 80], ["won", 30, 21])
    assert (board.winners, rm.amend(board, -1, ["won", 30, 12]).active) == ((0,), (0, 2))


def test_side_payments_and_stacks_are_kept():
    board = rm.new_scoreboard(rm.presets.DEALS_3, players=3, chips=[100, 240, 300])
    board = rm.settle(board, ["won", 10, 20], side=[-5, 5, 0])
    assert rm.amend(board, 0, ["won", 11, 20]).chips == (126, 234, 280)
    assert rm.amend(board, 0, ["won", 11, 20], side=[0, 0, 0]).chips == (131, 229, 280)


@pytest.mark.parametrize(
    ("later", "first", "message"),
    [
        ([["won", 1, None]], ["won", 30, 7], "deal 3 no longer fits: seat 2 would still be in"),
        ([["won", 1, None]], ["won", 80, 70], "deal 3 no longer fits: the match would be over"),
        ([(rm.reenter, 2), [1, 1, "won"]], ["won", 80, 70], "re-entry after deal 2 .* is over"),
    ],
)
def test_what_no_longer_fits_is_named(later, first, message):
    board = sheet(POOL, ["won", 30, 70], ["won", 30, 40], *later)
    with pytest.raises(rm.IllegalActionError, match=message) as caught:
        rm.amend(board, 0, first)
    assert caught.value.code == "no_longer_fits"


def test_a_seat_cannot_have_played_a_deal_after_it_went_out():
    board = sheet(rm.Rules(format=rm.Pool(limit=51)), ["won", 5, 6], ["won", 1, 2])
    with pytest.raises(rm.IllegalActionError, match="deal 2 no longer fits: seat 1 played it"):
        rm.amend(board, 0, ["won", 55, 6])


@pytest.mark.parametrize("index", [1, -2, "0", None, 0.0])
def test_an_index_that_the_history_lacks_is_refused(index):
    with pytest.raises(rm.IllegalActionError, match="the history has 1 deal, and"):
        rm.amend(sheet(POOL, ["won", 1, 2]), index, ["won", 1, 2])


@pytest.mark.parametrize("seed", range(24))
def test_amending_any_played_deal_to_itself_changes_nothing(seed):
    formats = [POOL.format, rm.presets.POINTS_TABLE.format, rm.Deals(tie="extra_deal"), Streak()]
    rng, results = random.Random(seed), []
    game = rm.new_game(rules_with(formats[seed % 4], hand_size=7), players=4, seed=seed)
    while not game.is_over and (len(results) < 8 or game.to_act):
        move = some_move(game, rng.randrange, mishaps=60)
        if not isinstance(move.action, rm.Amend):
            game = rm.apply(game, move.seat, move.action).game
        if game.last_result and game.last_result.number > len(results):
            results.append(game.last_result)
    for index, result in enumerate(results):
        assert rm.amend(game.scoreboard, index, result) == game.scoreboard


def test_the_first_deal_may_be_counted_from_the_end():
    board = sheet(POOL, ["won", 34, 70], [10, "won", 20])
    assert rm.amend(board, -2, ["won", 43, 70]).totals == (10, 43, 90)


def test_a_refusal_to_re_enter_stands():
    later = [10, "won", 40], (lambda board: rm.reenter(board, 2, accept=False),)
    board = rm.amend(sheet(POOL, ["won", 34, 70], *later), 0, ["won", 43, 70])
    assert (board.active, board.reentry_offers) == ((0, 1), ())


def test_a_correction_replaces_a_leave():
    board = rm.amend(sheet(POOL, ["won", "leave", 20]), 0, ["won", 20, "leave"])
    assert (board.active, board.winners, board.totals) == ((0, 1), (), (0, 20, 40))


def test_a_re_entry_lapses_if_its_seat_is_no_longer_out():
    board = sheet(POOL.replace_format(limit=51), ["won", 10, 51], (rm.reenter, 2))
    board = rm.amend(board, 0, ["won", 10, 15])
    assert (board.totals, board.standings.reentries) == ((0, 10, 15), (0, 0, 0))


@pytest.mark.parametrize(
    ("lines", "right", "message"),
    [
        (
            [["won", 10, 20], (rm.leave, 1)],
            ["won", 15, 20],
            "took 790 chips away, but would take 785",
        ),
        ([["won", 10, 20], (rm.leave, 1)], None, "would take 800"),
        ([["won", "leave", 20]], ["won", "forfeit", 20], "took 760 chips away, but would not have"),
        ([["won", 10, 20], (rm.end_match,)], ["won", 15, 15], "would take 785"),
    ],
)
def test_chips_that_have_left_the_table_cannot_change(lines, right, message):
    board = sheet(rm.presets.POINTS_TABLE, *lines)
    with pytest.raises(rm.IllegalActionError, match=f"seat 1's departure after deal 1 .*{message}"):
        rm.amend(board, 0, right)


def test_a_correction_that_leaves_a_cash_out_alone_is_taken():
    board = sheet(rm.presets.POINTS_TABLE, ["won", 10, 20], (rm.leave, 1))
    assert rm.amend(board, 0, ["won", 10, 25]).chips == (835, 0, 775)


def test_a_seat_that_asked_to_sit_out_stays_in_the_deal_under_way():
    game = rm.new_game(rm.presets.POINTS_TABLE, players=2, seed=1)
    for seat, action in [(0, rm.Drop()), (None, rm.NextDeal()), (0, rm.SitOut())]:
        game = rm.apply(game, seat, action).game
    assert rm.amend(game.scoreboard, 0, ["first_drop", "won"]) == game.scoreboard


def test_a_deal_that_was_entered_twice_is_struck_out():
    board = sheet(POOL, ["won", 34, 70], ["won", 34, 70])
    assert rm.amend(board, 1, None) == sheet(POOL, ["won", 34, 70])
    with pytest.raises(rm.IllegalActionError, match="struck out"):
        rm.amend(board, 1, None, side=[0, 0, 0])


def test_later_deals_move_only_the_chips_that_the_new_scores_leave():
    rules = rm.Rules(format=rm.Deals(deals=5, chips=50, all_in=True))
    board = rm.amend(sheet(rules, ["won", 10, 5], ["won", 40, 5]), 0, ["won", 30, 5])
    assert (board.history[1].chips, board.chips) == ((25, -20, -5), (110, 0, 40))


def test_a_played_deal_is_given_no_other_side_payments():
    game = rm.apply(rm.new_game(rm.presets.DEALS_3, players=2, seed=1), 0, rm.Forfeit()).game
    with pytest.raises(rm.RummyError, match="side"):
        rm.amend(game.scoreboard, 0, game.last_result, side=[5, -5])


@pytest.mark.parametrize(
    ("wrong", "changes", "right"),
    [
        (["won", "first_drop", 30], {2: 25}, ["won", "first_drop", 25]),
        (["won", "first_drop", 30], {0: 4, "2": "won"}, [4, "first_drop", "won"]),
        (["won", "leave", 30], {2: 25}, ["won", "leave", 25]),
        (["won", "leave", 30], {1: 25}, ["won", 25, 30]),
        (["won", 5, 30], {}, ["won", 5, 30]),
    ],
)
def test_a_mapping_changes_only_the_seats_that_it_names(wrong, changes, right):
    assert rm.amend(sheet(POOL, wrong), 0, changes) == sheet(POOL, right)


def test_a_mapping_gives_no_winner_to_a_deal_that_had_none():
    board = rm.settle(sheet(POOL), [4, 5, 6], no_winner=True)
    assert rm.amend(board, 0, {0: 0}).history[0].winner is None


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({3: 5}, "unknown_seat"),
        ({"north": 5}, "unknown_seat"),
        ({1: 5, "1": 6}, "bad_entry"),
        ({1: None}, "missing_entry"),
        ({1: "won"}, "several_winners"),
        ({0: 9}, "doubtful_winner"),
    ],
)
def test_a_mapping_that_makes_no_row_is_refused(changes, code):
    with pytest.raises(rm.IllegalActionError) as caught:
        rm.amend(sheet(POOL, ["won", 5, 30]), 0, changes)
    assert caught.value.code == code
