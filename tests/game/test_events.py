"""Each event names its seat, and carries a secret to that seat alone."""

import pytest

import rummy13 as rm
from tests.game.tables import GROUPS, LOW, READY, Table


def told(table, seat=None):
    return [(event.kind, event.seat) for event in table.step.events_for(seat)]


def test_comings_and_goings_are_told_with_their_seats_and_chips():
    game = rm.new_game(rm.presets.POINTS_TABLE, players=3, seed=1, chips=[500, 500, None])
    for action, kind, chips, sitting_out in [
        (rm.Join(300), "joined", 300, ()),
        (rm.AddChips(40), "added_chips", 40, ()),
        (rm.SitOut(), "sat_out", None, (2,)),
        (rm.SitIn(), "sat_in", None, ()),
        (rm.Leave(), "emptied", 340, ()),
    ]:
        step = rm.apply(game, 2, action)
        game, event = step.game, step.events_for(0)[-1]
        assert (event.kind, event.seat, event.chips) == (kind, 2, chips)
        assert game.scoreboard.standings.sitting_out == sitting_out


def test_a_seat_that_leaves_a_match_with_chips_is_not_said_to_be_emptied():
    table = Table(format=rm.Deals(deals=3))
    table.play("0 drop", "1 drop", "1 leave")
    assert told(table) == [("left", 1)]


def test_only_its_own_seat_is_told_a_face_down_finish_card():
    table = Table(declare="two_steps")
    table.play("0 draw_closed", "0 declare QS")
    assert told(table) == [("finished", 0), ("groups_owed", 0)]
    cards = [table.step.events_for(seat)[0].card for seat in (0, 1, None)]
    assert cards == [rm.Card.parse("QS"), None, None]


WRONG = "AS 2S 3S 4S | 5H 6H 7H | 9D 10D KS | JD KH KD"


@pytest.mark.parametrize(
    ("options", "moves"),
    [
        ({}, [f"0 declare QS: {WRONG}"]),
        ({}, [(0, rm.AutoPlay(rm.Declare("QS", WRONG)))]),
        ({"declare": "two_steps"}, ["0 declare QS", f"0 submit_groups: {WRONG}"]),
        ({"declare": "two_steps"}, ["0 declare QS", (0, rm.Timeout(f"{WRONG} | QS"))]),
    ],
)
def test_only_its_own_seat_is_told_why_a_show_was_wrong(options, moves):
    table = Table(**options)
    table.play("0 draw_closed", *moves)
    mine, theirs = (
        next(event for event in table.step.events_for(seat) if event.kind == "wrong_show")
        for seat in (0, 1)
    )
    faults = [" ".join(map(str, problem.group)) for problem in mine.problems]
    assert (faults, theirs.problems) == (["9D 10D KS", "JD KH KD"], ())


@pytest.mark.parametrize("closed_joker", [None, 1])
def test_the_reason_for_a_wrong_show_allows_for_the_wild_cards_that_the_seat_knows(closed_joker):
    table = Table(rest="JS QC QS", closed_joker=closed_joker)  # so JD is a joker beside two kings
    table.play("0 draw_closed", f"0 declare QS: {WRONG}")
    (event,) = (event for event in table.step.events_for(0) if event.kind == "wrong_show")
    assert [" ".join(map(str, problem.group)) for problem in event.problems] == ["9D 10D KS"]


def test_the_last_seat_left_in_a_match_is_scored_on_the_groups_that_it_leaves_with():
    table = Table(players=2, grouping="submitted")
    table.play("0 draw_closed", f"0 declare QS: {GROUPS}", "0 leave")
    table.play("1 leave: 4S 5S 6S | 9D JK JD | 7S 7H 7D")
    assert (table.result[1], table.game.scoreboard.winners) == (("scored", 25), (1,))


def test_a_seat_that_is_dealt_a_pure_sequence_is_told_the_closed_joker_at_once():
    table = Table(players=2, closed_joker=1)
    table.play("0 drop", (None, rm.NextDeal(stacked=f"{LOW} {READY} 9S")))
    for seat, card in [(1, rm.Card.parse("9S")), (0, None)]:
        seen = [(e.seat, e.card) for e in table.step.events_for(seat) if e.kind == "saw_cut"]
        assert seen == [(1, card)]
