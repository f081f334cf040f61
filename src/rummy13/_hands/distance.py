"""How far a hand is from a show, and which cards would bring it nearer."""

from rummy13._cards.card import Card
from rummy13._cards.hand import Cards
from rummy13._cards.wild import Wild
from rummy13._core import solver_for
from rummy13._rules.rules import STANDARD, Rules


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
