"""From the search's bare groups to an arrangement, with every joker in a place that suits it."""

from itertools import chain

from rummy13._cards.card import CARDS
from rummy13._cards.hand import Hand, sorted_codes
from rummy13._cards.wild import Wilds
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.judging import face_value, sequences_lacking
from rummy13._hands.meld import Meld, MeldKind, read_meld
from rummy13._hands.problems import ungrouped
from rummy13._hands.search import solver_for
from rummy13._hands.special_shows import best_special_show
from rummy13._rules.melds import LONGEST_SEQUENCE, SHORTEST_MELD, JokersAlone, MeldRules
from rummy13._rules.rules import Rules

_STRENGTH = {kind: place for place, kind in enumerate(MeldKind)}


def best_arrangement(hand: Hand, wilds: Wilds, rules: Rules) -> Arrangement:
    """As ``arrange``, for a checked hand."""
    melds: list[Meld] = []
    codes = sorted_codes(hand)
    groups = solver_for(rules).groups(hand, wilds)
    if groups is None:
        melds = best_special_show(hand, wilds, rules.melds)
        rest = tuple(hand - chain.from_iterable(melds))
        return Arrangement(tuple(melds), rest, 0, 0, (), wilds.rank, wilds.cards)
    if groups:
        loose = bytearray(codes)
        for held, _ in groups:
            for code in held:
                loose.remove(code)
        jokers = [code for code in loose if code in wilds.jokers]
        for held, gaps in sorted(groups, key=lambda group: not _own_wilds(group[0], jokers)):
            if gaps:  # a wild card looks right in its own suit, and may be in its own place there
                jokers.sort(key=_own_wilds(held, jokers).__contains__, reverse=True)
            melds.append(_meld(held + jokers[:gaps], wilds, rules.melds))
            del jokers[:gaps]
        if jokers:
            jokers = _place_spare_jokers(jokers, melds, wilds, rules.melds)
        melds.sort(key=lambda meld: (_STRENGTH[meld.kind], meld.cards[0].code))
        codes = bytes(sorted([*wilds.naturals(bytes(loose)), *jokers]))

    deadwood = tuple([CARDS[code] for code in codes])
    raw_points = face_value(codes, wilds, rules)
    problems = sequences_lacking(melds, rules.melds)
    if deadwood and not problems:
        problems = (ungrouped(deadwood),)
    points = rules.scoring._capped(raw_points)
    return Arrangement(
        tuple(melds), deadwood, points, raw_points, problems, wilds.rank, wilds.cards
    )


def _own_wilds(held: list[int], jokers: list[int]) -> list[int]:
    """Those of the jokers that are in the suit of a sequence. A set has none."""
    suit = held[0] // 13
    return [joker for joker in jokers if joker // 13 == suit] if held[-1] // 13 == suit else []


def _place_spare_jokers(
    jokers: list[int], melds: list[Meld], wilds: Wilds, rules: MeldRules
) -> list[int]:
    """Put jokers into ``melds`` wherever that costs nothing. Return those that fit nowhere."""
    are_sets = rules.jokers_alone is JokersAlone.SET
    owed = rules.sequences - sum(meld.is_sequence for meld in melds)
    has_pure = sum(meld.is_pure for meld in melds) >= rules.pure_sequences
    # Jokers alone make groups: as many as the show is owed, and as few as will hold them all.
    most, longest = (
        len(jokers) // SHORTEST_MELD,
        rules.max_set_size if are_sets else LONGEST_SEQUENCE,
    )
    if has_pure and owed <= (0 if are_sets else most):
        count = min(most, max(owed, -(-len(jokers) // longest)))
        grouped, jokers = jokers[: count * longest], jokers[count * longest :]
        melds.extend(_meld(grouped[index::count], wilds, rules) for index in range(count))
    return [joker for joker in jokers if not _extend_one(melds, joker, wilds, rules)]


def _extend_one(melds: list[Meld], joker: int, wilds: Wilds, rules: MeldRules) -> bool:
    """Add a joker to a meld that stays of its kind, or else to a pure one that can be spared."""
    longer = [
        (index, meld)
        for index, old in enumerate(melds)
        if (meld := read_meld(sorted_codes([CARDS[joker], *old.cards]), wilds, rules))
    ]
    for index, meld in sorted(longer, key=lambda pair: pair[1].kind != melds[pair[0]].kind):
        trial = [*melds[:index], meld, *melds[index + 1 :]]
        if meld.is_pure or not sequences_lacking(trial, rules):
            melds[index] = meld
            return True
    return False


def _meld(codes: list[int], wilds: Wilds, rules: MeldRules) -> Meld:
    meld = read_meld(bytes(sorted(codes)), wilds, rules)
    assert meld is not None, "the search only chooses valid groups"
    return meld
