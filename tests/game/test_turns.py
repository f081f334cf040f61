import pytest

import rummy13 as rm
from tests.game.tables import COSTS_25, GROUPS, READY, Table, rules_with

QC, QS = rm.Card.parse("QC"), rm.Card.parse("QS")


def test_stacked_cards_are_hands_then_the_cut_the_open_card_and_the_deck():
    table = Table()
    seen = table.view(1)
    assert (seen.hand, str(seen.cut_card), seen.wild) == (rm.Hand(COSTS_25), "8S", 8)
    assert (seen.open_pile, seen.closed_size, seen.to_act) == ((QC,), 106 - 39 - 2, (0,))
    assert (seen.deal, seen.turns, seen.seq, seen.event_count, seen.reshuffles) == (1, 0, 0, 0, 0)
    assert (seen.is_first_open_card, seen.drew_open, seen.drawn) == (True, False, None)
    assert seen.seats == (rm.Seat(rm.Status.PLAYING, card_count=13),) * 3
    table.play("0 draw closed")
    assert table.view(0).hand == rm.Hand(READY) + QS


def test_a_cut_printed_joker_makes_aces_wild_and_some_tables_cut_nothing():
    assert Table(rest="JK").view().wild == rm.Rank.ACE
    seen = Table(rest="QC", wild_joker=False).view()
    assert (seen.cut_card, seen.wild, seen.open_card) == (None, None, QC)


def test_a_table_needs_ten_cards_in_its_closed_deck():
    rules = rules_with(decks=1, printed_jokers=0, hand_size=10, max_players=10)
    assert rm.view(rm.new_game(rules, players=4, seed=1), None).closed_size == 10
    tight = rules_with(decks=1, printed_jokers=1, hand_size=7)
    with pytest.raises(rm.RulesError, match="seats 5 players at most") as caught:
        rm.new_game(tight, players=6, seed=1)
    assert caught.value.code == "wrong_player_count"
    assert rm.new_game(tight.replace(pack=tight.pack.replace(wild_joker=False)), players=6, seed=1)
    assert rm.new_game(rules_with(decks=3, max_players=10), players=10, seed=1).to_act == (0,)


def test_a_turn_is_a_draw_and_a_discard():
    table = Table()
    assert (table.legal(0), table.legal(1)) == (["draw_closed", "draw_open", "drop"], [])
    assert table.legal(None) == []
    assert table.play("0 draw open") == ["seat 0 takes QC from the open pile"]
    seen = table.view(1)
    assert (seen.open_card, seen.drawn, seen.drew_open, seen.phase) == (None, QC, True, "discard")
    assert (seen.is_first_open_card, seen.seats[0].has_drawn) == (False, True)
    assert table.play("0 discard KS") == ["seat 0 discards KS", "it is seat 1's turn"]
    seen = table.view(1)
    assert (seen.seats[0].took, seen.seats[0].known) == ((QC,), rm.Hand([QC]))
    assert (seen.seats[0].threw, seen.turns, seen.drew_open) == ((seen.open_card,), 1, False)
    assert (table.game.to_act, table.game.seq) == ((1,), 2)


def test_the_card_just_taken_may_be_discarded():
    table = Table()
    table.play("0 draw open", "0 discard QC")
    assert (table.view().open_pile, table.view().seats[0].known) == ((QC,), rm.Hand())


def test_only_winning_finishes_are_listed_and_each_discard_once():
    table = Table(rest="8S QC 5S AS")
    table.play("0 draw closed")
    declares = [text for text in table.legal(0) if text.startswith("declare")]
    assert (declares, len(table.legal(0))) == (["declare AS", "declare 5S"], 16)
    table.play("0 discard 5S", "1 drop", "2 draw closed")
    assert len(table.legal(2)) == 12
    assert "discard AC" in table.legal(2)


