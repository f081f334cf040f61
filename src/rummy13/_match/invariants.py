"""What is true of every result and scoreboard, whichever release or format worked it out."""

from collections.abc import Iterator
from itertools import pairwise

import attrs

from rummy13._cards.hand import Hand, hand_of, sorted_codes
from rummy13._hands.arrangement import Arrangement
from rummy13._match.ledger import Line, LineKind, balance, seated
from rummy13._match.result import DealResult
from rummy13._match.scoreboard import Scoreboard
from rummy13._rules.drops import Outcome
from rummy13._rules.rules import Rules
from rummy13._rules.scoring import NoPureSequence
from rummy13._rules.standings import DealScore, Standings
from rummy13._search.layouts import LARGEST_CAP


def result_faults(result: DealResult, rules: Rules | None = None) -> Iterator[str]:
    """Where a result does not agree with itself."""
    for number, seat in enumerate(result.seats):
        shown = seat and seat.arrangement
        if seat and (
            min(seat.points, seat.turns, seat.draws, seat.round) < 0
            or seat.hand != (shown and cards_of(shown))
            or sum(charge.points for charge in seat.charges) != seat.points
        ):
            yield f"seat {number}'s result does not agree with itself"
        if shown and rules:
            yield from arrangement_faults(shown, rules)


def arrangement_faults(shown: Arrangement, rules: Rules) -> Iterator[str]:
    """Where a hand that was shown does not agree with itself. It is not judged again."""
    verdicts, raw_points, cap = shown.verdicts, shown.raw_points, rules.scoring.cap
    cards = cards_of(shown)
    if set(sorted_codes(shown._counted)) - set(sorted_codes(cards)):
        yield "the cards that count in a hand that was shown are not its own"
    if len(cards) != rules.melds.hand_size:
        yield "a hand that was shown has the wrong number of cards"
    if any(len(meld.stands_for) != len(meld.cards) for meld in shown.melds):
        yield "a meld that was shown does not say what each of its cards stands for"
    may_pay_cap = rules.scoring.no_pure_sequence is NoPureSequence.CAP
    capped = min(raw_points, cap or raw_points)
    caps = (cap, min(cap, LARGEST_CAP)) if cap and may_pay_cap else ()  # 0.3.0 charged the second
    if raw_points < 0 or shown.points not in (capped, *caps):
        yield "the points of a hand that was shown are not its raw points, capped"
    if raw_points and (shown.can_declare or not (shown.deadwood or may_pay_cap)):
        yield "a hand that was shown has points, but no card that counts"
    if not verdicts:
        return
    if Hand(card for verdict in verdicts for card in verdict.cards) != cards:
        yield "the groups of a hand that was shown are not its cards"
    if not set(shown.melds) <= {verdict.meld for verdict in verdicts}:
        yield "the melds of a hand that was shown are not among its groups"
    if sum(verdict.points for verdict in verdicts) != raw_points:
        yield "the groups of a hand that was shown do not add up to its points"


def cards_of(shown: Arrangement) -> Hand:
    """Every card of an arrangement."""
    return hand_of([card.code for group in shown.groups for card in group])


