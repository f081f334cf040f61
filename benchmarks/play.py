"""Games, scoreboards and messages."""

from functools import partial

import rummy13 as rm
from benchmarks import peers
from benchmarks.timing import ROUNDS, duration, report, side_by_side
from rummy13 import wire
from rummy13.pettingzoo import observe


def step(game, rng, observing=False):
    """A random move, but never a drop, which would make deals unlike any real ones."""
    seat = game.to_act[0]
    seen = rm.view(game, seat)
    if observing:
        observe(seen)
    actions = rm.legal_actions(seen)
    choices = actions[:-1] if isinstance(actions[-1], rm.Drop) else actions
    return rm.apply(game, seat, rng.choice(choices)).game


def random_play(rng, observing, steps):
    """Deals of 60 turns, about as long as the peer's, with their dealing and scoring timed too."""
    rules, game = rm.Rules(play=rm.PlayRules(turn_limit=60)), None
    for _ in steps:
        if game is None or game.is_over:
            game = rm.new_game(rules, players=2, seed=rng.getrandbits(64))
        game = step(game, rng, observing)


def run(rng):
    steps = range(ROUNDS * 10_000)
    for observing in (False, True):
        peer = partial(peers.open_spiel_play, rng, observe=observing)
        ours, other = side_by_side(partial(random_play, rng, observing), steps, peer, steps)
        figure = f"{ours / other:.2f}x OpenSpiel: {duration(ours)} to {duration(other)}"
        target = () if observing else ("at most 0.85x", ours / other <= 0.85)
        report(
            f"a step, {'both' if observing else 'neither'} building an observation", figure, *target
        )
    _late_steps(rng)
    _late_deals()
    _messages(rng)


def _late_steps(rng):
    early = late = rm.new_game(players=2, seed=1)
    for _ in range(5_000):
        seat = late.to_act[0]
        late = rm.apply(late, seat, rm.DrawClosed()).game
        late = rm.apply(late, seat, rm.Discard(rm.view(late, seat).drawn)).game

    def play_on(start, steps):
        game = start
        for number in steps:
            game = step(start if number % 100 == 0 or game.is_over else game, rng)

    steps = range(ROUNDS * 3_000)
    after, before = side_by_side(partial(play_on, late), steps, partial(play_on, early), steps)
    figure = f"{after / before:.2f}x an early one"
    report("a step after 5,000 turns", figure, "about 1x", after < 1.3 * before)


def _late_deals():
    boards = [rm.new_scoreboard(rm.presets.PRACTICE, players=3)]
    for _ in range(10_000):
        boards.append(rm.settle(boards[-1], ["won", 20, 30]))

    def settle(board, repeats):
        for _ in repeats:
            rm.settle(board, [10, "won", 30])

    repeats = range(ROUNDS * 1_000)
    late, early = side_by_side(
        partial(settle, boards[9_999]), repeats, partial(settle, boards[9]), repeats
    )
    figure = f"{late / early:.2f}x the 10th: {duration(late)}"
    report("settling the 10,000th deal", figure, "about 1x", late < 1.3 * early)


def _messages(rng):
    """Six seats. A message goes to each in turn, after every move of a deal of 60 turns."""
    rules = rm.presets.POINTS_TABLE.replace(play=rm.PlayRules(turn_limit=60))
    game, steps = rm.new_game(rules, players=6, seed=1, chips=[10**9] * 6), {}
    for deal in range(1, 10_001):
        while game.to_act:
            seen = rm.view(game, game.to_act[0])
            choices = [action for action in rm.legal_actions(seen) if action != rm.Drop()]
            is_timed = deal in (10, 10_000)
            latest = rm.apply(game, seen.seat, rng.choice(choices) if is_timed else rm.Drop())
            game = latest.game
            if is_timed:
                steps.setdefault(deal, []).append(latest)
        game = rm.apply(game, None, rm.NextDeal()).game

    def build(deal, repeats):
        for number in repeats:
            wire.message(steps[deal][number // 6 % len(steps[deal])], number % 6)

    repeats = range(ROUNDS * 3_600)
    early, late = partial(build, 10), partial(build, 10_000)
    ours, a_step = side_by_side(early, repeats, partial(random_play, rng, False), repeats)
    figure = f"{ours / a_step:.2f} steps of play: {duration(ours)}"
    report("wire.message, six seats", figure, "at most 5", ours <= 5 * a_step)
    after, before = side_by_side(late, repeats, early, repeats)
    figure = f"{after / before:.2f}x one in the 10th"
    report("a message in the 10,000th deal", figure, "about 1x", after < 1.15 * before)
