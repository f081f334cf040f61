"""Should I drop this? One hand, played out against many deals of the other cards."""

from collections.abc import Iterator
from math import inf
from statistics import fmean
from typing import TypeAlias

import attrs

from rummy13._arguments import check_number
from rummy13._cards.card import Card
from rummy13._cards.hand import Cards, Hand
from rummy13._cards.wild import Wild, read_wild
from rummy13._codes import Code
from rummy13._core import DealBatch, DealConfig, Policy, solver_for
from rummy13._errors import HandError
from rummy13._game.actions import Drop
from rummy13._game.machine import first_game
from rummy13._game.numbers import table_seeds, unplayed_options
from rummy13._game.setup import Setup, unstacked
from rummy13._immutable import Immutable
from rummy13._match.format_checks import first_standings
from rummy13._rules.format import own_methods
from rummy13._rules.rules import STANDARD, Rules
from rummy13._rules.standings import payments
from rummy13._rules.wilds import wilds_by_cut
from rummy13._shuffle import Seed, Stream, derive
from rummy13.bots import Bot, DistanceBot
from rummy13.simulation._matches import Limits, play
from rummy13.simulation._report import Estimate
from rummy13.simulation._statistics import Ratio

_MAX_TURNS, _STEADY = 1_000, DistanceBot(drop_distance=None)
_Ending: TypeAlias = tuple[bool, float] | None  # whether seat 0 won, and its gain in points


@attrs.frozen(kw_only=True)
class PlayOut(Immutable):
    """What :func:`play_out` found."""

    win_rate: Estimate
    mean_chips: Estimate
    """The hand's gain in a deal. In a format with no chips, it is as if a point were one."""
    should_drop: bool
    """Whether a first drop is allowed, and does better on average. It ignores a pool's totals."""


def play_out(
    hand: Cards,
    *,
    wild: Wild,
    players: int = 2,
    deals: int = 2_000,
    seed: Seed,
    rules: Rules = STANDARD,
) -> PlayOut:
    """Play a dealt hand from the first turn to the end, with the other cards shuffled each time.

    Every seat is a :class:`~rummy13.bots.DistanceBot`, and only the others may drop. Value cards
    and a format's own methods make it several times slower.

    >>> from rummy13 import simulation
    >>> poor = "AS AS 5S 9S 2H 2H 6H 10H 3D 7D JD 4C KC"
    >>> simulation.play_out(poor, wild="8S", players=6, deals=40, seed=1).should_drop
    True
    """
    held, wilds = solver_for(rules).checked(hand, wild, 0)
    setup, deals = Setup(rules=rules, players=players, seed=seed), check_number("deals", deals, 2)
    cut = read_wild(wild)
    cuts = [
        card
        for card in (unstacked(rules.pack, held) if rules.pack.wild_joker else ())
        if (card == cut if isinstance(cut, Card) else wilds_by_cut(rules.pack)[card.code] == wilds)
    ]
    if rules.pack.wild_joker and not cuts:
        raise HandError(
            "no card that is left in the pack gives this wild when it is cut; give another, or use "
            "rules with no wild_joker",
            Code.BAD_WILD,
        )
    standings = first_standings(rules, setup.players)
    if standings.open_seats:  # every seat is dealt in, whatever chips the format starts it with
        setup = attrs.evolve(setup, chips=(max(0, standings.min_chips or 0),) * setup.players)
    wins, gains, collected = Ratio(), Ratio(), 0
    endings = _with_the_engine if any(unplayed_options(rules)) else _compiled
    for ending in endings(setup, held, cuts, deals):
        has_won, gain = ending or (False, 0)
        wins, gains = wins + Ratio.of_sample(has_won, 1), gains + Ratio.of_sample(int(gain), 1)
        collected += max(0, int(gain))
    win_rate, points = wins.rate(), gains.mean()
    assert win_rate is not None
    assert points is not None
    worth, chip = points.value, getattr(rules.format, "point_value", 1)
    if standings.chips is None:  # a winner collects nothing
        worth -= collected / deals * (1 - 1 / (setup.players - 1) ** 2)
    return PlayOut(
        win_rate=win_rate,
        mean_chips=Estimate(*(number * chip for number in attrs.astuple(points))),
        should_drop=worth < _gain_by_dropping(setup, held, cuts, deals),
    )


def _gain_by_dropping(setup: Setup, hand: Hand, cuts: list[Card], deals: int) -> float:
    """Minus the price of a first drop. A format that prices deals is asked, on some of them."""
    price = setup.rules.format.drops.first
    if price is None or not own_methods(setup.rules.format):
        return -inf if price is None else -price
    endings = _with_the_engine(setup, hand, cuts, min(deals, 100), lambda _seen, _seed: Drop())
    return fmean(ending[1] if ending else -price for ending in endings)


def _compiled(setup: Setup, hand: Hand, cuts: list[Card], deals: int) -> Iterator[_Ending]:
    rules, players = setup.rules, setup.players
    config = DealConfig(rules, players, _MAX_TURNS, hand.codes, [card.code for card in cuts])
    others = Policy(rules, players, drop_from=DistanceBot().drop_distance or 0)
    table, policy = (
        DealBatch(rules, config, table_seeds(setup.seed, 1), others),
        Policy(rules, players),
    )
    return (table.play_out(policy) for _ in range(deals))


def _with_the_engine(
    setup: Setup, hand: Hand, cuts: list[Card], deals: int, first: Bot = _STEADY
) -> Iterator[_Ending]:
    bots = [first, *[DistanceBot()] * (setup.players - 1)]
    for number in range(deals):
        seed = derive(setup.seed, f"play_out/{number}")
        top = [
            *hand,
            *[None] * (len(hand) * (setup.players - 1)),
            *Stream(seed, "cut").shuffled(cuts)[:1],
        ]
        game = first_game(attrs.evolve(setup, seed=seed, stacked=top))
        game, _ = play(game, bots, 0, Limits(_MAX_TURNS, 1), lambda _: "a play-out")
        history = game.scoreboard.history
        yield (history[0].winner == 0, payments(history[0])[0]) if history else None
