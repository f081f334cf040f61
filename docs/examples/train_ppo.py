"""Train a masked PPO on rummy13.vector, and seat it at real tables: python train_ppo.py

It needs sb3-contrib. Drops are forbidden, or a beginner would learn to drop at once and no more.
"""

import argparse
import copy
import time
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecEnv
from torch import nn

import rummy13 as rm
from rummy13 import batch, bots, simulation, vector
from rummy13.pettingzoo import ACTIONS, observe

RULES = rm.Rules(format=rm.Points(drops=rm.DropTable(first=None, middle=None)))
WIDTH = 32


class ShapedTables(VecEnv):
    """The vector environment as Stable Baselines wants it, with a reward for nearing a show."""

    def __init__(self, count: int) -> None:
        self.env = vector.env(RULES, count=count, opponent="casual", seed=1)
        observations: Any = self.env.single_observation_space
        super().__init__(count, observations["observation"], self.env.single_action_space)

    def reset(self) -> Any:
        self.seen, _ = self.env.reset()
        self.distances = np.zeros(self.num_envs)
        self.progress()
        return self.seen["observation"]

    def progress(self) -> Any:
        """How much nearer to a show each hand is. It is measured before each draw."""
        rows = self.seen["observation"][drawing := self.seen["observation"][:, 227] == 0]
        hands = np.repeat(np.tile(np.arange(53), len(rows)), rows[:, :53].ravel()).reshape(-1, 13)
        before = self.distances.copy()
        self.distances[drawing] = batch.distance(hands, wild=rows[:, 212:226].argmax(1))
        return before - self.distances

    def step_async(self, actions: Any) -> None:
        self.actions = actions

    def step_wait(self) -> Any:
        self.seen, chips, terminated, truncated, _ = self.env.step(self.actions)
        ended = terminated | truncated
        rewards = chips / 80 + self.progress() * ~ended
        return self.seen["observation"], rewards, ended, [{}] * self.num_envs

    def env_method(self, method_name: str, *_: Any, **__: Any) -> Any:
        return self.seen["action_mask"]  # the trainer asks only for action_masks

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [None] * self.num_envs

    def set_attr(self, *_: Any, **__: Any) -> None: ...

    def env_is_wrapped(self, *_: Any, **__: Any) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None: ...


class Cards(BaseFeaturesExtractor):
    """The same small network looks at each card, its neighbours and its rank, and rates it."""

    def __init__(self, space: Any) -> None:
        super().__init__(space, len(ACTIONS) + WIDTH)
        self.first = nn.Conv1d(6, WIDTH, 5, padding=2)
        self.second = nn.Conv1d(WIDTH, WIDTH, 1)
        self.rate = nn.Conv1d(WIDTH, 2, 1)

    def forward(self, seen: torch.Tensor) -> torch.Tensor:
        hand, top, pile = (seen[:, at : at + 52].view(-1, 4, 13) for at in (0, 53, 106))
        wild = seen[:, None, 213:226].expand(-1, 4, 13)
        plain = hand.clamp(max=1) * (1 - wild)
        mates = plain.sum(1, keepdim=True) - plain
        planes = torch.stack([plain, hand, mates, wild, pile, mates * plain], 2).flatten(0, 1)
        cards = self.second(self.first(planes).relu()).relu()
        take, throw = 4 * self.rate(cards).view(-1, 4, 2, 13).permute(2, 0, 1, 3).flatten(2)
        logits = torch.zeros(len(seen), len(ACTIONS))
        logits[:, 1] = (take * top.flatten(1)).sum(1) + 4 * seen[:, 105]  # an open printed joker
        logits[:, 3:55], logits[:, 55], logits[:, 56:] = throw, -20, 20
        summary = (cards.view(-1, 4, WIDTH, 13) * hand[:, :, None]).sum((1, 3)) / 4
        return torch.cat([logits, summary], 1)


class Logits(nn.Module):
    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return features[:, : len(ACTIONS)]


def as_bot(name: str, network: nn.Module) -> bots.Bot:
    def play(seen: rm.View, seed: rm.Seed) -> rm.Action:
        numbers = observe(seen)
        with torch.no_grad():
            logits = network(torch.tensor(numbers["observation"][None]).float())[0, : len(ACTIONS)]
        noise = np.random.default_rng(list(str(seed).encode())).gumbel(size=len(ACTIONS))
        return ACTIONS[np.where(numbers["action_mask"], logits.numpy() + noise, -np.inf).argmax()]

    play.__name__ = name
    return play


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=9)
    parser.add_argument("--matches", type=int, default=2_000)
    options = parser.parse_args()
    torch.set_num_threads(1)

    layout = {
        "features_extractor_class": Cards,
        "net_arch": {"pi": [], "vf": [64]},
        "ortho_init": False,
    }
    model = MaskablePPO(
        "MlpPolicy", ShapedTables(256), learning_rate=2e-3, n_steps=32, batch_size=512, n_epochs=2,
        gamma=0.85, gae_lambda=0.8, policy_kwargs=layout, device="cpu", seed=1,
    )  # fmt: skip
    model.policy.action_net = Logits()
    untrained, stop = (
        copy.deepcopy(model.policy.features_extractor),
        time.monotonic() + 60 * options.minutes,
    )
    while time.monotonic() < stop:
        model.learn(8_192, reset_num_timesteps=False)
    print(f"trained for {model.num_timesteps:,} steps")

    trained = as_bot("trained", model.policy.features_extractor)
    for rival in (as_bot("untrained", untrained), bots.CasualBot()):
        print(
            simulation.run(RULES, [trained, rival], matches=options.matches, seed=2, duplicate=True)
        )
