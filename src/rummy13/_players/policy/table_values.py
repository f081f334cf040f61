"""What each seat can expect of a deal, from every hand. ``analysis`` measures luck by these.

They read only a hand's *summary*: its distance, its points and how many outs it has.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from rummy13._core import shim as cython
from rummy13._core.shim import count_cards, exp, log
from rummy13._rules.rules import Rules
from rummy13._search.bits import Mask, bit_at, choice_of, lowest_card, without_lowest
from rummy13._search.discards import best_discard_of, cheapest_of
from rummy13._search.distance import distance_to_show, outs_of
from rummy13._search.lookups import UNLIMITED
from rummy13._search.meld_search import MeldSearch
from rummy13._search.points import score_of
from rummy13._search.solver import solver_for
from rummy13._sizes import MOST_SEATS

Summary: TypeAlias = tuple[int, int, int]
NO_PRICE = -1  # for a drop that is forbidden
FITTED_DISTANCES = 6  # the last stands for all greater ones


def hand_summary(rules: Rules, codes: bytes, wild_code: int) -> Summary:
    return summary_of(loaded_search(rules, codes, wild_code), rules.scoring.cap or UNLIMITED)


def loaded_search(rules: Rules, codes: bytes, wild_code: int) -> MeldSearch:
    hand = solver_for(rules).new_bounded_search()
    if len(codes) != hand.lookups.hand_size or not hand.load(codes, 0, len(codes), wild_code):
        raise ValueError("the cards are no hand at this table")
    return hand


def summary_of(hand: MeldSearch, cap: int) -> Summary:
    outs, points = count_cards(outs_of(hand)), score_of(hand)
    return hand.distance, points if points < UNLIMITED else cap, outs


def summary_after_discard(hand: MeldSearch, cap: int) -> Summary:
    """A hand that has drawn throws its dearest card, unless that puts a show further off."""
    distance = distance_to_show(hand)
    discard = choice_of(best_discard_of(hand))
    if distance_without(hand, discard) > distance:
        nearest, cards = 0, hand.cards()
        while cards:
            card, cards = lowest_card(cards), without_lowest(cards)
            nearest |= card if distance_without(hand, card) == distance else 0
        discard = choice_of(cheapest_of(hand, nearest))
    hand.remove(discard)
    summary = summary_of(hand, cap)
    hand.add(discard)
    return summary


def distance_without(hand: MeldSearch, card: Mask) -> int:
    hand.remove(card)
    distance = distance_to_show(hand)
    hand.add(card)
    return distance


class TableValues:
    """The hands that are playing, by *place*. The one in ``place`` is to draw.

    ``prices`` are those of their drops, and ``pot`` is what the other seats have paid. Each method
    gives a value for each place.
    """

    def __init__(
        self,
        rules: Rules,
        hands: Sequence[bytes],
        wild_code: int,
        place: int,
        prices: Sequence[int | None],
        pot: int,
        has_chips: bool,
        is_dealing: bool,
        numbers: Mapping[str, Any],
    ) -> None:
        if not 0 <= place < len(hands) <= MOST_SEATS:
            raise ValueError("the place is not at the table")
        self._hands = [loaded_search(rules, codes, wild_code) for codes in hands]
        self._count, self._place, self._pot = len(hands), place, pot
        self._cap, middle = rules.scoring.cap or UNLIMITED, rules.format.drops.middle
        self._middle = NO_PRICE if middle is None else middle
        self._has_chips, self._is_dealing = has_chips, is_dealing
        self._summaries = [summary_of(hand, self._cap) for hand in self._hands]
        if not cython.compiled:  # compiled, these are arrays
            self._prices, self._points, self._weights, self._still, self._net, self._pays = (
                [0.0] * MOST_SEATS for _ in range(6)
            )
            self._strength, self._per_outs, self._still_paying = (
                [0.0] * FITTED_DISTANCES for _ in range(3)
            )
        for each in range(self._count):
            self._prices[each] = NO_PRICE if (price := prices[each]) is None else price
        for far in range(FITTED_DISTANCES):
            self._strength[far], self._per_outs[far] = (
                numbers["strength"][far],
                numbers["per_outs"][far],
            )
            self._still_paying[far] = numbers["still_paying"][far]
        self._tempo, self._thrown_at_once = exp(numbers["tempo"]), numbers["thrown_at_once"]

    def rotated(self, steps: int) -> list[float]:
        """If the hands were moved round the table."""
        return self._values(self._summaries[steps:] + self._summaries[:steps], self._place, 0)

    def turned_up(self, code: int) -> list[float]:
        """If this were the first open card."""
        return self._offered(choice_of(code), self._summaries, self._place, 0)

    def drawn(self, code: int) -> list[float]:
        """Once this card is drawn. If it is of no use, it may be thrown to a rival."""
        place, follower, card = self._place, (self._place + 1) % self._count, choice_of(code)
        hands = self._with(card, self._summaries, place)
        values = self._values(hands, follower, bit_at(place))
        if hands[place][0] >= self._summaries[place][0]:
            thrown = self._offered(card, hands, follower, bit_at(place))
            for each in range(self._count):
                values[each] += self._thrown_at_once * (thrown[each] - values[each])
        return values

    def _offered(self, card: Mask, hands: list[Summary], place: int, drawn: Mask) -> list[float]:
        """When the card lies open for a seat, which takes it if it gains by that."""
        hand, passed = self._hands[place], self._values(hands, place, drawn)
        hand.add(card)
        distance = distance_to_show(hand)
        hand.remove(card)
        if distance >= hands[place][0]:
            return passed
        follower = (place + 1) % self._count
        taken = self._values(self._with(card, hands, place), follower, drawn | bit_at(place))
        return taken if taken[place] >= passed[place] else passed

    def _with(self, card: Mask, hands: list[Summary], place: int) -> list[Summary]:
        hand, after = self._hands[place], list(hands)
        hand.add(card)
        after[place] = summary_after_discard(hand, self._cap)
        hand.remove(card)
        return after

    def _values(self, hands: list[Summary], mover: int, drawn: Mask) -> list[float]:
        """When one place is to draw. ``drawn`` has a bit for each that has just done so.

        A hand wins in proportion to ``exp`` of its fitted ``strength``, which goes by its distance
        and, by ``per_outs``, its outs.
        """
        for place in range(self._count):
            distance, self._points[place], outs = hands[place]
            far = min(distance, FITTED_DISTANCES - 1)
            self._weights[place] = exp(self._strength[far] + self._per_outs[far] * log(1 + outs))
            self._still[place] = self._still_paying[far]
        values = self._with_drops(mover, drawn, True)
        if not self._is_dealing:
            # Once play is under way, a seat that sees only its own hand misses half the good drops.
            staying = self._with_drops(mover, drawn, False)
            for place in range(self._count):
                values[place] = (values[place] + staying[place]) / 2
        return values

    def _with_drops(self, mover: int, drawn: Mask, may_drop: bool) -> list[float]:
        """In turn, each hand drops if it may, and playing on would cost more than its price.

        Where nobody collects, a hand's value is how much less it pays than the average one.
        """
        playing, pot, paid = bit_at(self._count) - 1, float(self._pot), 0.0
        self._play_on(playing, mover, pot)
        for step in range(self._count if may_drop else 0):
            place = (mover + step) % self._count
            price = self._middle if drawn & bit_at(place) else self._prices[place]
            if price != NO_PRICE and without_lowest(playing) and self._net[place] < -price:
                playing, pot = playing ^ bit_at(place), pot + price
                self._net[place], self._pays[place] = -price, price
                self._play_on(playing, mover, pot)
        for place in range(self._count):
            paid += self._pays[place] / self._count
        return [
            self._net[n] if self._has_chips else paid - self._pays[n] for n in range(self._count)
        ]

    def _play_on(self, playing: Mask, mover: int, pot: float) -> None:
        """Set the net points of the hands that are ``playing``, and what each pays.

        The first to draw has the ``tempo``. The nearer the winner is now, the greater the share of
        their present points that the losers are ``still_paying`` at the end.
        """
        while not playing & bit_at(mover):
            mover = (mover + 1) % self._count
        weights = shares = points = 0.0
        for place in range(self._count):
            if playing & bit_at(place):
                weight = self._weights[place] * (self._tempo if place == mover else 1.0)
                weights, points = weights + weight, points + self._points[place]
                shares += weight * self._still[place]
        for place in range(self._count):
            if playing & bit_at(place):
                chance = self._weights[place] * (self._tempo if place == mover else 1.0) / weights
                share, own = chance * self._still[place], self._points[place]
                self._pays[place] = (shares / weights - share) * own
                self._net[place] = chance * pot + share * (points - own) - self._pays[place]