@pytest.mark.parametrize("declare", ["0 declare QS", f"0 declare QS: {GROUPS}"])
def test_a_valid_show_wins_and_the_others_are_scored(declare):
    table = Table()
    assert table.play("0 draw closed", declare) == [
        "seat 0 declares, finishing on QS",
        "the deal ends: seat 0 wins, seat 1 pays 25 points, seat 2 pays 80 points",
    ]
    assert table.result == [("won", 0), ("scored", 25), ("scored", 80)]
    winner, loser, _ = table.game.last_result.seats
    assert (winner.hand, winner.arrangement.can_declare) == (rm.Hand(READY), True)
    assert (loser.hand, loser.arrangement.points) == (rm.Hand(COSTS_25), 25)
    assert (table.view().finish_card, table.view().seats[1].known) == (QS, loser.hand)
    declared, ended = table.step.events_for(None)
    assert (declared.hand, ended.seat, ended.result) == (winner.hand, 0, table.game.last_result)
    assert (table.game.needs_deal, table.game.to_act, table.view().turns) == (True, (), 1)


def test_a_show_is_judged_with_the_wild_rank_and_the_rules_of_the_table():
    groups = "AS 2S 3S 4S | 5H 6H 7H | 9D 10D JD | KS KH 8H"
    for declare in ("0 declare KD", f"0 declare KD: {groups}"):
        table = Table(rest="8S 8H")
        table.play("0 draw open", declare)
        assert table.game.last_result.winner == 0
        strict = Table(rest="5S 8H", wild_in_pure=False, sequences=3, pure_sequences=3)
        strict.play("0 draw open", f"0 declare 8H{': ' + GROUPS if ':' in declare else ''}")
        assert strict.view().seats[0].status == "wrong_show"


@pytest.mark.parametrize("declare", ["0 declare KS", f"0 declare QS: {READY}"])
def test_after_a_wrong_show_the_others_play_on_and_do_not_see_the_hand(declare):
    table, finish = Table(), declare[10:12]
    assert table.play("0 draw closed", declare) == [
        f"seat 0 makes a wrong show, and {finish} goes on the open pile",
        "it is seat 1's turn",
    ]
    assert str(table.view().open_card) == finish
    table.play("1 drop")
    assert table.result == [("wrong_show", 80), ("first_drop", 20), ("won", 0)]
    assert {(seat.hand, seat.arrangement) for seat in table.game.last_result.seats} == {
        (None, None)
    }


@pytest.mark.parametrize("players", [2, 3])
def test_a_wrong_show_may_end_the_deal_with_no_winner(players):
    table = Table(players, wrong_show="ends_deal")
    table.play("0 draw closed", "0 declare KS")
    assert table.result == [("wrong_show", 80), ("scored", 25), ("scored", 80)][:players]
    assert table.game.last_result.winner is None


def test_a_drop_is_a_first_drop_until_the_seat_has_drawn():
    table = Table()
    table.play("0 draw closed", "0 discard QS", "1 timeout", "2 timeout")
    assert table.play("0 drop") == ["seat 0 takes a middle drop", "it is seat 1's turn"]
    assert table.play("1 drop")[0] == "seat 1 takes a first drop"
    assert table.result == [("middle_drop", 40), ("first_drop", 20), ("won", 0)]


@pytest.mark.parametrize(("forbidden", "turns"), [("first", 0), ("middle", 3)])
def test_a_forbidden_drop_is_neither_listed_nor_taken(forbidden, turns):
    table = Table(format=rm.Pool(drops=rm.DropTable(**{forbidden: None})))
    table.pass_turns(turns)
    assert table.legal(0) == ["draw_closed", "draw_open"]
    assert f"forbids a {forbidden} drop" in table.refuses("0 drop", "drop_forbidden")


def test_a_timeout_skips_the_turn_or_discards_the_drawn_card():
    table = Table()
    assert table.play("0 timeout") == ["seat 0 runs out of time", "it is seat 1's turn"]
    assert table.play("1 draw closed", "1 timeout")[1] == "seat 1 discards QS"
    assert (table.view(1).hand, table.view().open_card) == (rm.Hand(COSTS_25), QS)
    assert [seat.missed_turns for seat in table.view().seats] == [1, 1, 0]


def test_missed_turns_in_a_row_forfeit_and_a_completed_turn_resets_them():
    table = Table(2, missed_turns=2)
    table.play("0 timeout", "1 timeout", "0 draw closed", "0 discard QS", "1 draw closed")
    assert table.play("1 timeout")[:3] == [
        "seat 1 runs out of time",
        "seat 1 discards 9C",
        "seat 1 forfeits the deal",
    ]
    assert (table.result, table.view().seats[0].missed_turns) == ([("won", 0), ("forfeit", 40)], 0)
    table.play("next")
    assert (table.view().seats[1].missed_turns, table.game.to_act) == (0, (1,))


