"""The best that can be made of a hand: its score, its arrangement and its discard."""

from collections.abc import Iterable

import attrs

from rummy13._cards.card import Card
from rummy13._cards.hand import CardGroups, Cards, Hand
from rummy13._cards.wild import Wild, Wilds
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.checks import checked, hand_refusal
from rummy13._hands.judging import judge
from rummy13._hands.laying import best_arrangement
from rummy13._hands.search import Solver, solver_for
from rummy13._rules.rules import STANDARD, Rules


@attrs.frozen
class BestDiscard:
    """What :func:`best_discard` advises."""

    card: Card
    """The card to discard, or to put on the finish slot."""
    arrangement: Arrangement
    """The best arrangement of the cards that are kept."""


def score(hand: Cards, *, wild: Wild, rules: Rules = STANDARD) -> int:
    """The least points that any grouping of the hand costs, after the cap.

    >>> rm.score("4s 5s 6s 9d joker Jd 7s 7h 7d Kc Qh 2c 3d", wild="8")
    25
    """
    # This is the hottest call, so the search does the checks while it reads the cards.
    held, solver = hand if type(hand) is Hand else Hand(hand), solver_for(rules)
    points = solver.score(held, solver.wilds(wild), True)
    if points < 0:
        raise hand_refusal(held, rules, 0)
    return points


def can_declare(hand: Cards, *, wild: Wild, rules: Rules = STANDARD) -> bool:
    """Whether some grouping of the hand is a valid show.

    >>> rm.can_declare("4s 5s 6s 9d joker Jd 7s 7h 7d Kc Kh Ks 8d", wild="8")
    True
    """
    held, wilds = checked(hand, wild, rules, 0)
    return solver_for(rules).is_within(held, wilds, 0)


def arrange(hand: Cards, *, wild: Wild, rules: Rules = STANDARD) -> Arrangement:
    """The grouping that costs least, which is a valid show if the hand has one.

    Among equally good groupings the choice is repeatable, but may differ between releases.

    >>> best = rm.arrange("4s 5s 6s 9d joker Jd 7s 7h 7d Kc Qh 2c 3d", wild="8")
    >>> print(best.melds[0].kind, best.melds[0], best.points)
    pure_sequence 4S 5S 6S 25
    """
    held, wilds = checked(hand, wild, rules, 0)
    return best_arrangement(held, wilds, rules)


def best_discard(hand: Cards, *, wild: Wild, rules: Rules = STANDARD) -> BestDiscard:
    """From a hand with the card just drawn, the card that wins, or else leaves fewest raw points.

    Among equally good cards it keeps a joker.

    >>> choice = rm.best_discard("4s 5s 6s 9d JK Jd 7s 7h 7d Kc Kh Ks 7c 2h", wild="8")
    >>> print(choice.card, choice.arrangement.can_declare)
    2H True
    """
    held, wilds = checked(hand, wild, rules, 1)
    solver = solver_for(rules)
    card = cheapest_discard(held, solver.discards(held, wilds, 0) or held, wilds, solver)
    return BestDiscard(card, best_arrangement(held - card, wilds, rules))


def cheapest_discard(hand: Hand, choices: Iterable[Card], wilds: Wilds, solver: Solver) -> Card:
    """Of some cards of a hand, the one that leaves fewest raw points. A tie keeps a joker."""
    return min(
        choices, key=lambda card: (solver.score(hand - card, wilds, False), wilds.is_joker(card))
    )


def as_shown(hand: Hand, groups: CardGroups | None, wild: Wild, rules: Rules) -> Arrangement:
    """The hand as its player grouped it, or with no groups, at its best."""
    if groups is None:
        return arrange(hand, wild=wild, rules=rules)
    return judge(groups, wild=wild, rules=rules)
