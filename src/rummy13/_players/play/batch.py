"""Many tables, stepped together without the GIL."""

from collections.abc import Sequence
from typing import Any

from rummy13._core import shim as cython
from rummy13._core.shim import item_at, start_of
from rummy13._players.layouts import (
    ACTION_COUNT,
    DROP,
    GAINS_AT,
    HAS_ENDED_AT,
    IS_CUT_SHORT_AT,
    NO_ACTION,
    SEAT_TO_ACT_AT,
)
from rummy13._players.play.config import DealConfig
from rummy13._players.play.deal import FastDeal
from rummy13._players.policy.by_distance import Policy
from rummy13._players.policy.observation import Observation
from rummy13._rules.rules import Rules
from rummy13._search.rows import NO_ROW
from rummy13._search.solver import solver_for


class DealBatch:
    """A table for each seed. With an ``opponent``, that plays every seat but a learner's.

    It trusts its caller: actions must be in their masks, and only one thread may use it at a time.
    """

    def __init__(
        self, rules: Rules, config: DealConfig, seeds: Sequence[int], opponent: Policy | None
    ) -> None:
        self._config, self._opponent = config, opponent
        hand, self._players = solver_for(rules).new_search(), self._config.players
        self._seen, self._unfinished = Observation(self._players), NO_ROW
        self.width = self._seen.width
        self.deals = tuple([FastDeal(config, hand, seed, row) for row, seed in enumerate(seeds)])

    def step(self, actions: bytes, seen: Any, legal: Any, last_seen: Any, results: Any) -> None:
        """Play an action at each table that has been dealt, and deal wherever a deal is over.

        It writes a row for each table into each of the flat arrays. The gains in ``results`` start
        from the learner's, if there is one. ``last_seen`` has its last view of a deal that is over.
        """
        count, width = len(self.deals), self.width
        sizes = [len(actions), len(seen), len(legal), len(last_seen), len(results)]
        row_sizes = [1, width, ACTION_COUNT, width, GAINS_AT + self._players]
        if sizes != [count * size for size in row_sizes]:
            raise ValueError("the arrays do not fit the tables")
        self._seen_rows, self._legal_rows = start_of(seen), start_of(legal)
        self._last_rows, self._results = start_of(last_seen), results
        numbers = actions  # compiled, this is a pointer
        if self._unfinished != NO_ROW:  # interpreted, Ctrl-C can stop a step in mid-move
            self.deals[self._unfinished].restart(None)
        with cython.nogil:
            for index in range(count):
                self._step(cython.cast(FastDeal, item_at(self.deals, index)), numbers)

    def _step(self, deal: FastDeal, actions: bytes) -> None:
        row = self._unfinished = deal.row
        has_played = not deal.is_over and actions[row] != NO_ACTION
        if has_played:
            deal.play(actions[row])
            self._let_opponent_play(deal)
        has_ended, at = has_played and deal.is_over, row * (GAINS_AT + self._players)
        self._results[at + HAS_ENDED_AT] = has_ended
        self._results[at + IS_CUT_SHORT_AT] = has_ended and deal.is_cut_short
        is_paid = has_ended and not deal.is_cut_short
        first = 0 if self._opponent is None else deal.learner
        for step in range(self._players):
            gain = deal.gain_of((first + step) % self._players) if is_paid else 0.0
            self._results[at + GAINS_AT + step] = gain
        if has_ended and self._opponent is not None:
            deal.observe(deal.learner, self._seen)
            self._seen.copy_seen(self._last_rows, row)

        while deal.is_over:  # the opponents may end a deal before the learner has had a turn
            deal.deal()
            deal.learner = (deal.learner + 1) % self._players
            self._let_opponent_play(deal)
        self._results[at + SEAT_TO_ACT_AT] = deal.turn
        deal.observe(deal.turn, self._seen)
        self._seen.copy_seen(self._seen_rows, row)
        self._seen.copy_legal(self._legal_rows, row)
        self._unfinished = NO_ROW

    def _let_opponent_play(self, deal: FastDeal) -> None:
        while self._opponent is not None and not deal.is_over and deal.turn != deal.learner:
            make_move(deal, self._opponent)

    def play_out(self, policy: Policy) -> tuple[bool, float]:
        """Deal at the first table, where seat 0 takes no first drop: if it won, and its gain."""
        deal = self.deals[0]
        with cython.nogil:
            deal.deal()
            deal.observe(0, policy.seen)
            policy.seen.allow(DROP, False)
            deal.play(policy.action())
            while not deal.is_over:
                make_move(deal, policy)
        return (False, 0.0) if deal.is_cut_short else (deal.winner == 0, deal.gain_of(0))


def make_move(deal: FastDeal, policy: Policy) -> None:
    """Let a policy make the next move."""
    deal.observe(deal.turn, policy.seen)
    policy.rng.state = deal.bots_rng.next_word()  # so that no table's play depends on another's
    deal.play(policy.action())
