"""Walk through a record: grade each decision, and measure the luck of each card."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

import attrs

from rummy13._game.actions import (
    DECISIONS,
    Action,
    AutoPlay,
    Discard,
    DrawClosed,
    Forfeit,
    Join,
    Leave,
    SubmitGroups,
    Timeout,
)
from rummy13._game.game import UNSETTLED, Game, Phase, is_settled
from rummy13._game.legality import legal_actions
from rummy13._game.record import Record, start_of, steps
from rummy13._game.seat import Status, fixed_penalty
from rummy13._game.step import Move
from rummy13._game.tags import Tags
from rummy13._game.views import view
from rummy13._match.result import DealResult
from rummy13._players.adviser import Adviser
from rummy13._rules.drops import Outcome
from rummy13._rules.format import reprices
from rummy13._rules.points import Points
from rummy13._rules.pool import Pool
from rummy13._rules.rules import Rules
from rummy13._rules.standings import DealScore, payments
from rummy13._search import solver_for
from rummy13.analysis._decisions import Decision, Fate, PlayedDeal
from rummy13.analysis._luck import luck_of_a_draw, luck_of_the_deal
from rummy13.analysis._report import Review, SeatReview


def review(record: Record) -> Review:
    """Grade each decision of a record, on what its seat could see, and measure each seat's luck.

    A deal that was voided or struck out is left out, and one that was corrected has its new result.

    >>> from rummy13 import analysis
    >>> game = rm.new_game(players=2, seed=1)
    >>> found = analysis.review(rm.Record(setup=game.setup, moves=[rm.Move(0, rm.Drop())]))
    >>> [seat.result for seat in found.seats], found.rows[0]["action"]
    ([-20, 20], 'drop')
    """
    start = game = start_of(record)

    def played() -> Iterator[tuple[Game, Move, Game]]:
        nonlocal game
        for move, step in zip(record.moves, steps(record, start), strict=True):
            yield game, move, step.game
            game = step.game

    return reviewed(start, played(), record.tags)


def reviewed(
    game: Game,
    played: Iterable[tuple[Game, Move, Game]],
    tags: Tags,
    unknown: frozenset[int] = frozenset(),
) -> Review:
    """Given the first game, and each move between its two. Some seats' cards may be made up."""
    players = [SeatReview(0, 0.0, 0.0, seat=seat) for seat in range(game.scoreboard.players)]
    sitting, tallies = list(range(len(players))), dict[int, _Tally]()  # by the id of each deal
    for number, (before, move, after) in enumerate(played, 1):
        if before.phase in UNSETTLED:
            if (deal_id := view(before, None).deal_id) not in tallies:
                tallies[deal_id] = _Tally(tuple(sitting), unknown)
            tallies[deal_id].add(before, move, number, after)
        if isinstance(move.action, Join) and move.seat is not None:
            sitting[move.seat] = len(players)
            players.append(SeatReview(0, 0.0, 0.0, seat=move.seat, joined=number))
        game = after

    rows, deals = {row.deal_id: row for row in game.scoreboard.history}, []
    under_way = view(game, None).deal_id if game.phase in UNSETTLED else None
    for deal_id, tally in tallies.items():
        if (row := rows.get(deal_id)) is None and deal_id != under_way:
            continue
        for player, sums in zip(tally.players, tally.sums(row, game.rules), strict=True):
            added = {name: getattr(players[player], name) + sums[name] for name in sums}
            players[player] = attrs.evolve(players[player], **added)
        if tally.decisions:
            deals.append(tally.as_played(row, game.rules))
    if unknown:
        unsure = {seat for tally in tallies.values() for seat in tally.unsure(game.rules)}
        players = [
            attrs.evolve(
                each,
                result=None if each.seat in unsure else each.result,
                loss=None if each.seat in unknown else each.loss,
                luck=None,
            )
            for each in players
        ]
    return Review(tuple(players), tuple(deals), tags)


