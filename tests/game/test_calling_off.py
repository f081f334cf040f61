"""Voiding a deal, and ending a match by agreement."""

import json

import pytest

import rummy13 as rm
from rummy13 import wire
from tests.game.tables import READY, Table

VOID = (None, rm.VoidDeal())


def test_a_voided_deal_costs_nothing_even_to_a_seat_that_had_dropped():
    table = Table(format=rm.Deals(deals=2))
    before = table.game.scoreboard
    table.play("0 drop", "1 draw_closed", VOID)
    assert [event.kind for event in table.step.events_for(None)] == ["voided"]
    assert table.game.scoreboard == before
    assert (table.game.needs_deal, table.game.last_result) == (True, None)


@pytest.mark.parametrize("seat", [None, 0, 1, 2])
def test_a_voided_deal_shows_no_card(seat):
    table = Table(closed_joker=1, declare="two_steps")
    table.play("0 draw_closed", "0 declare QS", VOID)
    sent = wire.message(table.step, seat)
    text = json.dumps(sent)
    assert [card for card in set(rm.Pack().cards) if f'"{card}"' in text] == []


def test_the_next_deal_has_the_same_number_and_starter_and_new_cards_each_time():
    game = rm.apply(rm.new_game(rm.presets.POOL_201, players=2, seed=1), 0, rm.Drop()).game
    hands = set()
    for _ in range(3):
        game = rm.apply(game, None, rm.NextDeal()).game
        assert (game.to_act, rm.view(game, 0).deal) == ((1,), 2)
        hands.add(rm.view(game, 0).hand)
        game = rm.from_dict(rm.Game, rm.to_dict(rm.apply(game, *VOID).game))
    assert len(hands) == 3


def test_a_seat_that_left_a_voided_deal_takes_all_its_chips():
    table = Table(format=rm.presets.POINTS_TABLE.format)
    table.play("1 leave", VOID)
    board = table.game.scoreboard
    assert (board.chips, board.empty, board.standings.chips_taken) == ((800, 0, 800), (1,), 800)


def test_only_the_server_voids_and_only_a_deal_that_it_has_seen_and_is_unsettled():
    table = Table(players=2)
    table.refuses((0, rm.VoidDeal()), "unknown_seat")
    table.play("0 drop")
    table.refuses(VOID, "wrong_phase")
    table.play("next")
    table.refuses(VOID, "stale_seq", expect_seq=0)
    for text in ("void_deal", {"type": "end_match", "winners": [0]}):
        with pytest.raises(rm.ParseError):
            rm.parse_action(text)


def test_an_ended_match_has_the_named_winners_and_moves_no_chip():
    table = Table(format=rm.Deals(deals=5))
    table.refuses((None, rm.EndMatch(winners=[0])), "wrong_phase")
    table.play("0 drop", "1 drop", (None, rm.EndMatch(winners=[1, 0])))
    board = table.game.scoreboard
    assert (table.game.is_over, board.winners, board.chips) == (True, (0, 1), (380, 380, 440))
    assert board.places == (1, 1, 3)
    table.refuses("next", "match_over")


def test_only_a_seat_that_is_still_in_can_be_named_a_winner():
    table = Table(format=rm.Pool(limit=30, reentry=rm.Reentry()))
    table.play("0 forfeit", "1 drop")
    assert table.game.phase == "reentry"
    table.refuses((None, rm.EndMatch(winners=[0])), "seat_is_out")
    table.refuses((None, rm.EndMatch(winners=[7])), "unknown_seat")
    table.play((None, rm.EndMatch(winners=[1, 2])))
    assert (table.game.to_act, table.game.scoreboard.places) == ((), (3, 1, 1))


@pytest.mark.parametrize("order", [{"deal_seed": "own"}, {"stacked": READY}])
def test_a_voided_first_deal_is_not_dealt_again(order):
    game = rm.new_game(players=2, seed=1, **order)
    again = rm.apply(rm.apply(game, *VOID).game, None, rm.NextDeal()).game
    assert rm.view(again, 0).hand != rm.view(game, 0).hand
