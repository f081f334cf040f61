"""Every meld that some cards could form."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product

from rummy13._arguments import check_number
from rummy13._cards.hand import Cards, sorted_codes
from rummy13._cards.wild import Wild
from rummy13._codes import Code
from rummy13._errors import HandError
from rummy13._hands.checks import checked
from rummy13._hands.meld import Meld, MeldKind, read_meld, run_through
from rummy13._rules.melds import LONGEST_SEQUENCE, SHORTEST_MELD, MeldRules
from rummy13._rules.rules import STANDARD, Rules

_MOST_MELDS = 2_000_000


def find_melds(
    hand: Cards, *, wild: Wild, rules: Rules = STANDARD, max_size: int = LONGEST_SEQUENCE
) -> tuple[Meld, ...]:
    """Every different meld of up to ``max_size`` cards, each taken alone, strongest kind first.

    It takes any number of cards. Dozens of them with many jokers can form millions of long melds:
    more than two million is a :class:`HandError`, which a lower ``max_size`` avoids.

    >>> print(*rm.find_melds("4S 5S 6S 6H JK", wild=None, max_size=3), sep=", ")
    4S 5S 6S, 4S 5S JK, 4S JK 6S, 5S 6S JK, 6S 6H JK
    """
    held, wilds = checked(hand, wild, rules, None)
    codes = sorted_codes(held)
    check_number("max_size", max_size, SHORTEST_MELD)
    jokers = _joker_choices(bytes(code for code in codes if code in wilds.jokers))
    naturals = wilds.naturals(codes)
    plans = [
        (core, jokers[size - len(core)])
        for core, sizes in _cores(naturals, max(jokers), rules.melds)
        for size in sizes
        if SHORTEST_MELD <= size <= max_size and size - len(core) in jokers
    ]
    count = sum(len(choices) for _, choices in plans)
    if count > _MOST_MELDS:
        raise HandError(
            f"these cards form {count:,} melds, too many to list; pass a lower max_size",
            Code.TOO_MANY_MELDS,
        )
    groups = sorted(bytes(sorted(core + extra)) for core, choices in plans for extra in choices)
    melds = [meld for group in groups if (meld := read_meld(group, wilds, rules.melds))]
    return tuple(meld for kind in MeldKind for meld in melds if meld.kind is kind)


def _joker_choices(jokers: bytes) -> dict[int, list[bytes]]:
    """The different ways to pick from the jokers, by how many are picked."""
    choices: dict[int, list[bytes]] = {}
    piles = [[bytes([code]) * n for n in range(held + 1)] for code, held in Counter(jokers).items()]
    for picked in map(b"".join, product(*piles)):
        choices.setdefault(len(picked), []).append(picked)
    return choices


def _cores(naturals: bytes, jokers: int, rules: MeldRules) -> Iterator[tuple[bytes, range]]:
    """Each choice of a meld's cards other than jokers, with the sizes that the meld may have."""
    different = sorted(set(naturals))
    yield b"", range(LONGEST_SEQUENCE + 1)
    for suit in range(4):
        for core in _subsets([code for code in different if code // 13 == suit], 1):
            longest = min(len(core) + jokers, LONGEST_SEQUENCE)
            for size in range(len(core), longest + 1):
                if run_through(core, size, rules.ace):
                    yield core, range(size, longest + 1)
                    break
    for rank in range(13):
        for core in _subsets([code for code in different if code % 13 == rank], 2):
            yield core, range(rules.max_set_size + 1)
    for code in different:
        if rules.tunnela and naturals.count(code) == 3:
            yield bytes([code]) * 3, range(4)


def _subsets(codes: list[int], smallest: int) -> Iterator[bytes]:
    for size in range(smallest, len(codes) + 1):
        yield from map(bytes, combinations(codes, size))
