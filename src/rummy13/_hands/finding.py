"""The meld that some cards are, and every meld that they could form."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain, combinations

from rummy13._arguments import check_number
from rummy13._cards.hand import Cards, sorted_codes
from rummy13._cards.meld import Meld, MeldKind
from rummy13._cards.wild import Wild
from rummy13._codes import Code
from rummy13._errors import HandError
from rummy13._rules.melds import MeldRules
from rummy13._rules.rules import STANDARD, Rules
from rummy13._search import Solver, solver_for
from rummy13._sizes import LONGEST_SEQUENCE, SHORTEST_MELD

_MOST_MELDS = 2_000_000


def classify(cards: Cards, *, wild: Wild, rules: Rules = STANDARD) -> Meld | None:
    """The strongest meld that the cards make all together, or ``None`` if they make none.

    >>> print(rm.classify("4H 5H 6H", wild="5").kind)
    pure_sequence
    >>> print(rm.classify("7S 7S 7H", wild=None))
    None
    """
    solver = solver_for(rules)
    held, wilds = solver.checked(cards, wild, None)
    return solver.meld(sorted_codes(held), wilds.code)


def find_melds(
    hand: Cards, *, wild: Wild, rules: Rules = STANDARD, max_size: int = LONGEST_SEQUENCE
) -> tuple[Meld, ...]:
    """Every different meld of up to ``max_size`` cards, each taken alone, strongest kind first.

    It takes any number of cards. Dozens of them with many jokers can form millions of long melds,
    at some 350 bytes each. More than two million is a :class:`HandError`, which a lower
    ``max_size`` avoids.

    >>> print(*rm.find_melds("4S 5S 6S 6H JK", wild=None, max_size=3), sep=", ")
    4S 5S 6S, 4S 5S JK, 4S JK 6S, 5S 6S JK, 6S 6H JK
    """
    solver = solver_for(rules)
    held, wilds = solver.checked(hand, wild, None)
    codes = sorted_codes(held)
    check_number("max_size", max_size, SHORTEST_MELD)
    naturals = wilds.naturals(codes)
    piles = sorted(Counter(code for code in codes if code in wilds.jokers).items())
    ways = _ways_to_pick([held for _, held in piles])
    plans = [
        (core, size)
        for core, sizes in _cores(naturals, solver, rules.melds)
        for size in sizes
        if SHORTEST_MELD <= size <= max_size and size - len(core) < len(ways)
    ]
    total = sum(ways[size - len(core)] for core, size in plans)
    if total > _MOST_MELDS:
        raise HandError(
            f"these cards form {total:,} melds, too many to list; pass a lower max_size",
            Code.TOO_MANY_MELDS,
        )
    found: dict[MeldKind, list[Meld]] = {kind: [] for kind in MeldKind}
    jokers = cache(lambda count: list(_picks(piles, count)))
    for core, size in sorted(plans):
        for extra in jokers(size - len(core)):
            if meld := solver.meld(core + extra, wilds.code):
                found[meld.kind].append(meld)
    return tuple(chain.from_iterable(found.values()))


def _ways_to_pick(piles: list[int]) -> list[int]:
    """For each number of jokers, how many different choices there are from piles of copies."""
    ways = [1]
    for held in piles:
        ways = [sum(ways[max(0, n - held) : n + 1]) for n in range(len(ways) + held)]
    return ways


def _picks(piles: list[tuple[int, int]], count: int) -> Iterator[bytes]:
    """Each different choice of ``count`` jokers, from each code and how many copies it has."""
    if not count:
        yield b""
    for place, (code, held) in enumerate(piles if count else ()):
        for copies in range(min(held, count), 0, -1):
            for rest in _picks(piles[place + 1 :], count - copies):
                yield bytes([code]) * copies + rest


def _cores(naturals: bytes, solver: Solver, rules: MeldRules) -> Iterator[tuple[bytes, range]]:
    """Each choice of a meld's cards other than jokers, with the sizes that the meld may have."""
    different = sorted(set(naturals))
    yield b"", range(LONGEST_SEQUENCE + 1)
    for suit in range(4):
        for core in _subsets([code for code in different if code // 13 == suit], 1):
            yield core, range(solver.span(core), LONGEST_SEQUENCE + 1)
    for rank in range(13):
        for core in _subsets([code for code in different if code % 13 == rank], 2):
            yield core, range(rules.max_set_size + 1)
    for code in different:
        if rules.tunnela and naturals.count(code) == 3:
            yield bytes([code]) * 3, range(4)


def _subsets(codes: list[int], smallest: int) -> Iterator[bytes]:
    for size in range(smallest, len(codes) + 1):
        yield from map(bytes, combinations(codes, size))
