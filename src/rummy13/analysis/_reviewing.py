"""Walk through a record: grade each decision, and measure the luck of each card."""

from collections.abc import Iterator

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
    VoidDeal,
)
from rummy13._game.game import UNSETTLED, Game, Phase
from rummy13._game.legality import legal_actions
from rummy13._game.record import Record, start_of, steps
from rummy13._game.seat import Status, fixed_penalty
from rummy13._game.step import Move
from rummy13._game.views import view
from rummy13._rules.standings import payments
from rummy13.analysis._decisions import Decision, PlayedDeal
from rummy13.analysis._luck import luck_of_a_draw, luck_of_the_deal
from rummy13.analysis._report import Review, SeatReview
from rummy13.bots._model import Adviser


def review(record: Record) -> Review:
    """Grade each decision of a record, on what its seat could see, and measure each seat's luck.

    A voided deal is left out, and one that was corrected counts as it was played.

    >>> from rummy13 import analysis
    >>> game = rm.new_game(players=2, seed=1)
    >>> found = analysis.review(rm.Record(setup=game.setup, moves=[rm.Move(0, rm.Drop())]))
    >>> [seat.result for seat in found.seats], found.rows[0]["action"]
    ([-20, 20], 'drop')
    """
    game = start_of(record)
    players = [SeatReview(0, 0.0, 0.0, seat=seat) for seat in range(game.scoreboard.players)]
    sitting, deals, tally = list(range(len(players))), [], _Tally()

    def close(last: Game, is_settled: bool) -> None:
        for seat, sums in tally.sums(last, is_settled):
            player = players[tally.players[seat]]
            added = {name: getattr(player, name) + amount for name, amount in sums.items()}
            players[tally.players[seat]] = attrs.evolve(player, **added)
        if tally.decisions:
            deals.append(
                PlayedDeal(tuple(tally.decisions), last.last_result if is_settled else None)
            )

    for number, (move, step) in enumerate(zip(record.moves, steps(record, game), strict=True), 1):
        if game.phase in UNSETTLED:
            tally.players = tally.players or tuple(sitting)
            tally.add(game, move, number, step.game)
        if isinstance(move.action, Join) and move.seat is not None:
            sitting[move.seat] = len(players)
            players.append(SeatReview(0, 0.0, 0.0, seat=move.seat, joined=number))
        if game.phase in UNSETTLED and step.game.phase not in UNSETTLED:
            if not isinstance(move.action, VoidDeal):
                close(step.game, is_settled=True)
            tally = _Tally()
        game = step.game
    close(game, is_settled=False)
    return Review(tuple(players), tuple(deals), record.tags)


class _Tally:
    """What one deal has shown so far."""

    def __init__(self) -> None:
        self.players: tuple[int, ...] = ()  # by seat, each one's place among the review's players
        self.decisions: list[Decision] = []
        self.lucks: list[dict[int, float]] = []
        self.absences: list[tuple[int, float]] = []

    def add(self, game: Game, move: Move, number: int, after: Game) -> None:
        action, seat, luck = move.action, move.seat, {}
        if game.phase is Phase.DRAW and not game._deal.turns and not self.lucks:
            self.lucks.append(luck_of_the_deal(game))
        if isinstance(action.action if isinstance(action, AutoPlay) else action, DrawClosed):
            self.lucks.append(luck := luck_of_a_draw(game))
        if seat is None or game._deal.seats[seat].status is not Status.PLAYING:
            return
        if type(action) in DECISIONS:
            adviser = Adviser(seen := view(game, seat), legal_actions(seen))
            (best, of_best), made = adviser.ranked()[0], adviser.after(action)
            facts = self.players[seat], luck.get(seat, 0.0), move.tags
            self.decisions.append(Decision(number, seen, action, made, best, of_best, *facts))
        elif isinstance(action, Timeout | Forfeit | Leave | AutoPlay):
            self.absences.append((seat, _given_up(game, seat, action, after)))

    def sums(self, last: Game, is_settled: bool) -> Iterator[tuple[int, dict[str, float]]]:
        """By seat. A deal with no result yet has no luck either."""
        for seat in range(len(self.players)):
            own = [each for each in self.decisions if each.seen.seat == seat]
            sums = {
                "loss": sum(each.loss for each in own),
                "absence": sum(points for n, points in self.absences if n == seat),
            }
            if is_settled:
                row = last.scoreboard.history[-1]
                sums["result"] = -row.points[seat] if row.chips is None else payments(row)[seat]
                sums["luck"] = sum(each.get(seat, 0.0) for each in self.lucks)
            yield seat, sums


def _given_up(game: Game, seat: int, action: Action, after: Game) -> float:
    """What a seat lost by a move that was made in its absence, against the best that it had."""
    seen, player = view(game, seat), after._deal.seats[seat]
    if player.status is Status.WON or (seen.phase is Phase.SUBMIT and seat not in seen.to_act):
        return 0.0
    # A timeout throws the card just drawn, even where the player could not have.
    actions, thrown = legal_actions(seen), Discard(seen.drawn) if seen.drawn else None
    best = Adviser(seen, actions).ranked()[0][1] if actions else Adviser(seen, ()).waiting()
    adviser = Adviser(seen, [*actions, *filter(None, [thrown])])
    if isinstance(action, Leave) and best.match_chance is not None:
        return max(0.0, best.worth)
    if (price := fixed_penalty(player, game.rules.format.drops)) is not None:
        left = adviser.paying(price)
    elif isinstance(action, AutoPlay):
        left = adviser.after(action.action)
    elif groups := after._hidden.groups[seat]:
        left = adviser.after(SubmitGroups(groups))
    else:
        left = adviser.after(thrown) if thrown else adviser.waiting()
    return max(0.0, best.worth - left.worth)
