"""Shows of dublees, of tunnelas and of jokers, whose other cards need no grouping."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from rummy13._cards.hand import CardGroups, Hand, sorted_codes
from rummy13._cards.meld import Meld, MeldKind
from rummy13._cards.wild import Wilds
from rummy13._codes import ProblemCode
from rummy13._hands.problems import Problem
from rummy13._rules.melds import MeldRules
from rummy13._rules.rules import Rules
from rummy13._search import solver_for


class _Way(NamedTuple):
    """One special show: how many it needs, and how to find them in a hand or in its groups."""

    code: str
    needed: int
    copies: int  # in each group; 0 for the jokers, which all lie in one


def laid_special_show(groups: CardGroups, wilds: Wilds, rules: Rules) -> list[Meld | None]:
    """If the groups are a special show, the meld of each one that is part of it. Else empty."""
    for way in _ways(rules.melds):
        melds = [_read(way, Hand(group), wilds, rules) for group in groups]
        if _count(way, melds) >= way.needed:
            return [
                meld if way.copies or _count(way, [meld]) >= way.needed else None for meld in melds
            ]
    return []


def near_misses(groups: CardGroups, wilds: Wilds, rules: Rules) -> Iterator[Problem]:
    """For groups that are no show: each special one that they are most of the way to."""
    for way in _ways(rules.melds):
        laid = _count(way, [_read(way, Hand(group), wilds, rules) for group in groups])
        held = _count(way, _held(way, Hand(chain(*groups)), wilds, rules))
        if held >= way.needed or 2 * laid > way.needed:
            yield Problem(way.code, (way.needed, laid, held))


def _ways(rules: MeldRules) -> Iterator[_Way]:
    if rules.tunnela_show:
        yield _Way(ProblemCode.TOO_FEW_TUNNELAS, rules.tunnela_show, 3)
    if rules.dublee_show:
        yield _Way(ProblemCode.TOO_FEW_DUBLEES, rules.dublee_show, 2)
    if rules.joker_show:
        yield _Way(ProblemCode.TOO_FEW_JOKERS, rules.joker_show, 0)


def _held(way: _Way, hand: Hand, wilds: Wilds, rules: Rules) -> list[Meld]:
    """All the melds for a special show that a hand has."""
    if way.copies:
        counts = Counter(hand).items()
        groups = [[card] * way.copies for card, held in counts for _ in range(held // way.copies)]
    else:
        groups = [[card for card in hand if wilds.is_joker(card)]]
    return [meld for group in groups if (meld := _read(way, Hand(group), wilds, rules))]


def _read(way: _Way, group: Hand, wilds: Wilds, rules: Rules) -> Meld | None:
    cards = tuple(group)
    if not way.copies:
        return Meld(MeldKind.JOKERS, cards, cards) if all(map(wilds.is_joker, cards)) else None
    if len(cards) != way.copies or cards[0] != cards[-1]:
        return None
    if way.copies == 2:
        return Meld(MeldKind.DUBLEE, cards, cards)
    meld = solver_for(rules).meld(sorted_codes(group), wilds.code)
    return meld if meld and meld.is_pure else None


def _count(way: _Way, melds: Iterable[Meld | None]) -> int:
    sizes = [len(meld.cards) for meld in melds if meld]
    return len(sizes) if way.copies else max(sizes, default=0)
