"""A position as the inputs of the network. A change here needs new weights.

A *position* is a hand just after a discard or just before a draw from the closed deck, or a show.
Points are measured in full counts, and each other input has a ``unit`` or a ``scale`` that makes it
about 1.
"""

from rummy13._core import shim as cython
from rummy13._core.shim import count_cards
from rummy13._players.layouts import NO_MATCH, UNSETTLED
from rummy13._players.policy.model import INPUT_COUNT
from rummy13._players.policy.observation import (
    CUT_CARD_AT,
    KNOWN_AT,
    OPEN_PILE_AT,
    THREW_AT,
    Observation,
    seat_at,
)
from rummy13._players.policy.prices import ENDLESS, Prices
from rummy13._players.policy.stakes import Stakes
from rummy13._rules.rules import Rules
from rummy13._search.bits import (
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
from rummy13._search.distance import outs_of
from rummy13._search.lookups import UNLIMITED
from rummy13._search.meld_search import MeldSearch
from rummy13._search.points import capped, least_points
from rummy13._sizes import STANDARD_HAND

# The inputs, in the order in which the network reads them.
(
    # The table.
    TURNS_TAKEN, RIVALS, ONE_OVER_RIVALS, RIVALS_GONE, MOST_KNOWN_CARDS, ALL_KNOWN_CARDS,
    CARDS_OVER_STANDARD, CARDS_UNDER_STANDARD, WILDS_ARE_NEVER_PURE, DRAWS_JOKER,
    HAS_CLOSED_JOKER, CUT_IS_UNSEEN, NEAR_TURN_LIMIT, HAS_1_MORE_TURN, HAS_2_MORE, HAS_3_MORE,
    TURNS_AFTER_OWN_LAST,
    # The rivals that have yet to choose a first drop, and how much each kind of drop appeals.
    YET_TO_CHOOSE, SHARE_YET_TO_CHOOSE, APPEAL_TO_CHOOSERS, APPEAL_TO_STAYERS,
    APPEAL_OF_RIVALS_MIDDLE, APPEAL_OF_OWN_MIDDLE, IS_A_MATCH,
    # Whether it is a show, in which case all that follows is 0.
    IS_SHOW,
    # How near the hand is to a show.
    BEYOND_0, BEYOND_1, BEYOND_2, BEYOND_3, BEYOND_4, BEYOND_5, BEYOND_6,
    HELD_BACK_BY_PURITY, CHANCE_OF_OUT, WAIT_FOR_OUT,
    # What it has at risk, and what it holds.
    POINTS, RAW_POINTS, FACE_VALUE, UNMELDED_POINTS, POINTS_AFTER_OUT,
    JOKERS_HELD, COPIES_HELD, HAS_PURE_RUN,
    # The chance of drawing each kind of card.
    DRAWS_FIRST_RUN, DRAWS_NEW_RUN, DRAWS_RUN_AND_OUT, DRAWS_SET, DRAWS_NEXT_CARD, DRAWS_NEAR_CARD,
    # The discard, and how many unseen cards could meld with it.
    IS_TO_DRAW, THROWS_JOKER, UNSEEN_BESIDE, UNSEEN_TWO_AWAY, UNSEEN_MATES,
    # What the next player's own moves say of its use to them, and what it cost to hold.
    NEXT_HOLDS_NEAR, NEXT_HOLDS_MATE, COMPLETES_NEXTS_MELD, NEXT_HAD_ITS_TWIN, TWIN_WAS_PASSED,
    NEXT_THREW_MATES, NEXT_THREW_NEAR, DISCARD_POINTS,
) = range(INPUT_COUNT)  # fmt: skip

NEAR_A_SHOW = 2  # a distance up to this means the same for a hand of any size
OUT_SCALE, WAIT_SCALE, APPEAL_SCALE, CARD_SCALE, LAST_TURN_SCALE = 3, 0.1, 3, 8, 4
WAIT_FLOOR = 0.03  # it keeps the wait finite in a hand with no outs
TINY = 1e-9


class Features:
    """The ``inputs`` for a policy's hand."""

    def __init__(self, rules: Rules, prices: Prices, hand: MeldSearch, seen: Observation) -> None:
        self.full_count, self._hand, self._seen = prices.full_count, hand, seen
        self._has_closed_joker = bool(rules.play.closed_joker)
        self._turn_limit = rules.play.turn_limit or ENDLESS
        if not cython.compiled:  # compiled, it is an array
            self.inputs = [0.0] * INPUT_COUNT

    def read_table(self) -> None:
        """Set the inputs that are the same for every choice in a move."""
        rivals = gone = most_known = all_known = next_player = 0
        for seat in range(self._seen.players - 1, 0, -1):
            if self._seen.paid[seat] == UNSETTLED:
                known = self._seen.count_at(seat_at(seat) + KNOWN_AT)
                rivals, next_player = rivals + 1, seat
                most_known, all_known = max(most_known, known), all_known + known
            gone += self._seen.paid[seat] > 0
        self.rivals, self.turns = rivals, self._seen.count_at(seat_at(0) + THREW_AT)
        self.turns_left = self._turn_limit - self._seen.turns - 1
        self._known = self._seen.cards_at(seat_at(next_player) + KNOWN_AT) & ~self._hand.any_joker()
        self._threw = self._seen.cards_at(seat_at(next_player) + THREW_AT)
        self._passed = self._seen.cards_at(seat_at(0) + THREW_AT) & self._seen.cards_at(
            OPEN_PILE_AT
        )

        self._set_capped(TURNS_TAKEN, self._as_if_standard(self.turns), most=16, unit=8)
        self._set_capped(RIVALS, rivals, most=6, unit=3)
        self._set(ONE_OVER_RIVALS, 1, unit=max(rivals, 1))
        self._set_capped(RIVALS_GONE, gone, most=5, unit=3)
        self._set_capped(MOST_KNOWN_CARDS, most_known, most=5, unit=3)
        self._set_capped(ALL_KNOWN_CARDS, all_known, most=8, unit=4)
        self._set(CARDS_OVER_STANDARD, max(0, self._hand.lookups.hand_size - STANDARD_HAND), unit=8)
        self._set(
            CARDS_UNDER_STANDARD, max(0, STANDARD_HAND - self._hand.lookups.hand_size), unit=4
        )
        self.inputs[WILDS_ARE_NEVER_PURE] = not self._hand.lookups.wild_in_pure
        self.inputs[DRAWS_JOKER] = self._chance_of(self._hand.any_joker(), scale=10)
        self.inputs[HAS_CLOSED_JOKER] = self._has_closed_joker
        self.inputs[CUT_IS_UNSEEN] = self._has_closed_joker and not self._seen.count_at(CUT_CARD_AT)
        draws_left = max(0.0, self.turns_left) / (rivals + 1)
        self._set(NEAR_TURN_LIMIT, 2, unit=1 + draws_left)
        for turns in range(HAS_3_MORE - HAS_1_MORE_TURN + 1):
            self.inputs[HAS_1_MORE_TURN + turns] = draws_left >= 1 + turns
        # Whoever has a last turn and no hope may drop, so it matters who that is.
        after_own_last = max(0.0, self.turns_left) % (rivals + 1) / max(1, rivals)
        self._set(TURNS_AFTER_OWN_LAST, LAST_TURN_SCALE * after_own_last, unit=1 + draws_left)

    def read_drops(self, stakes: Stakes, may_drop: bool) -> None:
        """Set those that tell how the table's prices and the match's score bear on each seat."""
        choosers, to_choosers, to_stayers, of_middle = 0, 0.0, 0.0, 0.0
        for seat in range(1, self._seen.players):
            if self._seen.is_playing(seat):
                of_middle += stakes.appeal_of_drop(seat, True)
                if self._seen.has_drawn(seat):
                    to_stayers += stakes.appeal_of_drop(seat, False)
                else:
                    to_choosers += stakes.appeal_of_drop(seat, False)
                    choosers += 1
        self.choosers, rivals = choosers, max(1, self.rivals)
        self._set_capped(YET_TO_CHOOSE, choosers, most=6, unit=3)
        self._set(SHARE_YET_TO_CHOOSE, choosers, unit=rivals)
        self._set(APPEAL_TO_CHOOSERS, APPEAL_SCALE * to_choosers, unit=max(1, choosers))
        self._set(APPEAL_TO_STAYERS, APPEAL_SCALE * to_stayers, unit=max(1, rivals - choosers))
        self._set(APPEAL_OF_RIVALS_MIDDLE, APPEAL_SCALE * of_middle, unit=rivals)
        own = stakes.appeal_of_drop(0, True) if may_drop else 0.0
        self.inputs[APPEAL_OF_OWN_MIDDLE] = APPEAL_SCALE * own
        self.inputs[IS_A_MATCH] = stakes.match.kind != NO_MATCH

    def read_show(self) -> None:
        for name in range(IS_SHOW, INPUT_COUNT):
            self.inputs[name] = name == IS_SHOW

    def read_hand(self, discard: Mask, is_to_draw: bool) -> None:
        """Read the hand. The discard is 0 if there was none."""
        self.inputs[IS_SHOW], self.inputs[IS_TO_DRAW] = 0, is_to_draw
        self.outs = self._read_distance()
        self._read_points(self.outs)
        self._read_draws(self.outs)
        self._read_discard(discard)

    def _read_distance(self) -> Mask:
        """Set how near a show is, and return the outs."""
        outs = outs_of(self._hand)
        distance = self._hand.distance
        far = min(distance, NEAR_A_SHOW) + self._as_if_standard(max(distance - NEAR_A_SHOW, 0))
        for step in range(BEYOND_6 - BEYOND_0 + 1):
            self.inputs[BEYOND_0 + step] = max(0.0, min(1.0, far - step))
        self.inputs[HELD_BACK_BY_PURITY] = self._hand.is_above_bound
        chance = self._chance_of(outs, scale=1)
        self.inputs[CHANCE_OF_OUT] = OUT_SCALE * chance
        self.inputs[WAIT_FOR_OUT] = WAIT_SCALE / (chance + WAIT_FLOOR)
        return outs

    def _read_points(self, outs: Mask) -> None:
        points = least_points(self._hand, UNLIMITED)
        self.points = capped(self._hand, points)
        self._set_points(POINTS, self.points)
        self._set_points(RAW_POINTS, points)
        self._set_points(FACE_VALUE, self._hand.face_value)
        self._set_points(UNMELDED_POINTS, self._hand.unmelded_points())
        self._set_points(POINTS_AFTER_OUT, self._mean_points_after(outs))
        self._set_capped(JOKERS_HELD, self._as_if_standard(self._hand.jokers), most=5, unit=2)
        self._set(COPIES_HELD, count_cards(self._hand.held_twice & ~self._hand.wilds), unit=2)

    def _read_draws(self, outs: Mask) -> None:
        held, plain = self._hand.held_once, self._hand.held_once & ~self._hand.wilds
        runs, has_run = (
            self._completing(held & ~self._hand.never_pure),
            self._hand.pure_run_starts(),
        )
        self.inputs[HAS_PURE_RUN] = has_run != 0
        self.inputs[DRAWS_FIRST_RUN] = self._chance_of(0 if has_run else runs, scale=5)
        self.inputs[DRAWS_NEW_RUN] = self._chance_of(runs & ~held, scale=5)
        self.inputs[DRAWS_RUN_AND_OUT] = self._chance_of(runs & outs, scale=5)
        self.inputs[DRAWS_SET] = self._chance_of(with_two_mates(plain) & ~held, scale=5)
        self.inputs[DRAWS_NEXT_CARD] = self._chance_of(self._near(plain, 1) & ~plain, scale=2)
        self.inputs[DRAWS_NEAR_CARD] = self._chance_of(self._near(plain, 2) & ~plain, scale=2)

    def _read_discard(self, discard: Mask) -> None:
        card, naturals = discard & EVERY_CARD, ~self._hand.wilds
        beside, near, mates = self._near(card, 1), self._near(card, 2), with_one_mate(card)
        completing = self._completing(self._known) | with_two_mates(self._known)
        self.inputs[THROWS_JOKER] = (discard & self._hand.any_joker()) != 0
        self._set(UNSEEN_BESIDE, self._seen.unseen_among(beside & naturals), unit=4)
        self._set(UNSEEN_TWO_AWAY, self._seen.unseen_among(near & ~beside & naturals), unit=4)
        self._set(UNSEEN_MATES, self._seen.unseen_among(mates), unit=6)
        self.inputs[NEXT_HOLDS_NEAR] = (self._known & near) != 0
        self.inputs[NEXT_HOLDS_MATE] = (self._known & mates) != 0
        self.inputs[COMPLETES_NEXTS_MELD] = (card & completing) != 0
        self.inputs[NEXT_HAD_ITS_TWIN] = (card & (self._threw | self._known)) != 0
        self.inputs[TWIN_WAS_PASSED] = (card & self._passed) != 0
        self._set(NEXT_THREW_MATES, count_cards(self._threw & mates), unit=2)
        self._set(NEXT_THREW_NEAR, count_cards(self._threw & near), unit=2)
        self._set_points(
            DISCARD_POINTS, CARD_SCALE * self._hand.lookups.points_of_ranks(ranks_of(card))
        )

    def _mean_points_after(self, draws: Mask) -> float:
        """What the hand would cost with one more of these cards, over their unseen copies.

        For a large hand that would take too long, and it is 0.
        """
        total = count = 0
        while draws and self._hand.lookups.hand_size <= STANDARD_HAND:
            card = lowest_card(draws)
            copies = self._seen.unseen_among(card)
            if copies > 0:
                self._hand.add(card)
                total += copies * least_points(self._hand, self._hand.lookups.cap)
                count += copies
                self._hand.remove(card)
            draws ^= card
        return total / (count + TINY)

    def _set(self, name: int, value: float, unit: float) -> None:
        self.inputs[name] = value / unit

    def _set_capped(self, name: int, value: float, most: float, unit: float) -> None:
        self.inputs[name] = min(value, most) / unit

    def _set_points(self, name: int, points: float) -> None:
        self._set_capped(name, points, most=2 * self.full_count, unit=self.full_count)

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
