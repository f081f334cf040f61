"""How ``DistanceBot`` and ``CasualBot`` choose, from an observation alone."""

from rummy13._core import shim as cython
from rummy13._core.shim import count_cards
from rummy13._players.layouts import DECLARE, DISCARD, DRAW_CLOSED, DRAW_OPEN, DROP
from rummy13._players.policy.observation import OPEN_CARD_AT, Observation
from rummy13._players.policy.prices import Prices
from rummy13._players.policy.rng import SplitMix64
from rummy13._rules.rules import Rules
from rummy13._search.bits import Mask, choice_of, lowest_card, lowest_code, without_lowest
from rummy13._search.discards import finish_cards
from rummy13._search.distance import distance_to_show, outs_of
from rummy13._search.lookups import UNLIMITED
from rummy13._search.points import least_points, score_of
from rummy13._search.solver import solver_for
from rummy13._sizes import JOKER_CODE


class Policy:
    """It plays for the least distance. One thread's own.

    ``drop_from`` is the distance from which it takes a first drop, if its hand would cost more.
    With 0 it takes none.
    """

    def __init__(
        self,
        rules: Rules,
        players: int,
        *,
        drop_from: int = 0,
        mistakes: float = 0.0,
        seed: int = 0,
    ) -> None:
        self._hand, self._prices = solver_for(rules).new_bounded_search(), Prices(rules)
        self.seen, self.rng = Observation(players), SplitMix64(seed)
        self._drop_from, self._mistakes = min(drop_from, UNLIMITED), mistakes

    def observe(self, seen: bytes, legal: bytes, wild_code: int) -> None:
        """Look at the table. The observation must be a real one."""
        if not 0 <= wild_code < self._hand.lookups.wild_codes:
            raise ValueError("the table has no such wild code")
        self.seen.read_from(seen, legal, wild_code)

    def choose(self) -> int:
        """The number of the action to take."""
        with cython.nogil:
            action = self.action()
        return action  # noqa: RET504 (C may not make an int without the GIL)

    def action(self) -> int:
        """As ``choose``, for C to call."""
        self.seen.load_hand(self._hand)
        finish = self._finish()
        if finish:
            return finish
        slips = self.rng.fraction() < self._mistakes
        if not self.seen.must_discard():
            return DRAW_CLOSED if slips else self._draw_or_drop()
        cards = self.seen.discards()
        card = self._discard_at_random(cards) if slips else self._discard_by_distance(cards)
        return DISCARD + lowest_code(card)

    def _finish(self) -> int:
        """The last of the actions that make a valid show, or 0 if none does."""
        for code in range(JOKER_CODE, -1, -1):
            if self.seen.allows(DECLARE + code) and finish_cards(self._hand) & choice_of(code):
                return DECLARE + code
        return 0

    def _draw_or_drop(self) -> int:
        distance = distance_to_show(self._hand)
        is_hopeless = 0 < self._drop_from <= distance and not self.seen.has_drawn(0)
        if (
            is_hopeless
            and self.seen.allows(DROP)
            and score_of(self._hand) > self._prices.first_drop
        ):
            return DROP
        if self.seen.allows(DRAW_OPEN):
            after = self._distance_with(self.seen.cards_at(OPEN_CARD_AT))
            if after < distance or not after:
                return DRAW_OPEN
        return DRAW_CLOSED

    def _distance_with(self, card: Mask) -> int:
        """That of the hand with one card more, or with none."""
        if not card:
            return distance_to_show(self._hand)
        self._hand.add(card)
        distance = distance_to_show(self._hand)
        self._hand.remove(card)
        return distance

    def _discard_at_random(self, cards: Mask) -> Mask:
        """A slip: any of the cards, though never a joker if there is another."""
        naturals = cards & ~self._hand.any_joker()
        for _ in range(self.rng.below(count_cards(naturals))):
            naturals = without_lowest(naturals)
        return lowest_card(naturals or cards)

    def _nearest_discards(self, cards: Mask) -> Mask:
        """Those that leave the least distance, less any jokers if a natural card is among them."""
        nearest, least = 0, UNLIMITED
        while cards:
            card = lowest_card(cards)
            self._hand.remove(card)
            distance = distance_to_show(self._hand)
            self._hand.add(card)
            if distance < least:
                nearest, least = 0, distance
            nearest |= card if distance == least else 0
            cards ^= card
        return nearest & ~self._hand.any_joker() or nearest

    def _discard_by_distance(self, cards: Mask) -> Mask:
        """Of the nearest discards, the one that leaves most unseen outs, and then fewest points."""
        cards, best, most_outs, fewest_points = self._nearest_discards(cards), 0, -1, 0
        while cards:
            card = lowest_card(cards)
            self._hand.remove(card)
            outs = self.seen.unseen_among(outs_of(self._hand))
            points = least_points(self._hand, UNLIMITED)
            self._hand.add(card)
            if outs > most_outs or (outs == most_outs and points < fewest_points):
                best, most_outs, fewest_points = card, outs, points
            cards ^= card
        return best
