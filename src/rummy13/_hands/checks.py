"""Whether some cards and a wild rank could be on this table, and if not, why not."""

from collections import Counter
from collections.abc import Sequence

from rummy13._cards.card import CARDS
from rummy13._cards.hand import Cards, Hand
from rummy13._cards.wild import WILD_RANKS, Wild, wild_code
from rummy13._codes import Code
from rummy13._errors import HandError, plural
from rummy13._hands.search.backend import walk
from rummy13._hands.search.tables import table_for
from rummy13._rules.rules import Rules


def checked(cards: Cards, wild: Wild, rules: Rules, over: int | None) -> tuple[bytes, int]:
    """The sorted codes and the wild code, of ``over`` cards more than a hand, or of any number."""
    codes = (cards if type(cards) is Hand else Hand(cards))._codes
    rank = wild_code(wild)
    possible = walk.accepts(table_for(rules), codes, rank)
    if not possible or (over is not None and len(codes) != rules.melds.hand_size + over):
        raise refusal(codes, rank, rules, over)
    return codes, rank


def refusal(codes: Sequence[int], wild: int, rules: Rules, over: int | None) -> HandError:
    """Say what is wrong with cards that the search would not take."""
    size = rules.melds.hand_size
    if over is not None and len(codes) != size + over:
        wanted = f"{size + over}: a hand and the card just drawn" if over else f"a hand of {size}"
        if not over and len(codes) == size + 1:
            wanted += "; discard one first"
        return HandError(
            f"got {plural(len(codes), 'card')}, but expected {wanted}", Code.WRONG_COUNT
        )
    for code, copies in Counter(codes).items():
        card = CARDS[code]
        if copies > rules.pack.copies(card):
            return HandError(
                f"the hand has {copies} of {card}, but the pack has only {rules.pack.copies(card)}",
                Code.TOO_MANY_COPIES,
            )
    return HandError(
        f"the wild rank is given as {WILD_RANKS[wild]}, but this table has no wild joker; "
        "give none, or use rules with Pack.wild_joker",
        Code.NO_WILD_JOKER,
    )
