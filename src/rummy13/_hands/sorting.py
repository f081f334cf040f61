"""A hand laid out as a player would lay it, for a Sort button."""

from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from itertools import combinations

from rummy13._cards.card import CARDS, Card
from rummy13._cards.hand import Cards, sorted_codes, without
from rummy13._cards.meld import Meld, MeldKind
from rummy13._cards.wild import Wild, Wilds
from rummy13._hands.best import arrange
from rummy13._rules.rules import STANDARD, Rules
from rummy13._search import Solver, solver_for
from rummy13._sizes import JOKER_CODE, LONGEST_SEQUENCE, RANKS, SHORTEST_MELD, SUITS

_TWINS, _GAPPED, _ONE_RANK, _SIDE_BY_SIDE = range(4)  # pairs, from the fewest ways to meld
_SET, _MOST_TABLES = MeldKind.SET, 64


def sort_hand(hand: Cards, *, wild: Wild, rules: Rules = STANDARD) -> tuple[tuple[Card, ...], ...]:
    """The groups for a Sort button: melds, then pairs that nearly make one, then the rest by suit.

    It takes a hand, or one card over. Unlike :func:`arrange`, it also lays out melds that still
    count for want of a sequence. A valid show comes out as one, with any finish card last.
    Submitting the groups of a hand costs just its :func:`score`.

    >>> for group in rm.sort_hand("7s 7h 7d 9d JK Jd 4s 5s Kc Qh 2c 3d 2h", wild="8"):
    ...     print(*group)
    7S 7H 7D
    9D JK JD
    4S 5S
    2H 2C
    QH
    3D
    KC
    """
    solver = solver_for(rules)
    held, wilds = solver.checked(hand, wild, None)
    extra = (solver.best_discard(held, wild),) if len(held) == rules.melds.hand_size + 1 else ()
    best = arrange(held - extra[0] if extra else held, wild=wild, rules=rules)
    # The melds that are exempt stay as they are, so no layout of the rest can cost more.
    exempt = [meld.cards for meld in best.melds]
    if best.can_declare:
        return (*exempt, *_by_suit(sorted_codes(best.deadwood), wilds), *filter(None, [extra]))
    sorter = _Sorter(sorted_codes(best.deadwood + extra), wilds, solver, rules)
    melds, pairs = sorter.take_melds(), sorter.take_pairs()
    return (*exempt, *melds, *pairs, *_by_suit(sorter.rest, wilds))


class _Sorter:
    """Takes groups out of ``rest``, the most useful first. It holds cards as sorted codes."""

    def __init__(self, rest: bytes, wilds: Wilds, solver: Solver, rules: Rules) -> None:
        self.rest, self.wilds, self.solver, self.rules = rest, wilds, solver, rules

    def take_melds(self) -> list[tuple[Card, ...]]:
        """As many cards as can lie in melds with no joker, and then what the jokers complete."""
        plain = self.wilds.naturals(self.rest)
        melds = list(_packed(plain, self._melds_in(plain, LONGEST_SEQUENCE)))
        for meld in melds:
            self._take(sorted_codes(meld.cards))
        while self.wilds.naturals(self.rest) != self.rest:  # it has a joker
            if not (found := self._melds_in(self.rest, SHORTEST_MELD)):
                break
            meld = max(found, key=self._merit)
            self._take(sorted_codes(meld.cards))
            melds.append(self._extended(meld))
        return [meld.cards for meld in melds]

    def take_pairs(self) -> list[tuple[Card, ...]]:
        """Pairs that one more card would make a meld, those with more ways to do so first."""
        needs, pairs = self.rules.melds, list[tuple[Card, ...]]()
        nearness = _nearness(self.solver, bool(needs.tunnela or needs.dublee_show))
        near = filter(nearness.__contains__, combinations(self.wilds.naturals(self.rest), 2))
        for low, high in sorted(near, key=nearness.__getitem__, reverse=True):
            if low in self.rest and self.rest.count(high) > (low == high):
                self._take((low, high))
                is_ace_high = low // RANKS == high // RANKS and high - low >= SHORTEST_MELD
                pairs.append(
                    (CARDS[high], CARDS[low]) if is_ace_high else (CARDS[low], CARDS[high])
                )
        return pairs

    def _take(self, codes: Iterable[int]) -> None:
        self.rest = reduce(without, codes, self.rest)

    def _extended(self, meld: Meld) -> Meld:
        codes, read, wild = sorted_codes(meld.cards), self.solver.meld, self.wilds.code
        for code in self.wilds.naturals(self.rest):
            if longer := read(b"%b%c" % (codes, code), wild):
                self._take([code])
                return self._extended(longer)
        return meld

    def _merit(self, meld: Meld) -> tuple[int, bool, int]:
        jokers, values = self.wilds.jokers, self.rules.scoring.values
        points = [values[card.code % RANKS] for card in meld.cards if card.code not in jokers]
        return len(points), meld.kind is not _SET, sum(points)

    def _melds_in(self, codes: bytes, max_size: int) -> tuple[Meld, ...]:
        return self.solver.lister(codes, self.wilds.code, max_size).melds()


def _packed(codes: bytes, melds: tuple[Meld, ...]) -> tuple[Meld, ...]:
    """The melds that hold most of some cards between them, in as few groups as can be."""
    if not melds:
        return ()
    members = [sorted_codes(meld.cards) for meld in melds]

    @cache
    def most(cards: bytes) -> tuple[Meld, ...]:
        if not cards:
            return ()
        choices = []
        for meld, own in zip(melds, members, strict=True):
            if own[0] == cards[0] and len(rest := reduce(without, own, cards)) + len(own) == len(
                cards
            ):
                choices.append((meld, *most(rest)))
        return max([*choices, most(cards[1:])], key=_coverage)

    return most(bytes(filter(b"".join(members).__contains__, codes)))


def _coverage(melds: tuple[Meld, ...]) -> tuple[int, int]:
    return sum([len(meld.cards) for meld in melds]), -len(melds)


@lru_cache(maxsize=_MOST_TABLES)
def _nearness(solver: Solver, twins_count: bool) -> dict[tuple[int, int], int]:
    """For the codes of each two natural cards that are one card short of a meld, how near."""
    found = {(code, code): _TWINS for code in range(JOKER_CODE) if twins_count}
    for pair in combinations(range(JOKER_CODE), 2):
        if pair[0] % RANKS == pair[1] % RANKS:
            found |= {pair: _ONE_RANK} if solver.meld(bytes([*pair, JOKER_CODE]), 0) else {}
        elif (
            pair[0] // RANKS == pair[1] // RANKS
            and (span := solver.span(bytes(pair))) <= SHORTEST_MELD
        ):
            found[pair] = _GAPPED if span == SHORTEST_MELD else _SIDE_BY_SIDE
    return found


def _by_suit(codes: bytes, wilds: Wilds) -> list[tuple[Card, ...]]:
    """A group for each suit, and a last one for any jokers."""
    piles: list[tuple[Card, ...]] = [()] * (SUITS + 1)
    for code in codes:
        piles[SUITS if code in wilds.jokers else code // RANKS] += (CARDS[code],)
    return list(filter(None, piles))
