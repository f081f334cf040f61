"""A wallet that hears only of transfers, and a desk that hears only of events, know the sheet."""

import random
from collections import Counter

import pytest

import rummy13 as rm
from rummy13.testing._moves import some_move
from tests.formats import Streak
from tests.game.tables import rules_with
from tests.match.test_ledger import FORMATS

pytestmark = pytest.mark.once
TABLES = [rules_with(format, hand_size=7, turn_limit=3) for format in FORMATS]
TABLES += [rm.presets.TWENTY_ONE_CARD.replace(play={"turn_limit": 2}, format={"deals": 9})]


def any_move(game, rng):
    """As ``some_move``, with more corrections: of a finished match too, and with a leave."""
    history = game.scoreboard.history
    if history and game.phase not in ("draw", "discard") and (game.is_over or rng.random() < 0.3):
        changes = {rng.randrange(4): rng.choice([0, 3, 40, 60, "leave"])}
        return rm.Move(
            None, rm.Amend(-rng.randint(1, len(history)), rng.choice([changes] * 5 + [None]))
        )
    return rm.Move(0, rm.Leave()) if game.is_over else some_move(game, rng.randrange, mishaps=30)


def steps(game, rng, count=120):
    for _ in range(count):
        move = any_move(game, rng)
        try:
            step = rm.apply(game, move.seat, move.action)
        except rm.IllegalActionError:
            continue
        game = rm.trim_history(step.game) if rng.random() < 0.2 else step.game
        yield step


@pytest.mark.parametrize("rules", TABLES, ids=lambda rules: type(rules.format).__name__)
def test_a_wallet_built_from_transfers_alone_equals_the_sheet(rules):
    reasons = set()
    for seed in range(15):
        game = rm.new_game(rules, players=4, seed=seed)
        wallet, outside = Counter(dict(enumerate(game.scoreboard.chips or ()))), Counter()
        outside["brought"] = game.scoreboard.standings.chips_brought
        for step in steps(game, random.Random(seed)):
            board, by_deal = step.game.scoreboard, Counter()
            for each in step.transfers:
                assert each.chips
                assert (each.deal_id is None) == (each.reason in ("brought", "taken"))
                wallet[each.seat] += each.chips
                (by_deal if each.deal_id else outside)[each.reason] += each.chips
                reasons.add(each.reason)
            books = board.standings
            assert [wallet[seat] for seat in range(4)] == list(board.chips or [0] * 4)
            assert wallet[None] == books.chips_kept
            assert (outside["brought"], -outside["taken"]) == (
                books.chips_brought,
                books.chips_taken,
            )
            assert not any(by_deal.values())
    if not isinstance(rules.format, rm.Pool | Streak):
        assert len(reasons) == (4 if books.open_seats else 2)


@pytest.mark.parametrize("rules", TABLES[2:], ids=lambda rules: type(rules.format).__name__)
def test_the_events_alone_say_who_has_won_and_how_often_each_seat_has_returned(rules):
    for seed in range(15):
        told = Counter()
        for step in steps(rm.new_game(rules, players=4, seed=seed), random.Random(seed)):
            told.update((event.kind, event.seat) for event in step.events_for(None))
            board = step.game.scoreboard
            for seat in range(4):
                assert told["won_match", seat] - told["win_undone", seat] == (seat in board.winners)
                returns = told["reentered", seat] - told["reentry_undone", seat]
                assert returns == board.standings.reentries[seat]
