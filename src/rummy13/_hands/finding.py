"""The meld that some cards are, and every meld that they could form."""

from rummy13._arguments import check_number
from rummy13._cards.hand import Cards, sorted_codes
from rummy13._cards.meld import Meld
from rummy13._cards.wild import Wild
from rummy13._codes import Code
from rummy13._errors import HandError
from rummy13._rules.rules import STANDARD, Rules
from rummy13._search import solver_for
from rummy13._sizes import LONGEST_SEQUENCE, SHORTEST_MELD

_MOST_MELDS = 2_000_000


def classify(cards: Cards, *, wild: Wild, rules: Rules = STANDARD) -> Meld | None:
    """The strongest meld that the cards make all together, or ``None`` if they make none.

    >>> print(rm.classify("4H 5H 6H", wild="5").kind)
    pure_sequence
    >>> print(rm.classify("7S 7S 7H", wild=None))
    None
    """
    solver = solver_for(rules)
    held, wilds = solver.checked(cards, wild, None)
    return solver.meld(sorted_codes(held), wilds.code)


def find_melds(
    hand: Cards, *, wild: Wild, rules: Rules = STANDARD, max_size: int = LONGEST_SEQUENCE
) -> tuple[Meld, ...]:
    """Every different meld among any number of cards, each taken alone, strongest kind first.

    Dozens of cards with many jokers can form millions of long melds, at some 350 bytes each.

    >>> print(*rm.find_melds("4S 5S 6S 6H JK", wild=None, max_size=3), sep=", ")
    4S 5S 6S, 4S 5S JK, 4S JK 6S, 5S 6S JK, 6S 6H JK

    :param max_size: the most cards in a meld.
    :raises HandError: for more than two million melds, which a lower ``max_size`` avoids.
    """
    solver = solver_for(rules)
    held, wilds = solver.checked(hand, wild, None)
    max_size = min(check_number("max_size", max_size, SHORTEST_MELD), LONGEST_SEQUENCE)
    lister = solver.lister(sorted_codes(held), wilds.code, max_size)
    if (total := lister.count()) > _MOST_MELDS:
        raise HandError(
            f"these cards form {total:,} melds, too many to list; pass a lower max_size",
            Code.TOO_MANY_MELDS,
        )
    return lister.melds()
