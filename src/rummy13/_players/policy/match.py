"""What a deal's result does to a seat's chips, and to its chance of winning the match.

Where the result decides the match, the chance follows from the rules, and a shared win counts as
a share. Otherwise each seat that is still in wins in proportion to ``exp`` of its *strength*, which
is a weighted sum of its *features*. Seats are counted from the observer.
"""

from collections.abc import Collection, Sequence

from rummy13._core import shim as cython
from rummy13._core.shim import exp, sqrt
from rummy13._players.layouts import DEALS, NO_MATCH, NOBODY, POOL
from rummy13._players.policy.model import FIELDS, LARGEST_POWER, SEAT_FEATURES, Model
from rummy13._players.policy.prices import ENDLESS, Prices
from rummy13._rules.deals import Deals
from rummy13._rules.format import reprices
from rummy13._rules.points import Points
from rummy13._rules.pool import Pool
from rummy13._rules.rules import Rules
from rummy13._rules.standings import PERCENT, Standings
from rummy13._search.lookups import UNLIMITED
from rummy13._sizes import MOST_SEATS


def match_kind(rules: Rules) -> int:
    """``POOL`` or ``DEALS``, if the rules differ from that format in numbers alone."""
    settle = type(rules.format).settle
    kind = POOL if settle is Pool.settle else DEALS if settle is Deals.settle else NO_MATCH
    if kind == NO_MATCH or rules.scoring.value_cards or reprices(rules.format):
        return NO_MATCH
    return kind


