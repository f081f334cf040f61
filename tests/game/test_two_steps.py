"""A declaration in two steps: the finish card, and then the groups."""

import pytest

import rummy13 as rm
from rummy13 import wire
from rummy13._players.sampling import possible_game
from tests.game.tables import GROUPS, Table


def declaring(card="QS", **options):
    table = Table(declare="two_steps", **options)
    table.play("0 draw_closed", f"0 declare {card}")
    return table


def test_every_card_is_offered_as_the_finish_card():
    table = Table(declare="two_steps")
    table.play("0 draw_closed")
    offered = {text for text in table.legal(0) if text.startswith("declare")}
    assert offered == {f"declare {card}" for card in table.view(0).hand}


def test_the_finish_card_lies_face_down_while_its_seat_groups():
    table, other = declaring("QS"), declaring("AS")
    assert (table.game.phase, table.game.to_act) == ("submit", (0,))
    assert (table.view(0).finish_card, len(table.view(0).hand)) == (rm.Card.parse("QS"), 13)
    for seat in (None, 1, 2):
        assert table.view(seat).is_declaring
        assert table.view(seat) == other.view(seat)
        assert wire.message(table.step, seat) == wire.message(other.step, seat)


@pytest.mark.parametrize("kind", [rm.SubmitGroups, rm.Timeout, rm.Forfeit, rm.Leave])
def test_the_groups_are_the_show_however_they_come(kind):
    table = declaring()
    table.play((0, kind(GROUPS)))
    assert table.result == [("won", 0), ("scored", 25), ("scored", 80)]


@pytest.mark.parametrize("action", [rm.Timeout(), rm.Timeout("AS 2S 3S QS | 5H 6H 7H")])
def test_a_winning_hand_that_is_not_grouped_in_time_is_a_wrong_show(action):
    table = declaring()
    table.play((0, action))
    assert (table.view().seats[0].status, table.game.to_act) == ("wrong_show", (1,))
    assert table.view().open_card == rm.Card.parse("QS")


def test_a_declaration_with_groups_takes_one_step():
    table = Table(declare="two_steps")
    table.play("0 draw_closed", f"0 declare QS: {GROUPS}")
    assert table.result[0] == ("won", 0)


def test_a_rival_cannot_escape_the_show_by_leaving_while_it_is_grouped():
    table = declaring(format=rm.Pool(limit=201, drops=rm.DropTable(leave=10)))
    table.play("2 leave", (0, rm.SubmitGroups(GROUPS)))
    assert table.result[2] == ("scored", 80)


def test_such_a_rival_forfeits_if_the_show_is_wrong():
    table = declaring(players=4)
    table.play("2 forfeit", "0 timeout")
    assert [seat.status for seat in table.view().seats][:3] == ["wrong_show", "playing", "forfeit"]


def test_a_seat_that_leaves_is_scored_on_its_saved_groups():
    table = Table(players=2, grouping="submitted")
    table.play("0 draw_closed", "0 declare QS", "1 leave: 4S 5S 6S | 9D JK JD | 7S 7H 7D")
    assert table.result[1] == ("scored", 25)


def test_a_sampled_world_has_a_finish_card_of_its_own():
    seen = declaring().view(1)
    worlds = [possible_game(seen, seed=seed) for seed in range(5)]
    assert all(rm.view(world, 1) == seen for world in worlds)
    assert len({rm.view(world, 0).finish_card for world in worlds}) > 1


def test_a_seat_that_had_dropped_is_not_drawn_into_the_show_by_leaving():
    table = Table(declare="two_steps")
    table.play("0 timeout", "1 drop", "2 timeout", "0 draw_closed", "0 declare QS", "1 leave")
    table.play((0, rm.SubmitGroups(GROUPS)))
    assert table.result[1] == ("first_drop", 20)


def test_after_a_wrong_show_the_absent_pay_until_one_is_left_to_win():
    table = declaring(format=rm.Pool(limit=201, drops=rm.DropTable(leave=60)))
    table.play("1 leave", "2 forfeit", "0 timeout")
    assert table.result == [("wrong_show", 80), ("forfeit", 60), ("won", 0)]
    assert ("forfeited", 1) in [(event.kind, event.seat) for event in table.step.events_for(None)]


@pytest.mark.parametrize(
    ("grouping", "action", "points"),
    [
        ("submitted", rm.Forfeit("4S 5S 6S | 9D JK JD | 7S 7H 7D"), 25),
        ("submitted", rm.Leave("4S 7H KC"), 80),
        ("best", rm.Leave("4S 7H KC"), 25),
    ],
)
def test_an_absent_rivals_groups_count_only_where_players_group(grouping, action, points):
    table = declaring(players=2, grouping=grouping)
    table.play((1, action), (0, rm.SubmitGroups(GROUPS)))
    assert table.result[1] == ("scored", points)


def test_a_departure_prints_with_its_groups():
    assert str(rm.Leave("4s 5s 6s | 7s 7h 7d")) == "leave: 4S 5S 6S | 7S 7H 7D"


def test_a_client_that_sends_back_the_listed_groups_makes_its_best_show():
    table = Table(declare="two_steps", grouping="submitted")
    table.play("0 draw_open", "0 declare QC")
    for seat in range(3):
        (listed,) = wire.message(table.game, seat)["legal"]
        table.play((seat, rm.parse_action(listed)))
    assert table.result == [("won", 0), ("scored", 25), ("scored", 80)]


@pytest.mark.parametrize("absence", [rm.Timeout, rm.Forfeit, rm.Leave])
def test_a_show_stays_valid_if_its_last_groups_still_list_the_finish_card(absence):
    table = Table(declare="two_steps")
    table.play("0 draw_open", "0 declare QC", (0, absence(groups=f"{GROUPS} QC")))
    assert table.result == [("won", 0), ("scored", 25), ("scored", 80)]
