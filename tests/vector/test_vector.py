"""The compiled tables, held to apply move for move."""

import copy
import pickle
import random
import sys
from contextlib import suppress
from hashlib import shake_256

import gymnasium
import numpy as np
import pytest

import rummy13 as rm
from rummy13 import bots, vector
from rummy13._game.draft import changed
from rummy13._rules.standings import payments
from rummy13._secret import Secret
from rummy13.pettingzoo import ACTIONS, observe
from rummy13.pettingzoo._env import _with_groups_in
from tests.game.tables import rules_with
from tests.processes import lets_go_of_the_gil
from tests.samples import random_rules

TABLES = [
    (rm.Rules(), 2),
    (rm.Rules(), 6),
    (rules_with(rm.Points(drops=rm.DropTable(first=None, middle=None)), decks=1, hand_size=7), 2),
    (rules_with(open_joker="first_card_only", throw_back=False, printed_jokers=6), 4),
    (rules_with(turn_limit=5, deal_show=True, loser_minimum=35, grouping="submitted"), 6),
    (rules_with(wild_joker=False, always_wild=2, decks=3, max_players=10), 10),
    (rules_with(wild_cards="opposite_colour", joker_cut="none", hand_size=7, sequences=1), 3),
    (rules_with(closed_joker=1, open_joker="first_card_only", always_wild=2, joker_show=4), 3),
    (
        rules_with(
            closed_joker=2, pure_sequences=2, no_pure_sequence="cap", first_drop="first_turn"
        ),
        2,
    ),
]


def same_game(tables, number, rules, players):
    """The engine's game with the cards that a compiled table has just dealt."""
    hands, closed = tables._batch.deals[number].cards()
    seen = tables.observations[number]
    codes = [*hands, seen[53:106].argmax(), *closed]
    cut = rm.Hand(rules.pack.cards) - rm.Hand.from_codes(codes)  # which may lie face down
    codes[len(hands) : len(hands)] = cut.codes
    return rm.new_game(rules, players=players, seed=0, stacked=list(map(rm.Card.from_code, codes)))


def hold_to_apply(rules, players, seed, steps, skill, max_turns=150):
    """Play both, and count what was met. With no skill, deals run on to the limit."""
    rng, met = random.Random(seed), set()
    tables = vector.Tables(rules, count=3, players=players, seed=seed, max_turns=max_turns)
    games = [same_game(tables, number, rules, players) for number in range(3)]
    for _ in range(steps):
        actions = []
        for number, game in enumerate(games):
            seen = rm.view(game, game.to_act[0])
            expected = observe(seen)
            assert tables.seats[number] == seen.seat
            assert tables.observations[number].tolist() == expected["observation"].tolist()
            assert tables.masks[number].tolist() == expected["action_mask"].tolist()
            choices = [
                n
                for n in expected["action_mask"].nonzero()[0]
                if n != 2 or rng.random() < skill / 5
            ]
            is_skilled = rng.random() < skill
            actions.append(
                ACTIONS.index(bots.PointsBot()(seen)) if is_skilled else rng.choice(choices)
            )
        done = tables.step(actions)
        for number, before in enumerate(games):
            game = _with_groups_in(
                rm.apply(before, before.to_act[0], ACTIONS[actions[number]]).game
            )
            history = game.scoreboard.history
            is_cut_short = not history and game._deal.turns >= max_turns
            assert done.rewards[number].tolist() == list(
                payments(history[0]) if history else [0] * players
            )
            assert (done.ended[number], done.truncated[number]) == (
                bool(history) or is_cut_short,
                is_cut_short,
            )
            if done.ended[number]:
                met.update(history[0].outcomes if history else ["cut short"])
                game = same_game(tables, number, rules, players)
            elif game._deal.reshuffles > before._deal.reshuffles:  # each has its own shuffle
                closed = tuple(map(rm.Card.from_code, tables._batch.deals[number].cards()[1]))
                assert sorted(closed) == sorted(game._hidden.closed)
                game = changed(game, _secrets=Secret(changed(game._hidden, closed=closed)))
                met.add("reshuffle")
            games[number] = game
    return met


