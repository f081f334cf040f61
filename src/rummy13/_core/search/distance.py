"""How many cards a hand is from a show, and its *outs*: the cards whose draw brings one nearer.

With no wild rank, ``4S 5S 6S 7S 9D 10D JD 7H 7C 7D QC KC 3D`` can keep all but ``3D``. So it lacks
one card at least, and as it has a pure run already, its distance is 1. The one gap in that choice
is beside ``QC KC``. So ``JC``, ``AC`` and a joker are its outs, and the walk is never needed.
"""

from rummy13._core.bits import EVERY_CARD, PRINTED_JOKER, Mask, lowest_card
from rummy13._core.search.kept_cards import KeptCards
from rummy13._core.search.points import Search


def distance_to_show(hand: Search, kept: KeptCards) -> int:
    """The fewest blanks that make the hand a valid show."""
    return distance_from(hand, kept, least_blanks(hand, kept))


def least_blanks(hand: Search, kept: KeptCards) -> int:
    """The slots that neither the most cards kept nor the jokers fill. 0 if that is not known."""
    if not kept.is_usable or not kept.list_parts(hand):
        return 0
    slots = hand.lookups.hand_size - hand.jokers
    return max(0, slots - kept.most_kept(slots))


def distance_from(hand: Search, kept: KeptCards, blanks: int) -> int:
    """The distance, given ``least_blanks``. The two are equal if those blanks make a pure run."""
    if blanks and kept.best_can_be_pure(blanks):
        return blanks
    while not hand.can_show(blanks):
        blanks += 1
    return blanks


def outs_of(hand: Search, kept: KeptCards) -> Mask:
    """The hand's outs, less those of which it holds every copy."""
    least = least_blanks(hand, kept)
    distance = distance_from(hand, kept, least)
    if not distance:
        return 0
    possible, sure = EVERY_CARD | PRINTED_JOKER, 0
    # If the bound is known and is the distance, an out is a joker or lets one more card be kept.
    if distance == least:
        kept.collect_best(distance - 1)
        jokers = hand.any_joker()
        possible = kept.fillers | jokers
        sure = (kept.sure_fillers & ~jokers) | (jokers if kept.any_can_be_pure else 0)

    in_pack = ~hand.held_at_least(hand.lookups.decks)
    if hand.printed >= hand.lookups.printed_jokers:
        in_pack ^= PRINTED_JOKER
    doubtful = possible & ~sure & in_pack
    while doubtful:  # the walk decides for each
        card = lowest_card(doubtful)
        hand.add(card)
        sure |= card if hand.can_show(distance - 1) else 0
        hand.remove(card)
        doubtful ^= card
    return sure & in_pack
