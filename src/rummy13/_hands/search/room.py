"""Many tables, stepped together without the GIL.

Compiled code cannot take an object out of a list without the GIL, so the tables also form a tree:
those at the left and right of number ``n`` are numbers ``2n + 1`` and ``2n + 2``.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rummy13._hands.search.players import Player
from rummy13._hands.search.sight import ACTION_COUNT, Sight, copy_bytes
from rummy13._hands.search.solver import solver_for
from rummy13._hands.search.table import Table, Terms
from rummy13._hands.search.walk import new_search
from rummy13._rules.rules import Rules

if TYPE_CHECKING:  # Cython reads this branch too
    import cython
else:
    from rummy13._hands.search import interpreted as cython


class Room:
    """A table for each seed. With an ``opponent``, that plays every seat but a learner's.

    It trusts its caller: actions must be in their masks, and only one thread may use it at a time.
    """

    def __init__(
        self, rules: Rules, terms: Terms, seeds: Sequence[int], opponent: Player | None
    ) -> None:
        self.search, self.terms = new_search(solver_for(rules)._lookups), terms
        self.sight, self.opponent = Sight(self.terms.players), opponent
        self.tables = [Table(terms, seed) for seed in seeds]
        for number in range(len(seeds)):
            self._link(number, self.tables[number], self.tables[max(0, number - 1) // 2])

    def _link(self, number: int, table: Table, parent: Table) -> None:
        table.learner, table.is_over = number % self.terms.players, True
        if number % 2:
            parent.left = table
        elif number:
            parent.right = table

    def step(
        self,
        actions: bytes,
        seen: memoryview,
        legal: memoryview,
        last_seen: memoryview,
        results: memoryview,
    ) -> None:
        """Play an action at each table that has been dealt, and deal wherever a deal is over.

        It writes a row for each table. ``results`` has the seat to act, then 1 if the deal ended
        or 2 if it was cut short, then each seat's gain, from the learner's on if there is one.
        ``last_seen`` has the learner's last sight of a deal that is over.
        """
        count, width = len(self.tables), self.sight.width
        sizes = [len(actions), len(seen), len(legal), len(last_seen), len(results)]
        wanted = [1, width, ACTION_COUNT, width, 2 + self.terms.players]
        if sizes != [count * size for size in wanted]:
            raise ValueError("the arrays do not fit the tables")
        if cython.compiled:  # C copies between pointers
            self.seen: Any = cython.address(seen[0])
            self.legal: Any = cython.address(legal[0])
            self.last_seen: Any = cython.address(last_seen[0])
        else:
            self.seen, self.legal, self.last_seen = seen, legal, last_seen
        self.results: Any = results
        root = self.tables[0]
        numbers = actions
        with cython.nogil:
            self._visit(root, 0, numbers)

    def _visit(self, table: Table, number: int, actions: bytes) -> None:
        players, width = self.terms.players, self.sight.width
        at, has_played = number * (2 + players), not table.is_over
        if has_played:
            table._play(self.search, actions[number])
            self._let_opponents_play(table)
        has_ended = has_played and table.is_over
        self.results[at + 1] = 1 + table.is_cut_short if has_ended else 0
        first = 0 if self.opponent is None else table.learner
        for seat in range(players):
            is_paid = has_ended and not table.is_cut_short
            self.results[at + 2 + seat] = table.gains[(first + seat) % players] if is_paid else 0.0
        if has_ended and self.opponent is not None:
            table._show(self.search, self.sight, table.learner)
            copy_bytes(self.last_seen, number * width, self.sight.seen, 0, width)
        while table.is_over:  # the opponents may end a deal before the learner has had a turn
            table._deal()
            table.learner = (table.learner + 1) % players
            self._let_opponents_play(table)
        self.results[at] = table.turn
        table._show(self.search, self.sight, table.turn)
        copy_bytes(self.seen, number * width, self.sight.seen, 0, width)
        copy_bytes(self.legal, number * ACTION_COUNT, self.sight.legal, 0, ACTION_COUNT)
        if table.left is not None:
            self._visit(table.left, 2 * number + 1, actions)
        if table.right is not None:
            self._visit(table.right, 2 * number + 2, actions)

    def _let_opponents_play(self, table: Table) -> None:
        while self.opponent is not None and not table.is_over and table.turn != table.learner:
            table._show(self.search, self.sight, table.turn)
            table._play(self.search, self.opponent._choose(self.sight))

    def play_out(self, player: Player) -> tuple[bool, float] | None:
        """Deal at the first table, with this player in seat 0. Whether it won, and its gain."""
        table = self.tables[0]
        with cython.nogil:
            table._deal()
            table.learner = 0
            while not table.is_over:
                table._show(self.search, self.sight, 0)
                table._play(self.search, player._choose(self.sight))
                self._let_opponents_play(table)
        return None if table.is_cut_short else (table.winner == 0, table.gains[0])
