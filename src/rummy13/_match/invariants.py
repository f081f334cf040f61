"""What is true of every result and scoreboard, whichever release or format worked it out."""

from collections.abc import Iterator

from rummy13._cards.hand import Hand, hand_of
from rummy13._core.layouts import LARGEST_CAP
from rummy13._hands.arrangement import Arrangement
from rummy13._match.result import DealResult
from rummy13._match.scoreboard import Scoreboard, lines, opening
from rummy13._match.sheet import ChangeKind
from rummy13._rules.drops import Outcome
from rummy13._rules.rules import Rules
from rummy13._rules.scoring import NoPureSequence
from rummy13._rules.standings import DealScore


def result_faults(result: DealResult, rules: Rules | None = None) -> Iterator[str]:
    """Where a result does not agree with itself."""
    for number, seat in enumerate(result.seats):
        shown = seat and seat.arrangement
        if seat and (
            min(seat.points, seat.turns, seat.draws, seat.round) < 0
            or seat.hand != (shown and cards_of(shown))
        ):
            yield f"seat {number}'s result does not agree with itself"
        if shown and rules:
            yield from arrangement_faults(shown, rules)


def arrangement_faults(shown: Arrangement, rules: Rules) -> Iterator[str]:
    """Where a hand that was shown does not agree with itself. It is not judged again."""
    verdicts, raw_points, cap = shown.verdicts, shown.raw_points, rules.scoring.cap
    cards = cards_of(shown)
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
    standings, seats = board.standings, set(range(board.players))
    if not 2 <= board.players <= board.rules.play.max_players:
        yield "standings: the table cannot seat so many"
    columns = [
        board.wins,
        standings.reentries,
        board.totals if board.chips is None else board.chips,
    ]
    if any(len(column) != board.players for column in columns):
        yield "standings: some column does not have a number for each seat"
    resting = standings.sitting_out
    for some in (board.active, board.winners, board.reentry_offers, standings.left, resting):
        if list(some) != sorted(seats.intersection(some)):
            yield "standings: a list of seats is not of this table's seats, in order"
    contenders = [*board.active, *board.reentry_offers]
    if len(set(contenders)) < len(contenders) or {*contenders, *board.winners} & {*standings.left}:
        yield "standings: a seat is both in the match and out of it"
    if standings.open_seats:
        if board.chips is None or board.reentry_offers or {*resting} & {*board.empty}:
            yield "standings: they are not those of a table with open seats"
    elif resting or standings.chips_brought or standings.chips_taken:
        yield "standings: people have come and gone, but the table has no open seats"
    elif board.reentry_offers if board.is_over else len(contenders) < 2:
        yield "standings: the match is neither over nor able to go on"
    start = opening(board)
    carried = (start.totals, start.wins, start.reentries, start.chips, start.last_in)
    if start.deals < 0 or any(len(column) != board.players for column in carried):
        yield "carried: it does not have a number for each seat"
    if standings.deals != start.deals + len(board._deals):
        yield "standings: they count another number of deals than there are"

    after_deals = [change.after_deal for change in board._changes]
    if sorted(after_deals) != after_deals or not all(
        start.deals <= n <= standings.deals for n in after_deals
    ):
        yield "changes: they are not in the order of the deals"
    if not {change.seat for change in board._changes} <= seats:
        yield "changes: one names a seat that the table does not have"
    yield from _sheet_faults(board, seats, set(start.left))


def _sheet_faults(board: Scoreboard, seats: set[int], left: set[int]) -> Iterator[str]:
    """Follow who has left, line by line."""
    is_open, number = board.standings.open_seats, 0
    for line in lines(board):
        if isinstance(line, DealScore):
            yield from (f"deals[{number}]: {fault}" for fault in _deal_faults(line, seats, left))
            left.update(() if is_open else line.left)
            number += 1
        elif line.chips and board.chips is None:
            yield "changes: one moves chips, and this format keeps none"
        elif (line.seat in left) != (line.kind is ChangeKind.JOINED and is_open):
            yield "changes: one does not fit who was at the table"
        elif line.kind in (ChangeKind.JOINED, ChangeKind.EMPTIED, ChangeKind.LEFT):
            left ^= {line.seat}


def _deal_faults(deal: DealScore, seats: set[int], left: set[int]) -> Iterator[str]:
    columns = [
        deal.outcomes,
        deal.points,
        deal.side,
        deal.points if deal.chips is None else deal.chips,
    ]
    if any(len(column) != len(seats) for column in columns):
        yield "it does not have an outcome, points and payments for each seat"
    dealt = {seat for seat in seats if deal.outcomes[seat]}
    if len(dealt) < 2 or dealt & left or not set(deal.left) <= dealt:
        yield "these seats cannot have played it"
    if sum(deal.side) or any(deal.side[seat] for seat in seats - dealt):
        yield "its side payments do not sum to zero among the seats that played"
    if deal.outcomes.count(Outcome.WON) > 1:
        yield "it has several winners"
    for outcome, points in zip(deal.outcomes, deal.points, strict=True):
        if points < 0 or (points and outcome in (None, Outcome.WON)):
            yield "its points do not follow from its outcomes"
