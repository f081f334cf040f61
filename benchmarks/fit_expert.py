"""Fit the model of ExpertBot, and write src/rummy13/_players/expert.json: `make fit`.

Each round plays seeded matches with the model so far in every seat. It then moves the network
toward what followed each position, and the strengths toward what followed each score. The targets
are TD(lambda) returns.

In some matches one seat *explores*: it blurs its discards, and often plays on where it would drop
or declare. Only its positions are kept then, since it misleads the others. Where it strays, the
return stops at what it would have done. It still wins less often than it would have, so a last
step shifts the odds of every win by one number, until they come true in play with no explorer.

The model is written before each round. If a fit is stopped, `python -m benchmarks.fit_expert 23`
goes on from that file, at round 23.
"""

import json
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

import rummy13 as rm
from benchmarks.deals import mid_match
from rummy13 import presets
from rummy13._players import Model, adviser, full_count, layouts
from rummy13._players.encoding import ACTIONS, number_of
from rummy13._players.policy import model as sizes
from rummy13._players.policy.model import (
    BINS,
    ENDINGS,
    FIELDS,
    MIDDLE_DROP,
    OUTCOMES,
    SCENARIOS,
    SEAT_FEATURES,
)

STANDARD = presets.POINTS
NO_DROPS = rm.Rules(format=rm.Points(drops=rm.DropTable(first=None, middle=None)))
DEAR_DROPS = rm.Rules(format=rm.Points(drops=rm.DropTable(first=30, middle=60)))
LARGE = presets.TWENTY_ONE_CARD.replace(scoring=rm.ScoringRules(cap=120))  # no value cards
LIMITED = [rm.Rules(play=rm.PlayRules(turn_limit=turns)) for turns in (3, 5, 6, 8, 11, 14, 20)]
ANY = [2, 2, 3, 4, 6]
# Some rules, the numbers of seats at which to play them, and their share of the moves.
TABLES = [
    ([STANDARD], [2], 14),
    ([STANDARD], [3, 4, 5], 6),
    ([STANDARD], [6], 8),
    ([presets.CLOSED_JOKER], ANY, 9),
    ([NO_DROPS, DEAR_DROPS], ANY, 3),
    ([presets.PRACTICE.replace_format(deals=1)], ANY, 6),
    ([presets.POOL_101, presets.POOL_101, presets.POOL_101_STRICT], [2, 2, 3, 4, 5, 6, 6], 15),
    ([presets.POOL_201], [2, 3, 3, 3, 4, 5, 6], 14),
    ([presets.DEALS_2], [2, 2, 2, 2, 3, 4, 5, 6, 6], 11),
    ([presets.DEALS_3, presets.DEALS_3, rm.Rules(format=rm.Deals(deals=6))], [2, *range(2, 7)], 7),
    ([presets.TEN_CARD], [2, *ANY], 7),
    ([presets.SEVEN_CARD], ANY, 3),
    (LIMITED, [2, *ANY], 18),
    ([LARGE], ANY, 3),
]
# For each round: its moves, and the learning rate.
ROUNDS = (
    [(30_000, 3e-3)] * 6
    + [(100_000, 3e-3)] * 5
    + [(400_000, 2e-3)] * 5
    + [(1_000_000, 1e-3)] * 6
    + [(2_000_000, 4e-4)] * 2
    + [(2_500_000, 1e-4)] * 4
    + [(2_500_000, 2e-5)]
    + [(1_300_000, rate) for rate in (5e-4, 3e-4, 1e-4, 2e-5)]
)
CENTRING_MOVES = 400_000
WORKERS, EPOCHS, BATCH_SIZE = 2, 3, 1024
ROUNDS_KEPT, ROUNDS_OF_SCORES = 4, 11  # a round has far fewer scores than positions
OF_SCORES = "groups", "features", "is_in", "chances"
DEAL_LAMBDA, MATCH_LAMBDA = 0.6, 0.7
EXPLORING, BLUR = 0.3, 2.0  # the share of matches, and the points by which discards are blurred
MID_MATCH = 0.5  # the share of matches that start from a random score
NEARLY_WON = 0.3  # the share of those in which the explorer starts so
STRAYS = {rm.Drop: 0.85, rm.Declare: 0.4, rm.Discard: 0.03}  # the chance, by what it would do
MOST_TURNS = 120
RIDGE = 0.02  # it keeps a strength finite, where a feature has always won
VALUE_WEIGHT = 4.0  # of the squared error in full counts, beside the cross-entropy
ENDING_COSTS = [*((np.arange(BINS) + 0.5) / BINS), 0.5, 0.25]  # roughly, in full counts
GOES_ON, ENDS, STOPS = range(3)  # after a position: another, the deal's result, or a stray


