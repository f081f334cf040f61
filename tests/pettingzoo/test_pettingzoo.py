import copy
import pickle
import warnings

import numpy as np
import pytest
from pettingzoo.utils import TerminateIllegalWrapper

import rummy13 as rm
from rummy13._players.sampling import possible_game
from rummy13.pettingzoo import ACTIONS, env, observe, raw_env
from tests.game.tables import COSTS_25, COSTS_80, READY, rules_with

with warnings.catch_warnings(action="ignore"):  # about PettingZoo's own environments, as it loads
    from pettingzoo.test import api_test, render_test, seed_test

pytestmark = pytest.mark.once
STACKED = {"stacked": f"{READY} {COSTS_25} {COSTS_80} 8S QC QS"}


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"players": 6},
        {"rules": rm.presets.PRACTICE, "max_turns": 2},
        {"rules": rm.presets.TEN_CARD},
    ],
)
# PettingZoo 1.25 says these of any observation with a mask, unless the environment is its own.
@pytest.mark.filterwarnings("ignore:Observation (space for each agent probably|is not a NumPy)")
def test_pettingzoos_own_tests_pass_without_warnings(options, capsys):
    api_test(env(**options), num_cycles=200)
    seed_test(lambda: env(**options))
    render_test(lambda render_mode: env(**options, render_mode=render_mode))
    assert "Passed API test" in capsys.readouterr().out


@pytest.mark.parametrize("grouping", ["best", "submitted"])
def test_an_episode_is_one_deal_and_the_winner_collects(grouping):
    table = env(rules_with(grouping=grouping), 3, render_mode="ansi")
    table.reset(seed=1, options=STACKED)
    for action in (rm.DrawClosed(), rm.Declare("QS")):
        table.step(ACTIONS.index(action))
    assert table.render().splitlines()[2].endswith("(scored, 25 points)")
    rewards = {}
    for agent in table.agent_iter():
        _, rewards[agent], terminated, *_ = table.last()
        assert terminated
        table.step(None)
    assert rewards == {"player_0": 105, "player_1": -25, "player_2": -80}


def test_the_observation_is_laid_out_as_documented():
    table = env(players=3)
    table.reset(seed=1, options=STACKED)
    for action in (1, 3 + rm.Card.parse("KS").code):
        table.step(action)
    seen = table.observe("player_1")
    parts = np.split(seen["observation"], np.cumsum([53] * 4 + [14, 3] + [53, 53, 2] * 3)[:-1])

    def cards(counts):
        return rm.Hand.from_codes(np.repeat(np.arange(53), counts))

    assert [cards(part) for part in parts[:4]] == [rm.Hand(t) for t in (COSTS_25, "KS", "KS", "8S")]
    assert (parts[4].argmax(), parts[5].tolist(), parts[8].tolist()) == (8, [1, 0, 65], [1, 0])
    assert (str(cards(parts[12])), str(cards(parts[13])), parts[14].tolist()) == (
        "QC",
        "KS",
        [1, 1],
    )
    assert seen["action_mask"].nonzero()[0].tolist() == [0, 1, 2]
    assert not table.observe("player_0")["action_mask"].any()
    other = possible_game(rm.view(table.unwrapped.game, 1), seed=5)
    assert (observe(rm.view(other, 1))["observation"] == seen["observation"]).all()


@pytest.mark.parametrize("action", [3, -1, 109, None, 0.0])
def test_an_action_outside_the_mask_is_refused(action):
    table = env()
    table.reset(seed=1)
    with pytest.raises(rm.IllegalActionError, match="action_mask"):
        table.step(action)


def test_episodes_differ_but_follow_from_the_last_seed_and_are_truncated():
    def hands(table):
        for seed in (1, None, None):
            table.reset(seed=seed)
            yield rm.view(table.unwrapped.game, 0).hand

    table = env(max_turns=1)
    assert list(hands(table)) == list(hands(env()))
    assert len(set(hands(table))) == 3
    table.step(0)
    table.step(int(table.last()[0]["action_mask"].argmax()))
    assert table.last()[1:4] == (0, False, True)


def test_unseeded_copies_deal_other_cards():
    used = env()
    used.reset()
    for table in (env(), used):
        copies = [copy.deepcopy(table), pickle.loads(pickle.dumps(table)), table]
        for each in copies:
            each.reset()
        assert len({rm.view(each.unwrapped.game, 0).hand for each in copies}) == 3


def test_the_state_has_every_hand_and_the_closed_deck():
    table = raw_env(players=3)
    table.reset(seed=1, options=STACKED)
    state = table.state()
    assert state in table.state_space
    hands = state[:-53].reshape(3, -1)[:, :53]
    assert rm.Hand.from_codes(np.repeat(np.arange(53), hands[1])) == rm.Hand(COSTS_25)
    assert (hands.sum(0) + state[-53:] + state[106:159] + state[159:212] == 2).all()


def test_pettingzoos_wrapper_ends_an_episode_on_an_unmasked_action():
    table = TerminateIllegalWrapper(raw_env(), illegal_reward=-80)
    table.reset(seed=1)
    table.last()
    table.step(100)
    assert (table.rewards["player_0"], all(table.terminations.values())) == (-80, True)
