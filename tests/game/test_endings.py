import pytest

import rummy13 as rm
from tests.game.tables import COSTS_25, COSTS_80, READY, Table

SHOW = ("0 draw closed", "0 declare QS")
BEST = "4S 5S 6S | 9D JK JD | 7S 7H 7D | KC QH 2C 3D"


def pool(**terms):
    return rm.Pool(limit=51, reentry=rm.Reentry(**terms))


@pytest.mark.parametrize(
    ("options", "points"),
    [
        ({"deal_show": True}, (0, 12, 40)),
        ({"deal_show": True, "loser_minimum": 15}, (0, 15, 40)),
        ({"loser_minimum": 30}, (0, 30, 80)),
        ({"cap": 90}, (0, 25, 90)),
    ],
)
def test_deal_show_halves_the_capped_count_and_then_the_minimum_applies(options, points):
    table = Table(**options)
    table.play(*SHOW)
    assert table.game.last_result.points == points


def test_deal_show_is_only_for_a_loser_who_has_drawn_no_card():
    table = Table(deal_show=True, loser_minimum=30)
    table.play("0 timeout", "1 drop", "2 draw open", "2 discard QC", *SHOW)
    assert table.result == [("won", 0), ("first_drop", 20), ("scored", 80)]


def test_a_caught_hand_is_scored_with_the_wild_rank():
    for options, moves in [({}, []), ({"grouping": "submitted"}, [f"1 submit_groups {BEST}"])]:
        table = Table(2, rest="QD QC QS", **options)
        table.play(*SHOW, *moves)
        assert table.result[1] == ("scored", 15)


def test_submitted_groups_are_scored_as_they_lie_and_hidden_until_all_are_in():
    table = Table(grouping="submitted", cap=None)
    assert table.play(*SHOW)[1:] == ["seat 1 must submit groups", "seat 2 must submit groups"]
    assert (table.game.phase, table.game.to_act, table.legal(0)) == ("submit", (1, 2), [])
    assert rm.legal_actions(table.view(2)) == (rm.SubmitGroups([[c] for c in rm.Hand(COSTS_80)]),)
    assert table.view(1).show.can_declare
    assert table.refuses("1 submit_groups 4S 5S 6S", "groups_mismatch").endswith("of the hand")

    careless = "4S 5S 6S | 9D JK JD | 7S 7H 7D KC | QH 2C 3D"
    assert table.play(f"1 submit_groups {careless}") == ["seat 1's groups are in"]
    assert (table.view(2).groups, table.view(2).last_result) == (None, None)
    assert table.view(1).groups == rm.SubmitGroups(careless).groups
    table.refuses(f"1 submit_groups {BEST}", "not_your_turn")
    assert table.play((1, rm.Forfeit(groups="4S"))) == []
    table.game = rm.apply(table.game, 2, rm.SubmitGroups(COSTS_80), expect_seq=2).game
    assert table.result == [("won", 0), ("scored", 46), ("scored", 103)]
    assert [len(v.cards) for v in table.game.last_result.seats[1].arrangement.verdicts] == [
        3,
        3,
        4,
        3,
    ]


