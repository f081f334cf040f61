"""Open seats and carried stacks, on a scoreboard."""

import attrs
import pytest

import rummy13 as rm
from tests.formats import FirstTo
from tests.values import check_round_trip

TABLE = rm.presets.POINTS_TABLE


def table(*chips, rules=TABLE):
    return rm.new_scoreboard(rules, players=len(chips), chips=chips)


def test_a_session_worked_by_hand():
    board = rm.settle(table(500, 100, None), ["won", 25, None])
    assert (board.chips, board.active, board.empty) == ((525, 75, 0), (0,), (2,))
    board = rm.join(rm.add_chips(board, 1, 5), 2, chips=300)
    board = rm.settle(board, [10, 80, "won"])
    board = rm.leave(board, 0)
    assert (board.chips, board.totals, board.wins) == ((0, 0, 390), (0, 105, 0), (0, 0, 1))
    board = rm.sit_out(rm.join(board, 0), 2)
    assert (board.chips[0], board.active, board.winners) == (800, (0,), ())
    assert (board.standings.chips_brought, board.standings.chips_taken) == (1705, 515)
    assert [deal.chips for deal in board.history] == [(25, -25, 0), (-10, -80, 90)]
    assert [line.split() for line in str(board).splitlines()[1:]] == [
        line.split()
        for line in [
            "joined +500 chips +100 chips",
            "deal 1 won 25 -",
            "added +5 chips",
            "joined +300 chips",
            "deal 2 10 80 won",
            "left -515 chips",
            "joined +800 chips",
            "total 0 105 0",
            "chips 800 0 390",
            "short of chips sitting out",
        ]
    ]
    assert board.joined_after == (2, 0, 1)
    assert rm.sit_in(board, 2).active == (0, 2)
    check_round_trip(board)


def test_everyone_may_leave_and_nobody_wins():
    board = rm.leave(rm.leave(table(100, 100), 0), 1)
    assert (board.empty, board.is_over, board.chips) == ((0, 1), False, (0, 0))
    check_round_trip(board)


def test_without_a_minimum_a_seat_plays_on_in_debt():
    board = table(0, 0, rules=TABLE.replace_format(min_chips=None))
    board = rm.settle(board, ["won", 30])
    assert (board.active, rm.leave(board, 1).standings.chips_taken) == ((0, 1), -30)


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: rm.join(table(90, None), 0), "seat_is_taken"),
        (lambda: rm.join(table(90, None), 1, chips=-1), "out_of_range"),
        (lambda: rm.add_chips(table(90, None), 0, 0), "out_of_range"),
        (lambda: rm.add_chips(table(90, None), 1, 5), "seat_is_empty"),
        (lambda: rm.sit_out(table(90, None), 1), "seat_is_empty"),
        (lambda: rm.leave(table(90, None), 1), "seat_is_empty"),
        (lambda: rm.settle(table(90, 79), ["won", 5]), "table_waiting"),
        (lambda: rm.settle(table(90, 90, 79), ["won", 5, 5]), "seat_is_out"),
        (lambda: rm.sit_in(rm.new_scoreboard(players=2), 0), "no_open_seats"),
        (lambda: table(90, None, rules=rm.presets.DEALS_2), "no_open_seats"),
        (lambda: table(90, 90, rules=rm.presets.POOL_101), "contradictory"),
        (lambda: table(90, -1), "out_of_range"),
        (lambda: rm.new_scoreboard(TABLE, players=3, chips=[1, 2]), "wrong_player_count"),
        (lambda: rm.Points(open_seats=True), "contradictory"),
        (lambda: rm.Points(min_chips=5), "contradictory"),
    ],
)
def test_what_is_refused(call, code):
    with pytest.raises(rm.RummyError) as caught:
        call()
    assert caught.value.code == code


def test_a_deals_match_starts_from_stacks_carried_over():
    board = table(300, -20, 160, rules=rm.presets.DEALS_2)
    board = rm.settle(rm.settle(board, [30, "won", 10]), [5, 0, "won"])
    assert (board.chips, board.winners) == ((265, 20, 155), (0,))
    assert "added" not in str(board)
    check_round_trip(board)


@attrs.frozen
class Ante(FirstTo):
    """An open table at which the house takes a chip from each seat that plays."""

    def start(self, standings):
        return standings.replace(chips=(10,) * standings.players, open_seats=True, min_chips=1)

    def settle(self, standings, deal):
        pairs = zip(standings.pay(deal).chips, deal.outcomes, strict=True)
        return standings.replace(chips=[chips - bool(played) for chips, played in pairs])


def test_a_format_of_ones_own_may_have_open_seats():
    board = rm.settle(table(10, 10, None, rules=rm.Rules(format=Ante())), ["won", 9, None])
    assert (board.history[0].chips, board.active) == ((8, -10, 0), (0,))
    board = rm.join(board, 2)
    assert board.chips == (18, 0, 10)
    assert rm.from_dict(rm.Scoreboard, rm.to_dict(board), formats=[Ante]) == board


def test_a_format_may_give_an_empty_seat_nothing():
    class Bonus(Ante):
        def settle(self, standings, deal):
            return standings.replace(chips=[chips + 5 for chips in standings.chips])

    with pytest.raises(rm.RulesError, match="an empty seat no chips"):
        rm.settle(table(10, 10, None, rules=rm.Rules(format=Bonus())), ["won", 9, None])


def test_a_format_with_no_chips_has_none_on_its_sheet():
    board = rm.settle(rm.new_scoreboard(rm.presets.POOL_101, players=2), ["won", 9])
    assert board.history[0].chips is None
