"""Register a deal of rummy with OpenSpiel, and let its ISMCTS play one against a bot.

Usage: python openspiel_search.py [SIMULATIONS [SEED]]

A chance node picks the seed of the deal, and that decides every card. Each sampled world has a deck
of its own.
"""

import sys

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import rummy13 as rm
from rummy13 import analysis, bots, pettingzoo

PLAYERS, MOST_TURNS, MOST_POINTS = 2, 60, 80
SEED_BYTES, BYTE_VALUES = 4, 256  # the seed is picked a byte at a time
RULES = rm.Rules().replace(play={"turn_limit": MOST_TURNS})
ACTIONS = pettingzoo.ACTIONS
BOT = bots.DistanceBot(drop_distance=None)

GAME_TYPE = pyspiel.GameType(
    short_name="rummy13",
    long_name="13-card Indian Rummy",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.GENERAL_SUM,  # at the turn limit, everyone pays
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=PLAYERS,
    min_num_players=PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
)
GAME_INFO = pyspiel.GameInfo(
    num_distinct_actions=len(ACTIONS),
    max_chance_outcomes=BYTE_VALUES,
    num_players=PLAYERS,
    min_utility=-MOST_POINTS,
    max_utility=MOST_POINTS,
    max_game_length=2 * MOST_TURNS + SEED_BYTES,
)


class Observer:
    """What a player knows, as text alone."""

    tensor, dict = None, {}

    def set_from(self, state, player):
        """There is no tensor to fill."""

    def string_from(self, state, player):
        if state.deal is None:
            return ""
        seen = rm.view(state.deal, player)
        moves = [(seat.took, seat.threw) for seat in seen.seats]
        return f"{seen.seq} {seen.hand} {seen.cut_card} {seen.open_card} {moves}"


class RummyGame(pyspiel.Game):
    def __init__(self, params=None):
        super().__init__(GAME_TYPE, GAME_INFO, params or {})

    def make_py_observer(self, iig_obs_type=None, params=None):
        return Observer()

    def new_initial_state(self):
        return RummyState(self)


class RummyState(pyspiel.State):
    def __init__(self, game, deal=None):
        super().__init__(game)
        self.seed, self.deal = b"", deal

    def current_player(self):
        if self.deal is None:
            return pyspiel.PlayerId.CHANCE
        return self.deal.to_act[0] if self.deal.to_act else pyspiel.PlayerId.TERMINAL

    def chance_outcomes(self):
        return [(byte, 1 / BYTE_VALUES) for byte in range(BYTE_VALUES)]

    def is_terminal(self):
        return self.deal is not None and self.deal.is_over

    def returns(self):
        return list(map(float, self.deal.scoreboard.chips if self.deal else [0] * PLAYERS))

    def _legal_actions(self, player):
        return sorted(map(ACTIONS.index, rm.legal_actions(rm.view(self.deal, player))))

    def _apply_action(self, action):
        if self.deal is not None:
            self.deal = rm.apply(self.deal, self.current_player(), ACTIONS[action]).game
            return
        self.seed += bytes([action])
        if len(self.seed) == SEED_BYTES:
            self.deal = rm.new_game(RULES, players=PLAYERS, seed=self.seed)

    def _action_to_string(self, player, action):
        return f"byte {action}" if player == pyspiel.PlayerId.CHANCE else str(ACTIONS[action])

    def __str__(self):
        return f"{self.seed.hex()} {self.deal!r}"


class BotRollouts(mcts.Evaluator):
    """Random play would never make a show, so a bot plays each world out."""

    def evaluate(self, state):
        deal = state.deal
        while deal.to_act:
            deal = rm.apply(deal, deal.to_act[0], BOT(rm.view(deal, deal.to_act[0]))).game
        return np.array(deal.scoreboard.chips, float)

    def prior(self, state):
        actions = state.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]


pyspiel.register_game(GAME_TYPE, RummyGame)


def main(simulations=300, seed=None):
    game, rng = pyspiel.load_game("rummy13"), np.random.RandomState(seed)

    def resample(state, player):
        seed = int(rng.randint(2**31 - 1))
        return RummyState(game, analysis.sample_game(rm.view(state.deal, player), seed=seed))

    searcher = ismcts.ISMCTSBot(game, BotRollouts(), MOST_POINTS, simulations, random_state=rng)
    searcher.set_resampler(resample)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.randint(BYTE_VALUES))
    while not state.is_terminal():
        seat = state.current_player()
        action = ACTIONS.index(BOT(rm.view(state.deal, seat))) if seat else searcher.step(state)
        print(f"seat {seat}: {ACTIONS[action]}")
        state.apply_action(action)
    print("returns:", *state.returns())


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
