"""Register a deal of rummy with OpenSpiel, and let its ISMCTS play one against a bot.

Usage: python openspiel_search.py [SIMULATIONS]

The cards come from a seed, so there are no chance nodes: each sampled world has its own deck.
"""

import sys

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import rummy13 as rm
from rummy13 import analysis, bots, pettingzoo

PLAYERS, MOST_TURNS, MOST_POINTS = 2, 60, 80
RULES = rm.Rules().replace(play={"turn_limit": MOST_TURNS})
ACTIONS = pettingzoo.ACTIONS
BOT = bots.DistanceBot(drop_distance=None)

GAME_TYPE = pyspiel.GameType(
    short_name="rummy13",
    long_name="13-card Indian Rummy",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.SAMPLED_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.GENERAL_SUM,  # at the turn limit, everyone pays
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=PLAYERS,
    min_num_players=PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
    parameter_specification={"seed": 0},
)
GAME_INFO = pyspiel.GameInfo(
    num_distinct_actions=len(ACTIONS),
    max_chance_outcomes=0,
    num_players=PLAYERS,
    min_utility=-MOST_POINTS,
    max_utility=MOST_POINTS,
    max_game_length=2 * MOST_TURNS,
)


class RummyGame(pyspiel.Game):
    def __init__(self, params=None):
        super().__init__(GAME_TYPE, GAME_INFO, params or {})

    def new_initial_state(self):
        deal = rm.new_game(RULES, players=PLAYERS, seed=self.get_parameters()["seed"])
        return RummyState(self, deal)


class RummyState(pyspiel.State):
    def __init__(self, game, deal):
        super().__init__(game)
        self.deal = deal

    def current_player(self):
        return self.deal.to_act[0] if self.deal.to_act else pyspiel.PlayerId.TERMINAL

    def is_terminal(self):
        return self.deal.is_over

    def returns(self):
        return [float(chips) for chips in self.deal.scoreboard.chips]

    def information_state_string(self, player=None):
        seen = rm.view(self.deal, self.current_player() if player is None else player)
        moves = [(seat.took, seat.threw) for seat in seen.seats]
        return f"{seen.seq} {seen.hand} {seen.cut_card} {seen.open_card} {moves}"

    def _legal_actions(self, player):
        return sorted(map(ACTIONS.index, rm.legal_actions(rm.view(self.deal, player))))

    def _apply_action(self, action):
        self.deal = rm.apply(self.deal, self.current_player(), ACTIONS[action]).game

    def _action_to_string(self, player, action):
        return str(ACTIONS[action])

    def __str__(self):
        return repr(self.deal)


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


def main(simulations):
    pyspiel.register_game(GAME_TYPE, RummyGame)
    game, rng = pyspiel.load_game("rummy13", {"seed": 1}), np.random.RandomState(1)

    def resample(state, player):
        seed = int(rng.randint(2**31 - 1))
        return RummyState(game, analysis.sample_game(rm.view(state.deal, player), seed=seed))

    searcher = ismcts.ISMCTSBot(game, BotRollouts(), MOST_POINTS, simulations, random_state=rng)
    searcher.set_resampler(resample)
    state = game.new_initial_state()
    while not state.is_terminal():
        seat = state.current_player()
        action = ACTIONS.index(BOT(rm.view(state.deal, seat))) if seat else searcher.step(state)
        print(f"seat {seat}: {ACTIONS[action]}")
        state.apply_action(action)
    print("returns:", *state.returns())


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 300)