def ending_of(seat, rules):
    if seat.outcome in ("first_drop", "middle_drop"):
        return MIDDLE_DROP + (seat.outcome == "first_drop")
    return min(BINS - 1, max(0, seat.points * BINS - 1) // full_count(rules))


class Lessons:
    """What some matches showed, as lists that become arrays."""

    def __init__(self):
        # For each position: its inputs, its rivals, how many had dropped in each way, what came
        # next, and if that was the result, the seat's outcome.
        self.inputs, self.rivals, self.dropped, self.next, self.outcomes = [], [], [], [], []
        # For each score: its kind and field, each seat's features, and the chance that it led to.
        self.groups, self.features, self.is_in, self.chances = [], [], [], []
        self.shares = []  # the bin of each loser that had drawn, and what it paid

    def add_path(self, path, outcome):
        for inputs, rivals, dropped in path:
            self.inputs.append(np.array(inputs, np.float32))
            self.rivals.append(rivals)
            self.dropped.append(dropped)
            self.next.append(GOES_ON)
        if path:
            self.next[-1] = STOPS if outcome is None else ENDS
            self.outcomes += [] if outcome is None else [outcome]
        path.clear()

    def add_result(self, paths, result, rules):
        endings = {n: ending_of(s, rules) for n, s in enumerate(result.seats) if s}
        for seat, path in paths.items():
            outcome = np.zeros(OUTCOMES, np.float32)
            if path and seat == result.winner:
                for other in endings.keys() - {seat}:
                    outcome[sizes.WINS_AT + endings[other]] += 1
                outcome[sizes.WINS_AT + MIDDLE_DROP :] -= path[-1][2]
                outcome /= path[-1][1]
            elif path:
                outcome[endings[seat]] = 1
            self.add_path(path, outcome)
        for number, seat in enumerate(result.seats):
            if seat and seat.draws and number != result.winner and full_count(rules) == 80:
                self.shares.append((endings[number], seat.points / 80))

    def add_match(self, scores, winners):
        later = np.array([(n in winners) / len(winners) for n in range(6)])
        for kind, active, found in reversed(scores):
            padded = found + [(0.0, [0.0] * SEAT_FEATURES)] * (6 - len(found))
            self.groups.append(kind * FIELDS + len(active) - 2)
            self.features.append([features for _, features in padded])
            self.is_in.append([n in active for n in range(6)])
            self.chances.append(later)
            guess = np.array([chance for chance, _ in padded])
            later = MATCH_LAMBDA * later + (1 - MATCH_LAMBDA) * guess


def position(seen, expert, action):
    """What the network is to learn of after an action, if anything."""
    if not isinstance(action, rm.Declare | rm.Discard | rm.DrawClosed):
        return []
    statuses = [seat.status for seat in seen.seats]
    dropped = statuses.count("middle_drop"), statuses.count("first_drop")
    return [(expert.inputs_after(number_of(action)), statuses.count("playing") - 1, dropped)]


def explored(seen, legal, best, rng):
    """The explorer's action, and whether it strayed so far that the return must stop."""
    strays = rng.random() < STRAYS.get(type(best), 0)
    if not strays and not isinstance(best, rm.Discard):
        return best, False
    others = [action for action in legal if not isinstance(action, rm.Drop | rm.Declare)]
    if strays and isinstance(best, rm.Discard):
        return rng.choice(others), True
    advice = adviser.Adviser(seen, others)
    top = advice.after(advice.actions[0])
    action = min(others, key=lambda a: advice.shortfall(top, advice.after(a)) + rng.gauss(0, BLUR))
    return (action, strays) if seen.turns < MOST_TURNS // 4 or strays else (best, False)


def play_deal(game, explorer, lessons, rng):
    paths = {seat: [] for seat in game.scoreboard.active if explorer in (None, seat)}
    while game.phase in ("draw", "discard") and game._deal.turns < MOST_TURNS:
        seen = rm.view(game, seat := game.to_act[0])
        expert = adviser.expert_at(seen, legal := rm.legal_actions(seen))
        action = best = ACTIONS[expert.choose()]
        if seat == explorer:
            action, has_strayed = explored(seen, legal, best, rng)
            if has_strayed:
                paths[seat] += position(seen, expert, best)
                is_drop = isinstance(best, rm.Drop)
                lessons.add_path(paths[seat], np.eye(OUTCOMES)[MIDDLE_DROP] if is_drop else None)
        if seat in paths:
            paths[seat] += position(seen, expert, action)
        game = rm.apply(game, seat, action).game
    if game.phase in ("draw", "discard"):  # an endless deal is a full count, to teach haste
        for path in paths.values():
            lessons.add_path(path, np.eye(OUTCOMES)[BINS - 1])
        return None
    lessons.add_result(paths, game.last_result, game.rules)
    return game


def nearly_won(hand, cut, seat, players, rng):
    """A pack in which a seat holds an earlier show, less a card or two. Chance deals too few."""
    kept = rng.sample(list(hand), len(hand) - rng.choice([0, 0, 1, 2]))
    cards = [None] * (len(hand) * seat) + kept
    return [*cards, *[None] * (len(hand) * players - len(cards)), cut]


def play(numbers, tables, seats, moves, seed, exploring):
    model, lessons, rng = Model(**numbers), Lessons(), random.Random(seed)
    adviser.model, shows = lambda: model, {}
    while moves > 0:
        rules, players, explores = rng.choice(tables), rng.choice(seats), rng.random() < exploring
        explorer, stacked, scores = rng.randrange(players), None, []
        if explores and rules in shows and rng.random() < NEARLY_WON:
            stacked = nearly_won(*shows[rules], explorer, players, rng)
        score = mid_match(rules, players, rng) if rng.random() < MID_MATCH else {"rules": rules}
        game = rm.new_game(players=players, seed=rng.getrandbits(64), stacked=stacked, **score)
        while game and not game.is_over:
            if game.phase == "reentry":
                game = rm.apply(game, game.to_act[0], rm.Reenter(accept=True)).game
                continue
            game = rm.apply(game, None, rm.NextDeal()).game if game.needs_deal else game
            match, start = adviser.expert_at(rm.view(game, 0), []).match, game.seq
            if match.kind != layouts.NO_MATCH:
                scores.append((match.kind, game.scoreboard.active, match.before_deal()))
            game = play_deal(game, explorer if explores else None, lessons, rng)
            if game and game.scoreboard.active:
                explorer = rng.choice(game.scoreboard.active)
            if game and game.last_result.finish_card:
                result = game.last_result
                shows[rules] = result.seats[result.winner].hand, result.cut_card
            moves -= game.seq - start if game else 2 * MOST_TURNS
        if game and not explores:
            lessons.add_match(scores, game.scoreboard.winners)
    return {name: np.array(rows, np.float32) for name, rows in vars(lessons).items()}


def returns(guesses, data):
    """The TD(lambda) target of each position, back from the end of every path at once."""
    found, rivals, dropped = guesses.copy(), data["rivals"][:, None], data["dropped"]
    found[data["next"] == ENDS] = data["outcomes"]
    rows = (data["next"] != GOES_ON).nonzero()[0]
    while len(rows):
        rows = rows[rows > 0] - 1
        rows = rows[data["next"][rows] == GOES_ON]
        later = DEAL_LAMBDA * found[rows + 1] + (1 - DEAL_LAMBDA) * guesses[rows + 1]
        wins = later[:, ENDINGS:]  # which are now to count the rivals that dropped in between
        chance = wins.sum(1, keepdims=True)
        wins *= rivals[rows + 1] / rivals[rows]
        wins[:, MIDDLE_DROP:] += chance * (dropped[rows + 1] - dropped[rows]) / rivals[rows]
        found[rows] = later
    return found


def fit_network(torch, network, optimizer, data):
    inputs = torch.from_numpy(data["inputs"])
    costs = torch.tensor([-cost for cost in ENDING_COSTS] + ENDING_COSTS, dtype=torch.float32)
    for _ in range(EPOCHS):
        with torch.no_grad():
            guesses = torch.cat([network(some).softmax(1) for some in inputs.split(8 * BATCH_SIZE)])
        targets = torch.from_numpy(returns(guesses.numpy(), data))
        for rows in torch.randperm(len(inputs)).split(BATCH_SIZE):
            logs, wanted = network(inputs[rows]).log_softmax(1), targets[rows]
            errors = (logs.exp() - wanted) @ costs
            optimizer.zero_grad()
            (VALUE_WEIGHT * errors.square().mean() - (wanted * logs).sum(1).mean()).backward()
            optimizer.step()


def centring_shift(torch, network, data):
    """What to add to the log-odds of a win, so that as many are forecast as came."""
    with torch.no_grad():
        chances = network(torch.from_numpy(data["inputs"])).softmax(1)[:, ENDINGS:].sum(1).numpy()
    ends = data["next"] == ENDS
    has_won = data["outcomes"][:, ENDINGS:].sum(1)[np.cumsum(ends) - ends]
    return float((has_won - chances).sum() / (chances * (1 - chances)).sum())


def fit_strengths(data):
    """A softmax over the seats that are in. No weight is below 0."""

    def loss(weights, features, is_in, chances):
        logs = log_softmax(features @ weights - 1e4 * (1 - is_in), axis=1)
        slope = np.einsum("ns,nst->t", np.exp(logs) - chances, features) + 2 * RIDGE * weights
        return RIDGE * weights @ weights - (chances * logs).sum(), slope

    found = []
    for group in range(layouts.NO_MATCH * FIELDS):
        rows = data["groups"] == group
        given = tuple(data[name][rows].astype(float) for name in ("features", "is_in", "chances"))
        found += [
            *minimize(
                loss, np.ones(SEAT_FEATURES), given, jac=True, bounds=[(0, None)] * SEAT_FEATURES
            ).x
        ]
    return found


def fit_shares(data):
    """For each bin, and then for any loser, the mean of each equal part of what they paid."""
    bins, paid = data["shares"].T
    rows = [paid[bins == bin] for bin in range(BINS)] + [paid]
    return [float(part.mean()) for row in rows for part in np.array_split(np.sort(row), SCENARIOS)]


def main(path, first_round):
    import torch  # here, so that the workers start without it

    torch.manual_seed(1)
    torch.set_num_threads(1)
    widths = sizes.INPUT_COUNT, sizes.FIRST_WIDTH, sizes.SECOND_WIDTH, OUTCOMES
    layers = [torch.nn.Linear(*pair) for pair in pairwise(widths)]
    network = torch.nn.Sequential(layers[0], torch.nn.ReLU(), layers[1], torch.nn.ReLU(), layers[2])
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.01, fused=True)
    numbers = {
        "shares": [*np.linspace(0, 1, BINS * SCENARIOS), *np.linspace(0, 1, SCENARIOS)],
        "strengths": [1.0] * (layouts.NO_MATCH * FIELDS * SEAT_FEATURES),
    }
    if first_round:
        numbers = json.loads(path.read_text())
        weights = torch.tensor(numbers["weights"])
        for layer in layers:
            bias, rows, weights = weights.tensor_split(
                [layer.out_features, layer.out_features + layer.weight.numel()]
            )
            layer.load_state_dict({"bias": bias, "weight": rows.view(layer.in_features, -1).T})
    kept, total = {}, sum(share for _, _, share in TABLES) * WORKERS

    def save():
        parts = [part for layer in layers for part in (layer.bias, layer.weight.T.flatten())]
        numbers["weights"] = torch.cat(parts).tolist()
        numbers.update({name: [round(n, 3) for n in row] for name, row in numbers.items()})
        path.write_text(json.dumps(numbers, separators=(",", ":")) + "\n")

    def played(pool, moves, seed, exploring):
        jobs = [
            pool.submit(
                play, numbers, tables, seats, moves * share / total, f"{seed}/{n}", exploring
            )
            for n, (tables, seats, share) in enumerate(TABLES * WORKERS)
        ]
        parts = [job.result() for job in jobs]
        return {name: np.concatenate([p[name] for p in parts if len(p[name])]) for name in parts[0]}

    with ProcessPoolExecutor(WORKERS, get_context("spawn")) as pool:
        for number, (moves, rate) in enumerate(ROUNDS[first_round:], first_round):
            save()
            data = played(pool, moves, f"fit/{number}", EXPLORING)
            for name, new in data.items():
                rounds = ROUNDS_OF_SCORES if name in OF_SCORES else ROUNDS_KEPT
                kept[name] = [*kept.get(name, [])[1 - rounds :], new]
                data[name] = np.concatenate(kept[name])
            optimizer.param_groups[0]["lr"] = rate
            fit_network(torch, network, optimizer, data)
            if moves > ROUNDS[0][0]:  # the first play is too poor to go by
                numbers |= {"strengths": fit_strengths(data), "shares": fit_shares(data)}
            print(f"round {number}: {len(data['inputs']):,} positions", flush=True)
        save()
        shift = centring_shift(torch, network, played(pool, CENTRING_MOVES, "fit/centre", 0))
    layers[-1].bias.data[ENDINGS:] += shift
    print(f"the log-odds of a win move by {shift:+.3f}")
    save()


if __name__ == "__main__":
    main(Path(layouts.__file__).with_name("expert.json"), int(sys.argv[1]) if sys.argv[1:] else 0)
