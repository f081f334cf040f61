"""The best arrangement: the search's groups as melds, and a place for each spare joker."""

from itertools import chain

from rummy13._cards.card import CARDS
from rummy13._cards.hand import Cards, Hand, cards_with
from rummy13._cards.wild import Wild, Wilds
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.judging import sequences_lacking
from rummy13._hands.meld import Meld, MeldKind, meld_at
from rummy13._hands.problems import NO_PURE_SEQUENCE, ungrouped
from rummy13._hands.search import solver_for
from rummy13._hands.special_shows import best_special_show
from rummy13._rules.melds import LONGEST_SEQUENCE, SHORTEST_MELD, JokersAlone
from rummy13._rules.rules import STANDARD, Rules

_STRENGTH = {kind: len(CARDS) * place for place, kind in enumerate(MeldKind)}


def arrange(hand: Cards, *, wild: Wild, rules: Rules = STANDARD) -> Arrangement:
    """The grouping that costs least, which is a valid show if the hand has one.

    Among equally good groupings the choice is repeatable, but may differ between releases.

    >>> best = rm.arrange("4s 5s 6s 9d joker Jd 7s 7h 7d Kc Qh 2c 3d", wild="8")
    >>> print(best.melds[0].kind, best.melds[0], best.points)
    pure_sequence 4S 5S 6S 25
    """
    solver = solver_for(rules)
    groups, deadwood, spare_jokers, points, raw_points = solver.groups(hand, wild)
    wilds = solver.wilds(wild)
    if groups is None:
        melds = best_special_show(Hand(deadwood), wilds, rules.melds)
        rest = tuple(Hand(deadwood) - chain.from_iterable(melds))
        return Arrangement(tuple(melds), rest, 0, 0, (), wilds.rank, wilds.cards)
    if not groups:
        return Arrangement(
            (), deadwood, points, raw_points, NO_PURE_SEQUENCE, wilds.rank, wilds.cards
        )
    melds = [_meld(group, wilds, rules) for group in groups]
    if spare_jokers:
        jokers = [card.code for card in deadwood if card.code in wilds.jokers]
        left = _place_spare_jokers(jokers, melds, wilds, rules)
        if len(left) < spare_jokers:
            codes = [card.code for card in deadwood if card.code not in wilds.jokers]
            deadwood = cards_with(sorted(codes + left))
    melds.sort(key=_place_in_hand)
    problems = sequences_lacking(melds, rules.melds)
    if deadwood and not problems:
        problems = (ungrouped(deadwood),)
    return Arrangement(
        tuple(melds), deadwood, points, raw_points, problems, wilds.rank, wilds.cards
    )


def _place_in_hand(meld: Meld) -> int:
    return _STRENGTH[meld.kind] + meld.cards[0].code


def _place_spare_jokers(
    jokers: list[int], melds: list[Meld], wilds: Wilds, rules: Rules
) -> list[int]:
    """Put jokers into ``melds`` wherever that costs nothing. Return those that fit nowhere."""
    needs = rules.melds
    if most := len(jokers) // SHORTEST_MELD:
        # Jokers alone make groups: as many as the show is owed, and as few as will hold them all.
        are_sets = needs.jokers_alone is JokersAlone.SET
        longest = needs.max_set_size if are_sets else LONGEST_SEQUENCE
        owed = needs.sequences - sum(meld.is_sequence for meld in melds)
        has_pure = sum(meld.is_pure for meld in melds) >= needs.pure_sequences
        if has_pure and owed <= (0 if are_sets else most):
            count = min(most, max(owed, -(-len(jokers) // longest)))
            grouped, jokers = bytes(jokers[: count * longest]), jokers[count * longest :]
            melds.extend(_meld(grouped[index::count], wilds, rules) for index in range(count))
    return [joker for joker in jokers if not _extend_one(melds, joker, wilds, rules)]


def _extend_one(melds: list[Meld], joker: int, wilds: Wilds, rules: Rules) -> bool:
    """Add a joker to a meld that stays of its kind, or else to a pure one that can be spared."""
    changed = []
    for index, old in enumerate(melds):
        meld = meld_at(bytes(sorted([joker, *[card.code for card in old.cards]])), wilds, rules)
        if meld and meld.kind is old.kind:
            melds[index] = meld
            return True
        if meld:
            changed.append((index, meld))
    for index, meld in changed:
        if not sequences_lacking([*melds[:index], meld, *melds[index + 1 :]], rules.melds):
            melds[index] = meld
            return True
    return False


def _meld(codes: bytes, wilds: Wilds, rules: Rules) -> Meld:
    meld = meld_at(codes, wilds, rules)
    assert meld is not None, "the search only chooses valid groups"
    return meld