def test_a_forfeit_out_of_turn_leaves_the_turn_alone():
    table = Table()
    assert table.play("0 draw closed", "1 forfeit") == ["seat 1 forfeits the deal"]
    assert (table.game.to_act, table.view(0).drawn, table.view().turns) == ((0,), QS, 0)
    table.play("0 discard QS")
    assert table.game.to_act == (2,)


def test_a_forfeit_while_holding_the_drawn_card_discards_it():
    table = Table()
    table.play("0 draw closed", "0 forfeit")
    assert (table.view().open_pile, table.game.to_act) == ((QC, QS), (1,))


def test_the_last_player_wins_even_in_the_middle_of_a_turn():
    table = Table(2)
    table.play("0 draw open", "1 forfeit")
    assert (table.result, len(table.view(0).hand)) == ([("won", 0), ("forfeit", 40)], 14)


def test_a_forfeit_of_a_seat_that_is_not_playing_changes_nothing():
    table = Table()
    for moves in (["0 drop"], ["1 drop"]):
        table.play(*moves)
        before = table.game
        assert (table.play("0 forfeit"), table.game) == ([], before)
        assert table.step.move == rm.Move(0, rm.Forfeit())


def test_a_joker_may_be_taken_only_as_the_first_open_card():
    table = Table(rest="8S 8H", open_joker="first_card_only")
    table.play("0 timeout", "1 draw open", "1 discard 8H")
    assert table.legal(2) == ["draw_closed", "drop"]
    assert "draw from the closed deck" in table.refuses("2 draw open", "joker_forbidden")
    table.play("2 draw closed", "2 discard AC", "0 draw open", "0 discard AC")
    table.play("1 draw closed", "1 discard JK")
    table.refuses("2 draw open", "joker_forbidden")

    covered = Table(rest="8S 8H 8D", open_joker="first_card_only")
    covered.play("0 draw closed", "0 discard 8D")
    covered.refuses("1 draw open", "joker_forbidden")
    usual = Table(rest="8S 8H 8D")
    assert usual.play("0 draw closed", "0 discard 8D", "1 draw open")


def test_an_empty_closed_deck_is_made_again_from_the_open_pile_less_its_top():
    table = Table()
    table.play("0 drop")
    table.pass_turns(64)
    pile = table.view().open_pile
    assert (table.view().closed_size, table.view().reshuffles) == (1, 0)
    table.pass_turns(1)
    seen = table.view()
    assert table.step.events_for(None)[1].kind == "reshuffled"
    assert (seen.closed_size, len(seen.open_pile), seen.reshuffles) == (65, 1, 1)
    assert (seen.reshuffled, seen.open_card) == (rm.Hand(pile), seen.seats[1].threw[-1])
    table.play("2 draw closed")
    assert table.view(2).redrawn == rm.Hand([table.view(2).drawn])
    assert ([seat.redraw_count for seat in table.view().seats], table.view(1).redrawn) == (
        [0, 0, 1],
        rm.Hand(),
    )
    table.play("2 timeout")
    table.pass_turns(64)
    assert (table.view().reshuffles, table.view().seats[2].redraw_count) == (2, 0)
    assert len(table.view().seats[2].threw) == 52


def test_a_seat_remembers_the_last_52_cards_that_it_took():
    table = Table(2)
    table.play(*["0 draw open", "0 discard QC", "1 draw open", "1 discard QC"] * 53)
    assert table.view().seats[0].took == (QC,) * 52


def test_at_the_turn_limit_every_hand_is_scored_and_nobody_wins():
    table = Table(turn_limit=2)
    table.play("0 timeout", "1 draw closed", "1 discard QS")
    assert table.result == [("scored", 0), ("scored", 25), ("scored", 80)]


def test_a_show_or_a_last_drop_on_the_last_turn_stands():
    for moves, winner in [(["0 draw closed", "0 declare QS"], 0), (["0 drop"], 1)]:
        table = Table(2, turn_limit=1)
        table.play(*moves)
        assert table.game.last_result.winner == winner


