"""Open seats in play: worked examples, and then any order of events."""

import json

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import rummy13 as rm
from rummy13 import wire
from rummy13._players.sampling import possible_game
from rummy13.testing._moves import some_move
from tests.game.tables import COSTS_25, READY, Table, rules_with
from tests.values import check_round_trip

OPEN = rm.presets.POINTS_TABLE.format


def open_table(*chips, **options):
    table, rules = Table(), rules_with(OPEN, **options)
    stacked = f"{READY} {COSTS_25}"
    table.game = rm.new_game(rules, players=len(chips), seed=1, chips=chips, stacked=stacked)
    return table


def test_a_table_waits_for_two_and_keeps_its_setup_for_the_first_deal():
    table = open_table(None, None, None)
    assert (table.game.phase, table.game.needs_deal, table.view(0).deal) == ("waiting", False, 0)
    table.refuses("next", "table_waiting")
    table.refuses("0 draw closed", "wrong_phase")
    assert table.play((2, rm.Join(300))) == ["a player takes seat 2, with 300 chips"]
    table.play((1, rm.Join(79)))
    assert table.game.phase == "waiting"
    table.play((1, rm.AddChips(1)))
    assert table.game.needs_deal
    table.play("next")
    assert (table.game.to_act, table.view(1).hand) == ((1,), rm.Hand(READY))


def test_a_newcomer_plays_from_the_next_deal_and_disturbs_no_decision():
    table = open_table(100, 100, None)
    table.play((2, rm.Join()), "1 sit out", (0, rm.AddChips(5)))
    assert (table.game.decision_seq, table.game.scoreboard.active) == (0, (0, 1))
    assert table.play("1 sit out") == []
    table.play("0 drop", "next")
    assert [seat.status for seat in table.view().seats] == ["playing", "out", "playing"]
    assert (table.game.to_act, table.game.scoreboard.chips) == ((2,), (85, 120, 800))


def test_a_seat_that_leaves_pays_first_and_is_empty_once_the_deal_is_settled():
    table = open_table(100, 100, 100)
    table.play("1 leave")
    table.refuses((1, rm.Join()), "seat_is_taken")
    table.refuses((1, rm.AddChips(5)), "seat_is_empty")
    assert table.play("0 drop")[-1] == "seat 1 is empty, and its player takes 60 chips away"
    assert (table.game.scoreboard.empty, table.game.scoreboard.chips) == ((1,), (80, 0, 160))


def test_all_may_leave_while_groups_are_owed():
    table = open_table(100, 100, grouping="submitted", turn_limit=1)
    table.play("0 timeout", "0 leave", "1 leave")
    assert (table.game.phase, table.game.scoreboard.empty) == ("waiting", (0, 1))


@pytest.mark.parametrize(
    "action", [rm.Leave(), rm.Forfeit(), rm.SitOut(), rm.AddChips(5), rm.Drop()]
)
def test_a_late_message_from_a_seats_last_player_is_stale(action):
    table = open_table(100, 100)
    table.play("0 leave")
    late = table.game.seq
    table.play((0, rm.Join()))
    table.refuses((0, action), "stale_seq", expect_seq=late)
    table.play("next", "1 draw closed", "1 timeout")
    table.refuses((0, action), "stale_seq", expect_seq=late)
    assert rm.apply(table.game, 0, action, expect_seq=table.game.seq).events_for(None)


def test_a_newcomer_learns_nothing_of_what_the_seats_last_player_held():
    told = []
    for hands in (f"{READY} {COSTS_25}", f"{COSTS_25} {READY}"):
        rules = rm.presets.POINTS_TABLE
        game = rm.new_game(rules, players=2, seed=len(told), stacked=f"{hands} 8S QC")
        step = rm.apply(rm.apply(game, 0, rm.Leave()).game, 0, rm.Join())
        told.append((wire.message(step, 0), rm.to_dict(rm.view(step.game, 0))))
    assert told[0] == told[1]


