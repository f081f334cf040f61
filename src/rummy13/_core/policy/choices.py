"""How ``DistanceBot``, ``CasualBot`` and ``ExpertBot`` choose, from an observation alone."""

from rummy13._core import shim as cython
from rummy13._core.bits import Mask, choice_of, lowest_card, lowest_code, without_lowest
from rummy13._core.layouts import DECLARE, DISCARD, DRAW_CLOSED, DRAW_OPEN, DROP, OPEN_CARD_AT
from rummy13._core.lookups import UNLIMITED
from rummy13._core.policy.features import Features
from rummy13._core.policy.network import Network
from rummy13._core.policy.observation import Observation
from rummy13._core.rng import SplitMix64
from rummy13._core.search.discards import finish_cards
from rummy13._core.search.distance import distance_to_show, outs_of
from rummy13._core.search.points import least_points, score_of
from rummy13._core.search.solver import solver_for
from rummy13._core.shim import count_cards
from rummy13._rules.rules import Rules
from rummy13._sizes import JOKER_CODE, STANDARD_HAND

PATIENCE = 25  # after so many turns an expert plays for distance alone, so that the deal ends
WORST_VALUE = -1e9
LEAST_LOSS_CHANCE = 0.01
KNOCK_OUT_COST = 0.25  # in full counts: about one drop


