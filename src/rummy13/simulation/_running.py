"""Play the matches, here or on an executor."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing, contextmanager
from fractions import Fraction
from typing import TypeAlias

import attrs

from rummy13._arguments import MOST_ITEMS, check_number, items_of
from rummy13._codes import Code
from rummy13._errors import RulesError, quote
from rummy13._extras import from_extra
from rummy13._game.actions import NextDeal
from rummy13._game.game import Game
from rummy13._game.machine import apply, new_game
from rummy13._game.phase import IN_PLAY
from rummy13._game.setup import Setup
from rummy13._game.views import view
from rummy13._rules.rules import Rules
from rummy13._shuffle import Seed, derive
from rummy13.bots import Bot
from rummy13.simulation._report import Report, Tally

_MOST_IN_A_TASK = 100
_FEWEST_TASKS = 64
_MOST_QUEUED = 2_048

_Result: TypeAlias = tuple[int, int, list[Tally]]


def run(
    rules: Rules,
    bots: Sequence[Bot],
    *,
    matches: int,
    seed: Seed,
    executor: Executor | None = None,
    max_turns: int = 1_000,
    max_deals: int = 100,
    progress: bool = False,
) -> Report:
    """Play matches with a seat for each bot, and move every bot on by one seat after each.

    The report depends only on the rules, the bots, the seed and the counts: never on the
    ``executor``, for which the bots must pickle. A match is cut short if a deal goes past
    ``max_turns`` turns, or if it would need more than ``max_deals`` deals.

    >>> from rummy13 import bots, simulation
    >>> pair = [bots.RandomBot(), bots.RandomBot()]
    >>> simulation.run(rm.presets.PRACTICE, pair, matches=3, seed=1, max_deals=5).cut_short
    3
    """
    matches = check_number("matches", matches, 1)
    check_number("max_turns", max_turns, 1)
    check_number("max_deals", max_deals, 1)
    bots = items_of(bots, MOST_ITEMS) or []
    if not bots or any(isinstance(bot, type) or not callable(bot) for bot in bots):
        raise RulesError(
            "bots must list one for each seat: an instance, as in PointsBot(), or a function",
            Code.BAD_BOT,
        )
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise RulesError(
            f"executor must be an Executor, as in ProcessPoolExecutor(4), not {quote(executor)}",
            Code.BAD_TYPE,
        )
    if not (progress is None or isinstance(progress, int)):
        raise RulesError(f"progress must be True or False, not {quote(progress)}", Code.BAD_TYPE)
    plan = _Plan(
        Setup(rules=rules, players=len(bots), seed=seed), tuple(bots), max_turns, max_deals
    )
    size = min(_MOST_IN_A_TASK, 1 + matches // _FEWEST_TASKS)
    tasks = (range(start, min(start + size, matches)) for start in range(0, matches, size))

    finished, tallies = 0, [Tally()] * len(bots)
    with (
        _progress(matches, progress) as advance,
        closing(_results(plan, tasks, executor)) as results,
    ):
        for played, ended, found in results:
            finished += ended
            tallies = [a + b for a, b in zip(tallies, found, strict=True)]
            advance(played)

    names = [getattr(bot, "__name__", type(bot).__name__) for bot in bots]
    for place, bot in enumerate(bots):  # bots of one class with other settings need telling apart
        if attrs.has(type(bot)) and any(type(b) is type(bot) and b != bot for b in bots):
            names[place] = repr(bot)
    reports = (tally.report(name, finished) for name, tally in zip(names, tallies, strict=True))
    return Report(matches=matches, cut_short=matches - finished, bots=tuple(reports))


@attrs.frozen
class _Plan:
    setup: Setup
    bots: tuple[Bot, ...]
    max_turns: int
    max_deals: int


def _results(
    plan: _Plan, tasks: Iterator[range], executor: Executor | None
) -> Generator[_Result, None, None]:
    """Each task's result, in order. Only so many are queued, so that a run is quick to stop."""
    if executor is None:
        yield from (_play_many(plan, task) for task in tasks)
        return
    queued: deque[Future[_Result]] = deque()
    try:
        for task in tasks:
            queued.append(executor.submit(_play_many, plan, task))
            if len(queued) >= _MOST_QUEUED:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    finally:
        for future in queued:
            future.cancel()


def _play_many(plan: _Plan, numbers: range) -> _Result:
    """How many matches these are, how many of them finished, and each bot's tally."""
    finished, tallies = 0, [Tally()] * len(plan.bots)
    for number in numbers:
        board = _play(plan, number).scoreboard
        finished += board.is_over
        for seat in range(board.players):
            paid = [deal.points[seat] for deal in board.history if deal.outcomes[seat]]
            wins = Fraction(1, len(board.winners)) if seat in board.winners else Fraction(0)
            tallies[(seat - number) % board.players] += Tally.of_match(wins, sum(paid), len(paid))
    return len(numbers), finished, tallies


def _play(plan: _Plan, number: int) -> Game:
    setup = plan.setup
    game = new_game(setup.rules, players=setup.players, seed=derive(setup.seed, f"match/{number}"))
    # The bots' seeds say nothing of the one that deals the cards.
    seeds = [derive(setup.seed, f"match/{number}/seat/{seat}") for seat in range(setup.players)]
    while not game.is_over:
        if game.needs_deal:
            if len(game.scoreboard.history) >= plan.max_deals:
                break
            game = apply(game, None, NextDeal()).game
        seat = game.to_act[0]
        seen = view(game, seat)
        if seen.turns >= plan.max_turns and seen.phase in IN_PLAY:
            break
        bot = plan.bots[(seat - number) % setup.players]
        game = apply(game, seat, bot(seen, derive(seeds[seat], f"move/{game.seq}"))).game
    return game


@contextmanager
def _progress(total: int, wanted: bool) -> Iterator[Callable[[int], object]]:
    if not wanted:
        yield lambda _: None
        return
    with from_extra("research", "a progress bar"):
        from tqdm.auto import tqdm
    with tqdm(total=total, unit=" matches", leave=False) as bar:
        yield bar.update
