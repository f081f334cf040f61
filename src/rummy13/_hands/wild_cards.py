"""Which cards are wild for a hand, and what the value cards among them are worth."""

from rummy13._cards.card import Card
from rummy13._cards.hand import Cards
from rummy13._cards.wild import Wild
from rummy13._rules.rules import STANDARD, Rules, check_is_rules
from rummy13._rules.wilds import neighbour, wilds_at
from rummy13._search import solver_for


def wild_cards(wild: Wild, *, rules: Rules = STANDARD) -> tuple[Card, ...]:
    """The cards that are wild, sorted, given the cut card. Printed jokers are not listed.

    >>> rules = rm.Rules(pack=rm.Pack(wild_cards="opposite_colour"))
    >>> print(*rm.wild_cards("8S", rules=rules))
    8H 8D
    """
    check_is_rules(rules)
    return wilds_at(rules.pack, wild).cards


def value_of(hand: Cards, *, wild: Wild, rules: Rules = STANDARD) -> int:
    """What the value cards among any cards collect from each opponent. 0 at a table without them.

    >>> rm.value_of("7S 8S 9S 9S KH", wild="8S", rules=rm.presets.TWENTY_ONE_CARD)
    110
    """
    held, wilds = solver_for(rules).checked(hand, wild, None)
    prices, cut = rules.scoring.value_cards, wilds.cut
    if prices is None or cut is None:
        return 0
    counts = [held.count(neighbour(cut, step)) for step in (-1, 0, 1)]
    marriages = min(counts)
    single = sum((0, *prices.copies)[count - marriages] for count in counts)
    return (0, *prices.marriages)[marriages] + single
