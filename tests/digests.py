"""A digest of each kind of seeded answer. It uses public names alone, so any release can run it.

`python -m tests.digests 20` prints them, for twenty times the least work. Two releases, backends or
machines that print the same lines gave the same answers.
"""

import json
import sys
from hashlib import sha256

import numpy as np

import rummy13 as rm
from rummy13 import batch, bots, simulation, vector
from rummy13.pettingzoo import observe

TABLES = [
    rm.Rules(),
    rm.presets.POOL_101_STRICT,
    rm.presets.TEN_CARD,
    rm.Rules(
        pack=rm.Pack(decks=3, printed_jokers=6, wild_cards="rank_and_neighbours"),
        melds=rm.MeldRules(hand_size=9, ace="wraps", tunnela=True, joker_tunnela=True),
        play=rm.PlayRules(open_joker="first_card_only", throw_back=False, turn_limit=30),
    ),
    rm.Rules(
        pack=rm.Pack(always_wild=2, wild_cards="opposite_colour"),
        melds=rm.MeldRules(hand_size=8, jokers_alone="set", max_set_size=5, dublee_show=4),
        scoring=rm.ScoringRules(short_of_sequences="all_count", deal_show=True, cap=None),
    ),
]
BOTS = [bots.ExpertBot(), bots.DistanceBot(), bots.CasualBot(), bots.PointsBot()]


def hands(rules, scale):
    codes, wilds = batch.deal(12 * scale, seed=1, rules=rules)
    for hand, wild in zip(batch.to_hands(codes, rules=rules), wilds, strict=True):
        best = rm.arrange(hand, wild=wild, rules=rules)
        yield str(best), rm.score(hand, wild=wild, rules=rules)
        yield rm.distance(hand, wild=wild, rules=rules), rm.outs(hand, wild=wild, rules=rules)


def arrays(rules, scale):
    codes, wilds = batch.deal(8 * scale, seed=2, rules=rules, drawn=True)
    yield batch.best_discard(codes, wild=wilds, rules=rules).tolist()
    for call in (batch.score, batch.can_declare, batch.distance, batch.outs):
        yield call(codes[:, 1:], wild=wilds, rules=rules).tolist()
    best = batch.arrange(codes[:, 1:], wild=wilds, rules=rules)
    yield best.raw_points.tolist(), best.groups.tolist(), best.kinds.tolist(), best.jokers.tolist()


def bot_moves(rules, scale):
    for seed in range(scale):
        game = rm.new_game(rules, players=len(BOTS), seed=seed)
        while game.to_act and game.seq < 24 * min(scale, 10):
            seen = rm.view(game, game.to_act[0])
            action = BOTS[(seen.seat + seed) % len(BOTS)](seen, seed)
            yield observe(seen)["observation"].tolist(), json.dumps(rm.to_dict(action))
            game = rm.apply(game, seen.seat, action).game


def quick_play(rules, scale):
    for opponent in ("casual", "distance", "expert"):
        tables = vector.env(rules, count=2 * scale, players=3, opponent=opponent, seed=3)
        seen, _ = tables.reset()
        for turn in range(3 * scale):
            allowed = [np.flatnonzero(mask) for mask in seen["action_mask"]]
            seen, rewards, *_ = tables.step([each[turn % len(each)] for each in allowed])
            yield seen["observation"].tolist(), rewards.tolist()


def play_outs(rules, scale):
    codes, wilds = batch.deal(scale - 1, seed=4, rules=rules)
    for hand, wild in zip(batch.to_hands(codes, rules=rules), wilds, strict=True):
        yield simulation.play_out(hand, wild=wild, deals=scale, seed=5, rules=rules)


def digest(kind, scale=1):
    answers = [answer for rules in TABLES for answer in kind(rules, scale)]
    return sha256(repr(answers).encode()).hexdigest()[:16]


if __name__ == "__main__":
    for kind in (hands, arrays, bot_moves, quick_play, play_outs):
        print(kind.__name__, digest(kind, int(sys.argv[1]) if sys.argv[1:] else 1))
