"""The best that can be made of a hand: its score, whether it is a show, and its discard."""

import attrs

from rummy13._cards.card import Card
from rummy13._cards.hand import CardGroups, Cards, Hand
from rummy13._cards.wild import Wild
from rummy13._core import solver_for
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.judging import judge
from rummy13._hands.laying import arrange
from rummy13._immutable import Immutable
from rummy13._rules.rules import STANDARD, Rules


@attrs.frozen
class BestDiscard(Immutable):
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
    return solver_for(rules).score(hand, wild)


def can_declare(hand: Cards, *, wild: Wild, rules: Rules = STANDARD) -> bool:
    """Whether some grouping of the hand is a valid show.

    >>> rm.can_declare("4s 5s 6s 9d joker Jd 7s 7h 7d Kc Kh Ks 8d", wild="8")
    True
    """
    return solver_for(rules).can_declare(hand, wild)


def best_discard(hand: Cards, *, wild: Wild, rules: Rules = STANDARD) -> BestDiscard:
    """From a hand with the card just drawn, the card that wins, or else leaves fewest points.

    Among equally good cards it takes fewest raw points, and then keeps a joker.

    >>> choice = rm.best_discard("4s 5s 6s 9d JK Jd 7s 7h 7d Kc Kh Ks 7c 2h", wild="8")
    >>> print(choice.card, choice.arrangement.can_declare)
    2H True
    """
    held, solver = hand if type(hand) is Hand else Hand(hand), solver_for(rules)
    card = solver.best_discard(held, wild)
    return BestDiscard(card, arrange(held - card, wild=wild, rules=rules))


def as_shown(hand: Hand, groups: CardGroups | None, wild: Wild, rules: Rules) -> Arrangement:
    """The hand as its player grouped it, or with no groups, at its best."""
    if groups is None:
        return arrange(hand, wild=wild, rules=rules)
    return judge(groups, wild=wild, rules=rules)


def still_held(hand: Hand, groups: CardGroups | None) -> CardGroups:
    """Of groups that may be out of date, those that are still held, and each other card alone."""
    kept, loose = [], hand
    for group in groups or ():
        if all(group.count(card) <= loose.count(card) for card in set(group)):
            kept.append(group)
            loose -= group
    return (*kept, *((card,) for card in loose))