@pytest.mark.parametrize(
    ("action", "points"),
    [
        (rm.Timeout(), 80),
        (rm.Forfeit(), 80),
        (rm.Leave(), 80),
        (rm.Timeout(groups=BEST), 25),
        (rm.Forfeit(groups=BEST), 25),
        # Out of date: a card that has gone, a card too many, too few, and one listed twice.
        (rm.Timeout(groups="4S 5S 6S | 9D JK JD | 7S 7H 7D | KC QH 2C 9C"), 25),
        (rm.Forfeit(groups="4S 5S 6S | 9D JK JD | 7S 7H 7D 7C | KC QH 2C 3D"), 25),
        (rm.Timeout(groups="4S 5S 6S"), 65),
        (rm.Timeout(groups="4S 5S 6S 7S | 7S 7H 7D | 9D JK JD"), 39),
        (rm.Forfeit(groups="AH 2H 3H"), 80),
        # Only the card that has gone is taken out, and an earlier group keeps a copy.
        (rm.Timeout(groups="3S 4S 5S 6S | 9D JK JD | 7S 7H 7D"), 25),
        (rm.Leave(groups="4S 5S 5S 6S | 9D JK JD | 7S 7H 7D"), 25),
        (rm.Timeout(groups="4S 5S 6S | 7S 7H 7D JK | 9D JK JD"), 65),
        (rm.Timeout(groups="4S 5S 6S | 9D JK JD | 7S 7H 7D JK"), 25),
    ],
)
def test_a_seat_that_fails_to_submit_is_scored_on_the_servers_groups_or_every_card(action, points):
    table = Table(2, grouping="submitted")
    events = table.play(*SHOW, (1, action))
    assert table.result[1] == ("scored", points)
    assert ("seat 1 runs out of time" in events) == isinstance(action, rm.Timeout)


def test_groups_are_owed_in_a_deal_with_no_winner_but_not_when_all_others_drop():
    table = Table(grouping="submitted", turn_limit=1)
    table.play("0 drop")
    assert table.game.to_act == (1, 2)
    table = Table(2, grouping="submitted")
    table.play("0 drop")
    assert table.game.needs_deal


def test_between_deals_only_the_server_moves():
    table = Table()
    table.play(*SHOW)
    assert "wait for the next" in table.refuses("1 draw closed", "wrong_phase")
    table.refuses("1 timeout", "wrong_phase")
    table.refuses("next", "stale_seq", expect_seq=1)
    message = table.refuses((None, rm.NextDeal(stacked="AS AS AS")), "too_many_copies")
    assert message == "stacked card number 3 is one more copy than the pack has"


def test_the_next_deal_goes_to_the_seats_still_in_and_the_start_passes_on():
    table = Table(4, format=rm.Pool(limit=30), rest="8S")
    assert table.play("0 drop", "1 forfeit", "2 drop")[-1] == "seat 1 is out"
    stacked = f"{READY} {COSTS_25} {COSTS_80} 9S 9H"
    assert table.play((None, rm.NextDeal(stacked))) == [
        "the cards are dealt, and seat 2 starts",
        "9S is cut",
        "9H starts the open pile",
        "it is seat 2's turn",
    ]
    hands = [rm.Hand(text) for text in (READY, "", COSTS_25, COSTS_80)]
    assert [table.view(seat).hand for seat in range(4)] == hands
    assert [table.step.events_for(seat)[0].hand for seat in (0, 1, None)] == [*hands[:2], None]
    assert (table.view().deal, table.view().starter, table.view().seats[1].status) == (2, 2, "out")
    assert table.game.last_result.number == 1
    table.play("2 timeout", "3 timeout", "0 drop", "2 drop")
    assert (table.result[1], table.game.scoreboard.winners) == (None, (3,))


def test_the_start_comes_round_to_seat_zero():
    table, starters = Table(2), []
    for _ in range(3):
        starters.append(table.game.to_act[0])
        table.play(f"{starters[-1]} drop", "next")
    assert starters == [0, 1, 0]


def test_offers_of_re_entry_are_answered_before_the_next_deal():
    table = Table(4, format=pool(), cap=80, loser_minimum=0)
    table.play("0 timeout", "1 timeout", "2 timeout", "3 draw open", "3 declare QC")
    assert table.play(*SHOW)[2:] == [
        *["seat 2 is out", "seat 3 is out"],
        *["seat 2 may re-enter", "seat 3 may re-enter"],
    ]
    assert (table.game.to_act, table.game.needs_deal) == ((2, 3), False)
    assert table.legal(3) == ["reenter yes", "reenter no"]
    table.refuses("next", "wrong_phase")
    assert "waiting for seat 2 and seat 3" in table.refuses("0 reenter", "not_your_turn")
    asked = table.game.seq
    assert table.play("3 reenter yes") == ["seat 3 re-enters"]
    game = rm.apply(table.game, 2, rm.Reenter(accept=False), expect_seq=asked).game
    assert (game.needs_deal, game.scoreboard.active) == (True, (0, 1, 3))
    assert game.scoreboard.totals == (0, 25, 80, 25)