class Match:
    """Until it has ``read`` the standings, it is a single deal that is played for points."""

    def __init__(self, model: Model, prices: Prices, players: int) -> None:
        self._alive = 0
        self._deals_left = self._offset = self._least_alive = self._least_room = 0.0
        self._model, self._prices, self._players = model, prices, players
        self.kind, self.point_value, self._winners_share = NO_MATCH, 1.0, 1.0
        self.headroom, self.is_pool = ENDLESS, False
        if not cython.compiled:  # compiled, these are arrays
            self.points, self._scores, self._most, self._gains, self._after, self._strengths = (
                [0.0] * MOST_SEATS for _ in range(6)
            )
            self._was_in, self._is_in = [False] * MOST_SEATS, [False] * MOST_SEATS
            self._had_lives, self._lives = [0] * MOST_SEATS, [0] * MOST_SEATS
            self._features, self._stakes = [0.0] * SEAT_FEATURES, [0.0] * MOST_SEATS
        for seat in range(self._players):
            self._most[seat] = self._stakes[seat] = ENDLESS

    def read(
        self,
        rules: Rules,
        standings: Standings,
        seat: int,
        staying: Collection[int],
        chips_added: Sequence[int],
    ) -> None:
        """A seat's *score* is its chips, or in a pool the points that would put it out.

        ``chips_added`` are those that each seat has added since the deal began.
        """
        format, limit, chips = rules.format, standings.limit, standings.chips
        self.kind, self._all_in, lives = match_kind(rules), standings.all_in, 0
        if isinstance(format, (Points, Deals)):
            self.point_value = format.point_value
        if isinstance(format, Points):
            self._winners_share = (PERCENT - format.rake) / float(PERCENT)
        elif isinstance(format, Deals):
            self._deals_left = max(0, format.deals - standings.deals - 1)
        elif isinstance(format, Pool) and format.reentry:
            terms, lives = format.reentry, format.reentry.times
            self._offset, self._least_alive = terms.offset, terms.min_players
            self._least_room = 0 if terms.max_total is None else format.limit - terms.max_total
        self.headroom = ENDLESS if limit is None else limit - standings.totals[seat]
        self.is_pool = chips is None
        has_table_stakes = isinstance(format, Points) and format.table_stakes
        for step in range(self._players):
            other = (seat + step) % self._players
            held = chips[other] if chips else 0
            self._scores[step] = held if limit is None else limit - standings.totals[other]
            self._most[step] = max(0, held) if self._all_in else ENDLESS
            self._stakes[step] = held - chips_added[other] if has_table_stakes else ENDLESS
            self._was_in[step] = other in staying
            self._had_lives[step] = min(max(0, lives - standings.reentries[other]), UNLIMITED)

    def before_deal(self) -> list[tuple[float, list[float]]]:
        """Between deals, each seat's chance and its features."""
        self._deals_left += 1
        for seat in range(self._players):
            self.points[seat] = 0
        self.pay(NOBODY)
        found = []
        for seat in range(self._players):
            chance = self.chance_of(seat)
            self._read_features(seat)
            found.append((chance, [self._features[feature] for feature in range(SEAT_FEATURES)]))
        self._deals_left -= 1
        return found

    def after(self, points: Sequence[int], winner: int) -> list[tuple[float, float, bool, int]]:
        """For the tests: each seat's gain and score, whether it is in, and its lives."""
        for seat in range(self._players):
            self.points[seat] = points[seat]
        self.pay(winner)
        self._settle()
        return [
            (self._gains[seat], self._after[seat], self._is_in[seat], self._lives[seat])
            for seat in range(self._players)
        ]

    def pay(self, winner: int) -> None:
        """Imagine that each seat but the winner pays its ``points``."""
        if winner != NOBODY:
            self.points[winner] = 0
        collected, stake = 0.0, ENDLESS if winner == NOBODY else self._stakes[winner]
        for seat in range(self._players):
            self._gains[seat] = -min(self.points[seat] * self.point_value, self._most[seat], stake)
            collected -= self._gains[seat]
        if winner != NOBODY:
            self._gains[winner] += collected * self._winners_share

    def gain_of(self, seat: int) -> float:
        """In points. In a pool, it is as if the winner collected them."""
        return self._gains[seat] / self.point_value

    def chance_of(self, seat: int) -> float:
        if self.kind == NO_MATCH or not self._was_in[seat]:
            return 0.0
        alive = self._alive = self._settle()
        if not alive or (self.kind == DEALS and not self._deals_left):
            return self._share_of_best(seat)
        if alive == 1 or not self._is_in[seat]:
            return 1.0 if self._is_in[seat] else 0.0
        field = min(alive - 2, FIELDS - 1)
        weights_at, odds = (self.kind * FIELDS + field) * SEAT_FEATURES, 1.0
        for other in range(self._players):
            if self._is_in[other]:
                self._strengths[other] = self._strength_of(other, weights_at)
        for other in range(self._players):
            if self._is_in[other] and other != seat:
                odds += exp(min(self._strengths[other] - self._strengths[seat], LARGEST_POWER))
        return 1.0 / odds

    def _settle(self) -> int:
        """Set the scores after the deal, and who is still in. Return how many those are."""
        alive, lowest = 0, ENDLESS
        self._best = self._second = -ENDLESS
        for seat in range(self._players):
            gain = min(0.0, self._gains[seat]) if self.kind == POOL else self._gains[seat]
            self._after[seat] = score = self._scores[seat] + gain
            may_go_out = self.kind == POOL or self._all_in
            self._is_in[seat] = self._was_in[seat] and (score > 0 or not may_go_out)
            self._lives[seat] = self._had_lives[seat]
            if self._was_in[seat]:
                self._second = max(self._second, min(self._best, score))
                self._best = max(self._best, score)
            if self._is_in[seat]:
                alive, lowest = alive + 1, min(lowest, score)
        if self.kind == POOL and alive and self._offers_reentry(alive, lowest):
            for seat in range(self._players):
                if self._was_in[seat] and self._had_lives[seat] and not self._is_in[seat]:
                    self._after[seat], self._is_in[seat] = lowest - self._offset, True
                    self._lives[seat], alive = self._lives[seat] - 1, alive + 1
        return alive

    def _offers_reentry(self, alive: int, lowest: float) -> bool:
        return alive >= self._least_alive and lowest >= self._least_room and lowest > self._offset

    def _share_of_best(self, seat: int) -> float:
        leaders = 0
        for other in range(self._players):
            leaders += self._was_in[other] and self._after[other] == self._best
        return 1.0 / leaders if self._after[seat] == self._best else 0.0

    def _strength_of(self, seat: int, weights_at: int) -> float:
        self._read_features(seat)
        strength = 0.0
        for feature in range(SEAT_FEATURES):
            strength += self._features[feature] * self._model.strengths[weights_at + feature]
        return strength

    def _read_features(self, seat: int) -> None:
        if self.kind == POOL:
            self._read_pool_features(seat)
        else:
            self._read_deals_features(seat)

    def _read_pool_features(self, seat: int) -> None:
        score, features, full = max(0.0, self._after[seat]), self._features, self._prices.full_count
        lowest, mean = ENDLESS, 0.0  # of the others that are in
        for other in range(self._players):
            if other != seat and self._is_in[other]:
                lowest = min(lowest, self._after[other])
                mean += self._after[other] / max(1, self._alive - 1)
        has_life = self._lives[seat] > 0 and self._offers_reentry(self._alive - 1, lowest)
        counts, first = score / full, self._prices.first_drop
        features[0], features[1], features[2] = sqrt(counts), counts, min(counts, 1.0)
        features[3] = sqrt(score / max(1.0, self._best))
        # The drops that it can afford.
        features[4], features[5] = score > first or has_life, score > 2 * first
        features[6] = score > self._prices.middle_drop
        # A life is worth more if it would return on a good score. It is worth much more to a seat
        # that is far behind, which has little left to lose.
        behind = has_life * max(0.0, sqrt(mean / full) - sqrt(counts))
        features[7], features[8] = behind * behind, has_life * sqrt(lowest / full)
        features[9] = behind

    def _read_deals_features(self, seat: int) -> None:
        features, deals, full = self._features, max(1.0, self._deals_left), self._prices.full_count
        behind = max(0.0, self._best - self._after[seat]) / self.point_value
        ahead = (self._after[seat] - self._second) / self.point_value
        luck = full * sqrt(deals)  # which grows with the root of the deals
        gap = behind / luck
        features[0], features[1], features[2] = -sqrt(gap), -gap, -gap * gap / deals
        features[3], features[4] = -gap * (1 - 1 / deals), max(0.0, ahead) / luck
        # What each rival would have to pay in every deal, for it to catch up.
        needed = behind / (max(1, self._alive) * deals)
        features[5] = needed <= self._prices.middle_drop
        features[6] = -max(0.0, needed / full - 0.5)
        # A drop takes its price from the leader, and gives as much to a rival.
        by_dropping = 2 * self._prices.first_drop * deals
        features[7], features[8] = 2 * ahead > by_dropping, ahead > by_dropping
        features[9] = ahead > 2 * by_dropping