def board_faults(board: Scoreboard) -> Iterator[str]:
    """What no scoreboard can hold. Take only the first: later checks rely on earlier ones."""
    standings, first, last = board.standings, board._lines[0], board._lines[-1].standings
    if not 2 <= board.players <= board.rules.play.max_players:
        yield "standings: the table cannot seat so many"
    yield from (f"standings: {fault}" for fault in _standings_faults(standings, board.players))
    if standings.open_seats:
        if board.chips is None or board.reentry_offers or {*standings.sitting_out} & {*board.empty}:
            yield "standings: they are not those of a table with open seats"
    elif standings.sitting_out or standings.chips_brought or standings.chips_taken:
        yield "standings: people have come and gone, but the table has no open seats"
    elif board.reentry_offers if board.is_over else len(board.active + board.reentry_offers) < 2:
        yield "standings: the match is neither over nor able to go on"
    if first.kind is not LineKind.OPENED or first.deal or first.standings.deals < 0:
        yield "lines: the first does not open the sheet"
    carried = board._carried
    if carried and {len(carried.gains), len(carried.last_in)} != {board.players}:
        yield "carried: it does not have a number for each seat"
    for row in carried.rows if carried else ():
        yield from (
            f"carried: {fault}" for fault in _deal_faults(row, {*range(board.players)}, set())
        )
    for number, (before, line) in enumerate(pairwise(board._lines), 1):
        yield from (f"lines[{number}]: {fault}" for fault in _line_faults(before.standings, line))
    ids = [0, *(row.deal_id for row in (*(carried.rows if carried else ()), *board.history))]
    if any(earlier >= later for earlier, later in pairwise([*ids, board._last_deal_id + 1])):
        yield "lines: the ids of their deals are out of order"
    if seated(standings) != last:
        names = attrs.fields_dict(Standings)
        name = next(n for n in names if getattr(seated(standings), n) != getattr(last, n))
        yield f"standings.{name}: they do not follow from the lines"


def _standings_faults(standings: Standings, players: int) -> Iterator[str]:
    chips, offered = standings.chips, [offer.seat for offer in standings.offers]
    columns = [standings.totals, standings.wins, standings.reentries]
    if set(map(len, columns if chips is None else [*columns, chips])) != {players}:
        yield "some column does not have a number for each seat"
    for some in (
        standings.active,
        standings.winners,
        standings.left,
        standings.sitting_out,
        offered,
    ):
        if list(some) != [seat for seat in range(players) if seat in some]:
            yield "a list of seats is not of this table's seats, in order"
    accounted = [*standings.active, *offered, *standings.left]
    if len(set(accounted)) < len(accounted):
        yield "a seat is both in the match and out of it"


def _line_faults(before: Standings, line: Line) -> Iterator[str]:
    after, seats = line.standings, set(range(before.players))
    yield from _standings_faults(after, before.players)
    if line.kind is LineKind.OPENED or (line.deal is None) == (line.kind is LineKind.DEAL):
        yield "it is not of the kind that it says"
    has_no_seat = line.kind in (LineKind.DEAL, LineKind.ENDED, LineKind.ESTIMATED)
    if line.seat not in ([None] if has_no_seat else seats):
        yield "it names a seat that it cannot be about"
    if after.deals != before.deals + (line.deal is not None):
        yield "it counts another number of deals than there are"
    if line.deal is not None:
        yield from _deal_faults(line.deal, seats, set(before.left))
    elif (line.seat in before.left) != (line.kind is LineKind.JOINED) and not before.open_seats:
        yield "it does not fit who was at the table"
    if balance(after) != balance(before):
        yield "its chips do not balance"


def _deal_faults(deal: DealScore, seats: set[int], left: set[int]) -> Iterator[str]:
    columns = [
        deal.outcomes,
        deal.points,
        deal.side,
        deal._chips_added or deal.points,
        deal.points if deal.chips is None else deal.chips,
    ]
    if any(len(column) != len(seats) for column in columns):
        yield "it does not have an outcome, points and payments for each seat"
    dealt = {seat for seat in seats if deal.outcomes[seat]}
    if len(dealt) < 2 or dealt & left or not {*deal._quit} <= {*deal.left} <= dealt:
        yield "these seats cannot have played it"
    if sum(deal.side) or any(deal.side[seat] for seat in seats - dealt):
        yield "its side payments do not sum to zero among the seats that played"
    if deal.outcomes.count(Outcome.WON) > 1:
        yield "it has several winners"
    for outcome, points in zip(deal.outcomes, deal.points, strict=True):
        if points < 0 or (points and outcome in (None, Outcome.WON)):
            yield "its points do not follow from its outcomes"
