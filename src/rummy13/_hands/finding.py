"""Every meld that some cards could form."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from itertools import chain, combinations, count
from operator import itemgetter
from typing import TypeAlias

from rummy13._arguments import check_number
from rummy13._cards.card import CARDS, Card
from rummy13._cards.hand import Cards, sorted_codes, without
from rummy13._cards.wild import Wild
from rummy13._codes import Code
from rummy13._core import solver_for
from rummy13._errors import HandError
from rummy13._hands.meld import Meld, MeldKind, read_meld, run_through
from rummy13._rules.melds import MeldRules
from rummy13._rules.rules import STANDARD, Rules
from rummy13._sizes import JOKER_CODE, LONGEST_SEQUENCE, SHORTEST_MELD

_MOST_MELDS = 2_000_000
_Choices: TypeAlias = dict[bytes, list[bytes]]


def find_melds(
    hand: Cards, *, wild: Wild, rules: Rules = STANDARD, max_size: int = LONGEST_SEQUENCE
) -> tuple[Meld, ...]:
    """Every different meld of up to ``max_size`` cards, each taken alone, strongest kind first.

    It takes any number of cards. Dozens of them with many jokers can form millions of long melds,
    at some 200 bytes each. More than two million is a :class:`HandError`, which a lower
    ``max_size`` avoids.

    >>> print(*rm.find_melds("4S 5S 6S 6H JK", wild=None, max_size=3), sep=", ")
    4S 5S 6S, 4S 5S JK, 4S JK 6S, 5S 6S JK, 6S 6H JK
    """
    held, wilds = solver_for(rules).checked(hand, wild, None)
    codes = sorted_codes(held)
    check_number("max_size", max_size, SHORTEST_MELD)
    naturals = wilds.naturals(codes)
    piles = sorted(Counter(code for code in codes if code in wilds.jokers).items())
    ways = _ways_to_pick([held for _, held in piles])
    plans = [
        (core, size)
        for core, sizes in _cores(naturals, len(ways) - 1, rules.melds)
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
    sorted_out = cache(lambda count, suit: _sorted_out(jokers(count), suit))
    for core, size in sorted(plans):
        to_read = jokers(size - len(core))
        is_limited = size - len(core) > (rules.melds.sequence_jokers or size)
        if core and not is_limited and (places := run_through(core, size, rules.melds.ace)):
            to_read, others = sorted_out(size - len(core), core[0] // 13)
            found[MeldKind.IMPURE_SEQUENCE] += _impure_sequences(core, places, others)
        for extra in to_read:
            if meld := read_meld(bytes(sorted(core + extra)), wilds, rules.melds):
                found[meld.kind].append(meld)
    return tuple(chain.from_iterable(found.values()))


def _sorted_out(choices: list[bytes], suit: int) -> tuple[list[bytes], _Choices]:
    """Sort out the choices of jokers for a run, so that most need not be read one by one.

    First come those whose wild cards might all lie in their own places. The others can only make
    an impure sequence. They are keyed by the wild cards of the run's suit that they have.
    """
    to_read: list[bytes] = []
    others: _Choices = {}
    for choice in choices:
        own = bytes(sorted({code for code in choice if code // 13 == suit}))
        might_fit = len(own) + choice.count(JOKER_CODE) == len(choice)
        (to_read if might_fit else others.setdefault(own, [])).append(choice)
    return to_read, others


def _impure_sequences(core: bytes, places: tuple[Card, ...], choices: _Choices) -> Iterator[Meld]:
    """The run with each choice of jokers in its gaps, laid out as ``read_meld`` would lay it."""
    kind, codes = MeldKind.IMPURE_SEQUENCE, [card.code for card in places]
    for own, alike in choices.items():
        # Each card of a meld is picked from the places, or from the jokers that follow them.
        placed, spare = bytes([code for code in own if code in codes]), count(len(codes))
        lay = itemgetter(*[n if c in core + placed else next(spare) for n, c in enumerate(codes)])
        for choice in alike:
            yield Meld(kind, lay(places + _standing_in(choice, placed)), places)


@lru_cache(maxsize=4096)
def _standing_in(jokers: bytes, placed: bytes) -> tuple[Card, ...]:
    return tuple([CARDS[code] for code in reduce(without, placed, jokers)])


def _ways_to_pick(piles: list[int]) -> list[int]:
    """For each number of jokers, how many different choices there are from piles of copies."""
    ways = [1]
    for held in piles:
        ways = [sum(ways[max(0, n - held) : n + 1]) for n in range(len(ways) + held)]
    return ways


def _picks(piles: list[tuple[int, int]], count: int) -> Iterator[bytes]:
    """Each different choice of so many jokers, from each code and how many copies it has."""
    if not count:
        yield b""
    for place, (code, held) in enumerate(piles if count else ()):
        for copies in range(min(held, count), 0, -1):
            for rest in _picks(piles[place + 1 :], count - copies):
                yield bytes([code]) * copies + rest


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
