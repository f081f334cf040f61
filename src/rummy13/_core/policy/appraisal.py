"""The expert's value for every choice in a move, where its ``Policy`` keeps only the best."""

from typing import TypeAlias

from rummy13._core.bits import Mask, lowest_card, lowest_code, without_lowest
from rummy13._core.layouts import OPEN_CARD_AT
from rummy13._core.lookups import UNLIMITED
from rummy13._core.policy.features import Features
from rummy13._core.policy.network import Network
from rummy13._core.policy.observation import Observation
from rummy13._core.search.distance import distance_to_show
from rummy13._core.search.points import score_of
from rummy13._core.search.solver import solver_for
from rummy13._rules.rules import Rules

Appraisal: TypeAlias = tuple[float, float, int, list[int], int]
"""A position's value and chance to win, and its hand's distance, unseen outs and points."""


class Appraiser:
    """It values the positions that one observation can lead to. The observation must be real."""

    def __init__(
        self,
        rules: Rules,
        players: int,
        network: Network,
        seen: bytes,
        legal: bytes,
        wild_code: int,
    ) -> None:
        self._hand, self._seen = solver_for(rules).new_bounded_search(), Observation(players)
        if not 0 <= wild_code < self._hand.lookups.wild_codes:
            raise ValueError("the table has no such wild code")
        self._network, self._features = network, Features(rules, self._hand, self._seen)
        self._seen.read_from(seen, legal, wild_code)
        self._seen.load_hand(self._hand)
        drops = rules.format.drops
        self._features.read_table(
            min(drops.first or 0, UNLIMITED), min(drops.middle or 0, UNLIMITED)
        )

    def before_closed_draw(self) -> Appraisal:
        return self._appraised(0)

    def after_each_discard(self) -> dict[int, Appraisal]:
        """By the code of each card that may be discarded."""
        return self._after_each(self._seen.discards())

    def after_open_draw(self) -> dict[int, Appraisal]:
        """By the code of each other card that could then be discarded."""
        open_card = self._seen.cards_at(OPEN_CARD_AT)
        others = self._hand.cards()
        self._hand.add(open_card)
        found = self._after_each(others)
        self._hand.remove(open_card)
        return found

    def _after_each(self, discards: Mask) -> dict[int, Appraisal]:
        found = {}
        while discards:
            card = lowest_card(discards)
            self._hand.remove(card)
            found[lowest_code(card)] = self._appraised(card)
            self._hand.add(card)
            discards ^= card
        return found

    def _appraised(self, discard: Mask) -> Appraisal:
        distance = distance_to_show(self._hand)
        self._features.evaluate(self._network, distance, discard)
        outs, codes = self._features.outs, []
        while outs:
            for _ in range(self._seen.unseen_among(lowest_card(outs))):
                codes.append(lowest_code(outs))
            outs = without_lowest(outs)
        collects = self._features.full_counts_collected * self._features.full_count
        value = collects - self._features.pays
        return value, self._features.win_chance, distance, codes, score_of(self._hand)
