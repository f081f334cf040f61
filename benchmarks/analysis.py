"""How right and how quick rummy13.analysis is, on deals that nothing was fitted to."""

import os
import time
from math import log, sqrt
from statistics import fmean, stdev, variance

import rummy13 as rm
from benchmarks.deals import deals, distance, gains, play_on, points, turns
from benchmarks.timing import duration, report
from rummy13 import analysis, bots
from rummy13.analysis._holdings import evenly_spread

SEED = os.environ.get("SEED", "measure")
EXPERT = bots.ExpertBot()
BOTS = [EXPERT, bots.DistanceBot(), bots.PointsBot(), bots.CasualBot(), bots.RandomBot()]
# The rules, the seats and the number of deals.
TABLES = {
    "heads-up": (rm.Rules(), 2, 1_000),
    "six seats": (rm.Rules(), 6, 250),
    "TEN_CARD": (rm.presets.TEN_CARD, 2, 500),
}


def interval(samples):
    return f"{fmean(samples):+.1f} ± {1.96 * stdev(samples) / sqrt(len(samples)):.1f}"


def timed(call, inputs):
    start = time.perf_counter()
    answers = [call(each) for each in inputs]
    return answers, (time.perf_counter() - start) / len(answers)


def speed(played):
    views = [rm.view(game, game.to_act[0]) for games in played for game in games[:-1]]
    report("evaluate", f"{duration(timed(analysis.evaluate, views)[1])} a view")


def reviews(rules, seats, count):
    """Each bot plays the same cards against experts, in each seat in turn."""
    found = []
    for bot in BOTS:
        records, places = [], []
        for place in range(seats):
            table = [bot if seat == place else EXPERT for seat in range(seats)]
            for games, moves in deals(table, count // seats, f"{SEED}/{place}", rules):
                records.append(rm.Record(setup=games[0].setup, moves=moves))
                places.append(place)
        graded, taken = timed(lambda record: analysis.review(record).seats, records)
        own = [each[place] for each, place in zip(graded, places, strict=True)]
        results, lucks = [seat.result for seat in own], [seat.luck for seat in own]
        skill = [result - luck for result, luck in zip(results, lucks, strict=True)]
        found.append(fmean(skill))
        loss, gap = fmean(seat.loss for seat in own), found[0] - found[-1]
        ratio = f"{loss / gap:.2f}x its gap" if gap else "no gap"
        report(
            type(bot).__name__,
            f"result {interval(results)}, less luck {interval(skill)}; loss {loss:.1f}, {ratio}; "
            f"luck {interval(lucks)} explains {1 - variance(skill) / variance(results):.0%}; "
            f"{duration(taken)} a deal",
        )


def worlds(played, table):
    errors = []
    for draws in (3, 5, 8):
        moments = [
            (game, seat, rival, games[-1])
            for games in played
            for game, seat, rival in turns(games)
            if game._deal.seats[rival].draws == draws
        ]
        views = list(enumerate(rm.view(game, seat) for game, seat, _, _ in moments))
        sampled, taken = timed(lambda pair: analysis.sample_game(pair[1], seed=pair[0]), views)
        pairs = list(zip(sampled, moments, strict=True))
        real = fmean(distance(game, rival) <= 1 for game, _, rival, _ in moments)
        near = fmean(distance(world, rival) <= 1 for world, (_, _, rival, _) in pairs)
        held = fmean(points(game, rival) for game, _, rival, _ in moments)
        holds = fmean(points(world, rival) for world, (_, _, rival, _) in pairs)
        figure = (
            f"{near:.0%} within a card, to {real:.0%} real; {holds:.1f} points, to {held:.1f}; "
            f"{duration(taken)}; {len(pairs)} positions"
        )
        is_met = abs(near - real) <= 0.06 and abs(holds - held) <= 3 and taken < 1e-3
        report(f"sample_game, {draws} draws", figure, "within 6; within 3; 1 ms", is_met)
        for world, (_, seat, _, end) in pairs:
            if (rolled := play_on(world, table)[0][-1]).last_result:
                errors.append(gains(rolled)[seat] - gains(end)[seat])
    report("a roll-out less the real result", interval(errors), "within 3", abs(fmean(errors)) <= 3)


def reshuffled_worlds(rules, seats=6, count=1_000):
    """Three experts who never drop, at a full table, whose closed deck soon runs out."""
    table, pairs = [bots.ExpertBot(drops=False)] * 3 + [lambda *_: rm.Drop()] * (seats - 3), []
    for games, _ in deals(table, count, "after", rules):
        for number, (game, seat, rival) in enumerate(
            m for m in turns(games) if m[0]._deal.reshuffles
        ):
            world = analysis.sample_game(rm.view(game, seat), seed=number)
            pairs.append((distance(world, rival) <= 1, distance(game, rival) <= 1))
    near, real = map(fmean, zip(*pairs, strict=True))
    figure = f"{near:.0%} within a card, to {real:.0%} real, in {len(pairs)} positions"
    report("sample_game, after a reshuffle", figure, "within 6", abs(near - real) <= 0.06)


def holdings(played):
    ours, even = [], []
    for game, seat, rival in [moment for games in played for moment in turns(games)][::3]:
        seen, hand = rm.view(game, seat), game._hidden.hands[rival]
        guessed = analysis.holdings(seen, rival)
        for card, chance in evenly_spread(seen, rival).items():
            if 0 < chance < 1:
                even.append(-log(chance if card in hand else 1 - chance))
                ours.append(-log(guessed[card] if card in hand else 1 - guessed[card]))
    gain = 1 - fmean(ours) / fmean(even)
    figure = f"log-loss {fmean(ours):.3f}, {gain:.1%} under {fmean(even):.3f}"
    report("holdings", figure, "at least 4%", gain >= 0.04)


def measure(name):
    rules, seats, count = TABLES[name]
    print(f" {name}", flush=True)
    table = [EXPERT] * seats
    played = [games for games, _ in deals(table, 2 * count, SEED, rules)]
    speed(played)
    worlds(played, table)
    holdings(played[:count])
    reviews(rules, seats, count)


def run(_rng):
    for name in TABLES:
        measure(name)
    reshuffled_worlds(rm.Rules())
