"""The brute force for large hands: list every meld, and let an integer program choose among them.

It reads groups as ``brute`` does. Its one short cut is that a joker that stands in is
ANY joker. The tests hold it against ``brute``, which takes none, on small hands.
"""

from collections import Counter
from itertools import combinations, product

import numpy as np
from scipy.optimize import LinearConstraint, milp

from tests import brute

ANY = "any joker"


def every_meld(cards, wild, melds, most_added):
    """Each group of the cards that is a meld with some number of new ones: (group, added, kind)."""
    jokers = sum(brute.is_joker(card, wild) for card in cards)
    pools = [sorted({c for c in cards if c[i] == key}) for i in (0, 1) for key in range(14)]
    cores = {core for pool in pools for n in range(len(pool) + 1) for core in combinations(pool, n)}
    cores |= {(card,) * n for card in cards for n in range(cards.count(card) + 1)}
    standing_in = melds.replace(joker_tunnela=False)
    for core in sorted(cores):
        is_natural = not any(brute.is_joker(card, wild) for card in core)
        may_have_jokers = is_natural or bool(melds.sequence_jokers)
        for count, added in product(range(jokers * may_have_jokers + 1), range(most_added + 1)):
            if 3 <= (size := len(core) + count + added) <= 13:
                group = core + (brute.PRINTED,) * count
                kind = brute.kind(group, wild, standing_in if count else melds, size)
                if kind == brute.PURE or (kind and may_have_jokers):
                    yield core + (ANY,) * count, added, kind


def choose(cards, wild, found, gains, *limits):
    """The most gain from melds that share no card, within limits of (row, low, high). Or None."""
    if not found:
        return 0 if all(low <= 0 for _, low, _ in limits) else None
    held = Counter(cards)
    rows = [([group.count(card) for group, _, _ in found], 0, held[card]) for card in held]

    def jokers(group):
        return sum(card == ANY or brute.is_joker(card, wild) for card in group)

    rows.append(([jokers(group) for group, _, _ in found], 0, jokers(cards)))
    matrix, lows, highs = zip(*rows, *limits, strict=True)
    result = milp(
        -np.array(gains, float),
        constraints=LinearConstraint(np.array(matrix), lows, highs),
        integrality=np.ones(len(found)),
        options={"mip_rel_gap": 0, "presolve": False},
    )
    assert result.status in (0, 2), result.message  # solved, or proved impossible
    return round(-result.fun) if result.success else None


def sequences_needed(found, melds):
    return [
        ([kind == brute.PURE for _, _, kind in found], melds.pure_sequences, np.inf),
        ([kind != brute.SET for _, _, kind in found], melds.sequences, np.inf),
        (
            [k != brute.SET and len(g) + added >= melds.long_sequence for g, added, k in found],
            min(1, melds.sequences),
            np.inf,
        ),
    ]


def solve(cards, wild, rules):
    """As ``brute.solve``."""
    melds, scoring = rules.melds, rules.scoring
    if reaches(cards, wild, melds, 0):
        return 0, True
    found = list(every_meld(cards, wild, melds, 0))
    values = [brute.value(group, {*wild, ANY}, scoring) for group, _, _ in found]
    saved = choose(cards, wild, found, values, *sequences_needed(found, melds)) or 0
    if scoring.short_of_sequences == "pure_exempt":
        pure = [value * (meld[2] == brute.PURE) for value, meld in zip(values, found, strict=True)]
        saved = max(saved, choose(cards, wild, found, pure))
    return brute.value(cards, wild, scoring) - saved, False


def reaches(cards, wild, melds, replaced):
    """Whether some of the cards, with up to ``replaced`` new ones, make a valid show."""
    if brute.special_distance(cards, wild, melds) <= replaced:
        return True
    found = list(every_meld(cards, wild, melds, replaced))
    if melds.loose_jokers:  # a joker alone is then as good as a set
        found += [((ANY,), 0, brute.SET), ((), 1, brute.SET)]
    new = [added for _, added, _ in found], 0, replaced
    size = [len(group) + added for group, added, _ in found], melds.hand_size, melds.hand_size
    needs = sequences_needed(found, melds)
    return choose(cards, wild, found, [0] * len(found), new, size, *needs) is not None
