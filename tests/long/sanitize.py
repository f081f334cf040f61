"""Build the compiled code with AddressSanitizer and UBSan, and give it good and bad input."""

import os
import random
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.processes import ROOT

FLAGS = "-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-wrapv"
TABLES, HANDS, BAD_CALLS = 300, 100, 100


def strain():
    import numpy as np

    import rummy13 as rm
    from rummy13 import batch
    from rummy13._cards.hand import hand_of
    from rummy13._core import compiled
    from rummy13._search import layouts, solver_for
    from tests.samples import random_hand, random_rules
    from tests.search.test_short_cuts import short_cut_rules

    built = Path(compiled.__file__).read_bytes()
    assert b"__asan_report" in built, "this is not the sanitized build"
    assert b"__ubsan_handle" in built, "this is not the sanitized build"
    rng, steps = random.Random(1), 0
    for _ in range(TABLES):
        rules = random_rules(rng, hand_sizes=(*range(7, 21), *[21] * 7))
        rules = short_cut_rules(rng) if rng.random() < 0.4 else rules
        hands, wilds = zip(*(random_hand(rng, rules) for _ in range(HANDS)), strict=True)
        codes, solver = batch.to_codes(hands, rules=rules), solver_for(rules)
        for call in (batch.score, batch.can_declare, batch.distance, batch.arrange):
            call(codes, wild=wilds, rules=rules, threads=2)
        batch.outs(codes[:4], wild=wilds[:4], rules=rules)
        drawn, cuts = zip(*(random_hand(rng, rules, extra=1) for _ in range(10)), strict=True)
        batch.best_discard(batch.to_codes(drawn, rules=rules, drawn=True), wild=cuts, rules=rules)
        steps += play(rng, rules, hands[0], wilds[0])
        batch.to_codes(list(map(str, hands)), rules=rules)
        for hand, wild in zip(drawn[:3], cuts, strict=False):
            rm.find_melds(hand, wild=wild, rules=rules, max_size=6 if len(hand) > 14 else 13)
            with suppress(rm.HandError):  # the hand may hold the cut card
                rm.show_chance(hand, wild=wild, draws=1 + (len(hand) < 14), rules=rules)
        for number, (hand, wild) in enumerate(zip(hands, wilds, strict=True)):
            (rm.arrange if number % (3 if len(hand) < 14 else 25) else rm.outs)(
                hand, wild=wild, rules=rules
            )

        for _ in range(BAD_CALLS):
            rows = codes[:: rng.choice([HANDS, -HANDS]) // 4].astype(
                rng.choice(["u1", "i1", ">i2", "i8"])
            )
            garbage = np.frombuffer(rng.randbytes(8 * 13), "i8")[: rng.randint(0, rows.shape[1])]
            rows[rng.randrange(4), : len(garbage)] = garbage % rng.choice([2, 54, 2**40])
            with suppress(rm.HandError):
                batch.score(rows, wild=np.array(rng.choices(range(-1, 15), k=4)), rules=rules)

            # The solver itself, with none of the checks that usually stand before it.
            size = rng.choice([0, 1, 7, 13, 14, 15, 21, 22, 23, 255, 300])
            raw = bytes(rng.choices(range(rng.choice([3, 53, 256])), k=size))
            held = hand_of(raw)
            wild = rng.choice([-1, 0, 5, 13, 14, 66, 67, 2**31 - 1])
            question = rng.randint(layouts.SCORE, layouts.ARRANGE)
            for call, arguments in [
                *((ask, (held, wild)) for ask in (solver.distance, solver.outs, solver.arrange)),
                (solver.checked, (held, wild, None)),
                (solver.meld, (raw, wild)),
                (lambda asked, *given: asked.lister(*given).melds(), (solver, raw, wild, 3)),
                (solver.score, (cards := [rm.Card.from_code(code % 53) for code in raw], wild)),
                (solver.read, ((tuple(cards),), wild)),
                *((ask, (held, wild)) for ask in (solver.finishes, solver.best_discard)),
                (solver.raw_points, (held, wild)),
                (solver.answer_rows, (question, raw, rng.randbytes(1))),
            ]:
                with suppress(ValueError, IndexError):  # a forged hand has cards with no name
                    call(*arguments)
    print(
        f"no report from {TABLES * HANDS:,} hands, {steps:,} steps of play "
        f"and {TABLES * BAD_CALLS:,} rounds of bad input"
    )


def play(rng, rules, hand, wild):
    """Vector tables of the fewest and the most seats, each bot, analysis, and a play-out."""
    import numpy as np

    import rummy13 as rm
    from rummy13 import analysis, simulation, vector
    from rummy13._game.setup import most_players

    rules = rules.replace(
        play=rm.PlayRules(max_players=10), scoring=rules.scoring.replace(value_cards=None)
    )
    choices, steps = np.random.default_rng(rng.getrandbits(32)), 0
    for players in (2, most_players(rules)) if most_players(rules) > 1 else ():
        tables = vector.Tables(rules, count=4, players=players, seed=steps, max_turns=200)
        for _ in range(450):
            weights = tables.masks * (1 + choices.random(tables.masks.shape))
            weights[:, 2] = 0
            steps += len(tables.step(weights.argmax(1)).ended)
        opponent = rng.choice(["casual", "distance", "expert"])
        seen, _ = (
            env := vector.env(rules, count=1, players=players, opponent=opponent, seed=1)
        ).reset()
        for _ in range(8):
            seen, *_ = env.step(seen["action_mask"].argmax(1))
        game = rm.new_game(rules, players=players, seed=steps)
        while game.to_act and game.seq < 6:
            seen = rm.view(game, game.to_act[0])
            analysis.sample_game(seen, seed=1)
            move = rm.Move(seen.seat, analysis.evaluate(seen)[0].action)
            game = rm.replay(record := rm.Record(start=game, moves=[move]))
        analysis.review(record)
        with suppress(rm.HandError):  # no cut may give this wild
            simulation.play_out(hand, wild=wild, players=players, deals=2, seed=1, rules=rules)
    return steps


def main():
    runtime = subprocess.check_output(["cc", "-print-file-name=libasan.so"], text=True).strip()
    with tempfile.TemporaryDirectory() as folder:
        install = [
            sys.executable,
            "-m",
            "pip",
            "install",
            "-q",
            "--no-deps",
            "--target",
            folder,
            ROOT,
        ]
        build = {"CFLAGS": FLAGS, "LDFLAGS": FLAGS, "RUMMY13_REQUIRE_COMPILED": "1"}
        subprocess.run(install, env=os.environ | build, check=True)
        # Python's own allocator would hide small objects, and Python never frees everything.
        watch = {"LD_PRELOAD": runtime, "PYTHONMALLOC": "malloc", "ASAN_OPTIONS": "detect_leaks=0"}
        command = [sys.executable, "-c", "from tests.long.sanitize import strain; strain()"]
        subprocess.run(command, env=os.environ | watch | {"PYTHONPATH": folder}, check=True)


if __name__ == "__main__":
    main()
