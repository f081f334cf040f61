"""A position as the inputs of the network, and its value. A change here needs new weights.

A *position* is a hand just after a discard, or just before a draw from the closed deck. Points are
measured in full counts, and each other input has a ``unit`` or a ``scale`` that makes it about 1.
"""

from rummy13._core import shim as cython
from rummy13._core.bits import (
    ACES,
    EVERY_CARD,
    Mask,
    completing_runs,
    lowest_card,
    ranks_of,
    with_one_mate,
    with_two_mates,
    within_reach,
)
from rummy13._core.layouts import INPUT_COUNT, KNOWN_AT, OPEN_PILE_AT, OUTPUT_COUNT, THREW_AT
from rummy13._core.lookups import UNLIMITED
from rummy13._core.policy.network import Network
from rummy13._core.policy.observation import Observation, seat_at
from rummy13._core.search.distance import least_blanks, outs_of
from rummy13._core.search.points import least_points
from rummy13._core.search.walk import Walk
from rummy13._core.shim import count_cards
from rummy13._rules.melds import AceRule, MeldRules, has_special_shows
from rummy13._rules.rules import Rules
from rummy13._sizes import RANKS, STANDARD_HAND, SUITS

# The inputs, in the order in which the network reads them.
(
    # The table.
    TURNS_TAKEN, RIVALS, ONE_OVER_RIVALS, POT, MOST_KNOWN_CARDS, HAND_SIZE_OVER_STANDARD,
    # How near the hand is to a show.
    BEYOND_1, BEYOND_2, BEYOND_3, BEYOND_4, BEYOND_5, BEYOND_6,
    HELD_BACK_BY_PURITY, CHANCE_OF_OUT, WAIT_FOR_OUT,
    # What it has at risk, and what it holds.
    POINTS, RAW_POINTS, FACE_VALUE, UNMELDED_POINTS, POINTS_AFTER_OUT,
    JOKERS_HELD, COPIES_HELD, HAS_PURE_RUN,
    # The chance of drawing each kind of card.
    DRAWS_FIRST_RUN, DRAWS_NEW_RUN, DRAWS_RUN_AND_OUT, DRAWS_SET, DRAWS_NEXT_CARD, DRAWS_NEAR_CARD,
    # The discard, and how many unseen cards could meld with it.
    NO_DISCARD, THROWS_JOKER, UNSEEN_BESIDE, UNSEEN_TWO_AWAY, UNSEEN_MATES,
    # What the next player's own moves say of its use to them, and what it cost to hold.
    NEXT_HOLDS_NEAR, NEXT_HOLDS_MATE, COMPLETES_NEXTS_MELD, NEXT_HAD_ITS_TWIN, TWIN_WAS_PASSED,
    NEXT_THREW_MATES, NEXT_THREW_NEAR, DISCARD_POINTS,
) = range(INPUT_COUNT)  # fmt: skip
WIN_CHANCE, POINTS_PAID, POINTS_COLLECTED = range(OUTPUT_COUNT)

NEAR_A_SHOW = 2  # a distance up to this means the same for a hand of any size
OUT_SCALE, WAIT_SCALE = 3, 0.1
WAIT_FLOOR = 0.03  # it keeps the wait finite in a hand with no outs
TINY = 1e-9
FREE_RANKS = 2  # as if so many more ranks cost nothing, to allow for the jokers in a hand


