"""Whether some cards could be on this table, and if not, why not."""

from rummy13._cards.hand import Cards, Hand
from rummy13._cards.wild import Wild, Wilds
from rummy13._codes import Code
from rummy13._errors import HandError, plural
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


def hand_refusal(hand: Hand, rules: Rules, over: int | None) -> HandError:
    """Say what is wrong with cards that the search would not take."""
    size, pack = rules.melds.hand_size, rules.pack
    if over is not None and len(hand) != size + over:
        wanted = f"{size + over}: a hand and the card just drawn" if over else f"a hand of {size}"
        if not over and len(hand) == size + 1:
            wanted += "; discard one first"
        return HandError(
            f"got {plural(len(hand), 'card')}, but expected {wanted}", Code.WRONG_COUNT
        )
    card = next(card for card in hand if hand.count(card) > pack.copies(card))
    return HandError(
        f"the hand has {hand.count(card)} of {card}, but the pack has only {pack.copies(card)}",
        Code.TOO_MANY_COPIES,
    )
