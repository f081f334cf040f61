"""Walk through a record: grade each decision, and measure the luck of each card."""

from collections import defaultdict

from rummy13._game.actions import (
    AutoPlay,
    Declare,
    Discard,
    DrawClosed,
    DrawOpen,
    Drop,
    SubmitGroups,
    VoidDeal,
)
from rummy13._game.game import Game, Phase
from rummy13._game.record import Record, start_of, steps
from rummy13._game.step import Move
from rummy13._game.views import view
from rummy13._rules.standings import payments
from rummy13.analysis._choices import evaluate, of_any_groups
from rummy13.analysis._luck import luck_of_a_draw, luck_of_the_deal
from rummy13.analysis._report import Decision, Review, SeatReview

_GRADED = DrawClosed, DrawOpen, Drop, Discard, Declare, SubmitGroups


def review(record: Record) -> Review:
    """Grade each decision of a record, on what its seat could see, and measure each seat's luck.

    Timeouts, forfeits and the server's moves are no decisions. A voided deal is left out, and one
    that was corrected counts as it was played.

    >>> from rummy13 import analysis
    >>> game = rm.new_game(players=2, seed=1)
    >>> found = analysis.review(rm.Record(setup=game.setup, moves=[rm.Move(0, rm.Drop())]))
    >>> [seat.result for seat in found.seats], found.rows[0]["action"]
    ([-20, 20], 'drop')
    """
    game = start_of(record)
    results = [0] * game.scoreboard.players
    decisions: list[Decision] = []
    lucks: defaultdict[int, list[dict[int, float]]] = defaultdict(list)  # by deal, then by seat

    for number, (move, step) in enumerate(zip(record.moves, steps(record, game), strict=True), 1):
        action, deal, luck = move.action, game._deal.serial, {}
        if game.phase is Phase.DRAW and not game._deal.turns and not lucks[deal]:
            lucks[deal].append(luck_of_the_deal(game))
        if isinstance(action.action if isinstance(action, AutoPlay) else action, DrawClosed):
            lucks[deal].append(luck := luck_of_a_draw(game))
        if isinstance(action, _GRADED):
            decisions.append(_graded(game, move, number, luck))
        if isinstance(action, VoidDeal):
            decisions = [decision for decision in decisions if decision.seen._deal.serial != deal]
            lucks[deal].clear()
        before, game = game.scoreboard, step.game
        if game.scoreboard.standings.deals > before.standings.deals:
            gains = payments(game.scoreboard.history[-1])
            results = [total + gain for total, gain in zip(results, gains, strict=True)]

    last = game.scoreboard.standings.deals + game._deal.struck
    settled = [luck for deal in lucks if deal <= last for luck in lucks[deal]]
    seats = tuple(
        SeatReview(
            result=result,
            loss=sum((each.loss for each in decisions if each.seen.seat == seat), 0.0),
            luck=sum((each.get(seat, 0.0) for each in settled), 0.0),
        )
        for seat, result in enumerate(results)
    )
    return Review(seats, tuple(decisions), record.tags)


def _graded(game: Game, move: Move, number: int, luck: dict[int, float]) -> Decision:
    seen = view(game, move.seat)
    choices = evaluate(seen)
    listed = (choice for choice in choices if choice.action == move.action)
    made = next(listed, None) or of_any_groups(seen, move.action)
    return Decision(number, seen, made, choices[0], luck.get(game._deal.turn, 0.0), move.tags)
