"""The best that can be made of a hand: its score, its arrangement and its discard."""

import attrs

from rummy13._cards.card import CARDS, Card
from rummy13._cards.hand import Cards, Hand, without
from rummy13._cards.wild import JOKER_CODES, Wild, wild_code
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.checks import checked, refusal
from rummy13._hands.laying import best_arrangement
from rummy13._hands.search.backend import walk
from rummy13._hands.search.tables import table_for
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
    codes = (hand if type(hand) is Hand else Hand(hand))._codes
    points = walk.score(table_for(rules), codes, wild_code(wild), True)
    if points < 0:
        raise refusal(codes, wild_code(wild), rules, 0)
    return points


def can_declare(hand: Cards, *, wild: Wild, rules: Rules = STANDARD) -> bool:
    """Whether some grouping of the hand is a valid show.

    >>> rm.can_declare("4s 5s 6s 9d joker Jd 7s 7h 7d Kc Kh Ks 8d", wild="8")
    True
    """
    codes, rank = checked(hand, wild, rules, 0)
    return walk.shows(table_for(rules), codes, rank, 0)


def arrange(hand: Cards, *, wild: Wild, rules: Rules = STANDARD) -> Arrangement:
    """The grouping that costs least, which is a valid show if the hand has one.

    Among equally good groupings the choice is repeatable, but may differ between releases.

    >>> best = rm.arrange("4s 5s 6s 9d joker Jd 7s 7h 7d Kc Qh 2c 3d", wild="8")
    >>> print(best.melds[0].kind, best.melds[0], best.points)
    pure_sequence 4S 5S 6S 25
    """
    codes, rank = checked(hand, wild, rules, 0)
    return best_arrangement(codes, rank, rules)


def best_discard(hand: Cards, *, wild: Wild, rules: Rules = STANDARD) -> BestDiscard:
    """From a hand with the card just drawn, the card that wins, or else leaves fewest raw points.

    Among equally good cards it keeps a joker.

    >>> choice = rm.best_discard("4s 5s 6s 9d JK Jd 7s 7h 7d Kc Kh Ks 7c 2h", wild="8")
    >>> print(choice.card, choice.arrangement.can_declare)
    2H True
    """
    codes, rank = checked(hand, wild, rules, 1)
    table = table_for(rules)

    def cost(code: int) -> tuple[int, bool]:
        return walk.score(table, without(codes, code), rank, False), code in JOKER_CODES[rank]

    code = min(finishes(codes, rank, rules) or codes, key=cost)
    return BestDiscard(CARDS[code], best_arrangement(without(codes, code), rank, rules))


def finishes(codes: bytes, wild: int, rules: Rules) -> list[int]:
    """In a checked hand with one card over, the different cards that leave a valid show."""
    table = table_for(rules)
    if not walk.shows(table, codes, wild, 0):
        return []
    return [
        code for code in dict.fromkeys(codes) if walk.shows(table, without(codes, code), wild, 0)
    ]
