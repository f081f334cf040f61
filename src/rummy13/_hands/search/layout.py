"""The lists that lookups.py is filled from. This runs once for a table, so it is plain Python."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from rummy13._cards.card import Card
from rummy13._cards.wild import WILD_CODES, Wilds
from rummy13._rules.melds import AceRule

PAST_KING = {AceRule.LOW: 0, AceRule.HIGH_OR_LOW: 1, AceRule.WRAPS: 4}
"""How many ranks may follow a king in a window of five."""


def tallies(values: Sequence[int], choices: Mapping[int, Wilds]) -> list[int]:
    """For each wild code and each byte, three counts in one number, so that one sum keeps them all.

    From the low bits up they are points, jokers and printed jokers. A byte that is no card, and any
    byte under a wild code that the table lacks, counts as more printed jokers than a pack has.
    """
    joker, printed = 1 << 16, 1 << 32
    found = [100 * printed] * (256 * WILD_CODES)
    for code, wilds in choices.items():
        cards = [joker if card in wilds.jokers else values[card % 13] for card in range(52)]
        found[256 * code : 256 * code + 53] = [*cards, joker + printed]
    return found


def runs(past_king: int) -> list[list[int]]:
    """The ranks, from 0 for an ace, of the run of 3, 4 and 5 that starts on each rank in turn.

    One that would go too far past the king is empty.
    """
    return [
        [rank % 13 for rank in range(start, start + size)] if start + size <= 13 + past_king else []
        for start in range(13)
        for size in (3, 4, 5)
    ]


def windows(lowest: int, runs: list[list[int]]) -> list[list[int]]:
    """The sequences that could hold a card with nothing below it, longest first."""
    found = [
        run
        for run in runs
        # It starts at the card, or above it and comes round by the ace. A long one must also end
        # on a card that could be held.
        if lowest in run and run[0] >= lowest and (len(run) == 3 or run[-1] >= lowest)
    ]
    if not any(run[0] == lowest for run in found):
        found.append(list(range(lowest, 13)))  # no room above: the jokers will go below it
    return sorted(found, key=len, reverse=True)


def ends(run: list[int]) -> int:
    """The cards without which a long window is only a shorter one with a spare joker."""
    return rank_mask([run[0], run[-1]]) if len(run) > 3 else 0


def rank_mask(ranks: Iterable[int]) -> int:
    """The mask of some ranks, within one suit."""
    return sum(1 << rank for rank in ranks)


def card_mask(cards: Iterable[Card]) -> int:
    """The mask of some different cards. The printed joker has no place in it."""
    return sum(1 << 16 * card.suit + card.rank - 1 for card in cards if card.suit and card.rank)


def sums(values: Sequence[int]) -> list[int]:
    """For each mask of 13 ranks, the sum of their values."""
    found = [0]
    for value in values:
        found += [total + value for total in found]
    return found


@cache
def sizes() -> list[int]:
    """For each mask of 13 ranks, how many there are."""
    return sums([1] * 13)


def padded(numbers: list[int], length: int) -> list[int]:
    """The list, filled up with zeros to the length of its C array."""
    return numbers + [0] * (length - len(numbers))