def random_table(rng):
    """Any option that bears on a hand, with any that bears on a turn."""
    rules = random_rules(rng)
    play = rm.PlayRules(
        open_joker=rng.choice(list(rm.OpenJoker)),
        throw_back=rng.random() < 0.5,
        turn_limit=rng.choice([None, 9, 40]),
    )
    scoring = rules.scoring.replace(deal_show=rng.random() < 0.5, value_cards=None)
    most = min(6, (len(rules.pack.cards) - 12) // rules.melds.hand_size)
    return rules.replace(play=play, scoring=scoring), rng.randint(2, most)


@pytest.mark.parametrize("number", range(len(TABLES) + 5))
def test_observations_masks_and_rewards_are_those_of_apply(number):
    rules, players = TABLES[number] if number < len(TABLES) else random_table(random.Random(number))
    assert "scored" in hold_to_apply(rules, players, number, 220, skill=0.9) or players > 6


def test_they_agree_through_reshuffles_and_long_deals():
    met = hold_to_apply(rm.Rules(), 2, 1, 520, skill=0, max_turns=250)
    assert met >= {"reshuffle", "cut short"}


def test_a_seed_deals_the_same_cards_however_they_are_played():
    def second_deal(count, moves):
        tables = vector.Tables(count=count, seed=1)
        for move in moves:
            tables.step(tables.masks.argmax(1) if move is None else [move] * count)
        return tables._batch.deals[0].cards()

    assert second_deal(1, [2]) == second_deal(5, [None, None, 2]) != second_deal(1, [])


def split_mix(state):
    while True:
        word = state = (state + 0x9E3779B97F4A7C15) % 2**64
        for shift, factor in [(30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)]:
            word = (word ^ word >> shift) * factor % 2**64
        yield word


def test_the_shuffle_is_as_the_manual_specifies():
    second_seed = int.from_bytes(shake_256(b"rummy13/tables\0i1").digest(16)[8:])
    words = split_mix(next(split_mix(second_seed)))
    pack = [card.code for card in rm.Pack().cards][::-1]
    for place, word in zip(range(105, 0, -1), words, strict=False):
        other = (word >> 32) * (place + 1) >> 32
        pack[place], pack[other] = pack[other], pack[place]
    assert vector.Tables(count=2, seed=1)._batch.deals[1].cards() == (pack[:-27:-1], pack[-29::-1])


@pytest.mark.once
def test_every_card_is_as_likely_in_a_hand_and_at_the_cut():
    seen = vector.Tables(count=4_000, seed=2).observations
    share = np.full(53, 2 / 106)
    for counts, cards in [(seen[:, :53].sum(0), 13), (seen[:, 159:212].sum(0), 1)]:
        expected = share * cards * 4_000
        assert ((counts - expected) ** 2 / expected).sum() < 90  # chi-squared, at 1 in 1,000


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 3, 0], "table 1: action 3 is"),
        ([0, 0, -1], "table 2: action -1 is"),
        ([256, 0, 0], "table 0: action 256 is"),
        ([0, 0], "expected 3 whole numbers"),
        ([0.0, 0, 0], "expected 3 whole numbers"),
        ([[0], 0, 0], "expected 3 whole numbers"),
    ],
)
def test_an_illegal_action_names_its_table_and_changes_nothing(actions, message):
    tables, twin = (vector.Tables(count=3, seed=1) for _ in range(2))
    tables.masks[:] = 1
    with pytest.raises(rm.IllegalActionError, match=message):
        tables.step(actions)
    tables.step([0, 1, 0]), twin.step([0, 1, 0])
    assert (tables.observations == twin.observations).all()


def test_an_option_that_it_does_not_play_is_refused_by_name():
    class Priced(rm.Points):
        def price(self, deal):
            return deal.points

    class Sided(rm.Points):
        def side(self, deal):
            return [0, 0]

    for rules, name in [
        (rm.presets.TWENTY_ONE_CARD, "value_cards"),
        (rm.Rules(format=Priced()), "Priced.price"),
        (rm.Rules(format=Sided()), "Sided.side"),
    ]:
        with pytest.raises(rm.RulesError, match=name):
            vector.Tables(rules, count=1, seed=1)


@pytest.mark.skipif(rm.BACKEND != "compiled", reason="interpreted code needs the GIL")
def test_tables_are_stepped_without_the_gil():
    tables = vector.env(count=300, seed=1, opponent="expert", players=4)._tables
    arrays = [bytearray(300 * width) for width in (661, 109, 661)]
    assert lets_go_of_the_gil(tables._batch.step, bytes([2] * 300), *arrays, np.empty(2_100).data)


@pytest.mark.parametrize("opponent", ["casual", "distance", "expert"])
def test_the_environment_keeps_to_gymnasiums_conventions(opponent):
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(
        vector.env(count=3, players=3, opponent=opponent)
    )
    first, _ = env.reset(seed=1)
    assert first in env.observation_space
    seen, *_ = env.step([0, 1, 0])
    seen, *_ = env.step(seen["action_mask"].argmax(1))
    seen, rewards, terminated, truncated, info = env.step([2, 2, 2])
    assert rewards.tolist() == info["episode"]["r"].tolist() == [-40] * 3
    assert (terminated.all(), truncated.any()) == (True, False)
    assert info["final_obs"][0] in env.single_observation_space
    assert (seen["observation"][:, 226] == 1).all()
    assert (env.reset(seed=1)[0]["observation"] == first["observation"]).all()
    assert (env.reset()[0]["observation"] != first["observation"]).any()


def some_actions(masks, turn):
    """Actions that differ from table to table, and seldom drop."""
    weights = masks * (1 + np.random.default_rng(turn).random(masks.shape))
    weights[:, 2] *= 0.6
    return weights.argmax(1)


