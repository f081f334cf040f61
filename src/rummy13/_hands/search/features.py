"""A position as the numbers that the network reads. A change here needs new weights.

A position is a hand just after a discard, or just before a draw from the closed deck. Points are
measured in full counts, and each other number is scaled to be about 1 at most.
"""

from typing import TYPE_CHECKING

from rummy13._hands.search.distance import least_blanks
from rummy13._hands.search.keeping import Keeper, folded
from rummy13._hands.search.masks import (
    ACES,
    SUIT,
    UNLIMITED,
    code_at,
    lowest_place,
    of_same_rank,
    two_of,
    weigh_once,
    widened,
)
from rummy13._hands.search.outs import outs_of, within_reach
from rummy13._hands.search.points import least_points
from rummy13._hands.search.sight import (
    HAS_DRAWN_AT,
    PILE_AT,
    PLAYING_AT,
    SEAT_SIZE,
    SEATS_AT,
    THREW_AT,
    Sight,
)
from rummy13._hands.search.walk import Search

if TYPE_CHECKING:  # Cython reads this branch too
    import cython
else:
    from rummy13._hands.search import interpreted as cython


class Features:
    """The inputs of the network, with room after them for its other units."""

    def __init__(self, full_count: int) -> None:
        self.full_count = full_count
        if not cython.compiled:  # compiled, it is an array
            self.units = [0.0] * (42 + 48 + 24 + 3)

    def _of_table(self, search: Search, sight: Sight, first: int, middle: int) -> None:
        """Units 0 to 5: the table, and how far its deal has gone, given the prices of drops."""
        rivals = pot = most_known = 0
        following = SEATS_AT
        for seat in range(sight.players - 1, 0, -1):
            at = SEATS_AT + SEAT_SIZE * seat
            if sight.seen[at + PLAYING_AT]:
                rivals, following = rivals + 1, at
                most_known = max(most_known, sight._count_at(at))
            else:
                pot += middle if sight.seen[at + HAS_DRAWN_AT] else first
        self.turns = sight._count_at(SEATS_AT + THREW_AT)
        self.known = sight._cards_at(search, following) & ~search.wilds
        self.threw = sight._cards_at(search, following + THREW_AT)
        self.passed = sight._cards_at(search, PILE_AT) & sight._cards_at(
            search, SEATS_AT + THREW_AT
        )
        self.units[0] = min(self.turns * 13.0 / max(13, search.lookups.hand_size), 16.0) / 8
        self.units[1] = min(rivals, 6) / 3.0
        self.units[2] = 1.0 / max(rivals, 1)
        self.units[3] = min(pot / self.full_count, 2.0)
        self.units[4] = min(most_known, 5) / 3.0
        self.units[5] = (search.lookups.hand_size - 13) / 8.0

    def _of_hand(self, search: Search, keeper: Keeper, sight: Sight, distance: int) -> None:
        """Units 6 to 28: how near the loaded hand is to a show, and what it has at risk."""
        far = min(distance, 2) + max(distance - 2, 0) * 13.0 / max(13, search.lookups.hand_size)
        for step in range(6):
            self.units[6 + step] = max(0.0, min(1.0, far - 1 - step))
        least = least_blanks(search, keeper)
        self.units[12] = 0 < least < distance  # it is the pure run that holds it back
        outs, each = outs_of(search, keeper), 1.0 / max(sight.unseen, 1)
        chance = sight._live_in(search, outs) * each
        self.units[13] = 3 * chance
        self.units[14] = 0.1 / (chance + 0.03)

        points, plain = least_points(search, UNLIMITED), search.one & ~search.wilds
        self.units[15] = min(points, search.lookups.cap) / self.full_count
        self.units[16] = points / self.full_count
        self.units[17] = search.total / self.full_count
        self.units[18] = unmelded_points(search) / self.full_count
        self.units[19] = points_after(search, sight, outs) / self.full_count
        self.units[20] = min(search.jokers * 13.0 / max(13, search.lookups.hand_size), 5.0) / 2
        self.units[21] = weigh_once(search.lookups.sizes, search.two & plain) / 2.0

        has_run = search._run_starts(search.one, 0) != 0
        runs = completing_runs(search, search.one & ~search.impure)
        self.units[22] = has_run
        self.units[23] = 0.0 if has_run else 5 * each * sight._live_in(search, runs)
        self.units[24] = 5 * each * sight._live_in(search, runs & ~search.one)
        self.units[25] = 5 * each * sight._live_in(search, runs & outs)
        self.units[26] = 5 * each * sight._live_in(search, completing_sets(plain) & ~search.one)
        self.units[27] = 2 * each * sight._live_in(search, within_reach(keeper, plain, 1) & ~plain)
        self.units[28] = 2 * each * sight._live_in(search, within_reach(keeper, plain, 2) & ~plain)

    def _of_discard(self, search: Search, keeper: Keeper, sight: Sight, code: int) -> None:
        """Units 29 to 41: the use of a discard to the next player. Before a draw, it is -1."""
        card = search.lookups.card_masks[code] if code >= 0 else 0
        beside, near = within_reach(keeper, card, 1), within_reach(keeper, card, 2)
        mates = of_same_rank(card)
        self.units[29] = code < 0
        self.units[30] = code == 52 or (card & search.wilds) != 0
        self.units[31] = sight._live_in(search, beside & ~search.wilds) / 4.0
        self.units[32] = sight._live_in(search, near & ~beside & ~search.wilds) / 4.0
        self.units[33] = sight._live_in(search, mates) / 6.0
        self.units[34] = (self.known & near) != 0
        self.units[35] = (self.known & mates) != 0
        self.units[36] = (
            card & (completing_runs(search, self.known) | completing_sets(self.known))
        ) != 0
        self.units[37] = (card & (self.threw | self.known)) != 0
        self.units[38] = (card & self.passed) != 0
        self.units[39] = weigh_once(search.lookups.sizes, self.threw & mates) / 2.0
        self.units[40] = weigh_once(search.lookups.sizes, self.threw & near) / 2.0
        self.units[41] = 8 * weigh_once(search.lookups.points, card) / self.full_count


def completing_runs(search: Search, cards: int) -> int:
    """The cards that would make three in a row with two of these."""
    high_aces = search.lookups.above_king & ACES
    wide = widened(cards, high_aces)
    found = wide << 1 & wide << 2 | wide << 1 & wide >> 1 | wide >> 1 & wide >> 2
    return folded(found & widened(SUIT * ACES, high_aces))


def completing_sets(cards: int) -> int:
    """The cards that would make three of a rank with two of these."""
    turned = two_of(cards >> 16 | cards << 48, cards >> 32 | cards << 32, cards >> 48 | cards << 16)
    return turned & SUIT * ACES


def unmelded_points(search: Search) -> int:
    """What the loaded hand would cost if a show needed no sequences."""
    search._aim_for_points(0, UNLIMITED, 0)
    search._choose_melds(
        search.one & ~search.wilds, search.two, search.three, search.jokers, 0, 0,
        search.lookups.hand_size, search.total,
    )  # fmt: skip
    return min(search.best, search.total)


def points_after(search: Search, sight: Sight, draws: int) -> float:
    """What the loaded hand would cost with one more of these cards, on average."""
    total = count = 0
    while draws:
        code = code_at(lowest_place(draws))
        if sight.live[code] > 0:
            search._change(code, 1)
            total += sight.live[code] * search._least_points(search.lookups.cap)
            count += sight.live[code]
            search._change(code, -1)
        draws &= draws - 1
    return total / (count + 1e-9)
