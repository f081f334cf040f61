"""Moves of every kind, the rare and the rude included."""

from collections.abc import Callable

from rummy13._errors import IllegalActionError
from rummy13._game.actions import (
    Action,
    AddChips,
    Amend,
    AutoPlay,
    Declare,
    Drop,
    EndMatch,
    Forfeit,
    Join,
    Leave,
    NextDeal,
    SitIn,
    SitOut,
    Timeout,
    VoidDeal,
)
from rummy13._game.game import UNSETTLED, Game, Phase
from rummy13._game.legality import format_allows, has_allows, legal_actions
from rummy13._game.machine import apply
from rummy13._game.step import Move
from rummy13._game.views import view
from rummy13._rules.drops import Outcome
from rummy13.bots import PointsBot

_MOST_POINTS = 80


def some_move(game: Game, below: Callable[[int], int], mishaps: int = 10) -> Move:
    """A move that ``apply`` takes. ``below(n)`` picks a number under ``n``, and 0 is plain play.

    About ``mishaps`` moves in a hundred are drops, wrong shows, timeouts, forfeits, leaving, or
    the server's calling off a deal or the match, or correcting one.
    """
    seat = game.to_act[below(len(game.to_act))] if game.to_act else None
    is_open = game.scoreboard.standings.open_seats
    if game.phase is Phase.WAITING or (is_open and below(100) >= 100 - mishaps):
        return _coming_or_going(game, below)
    if below(100) >= 100 - mishaps:
        return _mishap(game, seat, below)
    if seat is None:
        return Move(None, NextDeal())
    seen = view(game, seat)
    if below(4) < 3:  # sensible play, so that some deals end in valid shows
        return Move(seat, PointsBot()(seen))
    choices = [action for action in legal_actions(seen) if action != Drop()] or [Drop()]
    return Move(seat, choices[below(len(choices))])


def _mishap(game: Game, seat: int | None, below: Callable[[int], int]) -> Move:
    if below(20) == 19 and game.scoreboard.active:
        is_dealt, winners = game.phase in UNSETTLED, game.scoreboard.active[: below(3)]
        return Move(None, VoidDeal() if is_dealt else EndMatch(winners))
    if game.phase not in UNSETTLED and game.scoreboard.history and below(4) == 3:
        return _correction(game, below)
    if seat is None or below(5) == 4:
        return Move(below(game.scoreboard.players), Leave() if below(5) == 4 else Forfeit())
    seen = view(game, seat)
    listed = legal_actions(seen)
    choices: list[Action] = [Timeout(), AutoPlay(listed[below(len(listed))])]
    if seen.phase is Phase.DISCARD:
        card = seen.hand[below(len(seen.hand))]
        shows = Declare(card), Declare(card, [seen.hand - card])
        choices += [
            Timeout(),
            *(a for a in shows if not has_allows(game.rules) or format_allows(seen, a)),
        ]
    elif seen.phase is Phase.SUBMIT:
        choices += [
            Timeout([seen.hand[:3], seen.hand[3:]]),
            Forfeit([seen.hand]),
            Leave([seen.hand]),
        ]
    elif Drop() in listed:
        choices.append(Drop())
    return Move(seat, choices[below(len(choices))])


def _correction(game: Game, below: Callable[[int], int]) -> Move:
    """Strike a deal out, or give its losers other points. If that does not fit, go on."""
    index = -1 - below(len(game.scoreboard.history))
    words = {None: None, Outcome.WON: "won"}
    entries = [
        words.get(each, below(_MOST_POINTS)) for each in game.scoreboard.history[index].outcomes
    ]
    seat = below(len(entries))
    action = Amend(index, [entries, {seat: entries[seat]}, None][below(3)])
    try:
        apply(game, None, action)
    except IllegalActionError:
        return Move(None, NextDeal()) if game.needs_deal else Move(game.to_act[0], Timeout())
    return Move(None, action)


def _coming_or_going(game: Game, below: Callable[[int], int]) -> Move:
    seat = below(game.scoreboard.players)
    if seat in game.scoreboard.empty:
        return Move(seat, Join([None, 0, 90, 300][below(4)]))
    choices: list[Action] = [SitIn(), AddChips(100), SitIn(), SitOut(), Leave()]
    owes_a_deal = game.to_act and view(game, None).seats[seat].has_left
    return Move(seat, Leave() if owes_a_deal else choices[below(len(choices))])
