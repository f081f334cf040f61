"""Try an installed or frozen rummy13, with none of its extras: python installed.py BACKEND"""

import random
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor

import rummy13 as rm
from rummy13 import bots, wire
from rummy13._search import layouts, solver_for

HAND = rm.Hand("4s 5s 6s 9d joker Jd 7s 7h 7d Kc Qh 2c 3d")


def answers(seed, count):
    """Of every kind, at tables whose look-ups start empty."""
    rng, found = random.Random(seed), []
    for number in range(count):
        rules = rm.Rules(scoring=rm.ScoringRules(cap=80 + number // 5))
        hand, table = rng.sample(rules.pack.cards, 13), {"wild": rng.randint(1, 13), "rules": rules}
        best = rm.arrange(hand, **table)
        found += [
            rm.score(hand, **table),
            best,
            rm.judge(best.groups, **table),
            rm.outs(hand, **table),
        ]
    game = rm.new_game(players=3, seed=seed)
    while game.to_act:
        step = rm.apply(game, game.to_act[0], bots.ExpertBot()(rm.view(game, game.to_act[0])))
        game = rm.from_dict(rm.Game, rm.to_dict(step.game))
        found.append(wire.message(step, 0))
    return found


def main(backend):
    assert (rm.BACKEND, rm.score(HAND, wild="8")) == (backend, 25)
    assert wire.schema()["title"] == "Message"
    count = 400 if backend == "compiled" else 2
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(answers, [0, 0, 1, 1, 2, 2, 3, 3], [count] * 8))
    assert together == [answers(seed // 2, count) for seed in range(8)]
    if backend == "compiled":
        # A wheel that miscounts its references to True, False or None aborts within these calls.
        solver, codes = solver_for(rm.Rules()), bytes(HAND.codes)
        for _ in range(200_000):
            solver.answer_rows(layouts.CAN_DECLARE, codes, b"\x08"), solver.checked(HAND, "8", 0)
            rm.can_declare(HAND, wild=None)
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        assert not sys._is_gil_enabled(), "importing turned the GIL back on"


if __name__ == "__main__":
    main(sys.argv[1])