COPIES = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_copy_of_tables_plays_on_by_itself_as_the_original_does(duplicate):
    rules = rules_with(decks=1, hand_size=7, throw_back=False, open_joker="first_card_only")
    tables = vector.Tables(rules, count=3, players=5, seed=1)
    steady = vector.Tables(rules, count=3, players=5, seed=1)
    for turn in range(120):
        twin = duplicate(tables)
        tables.step(some_actions(tables.masks, turn + 1_000))
        tables.masks[:] = 0
        tables, actions = twin, some_actions(twin.masks, turn)
        assert (tables.step(actions).rewards == steady.step(actions).rewards).all()
        assert (tables.observations == steady.observations).all()
        assert (tables.masks == steady.masks).all()


@pytest.mark.parametrize("duplicate", COPIES)
@pytest.mark.parametrize("opponent", ["casual", "expert"])
def test_a_copy_of_an_environment_plays_on_by_itself(duplicate, opponent):
    def play(env, seen):
        for turn in range(6):
            seen, rewards, *_ = env.step(some_actions(seen["action_mask"], turn))
            yield seen["observation"].tolist(), rewards.tolist()
        yield env.reset()[0]["observation"].tolist(), env.np_random.random()

    env = vector.env(count=2, opponent=opponent, autoreset_mode="NextStep")
    env.reset(seed=1)
    seen, *_ = env.step([2, 0])
    twin = duplicate(env)
    assert list(play(env, seen)) == list(play(twin, seen))


@pytest.mark.parametrize("lines", range(1, 400, 7))
def test_after_ctrl_c_at_any_line_the_tables_take_the_actions_in_their_masks(lines):
    tables, left = vector.Tables(count=2, seed=1), iter(range(lines, -1, -1))

    def trace(frame, event, _):
        if "rummy13" in frame.f_code.co_filename and event == "line" and not next(left):
            raise KeyboardInterrupt  # which also ends the tracing
        return None if frame.f_code.co_name == "_step" and "core" not in str(frame) else trace

    with suppress(KeyboardInterrupt):
        sys.settrace(trace)
        try:
            tables.step([0, 2])
        finally:
            sys.settrace(None)
    for turn in range(4):
        assert set(tables.observations[:, :53].sum(1)) <= {13, 14}
        tables.step(some_actions(tables.masks, turn))


def test_gymnasiums_own_wrappers_take_the_next_step_mode():
    wrappers = gymnasium.wrappers.vector
    env = vector.env(count=2, autoreset_mode=gymnasium.vector.AutoresetMode.NEXT_STEP)
    env = wrappers.FlattenObservation(wrappers.RecordEpisodeStatistics(env))
    env = wrappers.NormalizeObservation(env)
    assert env.reset(seed=1)[0].shape == (2, 445 + 109)
    returns = [
        env.step([2, 2])[4].get("episode", {"r": np.zeros(2)})["r"].tolist() for _ in range(3)
    ]
    assert returns == [[-20, -20], [0, 0], [-20, -20]]


def test_each_mode_shows_the_same_end_and_the_same_next_deal():
    same, later, never = (
        vector.env(count=2, seed=1, autoreset_mode=mode)
        for mode in ("SameStep", "NextStep", "Disabled")
    )
    for env in (same, later, never):
        env.reset()
    new, *_, info = same.step([2, 0])
    for env in (later, never):
        end, rewards, terminated, *_ = env.step([2, 0])
        assert (rewards.tolist(), terminated.tolist()) == ([-20, 0], [True, False])
        assert (end["observation"][0] == info["final_obs"][0]["observation"]).all()
    discard = new["action_mask"][1].argmax()
    seen, rewards, terminated, *_ = later.step([99, discard])
    assert (seen["observation"][0] == new["observation"][0]).all()
    assert (rewards[0], terminated[0]) == (0, False)
    with pytest.raises(rm.IllegalActionError, match="table 0: its deal is over"):
        never.step([0, discard])
    seen, _ = never.reset(options={"reset_mask": np.array([True, False])})
    assert (seen["observation"] == new["observation"]).all()


def test_the_first_step_of_an_episode_counts_in_its_return():
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(vector.env(count=1))
    env.reset(seed=1)
    assert [env.step([2])[4]["episode"]["r"][0] for _ in range(3)] == [-20] * 3


def test_reset_seeds_np_random_and_takes_a_seed_for_each_table():
    env = vector.env(count=3)
    env.reset(seed=7)
    assert (env.np_random_seed, env.np_random.random()) == (7, np.random.default_rng(7).random())
    first, second = (env.reset(seed=seeds)[0]["observation"] for seeds in ([1, 2, 1], [2, None, 3]))
    assert first[0].tolist() == first[2].tolist() != first[1].tolist() == second[0].tolist()
    with pytest.raises(rm.RulesError, match="one for each of 3 tables, not 2"):
        env.reset(seed=[1, 2])


def test_against_casual_bots_no_table_depends_on_anothers_seed():
    def first_table(seeds):
        env = vector.env(count=len(seeds), opponent="casual")
        seen, _ = env.reset(seed=seeds)
        for _ in range(12):
            seen, *_ = env.step(seen["action_mask"].argmax(1))
        assert (env.action_masks() == seen["action_mask"]).all()
        return seen["observation"][0].tolist()

    assert first_table([1, 2, 3]) == first_table([1, 4, 5]) == first_table([1])
