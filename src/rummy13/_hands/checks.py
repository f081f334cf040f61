"""Whether some cards could be on this table, and if not, why not."""

from rummy13._cards.hand import Cards, Hand
from rummy13._cards.wild import Wild, Wilds
from rummy13._hands.refusals import hand_refusal
from rummy13._hands.search import solver_for
from rummy13._rules.rules import Rules


def checked(cards: Cards, wild: Wild, rules: Rules, over: int | None) -> tuple[Hand, Wilds]:
    """The hand and its wild cards. It has ``over`` cards more than the hand size, or any number."""
    hand = cards if type(cards) is Hand else Hand(cards)
    solver = solver_for(rules)
    wilds = solver.wilds(wild)
    if not solver.accepts(hand) or (over is not None and len(hand) != rules.melds.hand_size + over):
        raise hand_refusal(hand, rules, over)
    return hand, wilds