def test_the_starter_may_be_named():
    game = rm.new_game(rm.presets.POOL_101, players=3, seed=1, starter=2)
    assert rm.view(game, 0).hand == rm.view(rm.new_game(players=3, seed=1), 0).hand
    assert game.to_act == (2,)
    for seat, action in [(2, rm.Drop()), (0, rm.Drop()), (None, rm.NextDeal())]:
        game = rm.apply(game, seat, action).game
    assert game.to_act == (0,)
    for chips, starter in [(None, 3), ([90, 90, None], 2)]:
        with pytest.raises(rm.RulesError, match="starter"):
            rm.new_game(rm.presets.POINTS_TABLE, players=3, seed=1, chips=chips, starter=starter)


@pytest.mark.parametrize("seed", range(20))
def test_a_toss_ranks_aces_high_and_then_by_suit(seed):
    drawn = rm.toss(players=10, seed=seed)
    ranking = [rank + suit for rank in [*"AKQJ", "10", *"98765432"] for suit in "SHDC"]
    places = [ranking.index(str(drawn.cards[seat])) for seat in drawn.order]
    assert places == sorted(set(places))
    assert len(places) == 10


def test_a_turn_that_the_server_finishes_is_a_missed_one():
    table = Table(missed_turns=2)
    draw, discard = (0, rm.AutoPlay(rm.DrawClosed())), (0, rm.AutoPlay(rm.Discard("KS")))
    assert table.play(draw, discard)[:2] == ["the server plays for seat 0", "seat 0 discards KS"]
    assert (table.view().seats[0].missed_turns, table.step.move.action) == (1, discard[1])
    table.refuses(draw, "not_your_turn")
    table.pass_turns(2)
    table.play(draw)
    table.refuses(discard, "card_not_held")
    back = rm.apply(table.game, 0, rm.Discard("KH")).game
    assert rm.view(back, 0).seats[0].missed_turns == 0
    assert table.play((0, rm.AutoPlay(rm.Discard("KH"))))[1:3] == [
        "seat 0 discards KH",
        "seat 0 forfeits the deal",
    ]
    with pytest.raises(rm.IllegalActionError, match="not leave"):
        rm.AutoPlay(rm.Leave())


@pytest.mark.parametrize("message", ["join", {"type": "add_chips", "chips": 5}, "auto_play drop"])
def test_a_client_cannot_send_the_servers_actions(message):
    with pytest.raises(rm.ParseError) as caught:
        rm.parse_action(message)
    assert caught.value.code == "server_action"