@pytest.mark.parametrize("action", ["timeout", "forfeit", "reenter no", "leave"])
def test_a_timeout_a_forfeit_or_leaving_declines_an_offer(action):
    table = Table(format=pool())
    events = table.play(*SHOW, f"2 {action}")
    assert (table.game.needs_deal, table.game.scoreboard.active) == (True, (0, 1))
    assert events[-1] == ("seat 2 leaves the match" if action == "leave" else "seat 2 stays out")


def test_a_seat_that_leaves_forfeits_and_is_offered_nothing():
    table = Table(format=rm.Pool(limit=40, reentry=rm.Reentry()))
    assert table.play("2 leave") == ["seat 2 leaves the match", "seat 2 forfeits the deal"]
    assert table.play("2 leave") == []
    assert table.play("0 drop")[-1].startswith("the deal ends")
    board = table.game.scoreboard
    assert (board.totals, board.active, board.reentry_offers) == ((20, 0, 40), (0, 1), ())
    assert [seat.has_left for seat in table.game.last_result.seats] == [False, False, True]
    table.play("next")
    assert table.view().seats[2] == rm.Seat(rm.Status.OUT, has_left=True)


def test_a_seat_that_drops_and_then_leaves_pays_the_drop():
    table = Table()
    table.play("0 drop", "0 leave", "1 drop")
    assert (table.result[0], table.game.scoreboard.active) == (("first_drop", 20), (1, 2))


def test_when_one_seat_remains_it_wins_the_match():
    table = Table()
    assert table.play("0 leave", "2 leave")[-1] == "seat 1 wins the match"
    paused = Table()
    paused.play(*SHOW, "0 leave")
    assert paused.view().decision_seq == 2
    paused.play("1 leave")
    assert (paused.game.is_over, paused.game.scoreboard.winners) == (True, (2,))


def test_a_winner_who_leaves_does_not_win_and_the_last_seat_cannot_lose():
    table = Table(2, grouping="submitted", format=rm.Points())
    table.play(*SHOW, "0 leave", "1 leave")
    assert (table.game.scoreboard.winners, table.game.scoreboard.chips) == ((1,), (80, -80))


def test_a_seat_that_is_out_may_leave_in_the_middle_of_a_deal():
    table = Table(format=rm.Pool(limit=51))
    table.play(*SHOW, "next", "2 leave")
    assert (table.game.to_act, table.game.scoreboard.standings.left) == ((1,), (2,))


def test_a_tie_break_is_dealt_to_the_leaders_alone():
    table = Table(format=rm.Deals(deals=2, tie="extra_deal"))
    table.play("2 forfeit", "0 drop", "next", "2 forfeit", "1 drop", "next")
    assert (table.view().seats[2].status, table.game.to_act) == ("out", (0,))
    table.play("0 drop")
    assert table.game.scoreboard.winners == (1,)


def test_when_all_go_out_at_once_the_winner_is_not_told_that_it_is_out():
    table = Table(2, format=rm.Pool(limit=20), wrong_show="ends_deal")
    assert table.play("0 draw closed", "0 declare KS")[2:] == [
        "seat 0 is out",
        "seat 1 wins the match",
    ]


def test_after_the_match_leaving_and_forfeits_change_nothing_and_all_else_is_refused():
    table = Table(format=rm.Points())
    table.play(*SHOW)
    over = table.game
    assert (table.play("0 leave", "1 forfeit"), table.game) == ([], over)
    for move in ("0 draw closed", "0 timeout", "next"):
        assert table.refuses(move, "match_over") == "the match is over"
