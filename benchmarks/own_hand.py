"""Questions about your own hand: exact chances, a typed position, and the hint command."""

import random
import subprocess
import sys
from collections import Counter
from statistics import fmean, median

import rummy13 as rm
from benchmarks.analysis import EXPERT, SEED
from benchmarks.deals import deals, mid_match
from benchmarks.timing import duration, in_new_process, least_time, report, side_by_side
from rummy13 import analysis, bots, presets

STANDARD, PLAYS_ON = rm.Rules(), bots.ExpertBot(drops=False)


def views(rules, phase, count):
    """From heads-up deals between experts."""
    played = deals([PLAYS_ON] * 2, count, f"{SEED}/own", rules)
    games = [game for games, _ in played for game in games if game.phase == phase]
    random.Random(SEED).shuffle(games)
    return [rm.view(game, game.to_act[0]) for game in games]


def distance(seen):
    return rm.distance(seen.hand, wild=seen.cut_card, rules=seen.rules)


def chance(seen, draws, thrown=()):
    gone = [*seen.open_pile, *seen.seats[1 - seen.seat].known, *thrown]
    table = {"wild": seen.cut_card, "rules": seen.rules}
    return rm.show_chance(seen.hand - thrown, draws=draws, gone=gone, **table)


def recursion(hand, wild, left, draws):
    """The same on the public calls. Where the distance is the draws left, only an out helps."""
    far = rm.distance(hand, wild=wild)
    if not 0 < far <= draws:
        return float(not far)
    useful = rm.outs(hand, wild=wild) if far == draws else list(left)
    if draws == 1:
        return sum(left[card] for card in useful) / left.total()
    found = 0.0
    for card in useful:
        if copies := left[card]:
            drawn, left[card] = hand + card, copies - 1
            found += copies * max(recursion(drawn - c, wild, left, draws - 1) for c in set(drawn))
            left[card] = copies
    return found / left.total()


def speed():
    near = [seen for seen in views(STANDARD, "draw", 20) if 0 < distance(seen) <= 3][:45]
    ours, theirs = [], []
    time, other = side_by_side(
        lambda some: ours.extend(chance(seen, 3) for seen in some),
        near,
        lambda some: theirs.extend(
            recursion(s.hand, s.cut_card, Counter(s.unseen), 3) for s in some
        ),
        near,
    )
    assert all(abs(a - b) < 1e-12 for a, b in zip(ours, theirs, strict=True))
    figure = f"{time / other:.3f}x the recursion: {duration(time)} to {duration(other)}"
    report("show_chance, three draws", figure, "at most 0.1x", time <= other / 10)
    for rules, draws in [(STANDARD, 4), (presets.TWENTY_ONE_CARD, 3)]:
        some = [seen for seen in views(rules, "draw", 10) if 0 < distance(seen) <= draws][:20]
        times = [least_time(lambda seen, n=draws: chance(seen, n), seen, 1) for seen in some]
        figure = f"median {duration(median(times))}, slowest {duration(max(times))}"
        report(f"show_chance, {rules.melds.hand_size} cards, {draws} draws", figure)
    code = f"""import rummy13 as rm, re
rm.show_chance("{near[0].hand}", wild="{near[0].cut_card}", draws=4)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])"""
    megabytes = int(in_new_process(code)) * 1024 / 1e6
    report("its process, at four draws", f"{megabytes:.0f} MB", "at most 500 MB", megabytes <= 500)


def yardstick():
    """What each bot's discard gives up of the best chance in three draws."""
    near = [seen for seen in views(STANDARD, "discard", 150) if 0 < distance(seen) <= 2][:600]
    best = [chance(seen, 3) for seen in near]
    for bot in (EXPERT, bots.DistanceBot(), bots.PointsBot()):
        kept = [chance(seen, 3, [bot(seen).card]) for seen in near]
        is_best = fmean(a == b for a, b in zip(kept, best, strict=True))
        figure = f"{fmean(kept):.3f} of {fmean(best):.3f}; the best in {is_best:.0%} of {len(near)}"
        report(f"{type(bot).__name__}'s discards, in three draws", figure)


def typed_in(seen):
    """All that `position` takes. A seat that has left the deal is left out."""
    count, board = len(seen.seats), seen.scoreboard
    order = [(seen.seat + step) % count for step in range(count)]
    order = [seat for seat in order if seen.seats[seat].status == "playing"]
    score = {"totals": board.totals} if board.chips is None else {"chips": board.chips}
    rules = seen.rules
    if isinstance(rules.format, rm.Deals):
        rules = rules.replace_format(deals=rules.format.deals - board.standings.deals)
    return analysis.position(
        [*seen.hand - seen.drawn, seen.drawn] if seen.drawn else seen.hand,
        wild=seen.cut_card,
        pile=seen.open_pile,
        took={place: seen.seats[seat].known for place, seat in enumerate(order)},
        rules=rules,
        **{name: [numbers[seat] for seat in order] for name, numbers in score.items()},
    )


def positions():
    for name, players in [("points", 2), ("points", 6), ("pool_101", 4), ("deals_2", 2)]:
        rng, same = random.Random(f"{SEED}/{name}"), []
        while len(same) < 5_000:
            score = mid_match(presets.named(name), players, rng)
            game = rm.new_game(players=players, seed=rng.getrandbits(64), **score)
            while game.phase in ("draw", "discard"):
                action = EXPERT(seen := rm.view(game, game.to_act[0]))
                same.append(EXPERT(typed_in(seen)) == action)
                game = rm.apply(game, seen.seat, action).game
        figure = f"the real view's best move in {fmean(same):.1%}"
        report(f"position, {name}, {players}", figure, "at least 90%", fmean(same) >= 0.9)


def command():
    def hint(seen):
        words = [
            str(seen.hand),
            "--wild",
            str(seen.cut_card),
            "--pile",
            " ".join(map(str, seen.open_pile)),
        ]
        subprocess.run(
            [sys.executable, "-m", "rummy13", "hint", *words], check=True, capture_output=True
        )

    times = [least_time(hint, seen, 1) for seen in views(STANDARD, "discard", 10)[:25]]
    figure = f"median {duration(median(times))}, slowest {duration(max(times))}"
    report("rummy13 hint, the whole process", figure, "at most 1 s", max(times) <= 1)


def run(_rng):
    speed()
    command()
    yardstick()
    positions()
