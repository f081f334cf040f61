"""Play the matches, here or on an executor."""

import secrets
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing, contextmanager
from fractions import Fraction
from itertools import groupby
from operator import add
from typing import Any

import attrs

from rummy13._arguments import MOST_ITEMS, check_flag, check_number, items_of
from rummy13._codes import Code
from rummy13._errors import RulesError, quote
from rummy13._extras import from_extra
from rummy13._game.machine import new_game
from rummy13._game.record import Record
from rummy13._game.setup import Setup
from rummy13._match.result import DealResult
from rummy13._match.scoreboard import Scoreboard
from rummy13._rules.rules import Rules
from rummy13._shuffle import Seed, derive
from rummy13.bots import Bot
from rummy13.simulation._matches import Limits, Played, play, seating
from rummy13.simulation._report import BotReport, Report
from rummy13.simulation._statistics import Ratio

_MOST_IN_A_TASK = 100
_FEWEST_TASKS = 64
_MOST_QUEUED = 2_048
_LONGEST_NAME = 80  # characters, so that the names of a full table fit in a record's tags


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
    duplicate: bool = False,
    keep_rows: bool = False,
    keep_records: bool = False,
    start: int = 0,
) -> Report:
    """Play matches with a seat for each bot, through every seating in turn.

    The report depends only on the rules, the bots, the seed and the counts: never on the executor.

    >>> from rummy13 import bots, simulation
    >>> pair = [bots.RandomBot(), bots.RandomBot()]
    >>> simulation.run(rm.presets.PRACTICE, pair, matches=3, seed=1, max_deals=5).cut_short
    3

    :param bots: one for each seat.
    :param matches: how many to play.
    :param seed: it stands for an endless list of matches.
    :param executor: to play them on, for which the bots must pickle.
    :param max_turns: a match is cut short if a deal goes past this.
    :param max_deals: or if it would need more deals than this.
    :param progress: whether to show a bar.
    :param duplicate: whether each set of as many matches as there are bots has the same cards, and
        gives each bot each seat.
    :param keep_rows: whether the report has a dict for each seat in each deal.
    :param keep_records: whether it has each match's record.
    :param start: the place of the first match in the seed's list.
    :raises ~rummy13.IllegalActionError: with the bot and the match, if a bot's move is illegal.
    """
    matches = check_number("matches", matches, 1)
    check_number("max_turns", max_turns, 1)
    check_number("max_deals", max_deals, 1)
    start = check_number("start", start, 0)
    check_flag("duplicate", duplicate)
    check_flag("keep_rows", keep_rows)
    check_flag("keep_records", keep_records)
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
    setup = Setup(rules=rules, players=len(bots), seed=seed)
    together = len(bots) if duplicate else 1
    limits = Limits(max_turns, max_deals)
    plan = _Plan(setup, tuple(bots), _names(bots), limits, together, keep_rows, keep_records)
    size = min(_MOST_IN_A_TASK, 1 + matches // _FEWEST_TASKS)
    size, stop = size + -size % together, start + matches
    tasks = (
        range(max(n, start), min(n + size, stop))
        for n in range(start - start % together, stop, size)
    )

    tallies, rows, records = [_Tally()] * len(bots), [], []
    with (
        _progress(matches, progress) as advance,
        closing(_results(plan, tasks, executor)) as results,
    ):
        for result in results:
            tallies = list(map(add, tallies, result.tallies))
            rows += result.rows
            records += result.records
            advance(result.matches)
    reports = tuple(map(_Tally.report, tallies, plan.names))
    cut_short = matches - tallies[0].wins.trials
    return Report(
        matches=matches, cut_short=cut_short, bots=reports, rows=tuple(rows), records=tuple(records)
    )


def _names(bots: list[Bot]) -> tuple[str, ...]:
    names = [getattr(bot, "__name__", type(bot).__name__) for bot in bots]
    for place, bot in enumerate(bots):  # bots of one class with other settings need telling apart
        if attrs.has(type(bot)) and len({repr(b) for b in bots if type(b) is type(bot)}) > 1:
            names[place] = repr(bot)
    return tuple(names)


@attrs.frozen
class _Plan:
    setup: Setup
    bots: tuple[Bot, ...]
    names: tuple[str, ...]
    limits: Limits
    together: int  # how many matches have the same cards, and so make one sample
    keep_rows: bool
    keep_records: bool


@attrs.frozen
class _Tally:
    """One bot's sums."""

    wins: Ratio = attrs.field(factory=Ratio)
    points: Ratio = attrs.field(factory=Ratio)
    chips: Ratio = attrs.field(factory=Ratio)

    @staticmethod
    def of_sample(played: list[tuple[Scoreboard, int]]) -> "_Tally":
        """Given each match's scoreboard, and the bot's seat in it."""
        wins = [Fraction(seat in b.winners, len(b.winners)) for b, seat in played if b.is_over]
        deals = [(deal, seat) for b, seat in played for deal in b.history if deal.outcomes[seat]]
        chips = [deal.chips[seat] for deal, seat in deals if deal.chips is not None]
        amounts = wins, [deal.points[seat] for deal, seat in deals], chips
        return _Tally(*(Ratio.of_sample(sum(each), len(each)) for each in amounts))

    def __add__(self, other: "_Tally") -> "_Tally":
        return _Tally(self.wins + other.wins, self.points + other.points, self.chips + other.chips)

    def report(self, name: str) -> BotReport:
        return BotReport(
            name=name,
            wins=float(self.wins.amount),
            win_rate=self.wins.rate(),
            deals=self.points.trials,
            mean_points=self.points.mean(least=0.0),
            mean_chips=self.chips.mean(),
        )


@attrs.frozen
class _Result:
    matches: int
    tallies: list[_Tally]
    rows: list[dict[str, Any]]
    records: list[Record]


def _results(
    plan: _Plan, tasks: Iterator[range], executor: Executor | None
) -> Generator[_Result, None, None]:
    """Each task's result, in order. Only a few are queued, so that a run is quick to stop."""
    if executor is None:
        yield from (_play_many(plan, task) for task in tasks)
        return
    queued: deque[Future[_Result]] = deque()
    this_run = secrets.token_hex()  # or Dask would answer a task with an earlier run's result
    try:
        for task in tasks:
            queued.append(executor.submit(_play_many, plan, task, this_run))
            if len(queued) >= _MOST_QUEUED:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    finally:
        for future in queued:
            future.cancel()


def _play_many(plan: _Plan, numbers: range, _run: str = "") -> _Result:
    tallies, rows, records = [_Tally()] * len(plan.bots), [], []
    for cards, sample in groupby(numbers, lambda number: number // plan.together):
        played = []
        for number in sample:
            order = seating(len(plan.bots), number)
            game, moves, results = _play(plan, number, cards, order)
            played.append((game.scoreboard, order))
            if plan.keep_rows:
                rows += _rows(plan, number, cards, order, game.scoreboard, results)
            if plan.keep_records:
                names = {
                    f"seat_{seat}": plan.names[bot][:_LONGEST_NAME]
                    for seat, bot in enumerate(order)
                }
                records.append(
                    Record(setup=game.setup, moves=moves, tags={"match": number, **names})
                )
        for bot in range(len(plan.bots)):
            tallies[bot] += _Tally.of_sample([(board, order.index(bot)) for board, order in played])
    return _Result(len(numbers), tallies, rows, records)


def _play(plan: _Plan, number: int, cards: int, order: list[int]) -> Played:
    def blame(seat: int) -> str:
        return (
            f"match {number}, with bots[{order[seat]}], {plan.names[order[seat]]}, in seat {seat}; "
            f"to replay it, make the same run with start={number}, matches=1 and no executor"
        )

    rules, seed = plan.setup.rules, plan.setup.seed
    game = new_game(rules, players=len(order), seed=derive(seed, f"match/{cards}"))
    # The bots' seeds say nothing of the one that deals the cards.
    seated, for_bots = [plan.bots[bot] for bot in order], derive(seed, f"match/{cards}/bots")
    return play(game, seated, for_bots, plan.limits, blame)


def _rows(
    plan: _Plan,
    number: int,
    cards: int,
    order: list[int],
    board: Scoreboard,
    results: list[DealResult],
) -> list[dict[str, Any]]:
    return [
        {
            "match": number,
            "cards": cards,
            "deal": count,
            "seat": seat,
            "bot": order[seat],
            "name": plan.names[order[seat]],
            "outcome": paid.outcome.value,
            "points": deal.points[seat],
            "side": paid.side,
            "turns": paid.turns,
            "chips": None if deal.chips is None else deal.chips[seat],
            "won_match": seat in board.winners,
        }
        for count, (deal, result) in enumerate(zip(board.history, results, strict=True), 1)
        for seat, paid in enumerate(result.seats)
        if paid
    ]


@contextmanager
def _progress(total: int, wanted: bool) -> Iterator[Callable[[int], object]]:
    if not wanted:
        yield lambda _: None
        return
    with from_extra("research", "a progress bar"):
        from tqdm.auto import tqdm
    with tqdm(total=total, unit=" matches", leave=False) as bar:
        yield bar.update
