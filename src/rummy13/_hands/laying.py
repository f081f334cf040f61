"""The best arrangement: the search's groups, as melds."""

from itertools import filterfalse

from rummy13._cards.hand import Cards, cards_with
from rummy13._cards.wild import Wild
from rummy13._core import layouts, solver_for
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.meld import Meld, MeldKind, meld_at
from rummy13._hands.problems import Problem, missing_sequences, ungrouped
from rummy13._rules.rules import STANDARD, Rules

_KINDS = list(MeldKind)


def arrange(hand: Cards, *, wild: Wild, rules: Rules = STANDARD) -> Arrangement:
    """The grouping that costs least, which is a valid show if the hand has one.

    Among equally good groupings the choice is repeatable, but may differ between releases.

    >>> best = rm.arrange("4s 5s 6s 9d joker Jd 7s 7h 7d Kc Qh 2c 3d", wild="8")
    >>> print(best.melds[0].kind, best.melds[0], best.points)
    pure_sequence 4S 5S 6S 25
    """
    best = solver_for(rules).arrange(hand, wild)
    loose, wilds = best.loose, best.wilds
    melds: list[Meld] = []
    problems: tuple[Problem, ...] = ()
    if best.special_kind != layouts.NO_MELD:
        for cards in map(cards_with, best.melds):
            melds.append(Meld(_KINDS[best.special_kind], cards, cards))
    else:
        for codes in best.melds:  # before Python 3.12, a comprehension costs a call
            melds.append(meld_at(codes, wilds, rules))
        needs = rules.melds
        problems = missing_sequences(best.pure, best.sequences, best.long_sequences > 0, needs)
        if loose and not problems:
            at_fault = tuple(filterfalse(wilds.is_joker, loose)) if needs.loose_jokers else loose
            problems = (ungrouped(at_fault),) if at_fault else ()
    points = best.points if best.points < layouts.LARGEST_CAP else rules.scoring.cap or 0
    return Arrangement(
        tuple(melds), loose, points, best.raw_points, problems, wilds.rank, wilds.cards
    )
