"""The best arrangement: the search's groups, as melds."""

from rummy13._cards.hand import Cards, cards_with
from rummy13._cards.wild import Wild
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.meld import Meld, MeldKind, meld_at
from rummy13._hands.problems import NO_PURE_SEQUENCE, missing_sequences, ungrouped
from rummy13._hands.search import solver_for
from rummy13._rules.rules import STANDARD, Rules

_KINDS = list(MeldKind)


def arrange(hand: Cards, *, wild: Wild, rules: Rules = STANDARD) -> Arrangement:
    """The grouping that costs least, which is a valid show if the hand has one.

    Among equally good groupings the choice is repeatable, but may differ between releases.

    >>> best = rm.arrange("4s 5s 6s 9d joker Jd 7s 7h 7d Kc Qh 2c 3d", wild="8")
    >>> print(best.melds[0].kind, best.melds[0], best.points)
    pure_sequence 4S 5S 6S 25
    """
    groups, loose, points, raw, pure, sequences, special, wilds = solver_for(rules).groups(
        hand, wild
    )
    if not groups:
        return Arrangement((), loose, points, raw, NO_PURE_SEQUENCE, wilds.rank, wilds.cards)
    if special >= 0:
        melds = [Meld(_KINDS[special], cards, cards) for cards in map(cards_with, groups)]
        return Arrangement(tuple(melds), loose, 0, 0, (), wilds.rank, wilds.cards)
    melds = []
    for group in groups:  # before Python 3.12, a comprehension costs a call
        melds.append(meld_at(group, wilds, rules))
    problems = missing_sequences(pure, sequences, rules.melds.pure_sequences, rules.melds.sequences)
    if loose and not problems:
        problems = (ungrouped(loose),)
    return Arrangement(tuple(melds), loose, points, raw, problems, wilds.rank, wilds.cards)
