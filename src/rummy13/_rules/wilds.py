"""Which cards a cut makes wild at a table."""

from functools import cache

from rummy13._cards.card import CARDS, Card, Rank
from rummy13._cards.wild import Wild, Wilds, no_such_wild, read_wild
from rummy13._codes import Code
from rummy13._errors import HandError
from rummy13._rules.pack import Pack


def wilds_at(pack: Pack, wild: Wild) -> Wilds:
    """The wild cards that a caller means by a rank, a cut card or a wild code."""
    given = read_wild(wild)
    code = int(given.rank or Rank.ACE) if isinstance(given, Card) else given
    if not 0 <= code <= len(Rank):
        raise no_such_wild(code)
    if code and not pack.wild_joker:
        raise HandError(
            f"the wild rank is given as {Rank(code)}, but this table has no wild joker; "
            "give none, or use rules with Pack.wild_joker",
            Code.NO_WILD_JOKER,
        )
    return every_wilds(pack)[code]


@cache  # there are few packs
def every_wilds(pack: Pack) -> tuple[Wilds, ...]:
    """The wild cards for each wild code that the table has."""
    return tuple(
        Wilds(code, rank, tuple(card for card in CARDS if rank and card.rank is rank))
        for code, rank in enumerate([None, *Rank] if pack.wild_joker else [None])
    )
