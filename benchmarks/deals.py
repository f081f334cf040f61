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


def mid_match(rules, players, rng):
    """The arguments of a game that starts from a random score, if its format keeps one."""
    format = rules.format
    if isinstance(format, rm.Pool):
        highest = rng.uniform(0.4, 1) * format.limit
        totals = [int(rng.uniform(0.2, 1) * highest) for _ in range(players)]
        totals[rng.randrange(players)] = rng.randrange(format.limit)
        return {"rules": rules, "totals": totals}
    if isinstance(format, rm.Deals):
        spread, left = rng.choice([20, 50, 80]), rng.randint(1, format.deals - 1)
        chips = [max(0, int(rng.gauss(400, spread))) for _ in range(players)]
        return {"rules": rules.replace_format(deals=left), "chips": chips}
    if format.open_seats:
        return {"rules": rules, "chips": [rng.choice([80, 120, 800]) for _ in range(players)]}
    return {"rules": rules}
