"""Which cards a cut makes wild at a table."""

from collections.abc import Mapping
from functools import lru_cache

from rummy13._cards.card import CARDS, JOKER, Card, Rank, Suit
from rummy13._cards.wild import FIRST_CUT_CODE, WILD_CODES, Wild, Wilds, no_such_wild, read_wild
from rummy13._codes import Code
from rummy13._errors import HandError
from rummy13._rules.pack import JokerCut, Pack, WildCards

_BY_SUIT = (WildCards.OPPOSITE_COLOUR, WildCards.RANK_AND_NEIGHBOURS)
_RED = (Suit.HEARTS, Suit.DIAMONDS)


def wilds_at(pack: Pack, wild: Wild) -> Wilds:
    """The wild cards that a caller means. A card is the cut card, and a rank is the wild rank."""
    given = read_wild(wild)
    if isinstance(given, int) and not 0 <= given < (
        WILD_CODES if needs_cut_card(pack) else FIRST_CUT_CODE
    ):
        raise no_such_wild(given)
    if given and not pack.wild_joker:
        raise HandError(
            f"the wild is given as {given}, but this table has no wild joker; give none, or use "
            "rules with Pack.wild_joker",
            Code.NO_WILD_JOKER,
        )
    code = given if isinstance(given, int) else _code_of_cut(pack, given)
    if code not in every_wilds(pack):
        raise HandError(
            f"with {pack.wild_cards} jokers the rank {Rank(code)} is not enough; give the cut "
            f"card, as in {Rank(code)}S or seen.cut_card",
            Code.NEEDS_CUT_CARD,
        )
    return every_wilds(pack)[code]


def needs_cut_card(pack: Pack) -> bool:
    """Whether the suit of the cut card matters, so that a rank cannot name the wild cards."""
    return pack.wild_cards in _BY_SUIT


@lru_cache(maxsize=64)
def every_wilds(pack: Pack) -> Mapping[int, Wilds]:
    """The wild cards for each wild code that the table has."""
    always = _of_rank(pack.always_wild)
    found = [Wilds(0, None, tuple(sorted(always)))]
    if needs_cut_card(pack):
        for cut in CARDS:
            rank, cards = _made_wild(pack, cut)
            wild = tuple(sorted(cards | always))
            found.append(Wilds(FIRST_CUT_CODE + cut.code, rank, wild, _counts_as(pack, cut)))
    elif pack.wild_joker:
        found += [Wilds(int(rank), rank, tuple(sorted(_of_rank(rank) | always))) for rank in Rank]
    return {wilds.code: wilds for wilds in found}


def most_jokers(pack: Pack) -> int:
    """The most jokers, printed and wild, that any cut gives the pack."""
    always = _of_rank(pack.always_wild)
    cuts = CARDS[:13] if pack.wild_joker else ()  # one suit is like another
    wild = max([len(_made_wild(pack, cut)[1] | always) for cut in cuts], default=len(always))
    return pack.printed_jokers + wild * pack.decks


def _counts_as(pack: Pack, cut: Card) -> Card | None:
    """The card that a cut counts as: itself, unless it is a printed joker."""
    if cut != JOKER:
        return cut
    return Card(Rank.ACE, Suit.SPADES) if pack.joker_cut is JokerCut.ACE else None


def neighbour(card: Card, step: int) -> Card:
    """The card so many ranks up in the same suit, going round from the king to the ace."""
    suit, rank = divmod(card.code, 13)
    return CARDS[13 * suit + (rank + step) % 13]


def _code_of_cut(pack: Pack, cut: Card) -> int:
    if needs_cut_card(pack):
        return FIRST_CUT_CODE + cut.code
    return int(_made_wild(pack, cut)[0] or 0)


def _made_wild(pack: Pack, cut: Card) -> tuple[Rank | None, set[Card]]:
    """The wild rank and the wild cards that a cut gives."""
    card = _counts_as(pack, cut)
    if card is None:
        return None, set()
    rank = neighbour(card, 1).rank if pack.wild_cards is WildCards.RANK_ABOVE else card.rank
    cards = _of_rank(rank)
    if pack.wild_cards is WildCards.OPPOSITE_COLOUR:
        cards = {other for other in cards if (other.suit in _RED) != (card.suit in _RED)}
    elif pack.wild_cards is WildCards.RANK_AND_NEIGHBOURS:
        cards |= {neighbour(card, -1), neighbour(card, 1)}
    return rank, cards


def _of_rank(rank: Rank | None) -> set[Card]:
    return set() if rank is None else set(CARDS[rank - 1 : JOKER.code : 13])