class _Tally:
    """What one deal has shown so far."""

    def __init__(self, players: tuple[int, ...], unknown: frozenset[int]) -> None:
        self._unknown = unknown
        self.players = players  # by seat, each one's place among the review's players
        self.result: DealResult | None = None
        self.decisions: list[Decision] = []
        self.lucks: list[dict[int, float]] = []
        self.absences: list[tuple[int, float]] = []

    def add(self, game: Game, move: Move, number: int, after: Game) -> None:
        action, seat, luck = move.action, move.seat, {}
        self.result = after.last_result if is_settled(after) else None
        if not self._unknown:
            if game.phase is Phase.DRAW and not game._deal.turns and not self.lucks:
                self.lucks.append(luck_of_the_deal(game))
            if isinstance(action.action if isinstance(action, AutoPlay) else action, DrawClosed):
                self.lucks.append(luck := luck_of_a_draw(game))
        if (
            seat is None
            or seat in self._unknown
            or game._deal.seats[seat].status is not Status.PLAYING
        ):
            return
        if type(action) in DECISIONS:
            adviser = Adviser(seen := view(game, seat), legal_actions(seen))
            of_best, made = adviser.after(best := adviser.actions[0]), adviser.after(action)
            cut = view(after, seat).cut_card if after.phase is Phase.DISCARD else seen.cut_card
            self.decisions.append(
                Decision(
                    move=number,
                    seen=seen,
                    action=action,
                    made=made,
                    best=best,
                    of_best=of_best,
                    loss=adviser.loss(of_best, made),
                    player=self.players[seat],
                    luck=None if self._unknown else luck.get(seat, 0.0),
                    distance=solver_for(game.rules).distance(after._hidden.hands[seat], cut),
                    tags=move.tags,
                )
            )
        elif isinstance(action, Timeout | Forfeit | Leave | AutoPlay):
            self.absences.append((seat, _given_up(game, seat, action, after)))

    def sums(self, row: DealScore | None, rules: Rules) -> Iterator[dict[str, Any]]:
        """By seat, given the deal's row of the sheet. A deal with none yet has no luck either."""
        for seat in range(len(self.players)):
            own = [each for each in self.decisions if each.seen.seat == seat]
            sums = {
                "loss": sum(each.loss for each in own),
                "absence": sum(points for n, points in self.absences if n == seat),
            }
            if row is not None:
                sums["result"] = _net_points(row, rules)[seat]
                sums["luck"] = sum(each.get(seat, 0.0) for each in self.lucks)
            yield sums

    def unpriced(self, rules: Rules) -> set[int]:
        """The seats whose points depend on cards that were made up."""
        seats = self.result.seats if self.result and self._unknown else ()
        if reprices(rules.format):
            return set(range(len(seats)))
        return {
            n
            for n, seat in enumerate(seats)
            if n in self._unknown and seat and seat.outcome is Outcome.SCORED
        }

    def unsure(self, rules: Rules) -> set[int]:
        """The seats whose results do. A winner collects from every seat, as value cards do."""
        if self.result is None:
            return set()
        if rules.scoring.value_cards:
            return set(range(len(self.players)))
        unpriced, winner = self.unpriced(rules), self.result.winner
        collects = unpriced and winner is not None and not isinstance(rules.format, Pool)
        return unpriced | {winner or 0} if collects else unpriced

    def as_played(self, row: DealScore | None, rules: Rules) -> PlayedDeal:
        result, decisions = self.result, tuple(self.decisions)
        if result is None:
            return PlayedDeal(decisions, decisions[0].seen.cut_card, ())
        unpriced = self.unpriced(rules)
        fates = [
            Fate(n, seat.outcome, None if n in unpriced else seat.points)
            for n, seat in enumerate(result.seats)
            if seat
        ]
        corrected = row.points if row and row.points != result.points else None
        return PlayedDeal(decisions, result.cut_card, tuple(fates), corrected)


def _net_points(row: DealScore, rules: Rules) -> list[int]:
    if row.chips is None:
        return [-points for points in row.points]
    format = rules.format
    point_value, rake = (format.point_value, format.rake) if isinstance(format, Points) else (1, 0)
    return [round(Fraction(gain, point_value)) for gain in payments(row, point_value, rake=rake)]


def _given_up(game: Game, seat: int, action: Action, after: Game) -> float:
    """What a seat lost by a move that was made in its absence, against the best that it had."""
    seen, player = view(game, seat), after._deal.seats[seat]
    if player.status is Status.WON or (seen.phase is Phase.SUBMIT and seat not in seen.to_act):
        return 0.0
    # A timeout throws the card just drawn, even where the player could not have.
    actions, thrown = legal_actions(seen), Discard(seen.drawn) if seen.drawn else None
    adviser = Adviser(seen, [*actions, *filter(None, [thrown])])
    best = (
        next((adviser.after(a) for a in adviser.actions if a in actions), None) or adviser.waiting()
    )
    if isinstance(action, Leave) and best.match_chance is not None:
        left = adviser.between_deals(0.0)
    elif (price := fixed_penalty(player, game.rules.format.drops)) is not None:
        left = adviser.paying(price)
    elif isinstance(action, AutoPlay):
        left = adviser.after(action.action)
    elif groups := after._hidden.groups[seat]:
        left = adviser.after(SubmitGroups(groups))
    else:
        left = adviser.after(thrown) if thrown else adviser.waiting()
    return adviser.loss(best, left)
