"""Which cards a cut makes wild at a table."""

from collections.abc import Mapping
from functools import lru_cache

from rummy13._cards.card import CARDS, JOKER, Card, Rank, Suit
from rummy13._cards.wild import Wild, Wilds, no_such_wild, read_wild
from rummy13._codes import Code
from rummy13._errors import HandError
from rummy13._rules.pack import JokerCut, Pack, WildCards
from rummy13._sizes import FIRST_CUT_CODE, RANKS, WILD_CODES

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
    code = given if isinstance(given, int) else wilds_by_cut(pack)[given.code].code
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
def wilds_by_cut(pack: Pack) -> tuple[Wilds, ...]:
    """The wild cards that each card gives when it is cut, by its code."""
    return tuple(made_wild(pack, cut if pack.wild_joker else None) for cut in CARDS)


@lru_cache(maxsize=64)
def every_wilds(pack: Pack) -> Mapping[int, Wilds]:
    """The wild cards for each wild code that the table has."""
    return {wilds.code: wilds for wilds in (made_wild(pack, None), *wilds_by_cut(pack))}


def most_jokers(pack: Pack) -> int:
    """The most jokers, printed and wild, that any cut gives the pack."""
    return pack.printed_jokers + pack.decks * max(len(wilds.cards) for wilds in wilds_by_cut(pack))


def neighbour(card: Card, step: int) -> Card:
    """The card ``step`` ranks up in the same suit, going round from the king to the ace."""
    suit, rank = divmod(card.code, RANKS)
    return CARDS[RANKS * suit + (rank + step) % RANKS]


def made_wild(pack: Pack, cut: Card | None) -> Wilds:
    """The rule itself: which cards are wild after this cut, or with no cut."""
    card = cut
    if cut == JOKER:
        card = Card(Rank.ACE, Suit.SPADES) if pack.joker_cut is JokerCut.ACE else None
    rank, cards = None, set()
    if card is not None:
        rank = neighbour(card, 1).rank if pack.wild_cards is WildCards.RANK_ABOVE else card.rank
        cards = _of_rank(rank)
        if pack.wild_cards is WildCards.OPPOSITE_COLOUR:
            cards = {other for other in cards if (other.suit in _RED) != (card.suit in _RED)}
        elif pack.wild_cards is WildCards.RANK_AND_NEIGHBOURS:
            cards |= {neighbour(card, -1), neighbour(card, 1)}
    wild = tuple(sorted(cards | _of_rank(pack.always_wild)))
    if cut is not None and needs_cut_card(pack):
        return Wilds(FIRST_CUT_CODE + cut.code, rank, wild, card)
    return Wilds(int(rank or 0), rank, wild)


def _of_rank(rank: Rank | None) -> set[Card]:
    return set() if rank is None else set(CARDS[rank - 1 : JOKER.code : RANKS])