class Policy:
    """It plays for the least distance or, given a network, for the most chips. One thread's own.

    ``drop_from`` is the distance from which it drops, or with a network just 1 if it may drop at
    all. ``stake`` is what a drop would lose beyond its price. In a pool, ``headroom`` is the points
    that put the seat out, and ``share`` is what a point that the others pay is worth to it.
    ``noise`` blurs an expert's values by so many points, so that fitting sees other choices too.
    """

    def __init__(
        self,
        rules: Rules,
        players: int,
        *,
        network: Network | None = None,
        drop_from: int = 0,
        stake: int = 0,
        headroom: int = UNLIMITED,
        share: float = 1.0,
        mistakes: float = 0.0,
        noise: float = 0.0,
        seed: int = 0,
    ) -> None:
        self._hand = solver_for(rules).new_bounded_search()
        self.seen, self.rng = Observation(players), SplitMix64(seed)
        self._network, self._features = network, Features(rules, self._hand, self.seen)
        self._first_drop = min(rules.format.drops.first or 0, UNLIMITED)
        self._middle_drop = min(rules.format.drops.middle or 0, UNLIMITED)
        self._drop_from, self._stake = min(drop_from, UNLIMITED), min(stake, UNLIMITED)
        self._headroom, self._share = min(headroom, UNLIMITED), share
        self._mistakes, self._noise = mistakes, noise
        self._value = self._win_chance = self._pays = 0.0

    def choose(self, seen: bytes, legal: bytes, wild_code: int) -> int:
        """The number of the action to take."""
        self.observe(seen, legal, wild_code)
        with cython.nogil:
            return self.action()

    def observe(self, seen: bytes, legal: bytes, wild_code: int) -> None:
        """Look at the table. The observation must be a real one."""
        if not 0 <= wild_code < self._hand.lookups.wild_codes:
            raise ValueError("the table has no such wild code")
        self.seen.read_from(seen, legal, wild_code)

    def outlook(self) -> tuple[float, list[float]]:
        """For the position that an expert last chose: its chance to win, and its inputs."""
        return self._win_chance, self._features.chosen_inputs()

    def rehearse(self, hand: bytes, kept: bytes, draws: bytes) -> list[int]:
        """What an expert would throw from a hand after each of some draws, at the table last seen.

        It holds on to the cards that are ``kept``, and throws back a card that completes a show.
        """
        self.seen.load_hand(self._hand)
        self._features.read_table(self._first_drop, self._middle_drop)
        codes = hand  # compiled, this is a pointer
        if self._network is None or not self._hand.load(codes, 0, len(hand), self.seen.wild_code):
            raise ValueError("only an expert can rehearse, and only a hand that the table can have")
        never_thrown, thrown = 0, []
        for code in kept:
            never_thrown |= choice_of(code)
        for code in draws:
            drawn, self._value = choice_of(code), WORST_VALUE
            self._hand.add(drawn)
            card = self._discard_by_value((self._hand.cards() & ~never_thrown) | drawn)
            card = card if self._least_distance else drawn
            self._hand.remove(card)
            thrown.append(lowest_code(card))
        return thrown

    def action(self) -> int:
        """As ``choose``, for the observation that has been written to ``seen``."""
        self.seen.load_hand(self._hand)
        for code in range(JOKER_CODE, -1, -1):
            if self.seen.allows(DECLARE + code) and finish_cards(self._hand) & choice_of(code):
                return DECLARE + code
        slips = self.rng.fraction() < self._mistakes
        self._is_expert = self._network is not None
        if self._is_expert:
            self._features.read_table(self._first_drop, self._middle_drop)
            self._is_expert, self._value = self._features.turns < PATIENCE, WORST_VALUE
        if not self.seen.must_discard():
            return DRAW_CLOSED if slips else self._draw_or_drop()
        cards = self.seen.discards()
        if slips:
            return DISCARD + lowest_code(self._discard_at_random(cards))
        if self._is_expert:
            return DISCARD + lowest_code(self._discard_by_value(cards))
        return DISCARD + lowest_code(self._discard_by_distance(cards))

    def _draw_or_drop(self) -> int:
        distance, takes = distance_to_show(self._hand), False
        if self._is_expert:
            self._is_best_so_far(distance, 0)
        if self.seen.allows(DRAW_OPEN):
            open_card = self.seen.cards_at(OPEN_CARD_AT)
            self._hand.add(open_card)
            after = distance_to_show(self._hand)
            if self._is_expert and after and self._hand.lookups.hand_size <= STANDARD_HAND:
                takes = self._discard_by_value(self._hand.cards() & ~open_card) != 0
            elif after < max(1, distance):
                return DRAW_OPEN
            self._hand.remove(open_card)
        if self.seen.allows(DROP) and self._drop_from and self._should_drop(distance):
            return DROP
        return DRAW_OPEN if takes else DRAW_CLOSED

    def _should_drop(self, distance: int) -> bool:
        has_drawn = self.seen.has_drawn(0)
        price = self._middle_drop if has_drawn else self._first_drop
        if price >= self._headroom:
            return False
        if not self._is_expert:
            points = score_of(self._hand)
            return not has_drawn and distance >= self._drop_from and points > price + self._stake
        # A loss is taken to be spread evenly from 0 to twice its mean. In a pool, the points beyond
        # the limit cost nothing more, but going out has a cost of its own.
        loss_chance = max(LEAST_LOSS_CHANCE, 1 - self._win_chance)
        worst = max(1.0, 2 * self._pays / loss_chance)
        beyond = max(0.0, worst - self._headroom)
        knock_out_chance = loss_chance * beyond / worst
        relief = knock_out_chance * (beyond / 2 - KNOCK_OUT_COST * self._features.full_count)
        return self._value + relief + price + self._stake < 0

    def _discard_at_random(self, cards: Mask) -> Mask:
        """A slip: any of the cards, though never a joker if there is another."""
        naturals = cards & ~self._hand.any_joker()
        for _ in range(self.rng.below(count_cards(naturals))):
            naturals = without_lowest(naturals)
        return lowest_card(naturals or cards)

    def _nearest_discards(self, cards: Mask) -> Mask:
        """Those that leave the least distance, less any jokers if a natural card is among them."""
        nearest, self._least_distance = 0, UNLIMITED
        while cards:
            card = lowest_card(cards)
            self._hand.remove(card)
            distance = distance_to_show(self._hand)
            self._hand.add(card)
            if distance < self._least_distance:
                nearest, self._least_distance = 0, distance
            nearest |= card if distance == self._least_distance else 0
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

    def _discard_by_value(self, cards: Mask) -> Mask:
        """The discard that leaves the best position, or 0 if none beats the best so far.

        It values the nearest discards. Any other leaves the hand one card further from a show, and
        is valued only if it leaves fewer points at risk than all of those.
        """
        nearest, naturals = self._nearest_discards(cards), cards & ~self._hand.any_joker()
        best = self._best_of(nearest, self._least_distance)
        if not nearest & naturals or self._hand.lookups.hand_size > STANDARD_HAND:
            return best
        safer = self._safer_than(nearest, naturals & ~nearest)
        return self._best_of(safer, self._least_distance + 1) or best

    def _safer_than(self, usual: Mask, others: Mask) -> Mask:
        """Those of the other discards that leave fewer points at risk than any usual one."""
        fewest, safer = UNLIMITED, 0
        while usual:
            fewest = min(fewest, self._points_at_risk_without(lowest_card(usual)))
            usual = without_lowest(usual)
        while others:
            card = lowest_card(others)
            safer |= card if self._points_at_risk_without(card) < fewest else 0
            others ^= card
        return safer

    def _points_at_risk_without(self, card: Mask) -> int:
        self._hand.remove(card)
        points = self._hand.unmelded_points()
        self._hand.add(card)
        return points

    def _best_of(self, discards: Mask, distance: int) -> Mask:
        """The best of some discards that leave this distance, if it beats the best so far."""
        best = 0
        while discards:
            card = lowest_card(discards)
            self._hand.remove(card)
            best = card if self._is_best_so_far(distance, card) else best
            self._hand.add(card)
            discards ^= card
        return best

    def _is_best_so_far(self, distance: int, discard: Mask) -> bool:
        """Value the hand's position, and remember it if it is the best of this move."""
        self._features.evaluate(self._network, distance, discard)  # type: ignore[arg-type]
        collects = self._share * self._features.full_counts_collected * self._features.full_count
        value = collects - self._features.pays + self._noise * (self.rng.fraction() - 0.5)
        if value <= self._value:
            return False
        self._value, self._pays = value, self._features.pays
        self._win_chance = self._features.win_chance
        self._features.keep_as_chosen()
        return True
