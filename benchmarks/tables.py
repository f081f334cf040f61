"""Other tables, each as a ratio to the standard table in the same run."""

from functools import partial

import rummy13 as rm
from benchmarks.hands import STANDARD, looped
from benchmarks.timing import report, side_by_side
from rummy13 import batch, bots

# Each table, and the most that its ratios may be for distance and for outs.
OLD, NEW = (3, 6), (5, 15)
TABLES = {
    "POOL_101_STRICT": (rm.presets.POOL_101_STRICT, OLD),
    "TEN_CARD": (rm.presets.TEN_CARD, OLD),
    "a wrapping ace": (STANDARD.replace(melds={"ace": "wraps"}), OLD),
    "sets of five": (STANDARD.replace(melds={"max_set_size": 5}), OLD),
    "tunnelas": (STANDARD.replace(pack={"decks": 3}, melds={"tunnela": True}), OLD),
    "three sequences, two pure": (
        STANDARD.replace(melds={"sequences": 3, "pure_sequences": 2}),
        OLD,
    ),
    "a long sequence of four": (STANDARD.replace(melds={"long_sequence": 4}), NEW),
    "a long sequence of five": (STANDARD.replace(melds={"long_sequence": 5}), NEW),
    "one joker to a sequence": (STANDARD.replace(melds={"sequence_jokers": 1}), NEW),
    "loose jokers": (STANDARD.replace(melds={"loose_jokers": True}), NEW),
    "no pure sequence owed": (STANDARD.replace(melds={"pure_sequences": 0}), NEW),
    "SEVEN_CARD": (rm.presets.SEVEN_CARD, NEW),
    "TWENTY_ONE_CARD": (rm.presets.TWENTY_ONE_CARD, (30, 30)),
    "strict, and one joker to a sequence": (
        rm.presets.POOL_101_STRICT.replace(melds={"sequence_jokers": 1}),
        NEW,
    ),
}


def in_arrays(function, count, rng, rules):
    """A call that takes a range of rows, and all the rows."""
    hands, wilds = batch.deal(count, seed=rng.getrandbits(64), rules=rules)

    def call(rows):
        function(hands[rows.start : rows.stop], wild=wilds[rows.start : rows.stop], rules=rules)

    return call, range(count)


def scores(rng, rules):
    hands, wilds = batch.deal(27_000, seed=rng.getrandbits(64), rules=rules)
    pairs = zip(batch.to_hands(hands, rules=rules), wilds.tolist(), strict=True)
    return looped(rm.score, rules), list(pairs)


def expert_moves(rng, rules):
    views, bot = [], bots.ExpertBot(drops=False)
    while len(views) < 900:
        game = rm.new_game(rules, players=2, seed=rng.getrandbits(64))
        while game.to_act:
            views.append(seen := rm.view(game, game.to_act[0]))
            game = rm.apply(game, seen.seat, bot(seen)).game
    return lambda some: list(map(bot, some)), rng.sample(views, len(views))


WORK = {
    "score": scores,
    "batch.score": partial(in_arrays, batch.score, 450_000),
    "batch.distance": partial(in_arrays, batch.distance, 90_000),
    "batch.outs": partial(in_arrays, batch.outs, 18_000),
    "ExpertBot": expert_moves,
}


def run(rng):
    print(f"  {'':<48}{', '.join(WORK)}")
    for name, (rules, (distance, outs)) in TABLES.items():
        times = [side_by_side(*work(rng, rules), *work(rng, STANDARD)) for work in WORK.values()]
        ratios = dict(zip(WORK, [ours / standard for ours, standard in times], strict=True))
        is_met = ratios["batch.distance"] <= distance and ratios["batch.outs"] <= outs
        figure = ", ".join(f"{ratio:.1f}x" for ratio in ratios.values())
        report(name, figure, f"at most {distance}x, {outs}x", is_met)
