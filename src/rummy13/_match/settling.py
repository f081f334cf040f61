"""Every way in which a scoreboard changes."""

from collections.abc import Iterable
from typing import TypeVar

import attrs

from rummy13._arguments import check_seat, wrong_class
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, RulesError, quote
from rummy13._match.entries import Entry, read_deal
from rummy13._match.format_checks import concluded, from_format
from rummy13._match.result import DealResult
from rummy13._match.scoreboard import Change, ChangeKind, Scoreboard
from rummy13._rules.rules import STANDARD, Rules, check_players
from rummy13._rules.standings import DealScore, Standings

_Item = TypeVar("_Item")


def new_scoreboard(rules: Rules = STANDARD, *, players: int) -> Scoreboard:
    """The scoreboard before the first deal.

    >>> rm.new_scoreboard(rm.presets.DEALS_3, players=2).chips
    (240, 240)
    """
    count = check_players(rules, players)
    zeros = (0,) * count
    blank = Standings(
        deals=0, totals=zeros, wins=zeros, reentries=zeros, active=tuple(range(count))
    )
    standings = from_format(rules.format.start(blank), blank, rules.format)
    if standings.winners or standings.offers:
        raise RulesError(
            f"{type(rules.format).__name__}.start must leave a first deal to play", Code.BAD_FORMAT
        )
    if rules.scoring.value_cards and standings.chips is None:
        raise RulesError(
            f"value cards are paid in chips, so {type(rules.format).__name__}.start must set them",
            Code.CONTRADICTORY,
        )
    return Scoreboard(rules, standings)


def settle(
    board: Scoreboard,
    deal: Iterable[Entry] | DealResult,
    *,
    no_winner: bool = False,
    side: Iterable[Entry] | None = None,
) -> Scoreboard:
    """The scoreboard after one more deal. Any offers of re-entry that were open lapse.

    Give the result of a played deal, or an entry for each seat: its points, ``"won"``,
    ``"first_drop"``, ``"middle_drop"``, ``"forfeit"``, ``"wrong_show"``, or ``None`` if it is out.
    A forfeit before drawing any card is ``"first_forfeit"``. No format prices an entry.
    A loser can score 0, so 0 never means the winner. A deal with a 0 and no ``"won"`` gets a
    :class:`RummyWarning`, unless ``no_winner`` says that it is meant. ``side`` is each seat's
    net side payment for value cards, in points.

    >>> board = rm.new_scoreboard(rm.presets.POOL_101, players=4)
    >>> rm.settle(board, [22, "won", 35, "first_drop"]).totals
    (22, 0, 35, 20)
    """
    _check_not_over(board)
    for seat in board.reentry_offers:
        if seat in board.reentry_offers:  # the last contender's offer closes as it wins
            board = reenter(board, seat, accept=False)
    if board.is_over:
        raise IllegalActionError(
            "without a re-entry only one seat is left, and there is no deal to settle; "
            "answer the offers with reenter",
            Code.MATCH_OVER,
        )
    return _add_deal(board, read_deal(board, deal, no_winner, side))


def _add_deal(board: Scoreboard, deal: DealScore) -> Scoreboard:
    """Count a checked deal, and let the format say what it means."""
    before, format = board.standings, board.rules.format
    counted = before.replace(
        deals=before.deals + 1,
        totals=tuple(map(sum, zip(before.totals, deal.points, strict=True))),
        wins=tuple(wins + (seat == deal.winner) for seat, wins in enumerate(before.wins)),
    )
    counted = _without(counted, deal.left)
    standings = from_format(format.settle(counted, deal), counted, format)
    standings = _after_leaving(before, counted, standings)
    return attrs.evolve(board, standings=standings, deals=board._deals.plus(deal))


def reenter(board: Scoreboard, seat: int, *, accept: bool = True) -> Scoreboard:
    """The scoreboard after a seat has answered its offer of re-entry.

    >>> rules = rm.Rules(format=rm.Pool(limit=51, reentry=rm.Reentry()))
    >>> board = rm.settle(rm.new_scoreboard(rules, players=3), ["won", 30, 60])
    >>> rm.reenter(board, 2, accept=True).totals, rm.reenter(board, 2, accept=False).active
    ((0, 30, 30), (0, 1))
    """
    _check_not_over(board)
    seat = check_seat(seat, board.players)
    standings = board.standings
    offer = next((offer for offer in standings.offers if offer.seat == seat), None)
    if offer is None:
        raise IllegalActionError(f"seat {seat} has no offer of re-entry to answer", Code.NO_OFFER)
    if not isinstance(accept, bool):
        raise IllegalActionError(
            f"accept must be True or False, not {quote(accept)}", Code.BAD_ENTRY
        )
    standings = standings.replace(offers=tuple(o for o in standings.offers if o != offer))
    if accept:
        standings = standings.replace(
            active=tuple(sorted([*standings.active, seat])),
            totals=put(standings.totals, seat, offer.total),
            reentries=put(standings.reentries, seat, standings.reentries[seat] + 1),
        )
        if standings.chips is not None and offer.chips is not None:
            standings = standings.replace(chips=put(standings.chips, seat, offer.chips))
    return _changed(board, standings, seat, ChangeKind.REENTERED if accept else ChangeKind.DECLINED)


def leave(board: Scoreboard, seat: int) -> Scoreboard:
    """The scoreboard after a seat has left for good. It cannot win or re-enter.

    >>> rm.leave(rm.new_scoreboard(rm.presets.POOL_101, players=2), 0).winners
    (1,)
    """
    _check_not_over(board)
    seat = check_seat(seat, board.players)
    if seat in board.standings.left:
        raise IllegalActionError(f"seat {seat} has already left the match", Code.SEAT_IS_OUT)
    rest = _without(board.standings, (seat,))
    return _changed(board, _after_leaving(board.standings, rest, rest), seat, ChangeKind.LEFT)


def put(by_seat: tuple[_Item, ...], seat: int, item: _Item) -> tuple[_Item, ...]:
    """The tuple with one seat's item changed."""
    items = list(by_seat)
    items[seat] = item
    return tuple(items)


def _check_not_over(board: Scoreboard) -> None:
    if not isinstance(board, Scoreboard):
        raise wrong_class(board, "a Scoreboard")
    if board.is_over:
        raise IllegalActionError("the match is over; start a new scoreboard", Code.MATCH_OVER)


def _without(standings: Standings, leaving: tuple[int, ...]) -> Standings:
    if not leaving:
        return standings
    return standings.replace(
        active=tuple(seat for seat in standings.active if seat not in leaving),
        offers=tuple(offer for offer in standings.offers if offer.seat not in leaving),
        left=tuple(sorted(standings.left + leaving)),
    )


def _after_leaving(before: Standings, stayed: Standings, standings: Standings) -> Standings:
    """A seat that all the others in the match have left wins it, and any offers lapse."""
    if len(stayed.active) == 1 < len(before.active) and not standings.winners:
        return standings.replace(winners=stayed.active, offers=())
    return standings


def _changed(board: Scoreboard, standings: Standings, seat: int, kind: ChangeKind) -> Scoreboard:
    change = Change(standings.deals, seat, kind, standings.totals[seat])
    return attrs.evolve(board, standings=concluded(standings), changes=board._changes.plus(change))
