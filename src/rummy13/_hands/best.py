"""What the search says of a hand: its score, its best groups, its discard and its distance."""

from itertools import chain, filterfalse

import attrs

from rummy13._cards.card import Card
from rummy13._cards.hand import CardGroups, Cards, Hand
from rummy13._cards.wild import Wild
from rummy13._codes import ProblemCode
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.judging import judge
from rummy13._hands.problems import Problem, missing_sequences
from rummy13._immutable import Immutable
from rummy13._rules.rules import STANDARD, Rules
from rummy13._search import layouts, solver_for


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

    :param hand: its cards, as text, a list or a :class:`Hand`.
    :param wild: the cut card, the wild rank, or ``None``.
    :param rules: the table.
    :raises HandError: for the wrong number of cards, or more copies than the pack has.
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
    """Groups that may be out of date, less any card that has gone, and each other card alone."""
    kept, loose = [], hand
    for group in groups or ():
        held = []
        for card in group:
            if card in loose:
                held.append(card)
                loose -= card
        kept += [tuple(held)] if held else []
    return (*kept, *((card,) for card in loose))


def arrange(hand: Cards, *, wild: Wild, rules: Rules = STANDARD) -> Arrangement:
    """The grouping that costs least, which is a valid show if the hand has one.

    Among equally good groupings the choice is repeatable, but may differ between releases.

    >>> best = rm.arrange("4s 5s 6s 9d joker Jd 7s 7h 7d Kc Qh 2c 3d", wild="8")
    >>> print(best.melds[0].kind, best.melds[0], best.points)
    pure_sequence 4S 5S 6S 25
    """
    best = solver_for(rules).arrange(hand, wild)
    melds, loose, wilds, needs = best.melds, best.loose, best.wilds, rules.melds
    counted: tuple[Card, ...] = ()
    problems: tuple[Problem, ...] = ()
    if best.special_kind == layouts.NO_MELD:
        counted = tuple(sorted([*loose, *chain(*melds)])) if best.melds_count else loose
        problems = missing_sequences(best.pure, best.sequences, best.long_sequences > 0, needs)
        if loose and not problems:
            at_fault = tuple(filterfalse(wilds.is_joker, loose)) if needs.loose_jokers else loose
            problems = (Problem(ProblemCode.UNGROUPED, (), at_fault),) if at_fault else ()
    points, scoring = best.points, rules.scoring
    points = points if points < layouts.LARGEST_CAP else scoring.cap or 0
    return Arrangement(
        melds,
        loose,
        points,
        best.raw_points,
        problems,
        wilds.rank,
        wilds.cards,
        counted,
        scoring.values,
    )


def distance(hand: Cards, *, wild: Wild, rules: Rules = STANDARD) -> int:
    """The fewest cards to replace before the hand is a valid show. 0 if it is one.

    Any card counts as obtainable, however many copies of it the pack has left. For a hand with
    one card over, as after a draw, it is the least distance that a discard can leave.

    >>> rm.distance("4s 5s 6s 9d JK Jd 7s 7h 7d Kc Qh 2c 3d", wild="8")
    3
    >>> rm.distance("4s 5s 6s 9d JK Jd 7s 7h 7d Kc Qh 2c 3d 7c", wild="8")
    2
    """
    return solver_for(rules).distance(hand, wild)


def outs(hand: Cards, *, wild: Wild, rules: Rules = STANDARD) -> tuple[Card, ...]:
    """The different cards whose draw lowers the distance, sorted.

    A card is left out if the hand already holds every copy that the pack has.

    >>> print(*rm.outs("4s 5s 6s 7s 9d 10d Jd 7h 7c 7d Kc Qc 3d", wild=None))
    AC JC JK
    """
    return solver_for(rules).outs(hand, wild)