class Session(RuleBasedStateMachine):
    """Beside the game, a model keeps its own account of every player and every chip."""

    @initialize(
        chips=st.lists(st.sampled_from([None, 60, 100, 500]), min_size=2, max_size=5),
        grouping=st.sampled_from(["best", "submitted"]),
    )
    def start(self, chips, grouping):
        rules = rules_with(OPEN, grouping=grouping, turn_limit=5)
        self.game, self.steps = rm.new_game(rules, players=len(chips), seed=1, chips=chips), []
        self.held = {seat: stack for seat, stack in enumerate(chips) if stack is not None}
        self.brought, self.taken, self.uncollected = sum(self.held.values()), 0, 0
        self.resting, self.newcomers = set(), set()

    @rule(rng=st.randoms(use_true_random=True), count=st.integers(1, 12))
    def play(self, rng, count):
        for _ in range(count):
            move = some_move(self.game, rng.randrange, mishaps=35)
            if isinstance(move.action, rm.EndMatch | rm.Amend):
                continue
            step = rm.apply(self.game, move.seat, move.action, expect_seq=self.game.seq)
            self.game = step.game
            self.steps.append(step)
            for event in step.events_for(None):
                self.follow(event)
            for seat in self.newcomers:
                seen, spectator = wire.message(step, seat), wire.message(step, None)
                assert seen == spectator | {"view": spectator["view"] | {"seat": seat}}

    def follow(self, event):
        seat = event.seat
        if event.kind in ("joined", "added_chips"):
            assert (seat in self.held) == (event.kind == "added_chips")
            self.held[seat] = self.held.get(seat, 0) + event.chips
            self.brought += event.chips
            self.newcomers |= {seat} if event.kind == "joined" else set()
        elif event.kind == "emptied":
            assert self.held.pop(seat) == event.chips
            self.taken += event.chips
            self.resting.discard(seat)
        elif event.kind in ("sat_out", "sat_in"):
            self.resting ^= {seat}
        elif event.kind == "dealt":
            ready = {seat for seat, chips in self.held.items() if chips >= 80} - self.resting
            assert {
                n for n in range(len(self.game.scoreboard.chips)) if rm.view(self.game, n).hand
            } == ready
            self.newcomers.clear()
        elif event.kind == "deal_ended":
            paid = {n: min(held, event.result.points[n]) for n, held in self.held.items()}
            self.held = {n: held - paid[n] for n, held in self.held.items()}
            if seat is None:
                self.uncollected += sum(paid.values())
            else:
                self.held[seat] += sum(paid.values())

    @rule()
    def save_load_and_replay(self):
        self.game = rm.from_dict(rm.Game, json.loads(json.dumps(rm.to_dict(self.game))))
        record = rm.Record(setup=self.game.setup, moves=[step.move for step in self.steps])
        assert list(rm.replay_steps(rm.from_dict(rm.Record, rm.to_dict(record)))) == self.steps
        assert rm.replay(record) == self.game
        for seat in range(self.game.scoreboard.players):
            check_round_trip(seen := rm.view(self.game, seat))
            assert rm.view(possible_game(seen, seed=1), seat) == seen

    @invariant()
    def chips_are_conserved(self):
        board = self.game.scoreboard
        assert {
            n: chips for n, chips in enumerate(board.chips) if n not in board.empty
        } == self.held
        assert (board.standings.chips_brought, board.standings.chips_taken) == (
            self.brought,
            self.taken,
        )
        assert self.brought == sum(board.chips) + self.taken + self.uncollected
        assert self.uncollected == board.standings.chips_kept
        assert not self.game.is_over


TestSession = Session.TestCase
TestSession.settings = settings(max_examples=25, stateful_step_count=16)


@pytest.mark.parametrize(("draw", "is_public"), [(rm.DrawClosed(), False), (rm.DrawOpen(), True)])
def test_a_seat_that_was_left_shows_a_drawn_card_only_as_a_spectator_sees_it(draw, is_public):
    game = rm.new_game(rm.presets.POINTS_TABLE, players=3, seed=1)
    game = rm.apply(rm.apply(game, 2, rm.Leave()).game, 0, draw).game
    seen = rm.view(game, 2)
    assert (seen.seat, len(seen.hand)) == (2, 0)
    assert seen.drawn == (rm.view(game, 0).drawn if is_public else None)


def test_a_table_that_waited_for_its_first_deal_takes_the_cards_stacked_for_it():
    game = rm.new_game(rm.presets.POINTS_TABLE, players=2, seed=1, chips=[500, None])
    game = rm.apply(game, 1, rm.Join(100)).game
    game = rm.apply(game, None, rm.NextDeal(stacked=READY)).game
    assert rm.view(game, 0).hand == rm.Hand(READY)


def test_the_score_sheet_says_why_a_seat_is_not_dealt_in():
    board = rm.new_scoreboard(rm.presets.POINTS_TABLE, players=5, chips=[500, 80, 79, None, 90])
    assert str(rm.sit_out(board, 4)).splitlines()[-1].split() == [
        *["short", "of", "chips"],
        "empty",
        *["sitting", "out"],
    ]


def test_a_table_that_waited_for_its_first_deal_takes_the_seed_given_for_it():
    game = rm.new_game(rm.presets.POINTS_TABLE, players=2, seed=1, chips=[500, None])
    game = rm.apply(rm.apply(game, 1, rm.Join(100)).game, None, rm.NextDeal(seed="mixed")).game
    assert rm.view(game, 0).hand == rm.view(rm.new_game(players=2, seed="mixed"), 0).hand
