"""Make hidden hands likely, by the Metropolis algorithm.

Two hidden cards swap places, again and again. Each hand has an *energy*, which grows with its
distance and its points. A swap that lowers the total is kept, and one that raises it by ``e`` is
kept with the chance ``exp(-e)``. So the more that a seat has drawn, and the more its energy is made
to weigh, the nearer a show and the cheaper its hand ends up.
"""

from rummy13._core.shim import exp
from rummy13._players.policy.prices import full_count
from rummy13._players.policy.rng import SplitMix64
from rummy13._rules.rules import Rules
from rummy13._search.bits import choice_of
from rummy13._search.distance import distance_to_show
from rummy13._search.points import score_of
from rummy13._search.pure_sequences import holds_pure_sequences
from rummy13._search.solver import solver_for

SWEEPS = 16  # the swaps that are tried for each hidden card in a hand
FORBIDDING = 100.0  # an energy that no swap could afford


class HiddenHand:
    """A seat's cards. ``per_card`` weighs its distance, and ``per_count`` its points in counts."""

    def __init__(
        self, rules: Rules, codes: bytes, wild_code: int, per_card: float, per_count: float
    ) -> None:
        self._hand = solver_for(rules).new_bounded_search()
        if not self._hand.load(codes, 0, len(codes), wild_code):
            raise ValueError("the table cannot have this hand")
        self._per_card, self._per_point = per_card, per_count / full_count(rules)
        self._closed_joker = rules.play.closed_joker or 0
        self._earned_cut = self._earns_cut()
        self.energy = self.weigh()

    def swap(self, lost: int, gained: int) -> None:
        self._hand.remove(choice_of(lost))
        self._hand.add(choice_of(gained))

    def weigh(self) -> float:
        """Its energy. It may not gain or lose the sight of a closed joker, nor be a show."""
        if self._earns_cut() != self._earned_cut:
            return 2 * FORBIDDING
        if not (self._per_card or self._per_point):
            return 0.0
        distance = distance_to_show(self._hand)
        if not distance:
            return FORBIDDING
        return self._per_card * distance + self._per_point * score_of(self._hand)

    def _earns_cut(self) -> bool:
        wild_code = self._hand.wild_code
        self._hand.set_wilds(0)
        earns = self._closed_joker > 0 and holds_pure_sequences(self._hand, self._closed_joker)
        self._hand.set_wilds(wild_code)
        return earns


def resample(cards: bytearray, holders: list[HiddenHand], seed: int) -> None:
    """Swap the codes in ``cards``. The first are held by ``holders``, and the rest by nobody."""
    rng, held = SplitMix64(seed), min(len(holders), len(cards))
    for attempt in range(SWEEPS * held):
        one, two = attempt % held, rng.below(len(cards))
        hand, other = holders[one], holders[two] if two < held else None
        given, taken = cards[one], cards[two]
        if hand is other:
            continue
        hand.swap(given, taken)
        energy, others_energy = hand.weigh(), 0.0
        rise = energy - hand.energy
        if other is not None:
            other.swap(taken, given)
            others_energy = other.weigh()
            rise += others_energy - other.energy
        if rise <= 0 or rng.fraction() < exp(-rise):
            cards[one], cards[two], hand.energy = taken, given, energy
            if other is not None:
                other.energy = others_energy
        else:
            hand.swap(taken, given)
            if other is not None:
                other.swap(given, taken)
