"""All in, the value of a point, and places."""

import pytest

import rummy13 as rm
from rummy13 import testing


def after(format, *deals, chips=None, players=3):
    board = rm.new_scoreboard(rm.Rules(format=format), players=players, chips=chips)
    for deal in deals:
        board = rm.settle(board, deal)
    return rm.from_dict(rm.Scoreboard, rm.to_dict(board))


@pytest.mark.parametrize("format", [rm.Points, rm.Deals])
def test_a_loser_pays_no_more_than_it_has_and_is_then_out(format):
    stakes = format(deals=5, point_value=5, all_in=True)
    board = after(stakes, ["won", 30, 10], chips=[100, 100, 100])
    assert (board.chips, board.totals, board.active) == ((250, 0, 50), (0, 30, 10), (0, 2))
    assert board.history[0].chips == (150, -100, -50)
    board = rm.settle(board, ["won", None, 80])
    assert (board.chips, board.winners, board.places) == ((300, 0, 0), (0,), (1, 3, 2))


def test_at_an_open_table_a_seat_with_no_chips_waits_until_it_adds_some():
    stakes = rm.Points(deals=None, open_seats=True, all_in=True)
    board = after(stakes, ["won", 30, 10], chips=[100, 30, 100])
    assert (board.active, rm.add_chips(board, 1, 5).active) == ((0, 2), (0, 1, 2))


def test_all_in_needs_chips_and_no_side_payments():
    with pytest.raises(rm.RulesError, match="no chips"):
        after(rm.Points(all_in=True))
    with pytest.raises(rm.RulesError, match="all_in"):
        rm.presets.TWENTY_ONE_CARD.replace_format(all_in=True, chips=100)


def test_deals_pays_its_point_value():
    assert after(rm.Deals(chips=500, point_value=3), [20, "won", 5]).chips == (440, 575, 485)


def test_places_go_by_winning_then_by_staying_in_then_by_the_score():
    pool = rm.Pool(limit=50)
    deals = [[50, "won", 10, 10, 30], [None, 60, "won", 0, 0]]
    assert after(pool, *deals, players=5).places == (5, 4, 1, 1, 3)
    assert after(rm.Deals(deals=3), [20, 5, "won"], chips=[900, 10, 10]).places == (1, 3, 2)
    assert after(pool, ["won", 70, 60]).places == (1, 3, 2)


@pytest.mark.once
@pytest.mark.parametrize(
    "format",
    [
        rm.Points(deals=6, chips=90, point_value=2, all_in=True),
        rm.Deals(deals=4, chips=70, point_value=3, all_in=True, tie="extra_deal"),
        rm.presets.POINTS_TABLE.format.replace(point_value=9, all_in=True),
    ],
)
def test_no_chip_is_made_or_lost(format):
    rules = rm.Rules(format=format).replace(play={"declare": "two_steps", "turn_limit": 8})
    testing.check_rules(rules, matches=6, max_moves=150)


@pytest.mark.parametrize("format", [rm.Points, rm.Deals])
def test_one_chip_keeps_a_seat_in_and_without_all_in_so_does_a_debt(format):
    board = after(format(deals=5, all_in=True), ["won", 30, 30], chips=[100, 31, 30])
    assert (board.chips, board.active) == ((160, 1, 0), (0, 1))
    board = after(format(deals=5), ["won", 30, 30], chips=[100, 30, 10])
    assert (board.chips, board.active) == ((160, 0, -20), (0, 1, 2))


@pytest.mark.parametrize("format", [rm.Points, rm.Deals])
def test_a_match_goes_on_while_two_seats_have_a_chip_each(format):
    board = after(format(deals=5, all_in=True), chips=[6, 6], players=2)
    board = rm.settle(board, [5, 5], no_winner=True)
    assert (board.chips, board.is_over) == ((1, 1), False)


def test_of_those_who_leave_between_deals_the_later_has_the_better_place():
    board = after(rm.Pool(limit=50), ["won", 30, 10, 50, 20], players=5)
    assert rm.leave(rm.leave(board, 2), 1).places == (1, 3, 4, 5, 2)


@pytest.mark.parametrize(
    ("format", "chips"),
    [(rm.Pool(limit=50), None), (rm.Deals(deals=5, all_in=True), [99, 99, 50, 50])],
)
def test_a_seat_that_is_knocked_out_gains_no_place_by_leaving(format, chips):
    board = after(format, ["won", 10, 50, 50], chips=chips, players=4)
    assert rm.leave(board, 3).places == board.places == (1, 2, 3, 3)


def test_at_an_open_table_that_is_all_in_one_chip_is_enough_to_be_dealt_in():
    format = rm.Points(deals=None, open_seats=True, all_in=True)
    assert after(format, chips=[1, 0, 5]).active == (0, 2)


@pytest.mark.parametrize(
    "format",
    [
        rm.Points(deals=None, chips=60, point_value=2),
        rm.Deals(deals=9, chips=60, point_value=3, all_in=True),
        rm.Pool(limit=40, reentry=rm.Reentry()),
    ],
)
def test_a_trimmed_scoreboard_is_stored_with_the_standings_of_the_whole_one(format):
    board = rm.new_scoreboard(rm.Rules(format=format), players=4)
    board = rm.settle(board, ["won", 5, 45, 10])
    board = rm.reenter(board, 2) if board.reentry_offers else board
    board = rm.settle(board, [3, "won", 4 if 2 in board.active else None, 2])
    for keep in (0, 1):
        loaded = rm.from_dict(rm.Scoreboard, rm.to_dict(rm.trim_history(board, keep=keep)))
        assert (loaded.standings, loaded.places) == (board.standings, board.places)


def test_a_sheet_of_hundreds_of_deals_is_stored_with_every_row_in_order():
    board = after(rm.Points(deals=None), *(["won", n % 80] for n in range(300)), players=2)
    assert [deal.points[1] for deal in board.history] == [n % 80 for n in range(300)]


def test_side_payments_are_refused_where_a_seat_may_be_unable_to_pay():
    board = after(rm.Deals(all_in=True))
    with pytest.raises(rm.IllegalActionError, match="all_in"):
        rm.settle(board, ["won", 5, 5], side=[10, -5, -5])
