"""Seeded deals between bots, with every moment kept, for fitting the analysis and measuring it."""

import rummy13 as rm
from rummy13._rules.standings import payments

MOST_TURNS = 200


def play_on(game, table, seed=0):
    """Each game from this one to the end of the deal, and the moves between them."""
    games, moves = [game], []
    while game.to_act and game._deal.turns < MOST_TURNS:
        seat = game.to_act[0]
        step = rm.apply(game, seat, table[seat](rm.view(game, seat), seed))
        games.append(game := step.game)
        moves.append(step.move)
    return games, moves


def deals(table, count, seed, rules=rm.Rules()):  # noqa: B008
    """The games and the moves of ``count`` deals. A rare one that never ends is left out."""
    for number in range(count):
        start = rm.new_game(rules, players=len(table), seed=f"{seed}/{number}")
        games, moves = play_on(start, table, f"{seed}/{number}/bots")
        if games[-1].last_result:
            yield games, moves


def gains(game):
    return payments(game.scoreboard.history[-1])


def turns(games):
    """Each moment at which a seat is to draw: the game, that seat, and the rival who moved last."""
    for game in games[1:]:
        if game.phase == "draw":
            seat, playing = game.to_act[0], game._deal.seats_with(rm.Status.PLAYING)
            yield game, seat, playing[playing.index(seat) - 1]


def distance(game, seat):
    return rm.distance(game._hidden.hands[seat], wild=game._deal.cut_card, rules=game.rules)


def points(game, seat):
    return rm.score(game._hidden.hands[seat], wild=game._deal.cut_card, rules=game.rules)
