"""One match of a run: who sits where, and its play."""

from collections.abc import Callable, Sequence
from math import factorial, gcd
from typing import NamedTuple

import attrs

from rummy13._codes import Code
from rummy13._errors import IllegalActionError, RummyError
from rummy13._game.actions import Action, NextDeal
from rummy13._game.game import IN_PLAY, Game
from rummy13._game.machine import apply
from rummy13._game.step import Move
from rummy13._game.views import view
from rummy13._match.result import DealResult
from rummy13._shuffle import Seed, derive
from rummy13.bots import Bot


def seating(players: int, match: int) -> list[int]:
    """For each seat, the number of its bot.

    A set of ``players`` matches turns one order round the table. The sets go through all the
    orders in long strides, so a part of the way through is already well mixed.
    """
    orders, (number, turn) = factorial(players - 1), divmod(match, players)
    stride = next(n for n in range(orders * 618 // 1000 or 1, orders + 1) if gcd(n, orders) == 1)
    index, waiting, order = number * stride % orders, list(range(1, players)), [0]
    while waiting:
        index, place = divmod(index, len(waiting))
        order.append(waiting.pop(place))
    return [order[(seat - turn) % players] for seat in range(players)]


@attrs.frozen
class Limits:
    """Where a match is cut short."""

    max_turns: int
    max_deals: int


class Played(NamedTuple):
    game: Game
    moves: list[Move]
    results: list[DealResult]


def play(
    game: Game, bots: Sequence[Bot], seed: Seed, limits: Limits, blame: Callable[[int], str]
) -> Played:
    """Play until the match ends or is cut short. ``blame`` says where a bot erred."""
    moves: list[Move] = []
    results: list[DealResult] = []

    def after(seat: int | None, action: Action) -> Game:
        step = apply(game, seat, action)
        moves.append(step.move)
        if (result := step.game.last_result) and result is not game.last_result:
            results.append(result)
        return step.game

    seeds = [derive(seed, f"seat/{seat}") for seat in range(len(bots))]
    while game.to_act or (game.needs_deal and len(game.scoreboard.history) < limits.max_deals):
        if game.needs_deal:
            game = after(None, NextDeal())
        seat = game.to_act[0]
        seen = view(game, seat)
        if seen.turns >= limits.max_turns and seen.phase in IN_PLAY:
            break
        try:
            action = bots[seat](seen, derive(seeds[seat], f"move/{game.seq}"))
            game = after(seat, action)
            if seat in game.to_act and game.decision_seq == seen.decision_seq:
                raise IllegalActionError(
                    f"{action} leaves the bot's decision still to make", Code.BAD_BOT
                )
        except Exception as error:
            where = f"deal {seen.deal}, move {seen.seq + 1}, of {blame(seat)}"
            if isinstance(error, RummyError):
                error.args = (f"{error}. This was in {where}",)
            else:
                error.add_note(f"This was in {where}")
            raise
    return Played(game, moves, results)