def full_count(rules: Rules) -> int:
    """About what a hand with no melds costs."""
    usual = max(1, sum(rules.scoring.values) * rules.melds.hand_size // (RANKS + FREE_RANKS))
    return min(rules.scoring.cap or usual, usual)


def has_standard_shows(melds: MeldRules) -> bool:
    """Whether ``HELD_BACK_BY_PURITY`` is set. The network was fitted with it at 0 elsewhere."""
    return (
        (melds.hand_size, melds.max_set_size) == (STANDARD_HAND, SUITS)
        and (melds.sequences, melds.pure_sequences) == (2, 1)
        and melds.wild_in_pure
        and melds.ace is not AceRule.WRAPS
        and not (melds.tunnela or has_special_shows(melds))
    )


class Features:
    """The inputs for a policy's hand. After ``evaluate`` it has the network's answers."""

    def __init__(self, rules: Rules, hand: Walk, seen: Observation) -> None:
        self.full_count, self._hand, self._seen = full_count(rules), hand, seen
        self._reads_purity = has_standard_shows(rules.melds)
        if not cython.compiled:  # compiled, these are arrays
            self._inputs, self._chosen = [0.0] * INPUT_COUNT, [0.0] * INPUT_COUNT
            self._outputs = [0.0] * OUTPUT_COUNT

    def read_table(self, first_drop: int, middle_drop: int) -> None:
        """Set the inputs that are the same for every choice in a move."""
        rivals = pot = most_known = next_player = 0
        for seat in range(self._seen.players - 1, 0, -1):
            if self._seen.is_playing(seat):
                rivals, next_player = rivals + 1, seat
                most_known = max(most_known, self._seen.count_at(seat_at(seat) + KNOWN_AT))
            else:
                pot += middle_drop if self._seen.has_drawn(seat) else first_drop
        self.turns = self._seen.count_at(seat_at(0) + THREW_AT)
        self._known = self._seen.cards_at(seat_at(next_player) + KNOWN_AT) & ~self._hand.any_joker()
        self._threw = self._seen.cards_at(seat_at(next_player) + THREW_AT)
        self._passed = self._seen.cards_at(seat_at(0) + THREW_AT) & self._seen.cards_at(
            OPEN_PILE_AT
        )

        self._set_capped(TURNS_TAKEN, self._as_if_standard(self.turns), most=16, unit=8)
        self._set_capped(RIVALS, rivals, most=6, unit=3)
        self._set(ONE_OVER_RIVALS, 1, unit=max(rivals, 1))
        self._set_capped(POT, pot, most=2 * self.full_count, unit=self.full_count)
        self._set_capped(MOST_KNOWN_CARDS, most_known, most=5, unit=3)
        self._set(HAND_SIZE_OVER_STANDARD, self._hand.lookups.hand_size - STANDARD_HAND, unit=8)

    def evaluate(self, network: Network, distance: int, discard: Mask) -> None:
        """Value the hand, which is at this distance. Before a draw, the discard is 0."""
        self.outs = self._read_distance(distance)
        self._read_points(self.outs)
        self._read_draws(self.outs)
        self._read_discard(discard)
        network.run(self._inputs, self._outputs)
        self.win_chance = max(0.0, min(1.0, self._outputs[WIN_CHANCE]))
        self.pays = self._outputs[POINTS_PAID] * self.full_count
        self.full_counts_collected = self._outputs[POINTS_COLLECTED]

    def keep_as_chosen(self) -> None:
        for name in range(INPUT_COUNT):
            self._chosen[name] = self._inputs[name]

    def chosen_inputs(self) -> list[float]:
        return [self._chosen[name] for name in range(INPUT_COUNT)]

    def _read_distance(self, distance: int) -> Mask:
        """Set how near a show is, and return the outs."""
        far = min(distance, NEAR_A_SHOW) + self._as_if_standard(max(distance - NEAR_A_SHOW, 0))
        for step in range(BEYOND_6 - BEYOND_1 + 1):
            self._inputs[BEYOND_1 + step] = max(0.0, min(1.0, far - 1 - step))
        self._inputs[HELD_BACK_BY_PURITY] = (
            self._reads_purity and 0 < least_blanks(self._hand) < distance
        )
        outs = outs_of(self._hand)
        chance = self._chance_of(outs, scale=1)
        self._inputs[CHANCE_OF_OUT] = OUT_SCALE * chance
        self._inputs[WAIT_FOR_OUT] = WAIT_SCALE / (chance + WAIT_FLOOR)
        return outs

    def _read_points(self, outs: Mask) -> None:
        points = least_points(self._hand, UNLIMITED)
        self._set_capped(POINTS, points, most=self._hand.lookups.cap, unit=self.full_count)
        self._set(RAW_POINTS, points, unit=self.full_count)
        self._set(FACE_VALUE, self._hand.face_value, unit=self.full_count)
        self._set(UNMELDED_POINTS, self._hand.unmelded_points(), unit=self.full_count)
        self._set(POINTS_AFTER_OUT, self._mean_points_after(outs), unit=self.full_count)
        self._set_capped(JOKERS_HELD, self._as_if_standard(self._hand.jokers), most=5, unit=2)
        self._set(COPIES_HELD, count_cards(self._hand.held_twice & ~self._hand.wilds), unit=2)

    def _read_draws(self, outs: Mask) -> None:
        held, plain = self._hand.held_once, self._hand.held_once & ~self._hand.wilds
        runs, has_run = (
            self._completing(held & ~self._hand.never_pure),
            self._hand.pure_run_starts(),
        )
        self._inputs[HAS_PURE_RUN] = has_run != 0
        self._inputs[DRAWS_FIRST_RUN] = self._chance_of(0 if has_run else runs, scale=5)
        self._inputs[DRAWS_NEW_RUN] = self._chance_of(runs & ~held, scale=5)
        self._inputs[DRAWS_RUN_AND_OUT] = self._chance_of(runs & outs, scale=5)
        self._inputs[DRAWS_SET] = self._chance_of(with_two_mates(plain) & ~held, scale=5)
        self._inputs[DRAWS_NEXT_CARD] = self._chance_of(self._near(plain, 1) & ~plain, scale=2)
        self._inputs[DRAWS_NEAR_CARD] = self._chance_of(self._near(plain, 2) & ~plain, scale=2)

    def _read_discard(self, discard: Mask) -> None:
        card, naturals = discard & EVERY_CARD, ~self._hand.wilds
        beside, near, mates = self._near(card, 1), self._near(card, 2), with_one_mate(card)
        completing = self._completing(self._known) | with_two_mates(self._known)
        self._inputs[NO_DISCARD] = discard == 0
        self._inputs[THROWS_JOKER] = (discard & self._hand.any_joker()) != 0
        self._set(UNSEEN_BESIDE, self._seen.unseen_among(beside & naturals), unit=4)
        self._set(UNSEEN_TWO_AWAY, self._seen.unseen_among(near & ~beside & naturals), unit=4)
        self._set(UNSEEN_MATES, self._seen.unseen_among(mates), unit=6)
        self._inputs[NEXT_HOLDS_NEAR] = (self._known & near) != 0
        self._inputs[NEXT_HOLDS_MATE] = (self._known & mates) != 0
        self._inputs[COMPLETES_NEXTS_MELD] = (card & completing) != 0
        self._inputs[NEXT_HAD_ITS_TWIN] = (card & (self._threw | self._known)) != 0
        self._inputs[TWIN_WAS_PASSED] = (card & self._passed) != 0
        self._set(NEXT_THREW_MATES, count_cards(self._threw & mates), unit=2)
        self._set(NEXT_THREW_NEAR, count_cards(self._threw & near), unit=2)
        self._set(
            DISCARD_POINTS,
            self._hand.lookups.points_of_ranks(ranks_of(card)),
            unit=self.full_count / 8,
        )

    def _mean_points_after(self, draws: Mask) -> float:
        """What the hand would cost with one more of these cards, over their unseen copies."""
        total = count = 0
        while draws:
            card = lowest_card(draws)
            copies = self._seen.unseen_among(card)
            if copies > 0:
                self._hand.add(card)
                total += copies * self._hand.walk_for_points(self._hand.lookups.cap)
                count += copies
                self._hand.remove(card)
            draws ^= card
        return total / (count + TINY)

    def _set(self, name: int, value: float, unit: float) -> None:
        self._inputs[name] = value / unit

    def _set_capped(self, name: int, value: float, most: float, unit: float) -> None:
        self._inputs[name] = min(value, most) / unit

    def _as_if_standard(self, count: float) -> float:
        """A count that grows with the hand, scaled down to a hand of 13."""
        return count * STANDARD_HAND / max(STANDARD_HAND, self._hand.lookups.hand_size)

    def _chance_of(self, cards: Mask, scale: int) -> float:
        """The chance that an unseen card is one of these, times the scale."""
        return scale * (1.0 / max(self._seen.unseen_count, 1)) * self._seen.unseen_among(cards)

    def _near(self, cards: Mask, steps: int) -> Mask:
        return within_reach(cards, steps, self._hand.lookups.above_king)

    def _completing(self, cards: Mask) -> Mask:
        return completing_runs(cards, self._hand.lookups.above_king & ACES)
