"""Why some cards are no hand at a table."""

from rummy13._cards.hand import Hand
from rummy13._codes import Code
from rummy13._errors import HandError, plural
from rummy13._rules.rules import Rules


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
