"""Should I drop this? One hand, played out against many deals of the other cards."""

from collections.abc import Iterator
from statistics import fmean
from typing import TypeAlias

import attrs

from rummy13._arguments import check_number
from rummy13._cards.card import Card
from rummy13._cards.hand import Cards, Hand
from rummy13._cards.wild import Wild
from rummy13._game.actions import Drop
from rummy13._game.game import Game
from rummy13._game.legality import legal_actions
from rummy13._game.machine import all_seated, apply, first_game
from rummy13._game.setup import Setup
from rummy13._game.views import view
from rummy13._hands.chances import cuts_among
from rummy13._immutable import Immutable
from rummy13._match.format_checks import first_standings
from rummy13._players import DealBatch, DealConfig, Expert
from rummy13._players.adviser import Adviser, model
from rummy13._players.encoding import table_seeds, unplayed_options
from rummy13._rules.format import reprices
from rummy13._rules.rules import STANDARD, Rules
from rummy13._rules.standings import payments
from rummy13._search import solver_for
from rummy13._shuffle import Seed, Stream, derive
from rummy13.bots import ExpertBot
from rummy13.simulation._matches import Limits, play
from rummy13.simulation._report import Estimate
from rummy13.simulation._statistics import Ratio

_MAX_TURNS, _MOST_PRICED = 1_000, 100
_EXPERT = ExpertBot()
_Ending: TypeAlias = tuple[bool, float]  # whether seat 0 won, and its gain


@attrs.frozen(kw_only=True)
class PlayOut(Immutable):
    """What :func:`play_out` found."""

    win_rate: Estimate
    mean_chips: Estimate
    """The hand's gain in a deal. In a format with no chips, it is as if a point were one."""
    should_drop: bool
    """Whether a first drop would gain more than ``mean_chips``. It is false if the table forbids
    one, or if that would surely lose the match."""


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

    It is the first deal of a match. Every seat is an :class:`~rummy13.bots.ExpertBot`, but the one
    with this hand takes no first drop.

    >>> from rummy13 import simulation
    >>> poor = "AS AS 5S 9S 2H 2H 6H 10H 3D 7D JD 4C KC"
    >>> simulation.play_out(poor, wild="8S", players=6, deals=40, seed=1).should_drop
    True

    :param players: how many seats there are.
    :param deals: how many times to play it, from 2.
    :param seed: for the other cards.
    :raises ~rummy13.HandError: if no deal could have this hand and this wild.
    """
    held, _ = solver_for(rules).checked(hand, wild, 0)
    setup, deals = Setup(rules=rules, players=players, seed=seed), check_number("deals", deals, 2)
    cuts = cuts_among(Hand(rules.pack.cards) - held, wild, rules.pack)
    standings = first_standings(rules, setup.players)
    setup = all_seated(setup)
    rake: int = getattr(rules.format, "rake", 0)
    is_plain = not (any(unplayed_options(rules)) or standings.all_in or rake)
    wins, gains = Ratio(), Ratio()
    for has_won, gain in (_compiled if is_plain else _played)(setup, held, cuts, deals):
        wins, gains = wins + Ratio.of_sample(has_won, 1), gains + Ratio.of_sample(int(gain), 1)
    win_rate, mean_chips = wins.rate(), gains.mean()
    assert win_rate is not None
    assert mean_chips is not None
    seen, should_drop = view(_dealt(setup, held, cuts, 0), 0), False
    if (
        Drop() in (legal := legal_actions(seen))
        and Adviser(seen, legal).after(Drop()).match_chance != 0
    ):
        tries = min(deals, _MOST_PRICED) if reprices(rules.format) else 1  # or its price is fixed
        dropped = _played(setup, held, cuts, tries, drops=True)
        should_drop = fmean(gain for _, gain in dropped) > mean_chips.value
    return PlayOut(win_rate=win_rate, mean_chips=mean_chips, should_drop=should_drop)


def _compiled(setup: Setup, hand: Hand, cuts: list[Card], deals: int) -> Iterator[_Ending]:
    rules, players = setup.rules, setup.players
    config = DealConfig(rules, players, _MAX_TURNS, hand.codes, [card.code for card in cuts])
    table, expert = (
        DealBatch(rules, config, table_seeds(setup.seed, 1), None),
        Expert(rules, players, model()),
    )
    # The score is the same for every seat.
    expert.read_score(first_standings(rules, players), 0, range(players), [0] * players)
    for _ in range(deals):
        has_won, gain = table.play_out(expert)
        yield has_won, gain * expert.match.point_value


def _played(
    setup: Setup, hand: Hand, cuts: list[Card], deals: int, drops: bool = False
) -> Iterator[_Ending]:
    """With the whole engine. Seat 0 first drops if it ``drops`` and may, and otherwise plays on."""
    for number in range(deals):
        seen = view(game := _dealt(setup, hand, cuts, number), 0)
        move = min(Adviser(seen, legal_actions(seen)).actions, key=lambda a: (a == Drop()) != drops)
        game, table = apply(game, 0, move).game, [_EXPERT] * setup.players
        game = play(game, table, 0, Limits(_MAX_TURNS, 1), lambda _: "a play-out").game
        row = game.scoreboard.history[0] if game.scoreboard.history else None
        yield bool(row and row.winner == 0), (row.chips or payments(row))[0] if row else 0


def _dealt(setup: Setup, hand: Hand, cuts: list[Card], number: int) -> Game:
    seed = derive(setup.seed, f"play_out/{number}")
    others, cut = [None] * (len(hand) * (setup.players - 1)), Stream(seed, "cut").shuffled(cuts)
    return first_game(attrs.evolve(setup, seed=seed, stacked=[*hand, *others, *cut[:1]]))
