"""A message that is delivered twice takes effect once."""

import random
from contextlib import suppress

import pytest

import rummy13 as rm
from rummy13._game.actions import WORDS
from rummy13.testing._moves import some_move
from tests.game.tables import Table, rules_with
from tests.storage.test_golden import load

pytestmark = pytest.mark.once

AT_ANY_MOMENT = [rm.Forfeit(), rm.Leave(), rm.SitIn(), rm.SitOut(), rm.AddChips(100), rm.Join()]
TABLES = [
    rules_with(rm.presets.POINTS_TABLE.format, grouping="submitted", hand_size=7, turn_limit=5),
    rules_with(rm.Pool(limit=81, reentry=rm.Reentry(times=9)), hand_size=7, turn_limit=7),
]


def delivered(game, move, seq):
    """The game after a message, or None if it is refused."""
    with suppress(rm.IllegalActionError):
        return rm.apply(game, move.seat, move.action, expect_seq=seq).game


def any_move(game, rng):
    if rng.random() < 0.3:
        return rm.Move(rng.randrange(4), rng.choice(AT_ANY_MOMENT))
    if game.needs_deal and game.scoreboard.history and rng.random() < 0.2:
        return rm.Move(None, rm.Amend(-1, None))
    if game.seq > 50 and game.needs_deal:
        return rm.Move(None, rm.EndMatch(game.scoreboard.active[:1]))
    return some_move(game, rng.randrange, mishaps=25)


def test_no_action_takes_effect_a_second_time_whatever_comes_between():
    repeated = set()
    for seed in range(24):
        rng, sent = random.Random(seed), []
        game = rm.new_game(TABLES[seed % 2], players=4, seed=seed)
        while not game.is_over and len(sent) < 70:
            move = any_move(game, rng)
            if after := delivered(game, move, game.seq):
                sent.append((move, game.seq))
                game = after if len(sent) % 9 else rm.from_dict(rm.Game, rm.to_dict(after))
                for old, seq in sent:
                    again = delivered(game, old, seq)
                    assert again is None or again is game, (seed, old, seq)
        repeated |= {type(move.action) for move, _ in sent}
    assert repeated == set(WORDS)


@pytest.mark.parametrize("action", AT_ANY_MOMENT, ids=str)
def test_a_first_delivery_that_crossed_with_other_seats_is_accepted(action):
    accepted = 0
    for seed in range(30):
        rng, chips = random.Random(seed), [900, 900, 900, None if action == rm.Join() else 900]
        game = rm.new_game(TABLES[0], players=4, seed=seed, chips=chips)
        while (move := any_move(game, rng)).seat not in (3, None):
            game = delivered(game, move, game.seq) or game
            expected = rm.apply(game, 3, action).game
            assert delivered(game, rm.Move(3, action), 0) == expected
            accepted += expected is not game or action == rm.SitIn()
    assert accepted > 30


def test_messages_of_different_kinds_for_one_seat_may_cross():
    game = rm.new_game(rm.presets.POINTS_TABLE, players=2, seed=1)
    for action in (rm.SitOut(), rm.AddChips(100), rm.DrawClosed()):
        game = rm.apply(game, 0, action, expect_seq=0).game
    assert (game.seq, game.scoreboard.chips) == (3, (900, 800))


def test_a_forfeit_that_did_nothing_does_not_later_decline_an_offer():
    table = Table(4, format=rm.Pool(limit=20, reentry=rm.Reentry(min_players=1)))
    table.play("0 drop", "0 forfeit", "1 drop", "2 drop")
    assert 0 in table.game.scoreboard.reentry_offers
    table.refuses("0 forfeit", "stale_seq", expect_seq=1)


def test_a_game_stored_with_no_marks_still_refuses_a_late_forfeit_in_turn():
    game = rm.from_dict(rm.Game, load("pool_game_discard.json", "version_2"))
    assert delivered(game, rm.Move(game.to_act[0], rm.Forfeit()), game.seq - 1) is None
    assert delivered(game, rm.Move(game.to_act[0], rm.Forfeit()), game.seq).seq > game.seq


def test_a_deal_may_be_voided_on_any_seq_since_it_began():
    game = rm.apply(rm.new_game(players=2, seed=1), 0, rm.DrawClosed()).game
    assert rm.apply(game, None, rm.VoidDeal(), expect_seq=0).game.needs_deal


def test_only_a_leave_is_taken_on_a_seq_that_the_game_has_not_reached():
    game = rm.new_game(rm.presets.POINTS_TABLE, players=3, seed=1, chips=[500, 500, None])
    assert rm.apply(game, 1, rm.Leave(), expect_seq=9).game.scoreboard.empty == (1, 2)
    with pytest.raises(rm.IllegalActionError) as caught:
        rm.apply(game, 2, rm.Join(100), expect_seq=9)
    assert caught.value.code == "unknown_seq"


@pytest.mark.parametrize("action", [rm.DrawClosed(), rm.Leave(), rm.VoidDeal()], ids=str)
def test_a_message_with_no_seq_does_not_turn_the_check_off(action):
    seat = None if action == rm.VoidDeal() else 0
    Table().refuses((seat, action), "unknown_seq", expect_seq={}.get("seq"))


@pytest.mark.parametrize("then", [[], ["1 timeout", "2 timeout", "0 timeout"]])
def test_a_timer_cannot_forfeit_a_player_who_came_back_and_moved(then):
    table = Table()
    table.play("0 draw_closed", "0 discard QS", *then)
    table.refuses("0 forfeit", "stale_seq", expect_seq=0)


def test_what_the_server_plays_for_an_absent_player_does_not_stop_their_timer():
    table = Table()
    table.play("0 timeout", "1 timeout", "2 timeout", (0, rm.AutoPlay(rm.DrawClosed())))
    for seat in (0, 1):
        game = rm.apply(table.game, seat, rm.Forfeit(), expect_seq=0).game
        assert rm.view(game, None).seats[seat].status == "forfeit"


def test_games_that_would_answer_a_message_differently_are_not_equal():
    games = []
    for seats in [(0, 1), (1, 0)]:
        game = rm.new_game(rm.presets.POINTS_TABLE, players=2, seed=1)
        for move in [(seats[0], rm.SitOut()), (seats[1], rm.SitOut())]:
            game = rm.apply(game, *move).game
        games.append(game)
    late = [delivered(game, rm.Move(0, rm.SitIn()), 1) is None for game in games]
    assert (late, games[0] == games[1]) == ([False, True], False)


def test_games_that_show_different_groups_are_not_equal():
    hand = "AS 2S 3S 4S 5S 6S 7S 9D 10D JD KS KH KD"
    game = rm.new_game(players=2, seed=1, stacked=[*hand.split(), *[None] * 13, "8H", "QC"])
    game = rm.apply(game, 0, rm.DrawOpen()).game
    first, second = (
        rm.apply(game, 0, rm.Declare("QC", f"{runs} | 9D 10D JD | KS KH KD")).game
        for runs in ("AS 2S 3S | 4S 5S 6S 7S", "AS 2S 3S 4S | 5S 6S 7S")
    )
    assert first != second