@pytest.mark.parametrize(
    ("move", "code", "message"),
    [
        ("1 discard 4S", "not_your_turn", "not seat 1's move; the game is waiting for seat 0"),
        ("1 timeout", "not_your_turn", "seat 1"),
        (
            "0 draw closed",
            "wrong_phase",
            "seat 0 cannot draw_closed now; it may discard or declare",
        ),
        ("0 drop", "wrong_phase", "cannot drop"),
        ("0 reenter", "wrong_phase", "cannot reenter"),
        (f"0 submit_groups: {READY} QS", "wrong_phase", "cannot submit_groups"),
        ("next", "wrong_phase", "wait for between_deals"),
        ("0 discard 2C", "card_not_held", "seat 0 does not hold 2C"),
        ("0 declare 2C", "card_not_held", "2C"),
        (f"0 declare QS: {GROUPS} QS", "groups_mismatch", "13 cards of the hand, less the finish"),
        (f"0 declare KD: {GROUPS}", "groups_mismatch", "13 cards"),
        ("0 declare QS:", "groups_mismatch", "13 cards"),
        ("3 leave", "unknown_seat", "0 to 2, and 3"),
        ("-1 forfeit", "unknown_seat", "0 to 2"),
        ((None, rm.Discard("QS")), "unknown_seat", "None"),
        ((0, rm.NextDeal()), "unknown_seat", "pass None"),
        ((0, "discard QS"), "unknown_action", "not 'discard QS'"),
        ((0, rm.Action()), "unknown_action", "expected an action"),
    ],
)
def test_an_illegal_action_has_a_stable_code(move, code, message):
    table = Table()
    table.play("0 draw closed")
    assert message in table.refuses(move, code)


def test_expect_seq_is_stale_only_before_the_pending_decision_began():
    table = Table()
    table.play("0 draw closed", "1 forfeit")
    assert (table.game.seq, table.view().decision_seq) == (2, 1)
    for move in ("0 discard QS", "0 timeout", "0 forfeit"):
        what = "its player last moved" if "forfeit" in move else "this decision began"
        assert f"at seq 0, but {what} at 1" in table.refuses(move, "stale_seq", expect_seq=0)
        for seq in (3, "1", 1.0):
            assert "a whole number up to 2" in table.refuses(move, "unknown_seq", expect_seq=seq)
        for seq in (1, 2):
            assert rm.apply(table.game, *table.read(move), expect_seq=seq).game.seq == 3
    assert rm.apply(table.game, 0, rm.Leave(), expect_seq=0).game.seq == 3
    assert rm.apply(table.game, 2, rm.Forfeit(), expect_seq=0).game.seq == 3


def test_groups_passed_with_a_timeout_matter_only_when_they_are_owed():
    table = Table()
    assert table.play((0, rm.Timeout(groups="AS")), (2, rm.Forfeit(groups="AS")))


def test_events_are_numbered_through_the_match_and_carry_the_seq_of_their_move():
    table = Table()
    table.play("0 draw closed", "0 discard QS")
    assert [(event.number, event.seq) for event in table.step.events_for(2)] == [(2, 2), (3, 2)]
    assert table.view().event_count == 3


def test_a_finish_that_needs_the_wild_rank_is_listed():
    table = Table(rest="8S 8H")
    table.play("0 draw open")
    assert "declare KD" in table.legal(0)


def test_a_show_is_a_completed_turn():
    table = Table(2)
    table.play("0 timeout", "1 timeout", "0 draw closed", "0 declare QS")
    assert [seat.missed_turns for seat in table.view().seats] == [0, 1]


def test_a_draw_from_either_pile_counts_once():
    table = Table(players=2)
    table.play("0 draw_open", "0 discard QC", "1 draw_closed")
    assert [seat.draws for seat in table.view().seats] == [1, 1]


def test_a_seat_that_leaves_a_closed_table_still_sees_its_own_cards():
    table = Table()
    table.play("1 leave")
    assert len(table.view(1).hand) == 13


def test_a_step_keeps_the_move_that_made_it():
    step = rm.apply(rm.new_game(players=2, seed=1, starter=1), 1, rm.DrawOpen())
    assert step.move == rm.Move(1, rm.DrawOpen())


def test_the_starter_is_any_seat_of_the_table_and_no_other():
    assert [rm.new_game(players=2, seed=1, starter=seat).to_act for seat in (0, 1)] == [(0,), (1,)]
    for seat in (-1, 2):
        with pytest.raises(rm.RulesError, match="starter must be"):
            rm.new_game(players=2, seed=1, starter=seat)
